"""The k×k confusion matrix, and each class's counts against the rest."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from metrics_core.formula import Values
from metrics_core.formula.expression import Exact
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.resampling import MatrixCell
from metrics_core.numerics.sums import totals_by

_DOUBLE_BITS = 53


class ClassCounts(NamedTuple):
    """One class against the rest, with nothing rounded."""

    tp: Exact
    fp: Exact
    fn: Exact
    tn: Exact

    @classmethod
    def of(cls, three: Sequence[int], everything: int, scale: int) -> Self:
        """From TP, FP and FN and the size of all rows, each as `as_whole_numbers` scaled it."""
        return cls(*(unscaled(count, scale) for count in (*three, everything - sum(three))))

    @property
    def support(self) -> Exact:
        return self.tp + self.fn

    @property
    def predicted(self) -> Exact:
        return self.tp + self.fp

    def values(self) -> Values:
        return {"TP": self.tp, "FP": self.fp, "FN": self.fn, "TN": self.tn}

    def confusion(self) -> Confusion:
        return Confusion(*map(rounded, self))


@dataclass(frozen=True, eq=False)
class Matrix:
    """A confusion matrix with the truth in its rows. `cells` holds only those above zero."""

    names: tuple[str, ...]
    cells: Mapping[MatrixCell, float]

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        truth: Sequence[int],
        predicted: Sequence[int],
        weights: Sequence[float] | None = None,
    ) -> Self:
        """The matrix of two columns that index `names`. Classes in neither are left out.

        >>> Matrix.of("abc", [0, 0, 2], [0, 2, 2]).rows()
        [[1, 1], [0, 1]]
        """
        sizes = totals_by(zip(truth, predicted, strict=True), weights)
        cells = sizes if all(sizes.values()) else {cell: n for cell, n in sizes.items() if n}
        present = sorted(set().union(*zip(*cells, strict=True)))
        if len(present) < len(names):
            place = {old: new for new, old in enumerate(present)}
            cells = {(place[row], place[column]): size for (row, column), size in cells.items()}
        return cls(tuple(names[index] for index in present), cells)

    def rows(self) -> list[list[float]]:
        rows: list[list[float]] = [[0] * len(self.names) for _ in self.names]
        for (row, column), size in self.cells.items():
            rows[row][column] = size
        return rows

    def transposed(self) -> Self:
        return replace(self, cells={(column, row): n for (row, column), n in self.cells.items()})

    @cached_property
    def classes(self) -> list[ClassCounts]:
        # In whole numbers, since TN is a difference: in doubles an empty one would not be zero.
        sizes, scale = as_whole_numbers(list(self.cells.values()))
        tp, fp, fn = ([0] * len(self.names) for _ in range(3))
        for (row, column), size in zip(self.cells, sizes, strict=True):
            if row == column:
                tp[row] = size
            else:
                fn[row] += size
                fp[column] += size
        everything = sum(sizes)
        return [ClassCounts.of(three, everything, scale) for three in zip(tp, fp, fn, strict=True)]

    @cached_property
    def pooled(self) -> ClassCounts:
        return pooled(self.classes)

    def most_confused(self, most: int) -> list[MatrixCell]:
        """The largest cells off the diagonal; equal ones in the matrix's order."""
        mistakes = ((-size, cell) for cell, size in self.cells.items() if cell[0] != cell[1])
        return [cell for _, cell in heapq.nsmallest(most, mistakes)]


def pooled(classes: Iterable[ClassCounts]) -> ClassCounts:
    """Each of the four counts, added over the classes."""
    return ClassCounts(*map(sum, zip((0, 0, 0, 0), *classes, strict=True)))


def unscaled(count: int, scale: int) -> Exact:
    return Fraction(count, scale) if count % scale else count // scale


def rounded(count: Exact) -> float:
    return count if isinstance(count, int) else float(count)


def as_whole_numbers(sizes: list[float]) -> tuple[list[int], int]:
    """The sizes times a power of two that leaves none with a fraction, and that power."""
    doubles = [size for size in sizes if isinstance(size, float)]
    bits = max(_DOUBLE_BITS - math.frexp(min(doubles))[1], 0) if doubles else 0
    whole = [n << bits if isinstance(n, int) else int(math.ldexp(n, bits)) for n in sizes]
    return whole, 1 << bits
