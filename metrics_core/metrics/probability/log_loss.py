"""Log loss, for any number of classes (rules 16 and 17)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import repeat

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, ln
from metrics_core.formula.metric import FROM_ZERO, LONG_TAILED
from metrics_core.numerics.sums import total
from metrics_core.problems import Message, Rule

DEFAULT_FLOOR = 1e-15
NOT_PROBABILITIES = Undefined(Message("undefined.not_probabilities"), rule=Rule.PROBABILITIES)

ROWS = Symbol("n", if_zero="zero.samples")
WEIGHT = Symbol("w_i")
_LOG_GIVEN = ln(Symbol("q_i"))

LOG_LOSS = Metric(
    "log_loss",
    -(Sum("logs", _LOG_GIVEN) / ROWS),
    rule=Rule.LOG_FLOOR,
    better="lower",
    interval=LONG_TAILED,
    limits=FROM_ZERO,
)
WEIGHTED_LOG_LOSS = replace(
    LOG_LOSS, expression=-(Sum("logs", WEIGHT * _LOG_GIVEN) / ROWS), wording="weighted_log_loss"
)


def log_loss_from(
    logs: float, floored: Iterable[float], lines: int, weights: Sequence[float] | None
) -> Result:
    """The log loss, from the sum of the logarithms. Only the first few `floored` are read."""
    terms = ({"q_i": q, "w_i": w} for q, w in zip(floored, weights or repeat(1), strict=False))
    metric, n = (LOG_LOSS, lines) if weights is None else (WEIGHTED_LOG_LOSS, total(weights))
    return metric.of({"logs": Series.of(logs, lines, terms), "n": n})
