"""Gives each result, and each paired difference, its interval (rules 22 and 23)."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

from metrics_core.formula import Metric, Result, Undefined, Values
from metrics_core.formula.metric import Method, Range
from metrics_core.inference import closed_forms, delong
from metrics_core.inference.bootstrap import Plan, gaps, percentiles, replicates
from metrics_core.inference.evaluator import Keys, MetricGroup
from metrics_core.inference.findings import Interval
from metrics_core.inference.linearised import linearised_interval
from metrics_core.inference.options import LEVEL, PROPORTIONS, RESAMPLES, wants_bootstrap
from metrics_core.inference.resampling import delong_error, paired_resampling, resampling
from metrics_core.inference.scarcity import ENOUGH, fewest_draws
from metrics_core.inference.shortfalls import near_the_limit, shortfalls
from metrics_core.inference.standard_errors import standard_errors
from metrics_core.metrics.binary.confusion import PREVALENCE
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived

_FEWEST_IN_A_TAIL = 5


def intervals(study: Study, groups: Iterable[MetricGroup], keys: Keys) -> dict[str, Interval]:
    wanted = (group for group in groups if group.has_any(keys))
    return {key: one for group in wanted for key, one in _of_group(study, group, keys).items()}


def method_of(metric: Metric, plan: Plan) -> Method | None:
    """The metric's method, except that closed forms need independent, unweighted rows."""
    method = metric.interval.method
    return method if plan.is_plain or method is None else "bootstrap"


def linearises(study: Study, plan: Plan) -> bool:
    """Whether linearisation takes the bootstrap's place, wherever no class or cell is scarce."""
    has_enough = plan.is_of_large_table and plan.size // plan.block >= ENOUGH
    return has_enough and not plan.obstacle and not wants_bootstrap(study)


def why_none(metric: Metric, value: float | Undefined) -> Message | None:
    if isinstance(value, Undefined):
        return Message("no_interval.undefined")
    return None if metric.interval.method else metric.interval.remark


def too_few_for_delong(auc: Result) -> Message | None:
    return Message("no_interval.two_of_each") if _smaller_class(auc) < 2 else None


def delong_interval(
    level: float, error: Result | None, ends: tuple[Metric, Metric], values: Values, limits: Range
) -> Interval:
    """DeLong's interval, clipped to the `limits`. It is pending without the standard `error`."""
    if error is None:
        return Interval("delong", level)
    interval = closed_forms.around("delong", level, ends, values, error.value, limits)
    return replace(interval, working=[error, *interval.working])


def sampled_interval(
    group: MetricGroup, studies: Sequence[Study], results: Sequence[Result]
) -> Interval:
    """The interval of one model's result, or of two models' difference, with no closed form."""
    first, metric = studies[0], results[0].metric
    second, plan = studies[1] if studies[1:] else None, group.plan(first)
    if linearises(first, plan):
        pending = Interval("linearised", first[LEVEL], drawn=plan.drawn)
        fewest = [first.result_of(fewest_draws(study, group)) for study in studies]
        if None in fewest:
            return pending
        if all(draws == ENOUGH for draws in fewest):
            job = standard_errors(first, second, group, metric.key)
            if (errors := first.result_of(job)) is None:
                return pending
            if errors.is_finite:
                return linearised_interval(pending, results, errors)
    interval = Interval("bootstrap", first[LEVEL], reason=plan.obstacle, drawn=plan.drawn)
    if plan.obstacle:
        return interval
    jobs = paired_resampling(first, second, group) if second else [resampling(first, group)]
    drawn = list(filter(None, map(first.result_of, jobs)))
    if len(drawn) < len(jobs):
        return interval
    values = list(map(replicates, results, drawn))
    return of_resamples(interval, first[RESAMPLES], gaps(*values) if second else values[0])


def warned(
    interval: Interval, metric: Metric, group: MetricGroup, studies: Sequence[Study]
) -> Interval:
    """The interval with a warning for each reason to doubt its level."""
    if interval.reason is not None:
        return interval
    # A pending interval asks too, so that the jobs behind its warnings finish along with it.
    more = list(shortfalls(interval, metric, group, studies))
    return (
        interval
        if interval.pending or not more
        else replace(interval, warnings=[*interval.warnings, *more])
    )


@derived
def _of_group(study: Study, group: MetricGroup, keys: Keys) -> dict[str, Interval]:
    return {
        result.metric.key: warned(_interval(study, group, result), result.metric, group, [study])
        for result in group.results_for(study, keys)
    }


def _interval(study: Study, group: MetricGroup, result: Result) -> Interval:
    metric, level = result.metric, study[LEVEL]
    method = method_of(metric, group.plan(study))
    if reason := why_none(metric, result.value):
        return Interval(None, level, reason=reason)
    if metric is PREVALENCE and group.plan(study).fixed_classes:
        return Interval(None, level, reason=Message("no_interval.reweighted"))
    if method == "wilson":
        is_exact = study[PROPORTIONS] == "exact"
        return (closed_forms.exact if is_exact else closed_forms.wilson)(result, level)
    if method == "delong":
        if reason := too_few_for_delong(result):
            return Interval("delong", level, reason=reason)
        error = study.result_of(delong_error(study, None, group))
        auc = cast(float, delong.auc_behind(result))
        ends = delong.ENDS[metric.key]
        interval = delong_interval(level, error, ends, {"AUC": auc}, metric.range)
        return near_the_limit(interval, auc, _smaller_class(result))
    if method == "bootstrap":
        return sampled_interval(group, [study], [result])
    return closed_forms.of_ratio(result, level)


def _smaller_class(auc: Result) -> float:
    return min(cast(float, (auc.inputs or {})[name]) for name in ("n_+", "n_-"))


def of_resamples(interval: Interval, resamples: int, values: Iterable[float]) -> Interval:
    """The percentile interval of the resampled `values`."""
    bounds, defined = percentiles(values, interval.level)
    dropped = resamples - defined
    interval = replace(interval, resamples=resamples, dropped=dropped)
    if bounds is None:
        return replace(interval, reason=Message("no_interval.all_dropped"))
    warnings = []
    if dropped:
        warnings.append(
            Message("interval.dropped", count=dropped, resamples=resamples, rule=Rule.BOOTSTRAP)
        )
    if any(map(math.isinf, bounds)):
        warnings.append(Message("interval.open_end", rule=Rule.BOOTSTRAP))
    if resamples * (1 - interval.level) / 2 < _FEWEST_IN_A_TAIL:
        warnings.append(Message("interval.few_resamples", rule=Rule.INTERVALS))
    return replace(interval, bounds=bounds, warnings=warnings)
