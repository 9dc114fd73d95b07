"""Gives each result the interval that its metric's definition asks for (rules 22 and 23)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

from metrics_core.formula import Expression, Metric, Result, Undefined, Values
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.expression import Operation, maximum, minimum
from metrics_core.formula.metric import Method
from metrics_core.inference import delong
from metrics_core.inference.bootstrap import Plan, percentiles, replicates
from metrics_core.inference.evaluator import Keys, MetricGroup
from metrics_core.inference.findings import Interval
from metrics_core.inference.options import LEVEL, RESAMPLES
from metrics_core.inference.resampling import delong_error, resampling
from metrics_core.inference.significance import critical_z
from metrics_core.metrics.wilson import wilson_results
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived

# With fewer draws than this, percentile intervals fall well short of their level.
_FEW = 20
_FEWEST_IN_A_TAIL = 5


def intervals(study: Study, groups: Iterable[MetricGroup], keys: Keys) -> dict[str, Interval]:
    return {key: one for group in groups for key, one in _of_group(study, group, keys).items()}


def method_of(metric: Metric, plan: Plan) -> Method | None:
    """The metric's method, except that closed forms need independent, unweighted rows."""
    method = metric.interval.method
    return method if plan.is_plain or method is None else "bootstrap"


def why_none(metric: Metric, value: float | Undefined) -> Message | None:
    if isinstance(value, Undefined):
        return Message("no_interval.undefined")
    return None if metric.interval.method else metric.interval.remark


def too_few_for_delong(auc: Result) -> Message | None:
    sizes = [(auc.inputs or {})[name] for name in ("n_+", "n_-")]
    return Message("no_interval.two_of_each") if any(size in (0, 1) for size in sizes) else None


def delong_interval(
    level: float, error: Result | None, ends: Sequence[Metric], values: Values, least: float
) -> Interval:
    """DeLong's interval, clipped to [`least`, 1]. It is pending without the standard `error`."""
    if error is None:
        return Interval("delong", level)
    inputs = {**values, "z": critical_z(level), "SE": error.value}
    working = [end.of(inputs) for end in ends]
    low, high = _ends(working)
    # The clipping is part of the working, so that each card ends on the interval's own bound.
    if low < least:
        working[0] = _clipped(ends[0], maximum, least).of(inputs)
    if high > 1:
        working[1] = _clipped(ends[1], minimum, 1).of(inputs)
    clipped = [Message("interval.clipped", rule=Rule.INTERVALS)] if low < least or high > 1 else []
    low, high = _ends(working)
    return _warned(Interval("delong", level, (low, high), None, [error, *working], clipped))


def bootstrap_interval(
    study: Study, plan: Plan, metric: Metric, values: Iterable[float] | None
) -> Interval:
    """The percentile interval of the resampled `values`. It is pending without them."""
    level, resamples = study[LEVEL], study[RESAMPLES]
    interval = Interval("bootstrap", level, reason=plan.obstacle, drawn=plan.drawn)
    if values is None:
        return interval
    bounds, defined = percentiles(values, level)
    dropped = resamples - defined
    interval = replace(interval, resamples=resamples, dropped=dropped)
    if bounds is None:
        return replace(interval, reason=Message("no_interval.all_dropped"))
    warnings = []
    if dropped:
        warnings.append(
            Message("interval.dropped", count=dropped, resamples=resamples, rule=Rule.BOOTSTRAP)
        )
    if plan.size // plan.block < _FEW:
        drawn = Message(f"drawn.{plan.drawn}")
        warnings.append(Message("interval.few", drawn=drawn, fewest=_FEW, rule=Rule.BOOTSTRAP))
    if resamples * (1 - level) / 2 < _FEWEST_IN_A_TAIL:
        warnings.append(Message("interval.few_resamples", rule=Rule.INTERVALS))
    warnings += filter(None, [metric.interval.remark])
    return _warned(replace(interval, bounds=bounds, warnings=warnings))


@derived
def _of_group(study: Study, group: MetricGroup, keys: Keys) -> dict[str, Interval]:
    return {one.metric.key: _interval(study, group, one) for one in group.results_for(study, keys)}


def _interval(study: Study, group: MetricGroup, result: Result) -> Interval:
    metric, level, plan = result.metric, study[LEVEL], group.plan(study)
    if reason := why_none(metric, result.value):
        return Interval(None, level, reason=reason)
    if method_of(metric, plan) == "wilson":
        return _wilson(result, level)
    if method_of(metric, plan) == "delong":
        if reason := too_few_for_delong(result):
            return Interval("delong", level, reason=reason)
        error = study.result_of(delong_error(study, None, group))
        return delong_interval(level, error, (delong.LOW, delong.HIGH), {"AUC": result.value}, 0.0)
    resamples = None if plan.obstacle else study.result_of(resampling(study, group))
    values = replicates(result, resamples) if resamples else None
    return bootstrap_interval(study, plan, metric, values)


@cache
def _clipped(end: Metric, bound: Callable[[float, Expression], Operation], limit: float) -> Metric:
    return replace(end, expression=bound(limit, end.expression))


def _wilson(result: Result, level: float) -> Interval:
    fraction = result.metric.interval.fraction or result.metric.expression
    assert isinstance(fraction, Operation)
    successes, trials = (evaluate(part, result.inputs or {}) for part in fraction.operands)
    assert not isinstance(successes, Undefined) and not isinstance(trials, Undefined)
    working = wilson_results(int(successes), int(trials), critical_z(level))
    low, high = _ends(working)
    return _warned(Interval("wilson", level, (max(low, 0.0), min(high, 1.0)), working=working))


def _warned(interval: Interval) -> Interval:
    if not interval.is_a_point:
        return interval
    no_width = Message("interval.no_width", rule=Rule.INTERVALS)
    return replace(interval, warnings=[*interval.warnings, no_width])


def _ends(working: Sequence[Result]) -> list[float]:
    return [end.number for end in working if end.number is not None]
