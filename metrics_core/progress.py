"""Lets long work say how far it is, without knowing who listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[str, float, float | None], object]

_listeners: list[Listener] = []


def report(stage: str, done: float, seconds_left: float | None = None) -> None:
    """`stage` is a key under `progress.` in the catalogues; `done` runs from 0 to 1."""
    for listener in _listeners:
        listener(stage, done, seconds_left)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
