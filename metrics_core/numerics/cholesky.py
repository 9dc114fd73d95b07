"""Solves equations whose matrix is a sum of squares and products, by Cholesky's method."""

import math
from collections.abc import Sequence

from metrics_core.numerics.sums import weighted_sum

# A column that adds less than this share of its own squares to those before it is only rounding.
_DEPENDENT = 1e-11


class Cholesky:
    """The factor of a symmetric matrix, which is given by its rows up to the diagonal.

    A column that the earlier ones determine is listed as `dependent`, and its unknown is 0.

    >>> Cholesky([[4], [2, 2], [6, 4, 10]]).dependent, Cholesky([[4], [2, 2]]).solve([8, 6])
    ([2], [1.0, 2.0])
    """

    def __init__(self, rows: Sequence[Sequence[float]]) -> None:
        self._rows: list[list[float]] = []
        self.dependent: list[int] = []
        for index, (*products, squares) in enumerate(rows):
            row = self._forward(products)
            left = squares - weighted_sum(row, row)
            is_free = left > _DEPENDENT * squares
            self._rows.append([*row, math.sqrt(left) if is_free else 0.0])
            self.dependent += [] if is_free else [index]

    def solve(self, sides: Sequence[float]) -> list[float]:
        unknowns = self._forward(sides)
        for index in reversed(range(len(unknowns))):
            *row, pivot = self._rows[index]
            unknowns[index] = pivot and unknowns[index] / pivot
            for before, entry in enumerate(row):
                unknowns[before] -= entry * unknowns[index]
        return unknowns

    def _forward(self, sides: Sequence[float]) -> list[float]:
        unknowns: list[float] = []
        for (*row, pivot), side in zip(self._rows, sides, strict=True):
            unknowns.append(pivot and (side - weighted_sum(row, unknowns)) / pivot)
        return unknowns
