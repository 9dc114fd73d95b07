"""The linearised interval, from a metric's standard error (rule 23)."""

import math
from collections.abc import Sequence
from dataclasses import replace

from metrics_core.formula import Result
from metrics_core.inference.closed_forms import LOG_HIGH, LOG_LOW, NORMAL_HIGH, NORMAL_LOW, around
from metrics_core.inference.findings import Interval
from metrics_core.inference.significance import critical_z
from metrics_core.inference.standard_errors import StandardErrors

# What is left of a difference's variance below this share of the two models' is rounding.
_NOISE = 1e-12
_ROUNDING = 1e-14


def linearised_interval(
    pending: Interval, results: Sequence[Result], errors: StandardErrors
) -> Interval:
    """The interval of one model's result, or of the difference of two."""
    metric, level, z = results[0].metric, pending.level, critical_z(pending.level)
    (value, *other), (least, most) = (result.number or 0.0 for result in results), metric.range
    ends, error = (NORMAL_LOW, NORMAL_HIGH), errors.by_model[0]
    if other:
        # Rounding alone must never keep an interval clear of zero.
        value = 0.0 if abs(value - other[0]) < _ROUNDING * abs(value) else value - other[0]
        error, least, most = _error_of_difference(errors, z), least - most, most - least
    elif at_share := errors.at_shares[0]:
        # Woodruff (1952, JASA 47): the interval of the share below a quantile, read as values.
        return replace(pending, bounds=(at_share(-z * error), at_share(z * error)))
    elif metric.interval.is_ratio and value:
        ends, error = (LOG_LOW, LOG_HIGH), error / value
    interval = around("linearised", level, ends, {"x": value}, error, (least, most))
    return replace(interval, drawn=pending.drawn)


def _error_of_difference(errors: StandardErrors, z: float) -> float:
    """A quantile's own standard error is the width of Woodruff's interval over 2z."""
    ours, theirs = (
        (at_share(z * error) - at_share(-z * error)) / (2 * z) if at_share else error
        for error, at_share in zip(errors.by_model, errors.at_shares, strict=True)
    )
    if not (scale := math.hypot(ours, theirs)):
        return 0.0
    left = 1 - 2 * errors.correlation * (ours / scale) * (theirs / scale)
    return scale * math.sqrt(left) if left > _NOISE else 0.0
