"""Sets of lines as bytes, 1 for a member, so that combining a million of them needs no loop."""

from collections import deque
from collections.abc import Container, Iterable, Sequence
from itertools import repeat
from operator import setitem


def mask_of(codes: Sequence[int], wanted: Container[int]) -> bytes:
    """The lines whose code is one of those wanted.

    >>> list(mask_of([3, 1, 2], {2, 3}))
    [1, 0, 1]
    """
    if isinstance(codes, bytes):
        return codes.translate(bytes(code in wanted for code in range(256)))
    return bytes(map(wanted.__contains__, codes))


def both(first: bytes, second: bytes) -> bytes:
    if first == second:
        return first
    return (int.from_bytes(first) & int.from_bytes(second)).to_bytes(len(first))


def paired(first: bytes, second: bytes) -> bytes:
    """A code for each line: twice its byte in `first`, plus 1 if it is in the mask `second`.

    >>> list(paired(bytes([0, 0, 1, 2]), bytes([0, 1, 0, 1])))
    [0, 1, 2, 5]
    """
    return (int.from_bytes(first) << 1 | int.from_bytes(second)).to_bytes(len(first))


def mark(codes: bytearray, lines: Iterable[int], code: int = 1) -> None:
    """Gives these lines the code."""
    deque(map(setitem, repeat(codes), lines, repeat(code)), maxlen=0)
