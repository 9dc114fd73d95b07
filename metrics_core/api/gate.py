"""Checks a study's requirements, and computes only the intervals that they name."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from metrics_core.api.conditions import REQUIRE, Condition, conditions
from metrics_core.formula import Metric, Undefined
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.findings import Comparison, Interval
from metrics_core.inference.groups import evaluated_groups
from metrics_core.inference.intervals import intervals
from metrics_core.inference.models import models
from metrics_core.inference.options import ALL_PAIRS
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.study.facets import GROUP
from metrics_core.views.evidence.setup import offered
from metrics_core.views.task import Task

# How far rounding can move a difference of two doubles, in units of the larger one's last place.
_ROUNDING_ULPS = 4


class Check(NamedTuple):
    """A condition in one `group` and `against` one model. Without a `value` it has a `reason`."""

    value: float | None
    holds: bool
    reason: Message | None = None
    warnings: Sequence[Message] = ()
    group: str | None = None
    against: str | None = None


class Requirement(NamedTuple):
    """A condition with its checks, of which there is at least one."""

    condition: Condition
    metric: Metric
    checks: Sequence[Check]

    @property
    def holds(self) -> bool:
        return all(check.holds for check in self.checks)

    @property
    def worst(self) -> Check:
        """An undefined check if there is one, else the one that is least in favour."""
        sign = 1 if self.condition.is_minimum else -1
        return min(self.checks, key=lambda c: (c.holds, c.value is not None, sign * (c.value or 0)))


def check_conditions(task: Task, study: Study) -> None:
    """Refuses a condition that these data cannot answer, before anything is resampled."""
    evaluator = task.evaluator()
    for condition in conditions(study):
        about = {"setting": REQUIRE, "text": condition.text}
        with study.dataset.deferring():
            keys = [result.metric.key for result in evaluator.summarise(study).results]
            condition.check_key(keys)
            if condition.in_groups and study[GROUP] is None:
                raise Refusal(Message("gate.needs_groups", group=GROUP, **about))
            if condition.is_difference and len(models(study, evaluator)) < 2:
                raise Refusal(Message("gate.needs_models", **about))
            metric = offered(study, task.evidence()).get(condition.key)
        is_plain = not (condition.in_groups or condition.is_difference or condition.end)
        if not is_plain and (not metric or (condition.is_difference and metric.describes_data)):
            raise Refusal(Message("gate.value_only", name=condition.key, **about))


def checked_summary(task: Task, study: Study) -> tuple[Summary, list[Requirement]]:
    """The task's summary, with any interval that a requirement needed, and the requirements."""
    check_conditions(task, study)
    summary, evaluator, requirements = task.summarise(study), task.evaluator(), []
    for condition in conditions(study):
        if condition.end and not condition.in_groups:
            summary = _with_interval(summary, condition, study, evaluator)
        result = summary.result(condition.key)
        assert result is not None
        checks = list(_checks(condition, study, evaluator, summary))
        checks = checks or [Check(None, False, Message("gate.no_groups"))]
        requirements.append(Requirement(condition, result.metric, checks))
    return summary, requirements


def _with_interval(
    summary: Summary, condition: Condition, study: Study, evaluator: Evaluator
) -> Summary:
    """The summary with the interval that the condition needs, so that its tables show it too."""
    key = condition.key
    if not condition.is_difference:
        more = intervals(study, evaluator.metric_groups(study), (key,))
        return replace(summary, intervals={**more, **summary.intervals})
    if study[ALL_PAIRS]:
        # The condition is on the first model's pairs only, and the others must not cost any time.
        return summary
    pairs = zip(summary.comparisons, comparisons(study, evaluator, (key,), True), strict=True)
    both = [replace(old, differences={**old.differences, **new.differences}) for old, new in pairs]
    return replace(summary, comparisons=both)


def _checks(
    condition: Condition, study: Study, evaluator: Evaluator, whole: Summary
) -> Iterator[Check]:
    keys, with_intervals = (condition.key,), condition.end is not None
    if ALL_PAIRS.name in study.settings:
        study = study.facet(all_pairs="")
    summaries: dict[str | None, Summary] = {None: whole}
    if condition.in_groups:
        groups = evaluated_groups(
            study, evaluator, keys, with_intervals, compared=condition.is_difference
        )
        summaries = {group.name: group.summary for group in groups or ()}
    elif condition.is_difference:
        compared = comparisons(study, evaluator, keys, with_intervals)
        summaries = {None: Summary([], comparisons=compared)}
    for group, summary in summaries.items():
        if not condition.is_difference:
            yield _of_result(condition, summary)._replace(group=group)
            continue
        by_name = {comparison.second: comparison for comparison in summary.comparisons}
        for other in models(study, evaluator)[1:]:
            check = _of_difference(condition, by_name.get(other.name))
            yield check._replace(group=group, against=other.name)


def _of_result(condition: Condition, summary: Summary) -> Check:
    if (result := summary.result(condition.key)) is None:
        return Check(None, False, Message("gate.absent"))
    return _check(condition, result.metric, result.value, summary.intervals.get(condition.key))


def _of_difference(condition: Condition, comparison: Comparison | None) -> Check:
    difference = comparison.differences.get(condition.key) if comparison else None
    if difference is None:
        return Check(None, False, Message("gate.absent"))
    # As doubles, 0.89 - 0.90 is a little less than -0.01.
    larger = max(abs(one.number or 0) for one in (difference.first, difference.second))
    slack = _ROUNDING_ULPS * math.ulp(larger)
    return _check(condition, difference.metric, difference.value, difference.interval, slack)


def _check(
    condition: Condition,
    metric: Metric,
    value: float | Undefined,
    interval: Interval | None,
    slack: float = 0,
) -> Check:
    if isinstance(value, Undefined):
        return Check(None, False, value.cause)
    bound, warnings = condition.bound(metric), tuple[Message, ...]()
    if condition.end:
        if interval is None or interval.bounds is None:
            return Check(None, False, (interval and interval.reason) or Message("gate.absent"))
        value, warnings = interval.bounds[condition.end == "high"], tuple(interval.warnings)
    if slack and abs(value - bound) <= slack:
        value = bound
    return Check(value, condition.relation(value, bound), warnings=warnings)
