"""Merges rows into one per unit, such as a patient or a user (rule 21)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import MAX_PREC, Decimal, localcontext
from itertools import compress, repeat
from typing import Self


@dataclass(frozen=True, eq=False)
class Units:
    """The rows' units. `members` numbers them from 0, in order of first appearance."""

    members: Sequence[int]
    count: int

    @classmethod
    def of(cls, codes: Sequence[int]) -> Self:
        numbers = {code: number for number, code in enumerate(dict.fromkeys(codes))}
        return cls(list(map(numbers.__getitem__, codes)), len(numbers))

    def any(self, flags: bytes) -> bytes:
        merged = bytearray(self.count)
        for unit in compress(self.members, flags):
            merged[unit] = 1
        return bytes(merged)

    def extreme(self, scores: Sequence[float], *, lowest: bool) -> list[float]:
        return list(map(min if lowest else max, self._gather(scores)))

    def sum(self, values: Sequence[float]) -> list[float]:
        return list(map(math.fsum, self._gather(values)))

    def mean(self, scores: Sequence[float], counts: Sequence[int] | None) -> list[float]:
        """Each unit's mean, exact in decimals, so that 0.1 and 0.2 tie with 0.15."""
        totals, sizes = [Decimal(0)] * self.count, [0] * self.count
        with localcontext(prec=MAX_PREC):
            for unit, score, count in zip(self.members, scores, counts or repeat(1), strict=False):
                totals[unit] += Decimal(repr(score)) * count
                sizes[unit] += count
        ratios = map(Decimal.as_integer_ratio, totals)
        return [top / (bottom * size) for (top, bottom), size in zip(ratios, sizes, strict=True)]

    def _gather(self, values: Sequence[float]) -> list[list[float]]:
        gathered: list[list[float]] = [[] for _ in range(self.count)]
        for unit, value in zip(self.members, values, strict=True):
            gathered[unit].append(value)
        return gathered
