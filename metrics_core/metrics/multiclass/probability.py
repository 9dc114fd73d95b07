"""The metrics of one probability for each class (rules 10, 16 and 17)."""

import math
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, repeat
from operator import getitem, lt, mul, sub

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Values
from metrics_core.formula.doubles import in_doubles, terms_of
from metrics_core.formula.metric import FROM_ZERO
from metrics_core.metrics.binary.influence import auc_influence
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.multiclass.areas import (
    class_ranks,
    macro_inputs,
    macro_metric,
    mean_influence,
)
from metrics_core.metrics.probability.log_loss import (
    DEFAULT_FLOOR,
    LOG_LOSS,
    NOT_PROBABILITIES,
    ROWS,
    WEIGHT,
    log_loss_from,
)
from metrics_core.metrics.resampling import Influence, Resampler, row_sums
from metrics_core.numerics.steps import Steps, packed
from metrics_core.numerics.sums import total, weighted_sum
from metrics_core.problems import Rule

SUM_TOLERANCE = 0.01
# 0.33 + 0.33 + 0.33 is within the tolerance as written, though not quite in doubles.
_ROUNDING = 1e-12

_SQUARE = (Symbol("p_ik") - Symbol("y_ik")) ** 2
BRIER = Metric(
    "brier",
    Sum("squares", _SQUARE) / ROWS,
    rule=Rule.CLASS_PROBABILITIES,
    better="lower",
    wording="multiclass_brier",
    limits=FROM_ZERO,
)
WEIGHTED_BRIER = replace(
    BRIER, expression=Sum("squares", WEIGHT * _SQUARE) / ROWS, wording="multiclass_weighted_brier"
)
MACRO_AUC = macro_metric(
    "macro_auc", Symbol("K", if_zero="multiclass.zero.no_auc"), Rule.CLASS_PROBABILITIES
)


@dataclass(frozen=True, eq=False)
class ClassProbabilities:
    """A column of probabilities for each of the `names`. `truth` indexes both."""

    names: tuple[str, ...]
    truth: Sequence[int]
    columns: Sequence[Sequence[float]]

    @cached_property
    def in_range(self) -> bool:
        return all(min(column) >= 0 and max(column) <= 1 for column in self.columns)

    def likeliest(self) -> Sequence[int]:
        """Each row's most probable class. The first column wins a tie."""
        return array("i", map(tuple.index, self._rows(), map(max, self._rows())))

    def rows_not_summing(self, counts: Sequence[int] | None = None) -> int:
        gaps = map(abs, map(sub, map(sum, self._rows()), repeat(1.0)))
        return sum(compress(counts or repeat(1), map((SUM_TOLERANCE + _ROUNDING).__lt__, gaps)))

    def sweep(self, index: int, weights: Sequence[float] | None = None) -> Sweep:
        """One class against the rest, ranked by its own column."""
        return Sweep.of(self.members(index), self.columns[index], weights)

    def log_loss(
        self,
        weights: Sequence[float] | None = None,
        floor: float = DEFAULT_FLOOR,
        counts: Sequence[int] | None = None,
    ) -> tuple[Result, int]:
        """The loss, and how many rows the floor touched. Each line stands for `counts` rows."""
        if not self.in_range:
            return LOG_LOSS.undefined(NOT_PROBABILITIES), 0
        given, floored = list(self._given()), 0
        if min(given, default=1) < floor:
            floored = sum(compress(counts or repeat(1), map(lt, given, repeat(floor))))
            given = list(map(max, given, repeat(floor)))
        logs = weighted_sum(map(math.log, given), weights)
        return log_loss_from(logs, given, len(given), weights), floored

    def brier(self, weights: Sequence[float] | None = None) -> Result:
        if not self.in_range:
            return BRIER.undefined(NOT_PROBABILITIES)
        by_class = []
        for index, column in enumerate(self.columns):
            gaps = list(map(sub, column, self.members(index)))
            by_class.append(weighted_sum(map(mul, gaps, gaps), weights))
        terms: Iterator[Values] = (
            {"p_ik": column[row], "y_ik": int(index == true), "w_i": weights[row] if weights else 1}
            for row, true in enumerate(self.truth)
            for index, column in enumerate(self.columns)
        )
        squares = Series.of(math.fsum(by_class), len(self.truth) * len(self.columns), terms)
        if weights is None:
            return BRIER.of({"squares": squares, "n": len(self.truth)})
        return WEIGHTED_BRIER.of({"squares": squares, "n": total(weights)})

    def loss_inputs(self, floor: float) -> Steps[Resampler]:
        """The resampler for log loss and the Brier score."""
        given = yield from packed(map(max, self._given(), repeat(floor)))
        by_class = [
            in_doubles(_SQUARE, {"p_ik": column, "y_ik": self.members(index)})
            for index, column in enumerate(self.columns)
        ]
        squares = map(math.fsum, zip(*by_class, strict=True))
        return (yield from row_sums({**terms_of([LOG_LOSS], {"q_i": given}), "squares": squares}))

    def macro_auc_inputs(self) -> Steps[Resampler]:
        members = map(self.members, range(len(self.columns)))
        return macro_inputs([MACRO_AUC], zip(members, self.columns, strict=True))

    def macro_auc_influence(self, weights: Sequence[float] | None) -> Steps[Influence]:
        """The mean of a line's influence on the AUC of each class that occurs."""
        ranks = (
            class_ranks(self.members(index), self.columns[index], weights)
            for index in sorted(set(self.truth))
        )
        return (yield from mean_influence(list(map(auc_influence, ranks))))

    def _given(self) -> Iterator[float]:
        """The probability that each row gives to its true class."""
        return map(getitem, map(self.columns.__getitem__, self.truth), range(len(self.truth)))

    def _rows(self) -> Iterator[tuple[float, ...]]:
        return zip(*self.columns, strict=True)

    def members(self, index: int) -> bytes:
        """1 for each row of that class."""
        if isinstance(self.truth, bytes):
            return self.truth.translate(bytes(code == index for code in range(256)))
        return bytes(map(index.__eq__, self.truth))
