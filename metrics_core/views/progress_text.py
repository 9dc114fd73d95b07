"""Long work in words: the time that is left, and a bar for a terminal."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import TextIO

from metrics_core import progress
from metrics_core.views.translator import Translator

# Work that ends sooner than this is over before a bar could be read.
_PATIENCE_SECONDS = 1.0
_REDRAW_SECONDS = 0.2
_BAR_WIDTH = 20
_CLEAR_LINE = "\r\x1b[K"


def time_left(seconds: float, t: Translator) -> str:
    """An estimate, rounded up to what it can tell.

    >>> from metrics_core.views.translator import translator
    >>> [time_left(seconds, translator("en")) for seconds in (12, 61)]
    ['about 15 s left', 'about 2 min left']
    """
    if seconds <= 55:
        return t("progress.seconds_left", seconds=5 * max(math.ceil(seconds / 5), 1))
    return t("progress.minutes_left", minutes=math.ceil(seconds / 60))


@contextmanager
def progress_bar(terminal: TextIO, t: Translator) -> Iterator[None]:
    """Shows the progress of the work in this block on one line, which it erases at the end."""
    due, is_shown = perf_counter() + _PATIENCE_SECONDS, False

    def draw(stage: str, done: float, seconds_left: float | None) -> None:
        nonlocal due, is_shown
        if perf_counter() < due:
            return
        due, is_shown = perf_counter() + _REDRAW_SECONDS, True
        bar = ("#" * round(done * _BAR_WIDTH)).ljust(_BAR_WIDTH)
        left = "" if seconds_left is None else f" {time_left(seconds_left, t)}"
        terminal.write(f"{_CLEAR_LINE}{t(f'progress.{stage}')} [{bar}] {done:.0%}{left}")
        terminal.flush()

    try:
        with progress.listening(draw):
            yield
    finally:
        if is_shown:
            terminal.write(_CLEAR_LINE)
            terminal.flush()
