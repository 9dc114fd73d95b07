"""Log loss, for any number of classes (rules 16 and 17)."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, repeat
from operator import lt

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, ln
from metrics_core.numerics.sums import total, weighted_sum
from metrics_core.problems import Message, Rule

DEFAULT_FLOOR = 1e-15
NOT_PROBABILITIES = Undefined(Message("undefined.not_probabilities"), rule=Rule.PROBABILITIES)

ROWS = Symbol("n", if_zero="zero.samples")
WEIGHT = Symbol("w_i")
_LOG_GIVEN = ln(Symbol("q_i"))

LOG_LOSS = Metric(
    "log_loss", -(Sum("logs", _LOG_GIVEN) / ROWS), rule=Rule.LOG_FLOOR, better="lower"
)
WEIGHTED_LOG_LOSS = replace(
    LOG_LOSS, expression=-(Sum("logs", WEIGHT * _LOG_GIVEN) / ROWS), wording="weighted_log_loss"
)


def log_loss(
    given: Sequence[float],
    weights: Sequence[float] | None = None,
    floor: float = DEFAULT_FLOOR,
    counts: Sequence[int] | None = None,
) -> tuple[Result, int]:
    """The loss, and how many rows the floor touched.

    `given` holds the probability that each line gave to its true class, and `counts` the number of
    rows that each line stands for.

    >>> loss, floored = log_loss([0.5, 0.0], floor=0.125)
    >>> round(loss.value, 4), floored
    (1.3863, 1)
    """
    floored, used = 0, given
    if min(given, default=1) < floor:
        floored = sum(compress(counts or repeat(1), map(lt, given, repeat(floor))))
        used = list(map(max, given, repeat(floor)))
    logs = weighted_sum(map(math.log, used), weights)
    return log_loss_from(logs, used, len(used), weights), floored


def log_loss_from(
    logs: float, floored: Iterable[float], lines: int, weights: Sequence[float] | None
) -> Result:
    """From the sum of the logarithms. Only the first few `floored` probabilities are read."""
    terms = ({"q_i": q, "w_i": w} for q, w in zip(floored, weights or repeat(1), strict=False))
    metric, n = (LOG_LOSS, lines) if weights is None else (WEIGHTED_LOG_LOSS, total(weights))
    return metric.of({"logs": Series.of(logs, lines, terms), "n": n})
