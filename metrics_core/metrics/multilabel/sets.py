"""Sets of labels as whole numbers: bit k is 1 where the set holds label k.

A line's true and predicted set are then a cell of a very large confusion matrix, so the code that
resamples and compares matrices serves here too.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

from metrics_core.numerics.masks import mask_of


def members(labels: int) -> Iterator[int]:
    """The labels of a set, in ascending order.

    >>> list(members(0b1010))
    [1, 3]
    """
    while labels:
        lowest = labels & -labels
        yield lowest.bit_length() - 1
        labels ^= lowest


def set_of(labels: Iterable[int]) -> int:
    return union(1 << label for label in labels)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, set(sets), 0)


def having(sets: Sequence[int], label: int) -> bytes:
    """1 for each line whose set holds the label."""
    possible = range(256) if isinstance(sets, bytes) else set(sets)
    return mask_of(sets, {one for one in possible if one >> label & 1})


def from_masks(masks: Iterable[tuple[int, bytes]], lines: int) -> Sequence[int]:
    """Each line's set, given for each label the lines that have it.

    >>> list(from_masks([(0, bytes([1, 0])), (9, bytes([1, 1]))], 2))
    [513, 512]
    """
    # Eight labels share a byte, and a whole column of bytes is shifted as one number.
    planes = [0]
    for label, mask in masks:
        plane, bit = divmod(label, 8)
        planes += [0] * (plane + 1 - len(planes))
        planes[plane] |= int.from_bytes(mask) << bit
    columns = [plane.to_bytes(lines) for plane in reversed(planes)]
    return list(map(int.from_bytes, zip(*columns, strict=True))) if columns[1:] else columns[0]
