"""Which interval a metric gets, and what must be said about it (rules 22 and 23)."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from metrics_core.formula import Metric, Result, Undefined, Values
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.expression import Operation
from metrics_core.inference import delong
from metrics_core.inference import resampling as jobs
from metrics_core.inference.bootstrap import Plan, percentiles, replicated
from metrics_core.inference.evaluator import Family
from metrics_core.inference.findings import Interval
from metrics_core.inference.options import LEVEL, RESAMPLES
from metrics_core.inference.significance import critical_z
from metrics_core.inference.work import Begun
from metrics_core.metrics.wilson import wilson_results
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study

T = TypeVar("T")
Keys = Collection[str] | None

# With fewer draws than this, percentile intervals fall well short of their level.
_FEW = 20
_FEWEST_IN_A_TAIL = 5


def wanted(families: Iterable[Family], keys: Keys) -> list[Family]:
    return [one for one in families if keys is None or any(key in one.keys for key in keys)]


def results_of(study: Study, family: Family, keys: Keys) -> list[Result]:
    return [one for one in family.results(study) if keys is None or one.metric.key in keys]


def begin_intervals(
    study: Study, families: Iterable[Family], keys: Keys
) -> Begun[dict[str, Interval]]:
    return gathered(
        {
            result.metric.key: _begin(study, family, result, {r.metric.key: r for r in every})
            for family in families
            for every in [family.results(study)]
            for result in every
            if keys is None or result.metric.key in keys
        }
    )


def gathered(parts: Mapping[str, Begun[T]]) -> Begun[dict[str, T]]:
    """Each part is read again only while it has a job running."""
    settled: dict[str, T] = {}

    def read(key: str) -> T:
        if key in settled:
            return settled[key]
        found = parts[key].read()
        if all(job.finished for job in parts[key].jobs):
            settled[key] = found
        return found

    every = dict.fromkeys(job for part in parts.values() for job in part.jobs)
    return Begun(lambda: {key: read(key) for key in parts}, list(every))


def known(finding: T) -> Begun[T]:
    return Begun(lambda: finding)


def why_none(family: Family, value: float | Undefined) -> Message | None:
    return Message("no_interval.undefined") if isinstance(value, Undefined) else family.without


def has_delong(study: Study, family: Family, key: str) -> bool:
    return key == "auc" and family.scored is not None and family.plan(study).is_plain


def too_few_for_delong(auc: Result) -> Message | None:
    sizes = [(auc.inputs or {})[name] for name in ("n_+", "n_-")]
    return Message("no_interval.two_of_each") if any(size in (0, 1) for size in sizes) else None


def normal_interval(
    level: float, error: Result | None, ends: Sequence[Metric], values: Values, least: float
) -> Interval:
    """DeLong's, clipped to the range from `least` to 1. It is pending without the `error`."""
    if error is None:
        return Interval("delong", level)
    working = [end.of({**values, "z": critical_z(level), "SE": error.value}) for end in ends]
    low, high = map(_number, working)
    warnings = [Message("interval.clipped", rule=Rule.INTERVALS)] if low < least or high > 1 else []
    bounds = max(low, least), min(high, 1.0)
    return _warned(Interval("delong", level, bounds, None, [error, *working], warnings))


def bootstrap_interval(
    study: Study, plan: Plan, key: str
) -> Callable[[Iterable[float] | None], Interval]:
    """From the metric's value in each resample, or None while they are being drawn."""
    level, resamples = study[LEVEL], study[RESAMPLES]
    empty = Interval("bootstrap", level, reason=plan.obstacle, drawn=plan.drawn)

    def finished(values: Iterable[float] | None) -> Interval:
        if values is None:
            return empty
        bounds, defined = percentiles(values, level)
        found = replace(empty, resamples=resamples, dropped=resamples - defined)
        if bounds is None:
            return replace(found, reason=Message("no_interval.all_dropped"))
        warnings = []
        if found.dropped:
            warnings.append(
                Message(
                    "interval.dropped",
                    count=found.dropped,
                    resamples=resamples,
                    rule=Rule.BOOTSTRAP,
                )
            )
        if plan.size // plan.block < _FEW:
            drawn = Message(f"drawn.{plan.drawn}")
            warnings.append(Message("interval.few", drawn=drawn, fewest=_FEW, rule=Rule.BOOTSTRAP))
        if resamples * (1 - level) / 2 < _FEWEST_IN_A_TAIL:
            warnings.append(Message("interval.few_resamples", rule=Rule.INTERVALS))
        if key == "ks":
            warnings.append(Message("interval.ks", rule=Rule.INTERVALS))
        return _warned(replace(found, bounds=bounds, warnings=warnings))

    return finished


def _begin(
    study: Study, family: Family, result: Result, siblings: Mapping[str, Result]
) -> Begun[Interval]:
    key, level, plan = result.metric.key, study[LEVEL], family.plan(study)
    if reason := why_none(family, result.value):
        return known(Interval(None, level, reason=reason))
    if plan.is_plain and key in family.proportions:
        return known(_wilson(siblings[family.proportions[key]], level))
    if has_delong(study, family, key):
        if reason := too_few_for_delong(result):
            return known(Interval("delong", level, reason=reason))
        error, ends = jobs.standard_error(study, family), (delong.LOW, delong.HIGH)
        values = {"AUC": result.value}
        return Begun(lambda: normal_interval(level, error.result, ends, values, 0.0), [error])
    interval = bootstrap_interval(study, plan, key)
    if plan.obstacle:
        return known(interval(None))
    job = jobs.resamples(study, family)
    return Begun(lambda: interval(replicated(result, job.result) if job.result else None), [job])


def _wilson(fraction: Result, level: float) -> Interval:
    expression = fraction.metric.expression
    assert isinstance(expression, Operation)
    successes, trials = (evaluate(part, fraction.inputs or {}) for part in expression.operands)
    assert not isinstance(successes, Undefined) and not isinstance(trials, Undefined)
    working = wilson_results(int(successes), int(trials), critical_z(level))
    low, high = map(_number, working)
    return _warned(Interval("wilson", level, (max(low, 0.0), min(high, 1.0)), working=working))


def _warned(interval: Interval) -> Interval:
    if not interval.is_a_point:
        return interval
    return replace(
        interval, warnings=[*interval.warnings, Message("interval.no_width", rule=Rule.INTERVALS)]
    )


def _number(result: Result) -> float:
    assert not isinstance(result.value, Undefined)
    return result.value
