"""The median and quartiles of a model's scores among the positives and the negatives (rule 27)."""

from collections.abc import Iterable
from fractions import Fraction
from operator import neg
from typing import NamedTuple

from metrics_core.metrics.binary.sweep import SortedScores
from metrics_core.numerics.quantiles import Ordered
from metrics_core.study import Study, derived
from metrics_core.study.rows import WEIGHT
from metrics_core.tasks.binary.sample import sweep_as_read

CLASSES = ("positives", "negatives")
_QUARTERS = {"q1": Fraction(1, 4), "median": Fraction(1, 2), "q3": Fraction(3, 4)}


class ClassScores(NamedTuple):
    """One class's scores in order. They are still `negated` where that spared a copy."""

    ordered: Ordered
    negated: bool

    def quantiles(self, shares: Iterable[Fraction]) -> list[float]:
        if self.negated:
            return [0.0 - self.ordered.quantile(1 - share).value for share in shares]
        return [self.ordered.quantile(share).value for share in shares]


@derived
def class_scores(study: Study) -> dict[str, ClassScores]:
    """Each class that has rows."""
    # Reweighting a whole class moves none of its quantiles.
    both, counted = sweep_as_read(study), study[WEIGHT] is None

    def of(own: SortedScores) -> ClassScores:
        if both.lower_is_positive and own.weights is not None:
            # A weighted quantile is the first value to reach its share, so direction matters.
            values = list(map(neg, reversed(own.scores)))
            return ClassScores(Ordered(values, own.weights[::-1], counted), negated=False)
        return ClassScores(Ordered(own.scores, own.weights, counted), both.lower_is_positive)

    each = zip(CLASSES, (both.positives, both.negatives), strict=True)
    return {name: of(own) for name, own in each if own.scores}


@derived
def quartiles(study: Study) -> dict[str, dict[str, float]]:
    return {
        name: dict(zip(_QUARTERS, own.quantiles(_QUARTERS.values()), strict=True))
        for name, own in class_scores(study).items()
    }
