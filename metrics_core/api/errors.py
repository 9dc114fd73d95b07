"""What the public functions raise."""

from collections.abc import Iterator
from contextlib import contextmanager

from metrics_core.problems import Refusal
from metrics_core.views.components.refusals import refusal_text
from metrics_core.views.translator import LANGUAGES, Translator, translator


class InputError(ValueError):
    """The input gives no result. The message says what is wrong, where, and what settles it."""


@contextmanager
def input_errors(t: Translator) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise InputError(refusal_text(refusal, t)) from None


def translator_for(language: str) -> Translator:
    if language not in LANGUAGES:
        raise InputError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}")
    return translator(language, "python")
