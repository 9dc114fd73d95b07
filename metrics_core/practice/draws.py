"""Random choices that depend on nothing but a name.

They come from SHA-256 and not from `random`, whose methods may change between versions of Python.
A link that a teacher has handed out must give the same numbers for good.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def digest(*name: object) -> int:
    return int.from_bytes(sha256("/".join(map(str, name)).encode()).digest())


class Draws:
    """One stream of choices.

    >>> draws = Draws("week3", "precision")
    >>> [draws.between(1, 9) for _ in range(4)]
    [1, 3, 9, 1]
    """

    def __init__(self, *name: object) -> None:
        self._name, self._used = name, 0

    def pick(self, options: Sequence[T]) -> T:
        self._used += 1
        return options[digest(*self._name, self._used) % len(options)]

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return self.pick(range(low, high + 1))

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """Different options, in a random order."""
        left = list(options)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]
