"""The inputs of a metric's formula in a bootstrap resample.

A resample is never built. It is a weight for each line of the table: how often the line was drawn,
times its own weight. A resampler turns those weights into the totals that formulas take, and
`inference.bootstrap` puts the totals into each metric's own formula.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import mul
from typing import NamedTuple

from metrics_core.numerics.steps import Steps, packed, slices

ResampleWeights = Sequence[float]
# By the names of a formula's symbols and sums. NaN is undefined.
Inputs = Mapping[str, float]
Resampler = Callable[[ResampleWeights], Steps[Inputs]]
# A true class and a predicted one, as their codes.
MatrixCell = tuple[int, int]
# The true classes of the lines, and their predicted ones.
CellColumns = tuple[Iterable[int], Iterable[int]]
CellSizes = Mapping[MatrixCell, float]


class Influence(NamedTuple):
    """The derivative of a metric by each line's weight, for one whose inputs are no plain sums.

    A quantile's `values` are 1 for a line at or below it and else 0. `at_share` gives the quantile
    when the share of such rows is shifted.
    """

    values: Iterable[float]
    at_share: Callable[[float], float] | None = None


class RowSums:
    """A resampler that sums each column of per-line `terms`, and the weights as `n`.

    The terms can be read only once, so the first resample stores them.
    """

    def __init__(
        self, terms: Mapping[str, Iterable[float]], inputs: Callable[[Inputs], Inputs]
    ) -> None:
        self.terms, self.inputs = terms, inputs
        self._columns: dict[str, Sequence[float]] = {}

    def __call__(self, weights: ResampleWeights) -> Steps[Inputs]:
        for name, values in self.terms.items():
            if name not in self._columns:
                self._columns[name] = yield from packed(values)
        parts: defaultdict[str, list[float]] = defaultdict(list)
        for part in slices(len(weights)):
            some = weights[part]
            parts["n"].append(sum(some) if isinstance(some, bytearray) else math.fsum(some))
            for name, column in self._columns.items():
                parts[name].append(_total(map(mul, column[part], some)))
            yield None
        return self.inputs({name: _total(each) for name, each in parts.items()})


def row_sums(
    terms: Mapping[str, Iterable[float]], inputs: Callable[[Inputs], Inputs] = dict
) -> Steps[Resampler]:
    """The resampler for sums of per-line `terms`. `inputs` may add to the sums."""
    yield None
    return RowSums(terms, inputs)


def cell_sums(
    lines: Iterable[MatrixCell], inputs: Callable[[CellSizes], Inputs]
) -> Steps[Resampler]:
    """Fills a confusion matrix, given each line's cell, and takes the `inputs` from that."""
    numbers: defaultdict[MatrixCell, int] = defaultdict(lambda: len(numbers))
    codes = yield from packed(map(numbers.__getitem__, lines), "i")

    def resampler(weights: ResampleWeights) -> Steps[Inputs]:
        sizes: list[float] = [0] * len(numbers)
        for part in slices(len(weights)):
            for code, weight in zip(codes[part], weights[part], strict=True):
                sizes[code] += weight
            yield None
        return inputs(dict(zip(numbers, sizes, strict=True)))

    return resampler


def _total(terms: Iterable[float]) -> float:
    try:
        return math.fsum(terms)
    except OverflowError:
        return math.nan
