"""Differences that a binary table has, and each class of a multiclass one against the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from metrics_core.formula import Result, Undefined
from metrics_core.inference.other_tools import NOT_AVAILABLE, Discrepancy, Line, discrepancy, line
from metrics_core.metrics.binary.confusion import F1, FBETA, FPR, PRECISION, RECALL
from metrics_core.metrics.binary.other_tools import medians_reverse, pr_areas
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.numerics.sums import EPSILON
from metrics_core.problems import Message, Rule

# scikit-learn clips a probability at the machine epsilon of its array's type.
FLOAT32_EPSILON = 2.0**-23


def zero_division(lines: Iterable[Line]) -> list[Discrepancy]:
    return discrepancy("zero_division", Rule.UNDEFINED, ("sklearn", "yardstick"), lines)


def zeroed(results: Sequence[Result], of_class: str | None = None) -> Iterator[Line]:
    """Lines for `zero_division`. yardstick makes F from precision and recall, so it needs both."""
    lacks_a_part = any(
        isinstance(result.value, Undefined) and result.metric in (PRECISION, RECALL)
        for result in results
    )
    for result in results:
        # scikit-learn has no function for it.
        if result.metric is not FPR and isinstance(result.value, Undefined):
            yield line(result, 0.0, NOT_AVAILABLE, of_class=of_class)
        elif result.metric in (F1, FBETA) and lacks_a_part:
            yield line(result, result.value, NOT_AVAILABLE, of_class=of_class)


def of_curves(
    sweep: Sweep, auc: Result, ap: Result, of_class: str | None = None
) -> list[Discrepancy]:
    remarks = [] if of_class is None else [Message("differences.one_class")]
    discrepancies = []
    if not isinstance(auc.value, Undefined):
        flipped = 1 - auc.value
        by_medians = flipped if medians_reverse(sweep) else auc.value
        lines = [line(auc, by_medians, max(auc.value, flipped), of_class=of_class)]
        discrepancies += discrepancy("direction", Rule.AUC, ("proc", "medcalc"), lines, *remarks)
    if not isinstance(ap.value, Undefined):
        lines = [line(ap, *pr_areas(sweep), of_class=of_class)]
        discrepancies += discrepancy(
            "pr_area", Rule.AP, ("trapezoids", "interpolated"), lines, *remarks
        )
    return discrepancies


def clipped(here: Result, floor: float, at_floor: Callable[[float], Result]) -> list[Discrepancy]:
    """`at_floor` gives the log loss with another floor."""
    lines = [line(here, at_floor(EPSILON).value, at_floor(FLOAT32_EPSILON).value)]
    remark = Message("differences.floors", floor=floor)
    return discrepancy("clipping", Rule.LOG_FLOOR, ("float64", "float32"), lines, remark)
