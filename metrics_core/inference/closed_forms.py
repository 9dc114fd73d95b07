"""The intervals that follow from a few numbers by a formula, each with its working (rule 22)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from metrics_core.formula import Expression, Metric, Result, Symbol, Undefined, Values
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.expression import Operation, exp, maximum, minimum
from metrics_core.formula.metric import Method
from metrics_core.inference.findings import Interval
from metrics_core.inference.significance import critical_z
from metrics_core.metrics.wilson import wilson as wilson_bounds
from metrics_core.metrics.wilson import wilson_results
from metrics_core.numerics.f_distribution import f_quantile
from metrics_core.problems import Message, Rule

_X, _Z, _SE, _K, _N, _F = map(Symbol, ("x", "z", "SE", "k", "n", "F"))


def _step(key: str, expression: Expression) -> Metric:
    return Metric(key, expression, rule=Rule.INTERVALS, better=None)


NORMAL_LOW, NORMAL_HIGH = _step("normal_low", _X - _Z * _SE), _step("normal_high", _X + _Z * _SE)
LOG_LOW = _step("log_low", _X / exp(_Z * _SE))
LOG_HIGH = _step("log_high", _X * exp(_Z * _SE))
EXACT_LOW = _step("exact_low", _K / (_K + (_N - _K + 1) * _F))
EXACT_HIGH = _step("exact_high", (_K + 1) * _F / (_N - _K + (_K + 1) * _F))


@dataclass(frozen=True)
class _WilsonWorking(Sequence[Result]):
    """The two ends in exact fractions, which are worked out only if they are shown."""

    inputs: tuple[int, int, float]

    def __len__(self) -> int:
        return 2

    def __getitem__(self, place: Any) -> Any:
        return self._ends[place]

    @cached_property
    def _ends(self) -> tuple[Result, Result]:
        return wilson_results(*self.inputs)


def wilson(result: Result, level: float) -> Interval:
    inputs = (*_successes_and_trials(result), critical_z(level))
    return Interval("wilson", level, wilson_bounds(*inputs), working=_WilsonWorking(inputs))


def exact(result: Result, level: float) -> Interval:
    """Clopper and Pearson's interval, in the form that takes quantiles of the F distribution."""
    (k, n), z = _successes_and_trials(result), critical_z(level)
    # An end at 0 or 1 is the same for any F.
    working = [
        end.of({"k": k, "n": n, "F": f_quantile(count, n - count + 1, z) if count else 1})
        for end, count in ((EXACT_LOW, k), (EXACT_HIGH, n - k))
    ]
    return Interval("exact", level, _ends(working), working=working)


def of_ratio(result: Result, level: float) -> Interval:
    """The interval of a ratio of counts, from the standard error of its logarithm."""
    kind = result.metric.interval
    assert kind.log_error is not None
    error = _log_error(kind.log_error).of(result.inputs or {})
    if isinstance(error.value, Undefined):
        reason = Message("no_interval.zero_count", cause=error.value.cause)
        return Interval(kind.method, level, reason=reason)
    interval = around(kind.method, level, (LOG_LOW, LOG_HIGH), {"x": result.value}, error.value)
    return replace(interval, working=[error, *interval.working])


def around(
    method: Method | None,
    level: float,
    ends: tuple[Metric, Metric],
    values: Values,
    error: float | Undefined,
    limits: tuple[float, float] = (-math.inf, math.inf),
) -> Interval:
    """The interval whose `ends` take the `values`, z and a standard error, cut to the `limits`."""
    inputs = {**values, "z": critical_z(level), "SE": error}
    working = [end.of(inputs) for end in ends]
    for end in working:
        if isinstance(end.value, Undefined):
            return Interval(method, level, reason=end.value.cause)
    (low, high), (least, most) = _ends(working), limits
    # The clipping is part of the working, so that each card ends on the interval's own bound.
    if low < least:
        working[0] = _clipped(ends[0], maximum, least).of(inputs)
    if high > most:
        working[1] = _clipped(ends[1], minimum, most).of(inputs)
    is_clipped = low < least or high > most
    warnings = [Message("interval.clipped", rule=Rule.INTERVALS)] if is_clipped else []
    return Interval(method, level, _ends(working), None, working, warnings)


@cache
def _log_error(expression: Expression) -> Metric:
    return _step("log_se", expression)


@cache
def _clipped(end: Metric, bound: Callable[[float, Expression], Operation], limit: float) -> Metric:
    return replace(end, expression=bound(limit, end.expression))


def _successes_and_trials(result: Result) -> tuple[int, int]:
    fraction = result.metric.interval.fraction or result.metric.expression
    assert isinstance(fraction, Operation)
    successes, trials = (evaluate(part, result.inputs or {}) for part in fraction.operands)
    assert not isinstance(successes, Undefined) and not isinstance(trials, Undefined)
    return int(successes), int(trials)


def _ends(working: Sequence[Result]) -> tuple[float, float]:
    low, high = (end.number for end in working)
    assert low is not None and high is not None
    return low, high
