"""The two warnings: worse than a constant, and too good to be true."""

from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import result_text
from metrics_core.metrics.binary.confusion import ACCURACY, BALANCED_ACCURACY, Confusion
from metrics_core.problems import Message, Rule

_ALMOST_PERFECT = 0.99
# A handful of rows is easily all right by luck.
_ENOUGH_ROWS = 20
_ROUNDING = 1e-12


def almost_perfect(result: Result, rows: float) -> list[Message]:
    """Warns of a value near 1, for a metric at which that is the best."""
    if result.number is None or result.number < _ALMOST_PERFECT or rows < _ENOUGH_ROWS:
        return []
    return [_about(result, "note.almost_perfect")]


def worse_than(result: Result, constant: float, key: str) -> list[Message]:
    if isinstance(result.value, Undefined):
        return []
    lead = result.value - constant if result.metric.better == "higher" else constant - result.value
    return [_about(result, key, constant=result_text(constant))] if lead < -_ROUNDING else []


def of_decisions(counts: Confusion, rows: float) -> list[Message]:
    """Warns by balanced accuracy, which is ½ for either constant at any prevalence."""
    values = counts.values()
    balanced = BALANCED_ACCURACY.of(values)
    if isinstance(balanced.value, Undefined):
        return []
    larger = max(counts.tp + counts.fn, counts.fp + counts.tn) / sum(counts)
    return (
        worse_than(balanced, 0.5, "note.worse_than_constant")
        or almost_perfect(balanced, rows)
        or worse_than(ACCURACY.of(values), larger, "note.below_majority")
    )


def _about(result: Result, key: str, **params: object) -> Message:
    assert result.number is not None
    name, value = result.metric.name, result_text(result.number)
    return Message(key, metric=name, value=value, **params, rule=Rule.BASELINES)
