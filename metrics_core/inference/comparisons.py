"""Compares two models on the rows that both have: differences, intervals and tests (rule 24)."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations, islice

from metrics_core.formula import Result, Undefined
from metrics_core.formula.undefined import TOO_LARGE
from metrics_core.inference import delong, intervals, resampling
from metrics_core.inference.evaluator import Evaluator, Keys, MetricGroup
from metrics_core.inference.findings import Comparison, Difference, Interval, PairedTest
from metrics_core.inference.models import Evaluated, Model, models
from metrics_core.inference.options import ALL_PAIRS, LEVEL
from metrics_core.inference.resampling import CrossTable
from metrics_core.inference.significance import holm, mcnemar, two_sided_p
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, attempt, derived
from metrics_core.study.facets import alongside
from metrics_core.study.rows import RowCount

# McNemar's test compares the rows that each model gets right. Among the rows of one true class,
# or of all, it is a test of these metrics.
MCNEMAR_KEY = "accuracy"
MCNEMAR_AMONG = {
    MCNEMAR_KEY: None,
    "subset_accuracy": None,
    "recall": 1,
    "specificity": 0,
    "fpr": 0,
}


@derived
def comparisons(
    study: Study, evaluator: Evaluator, keys: Keys, with_intervals: bool
) -> list[Comparison]:
    """Compares the first model with each other one or, on request, every pair.

    Closed forms are ready at once; resampling runs as a job.
    """
    every = models(study, evaluator)
    pairs = islice(combinations(every, 2), None if study[ALL_PAIRS] else len(every) - 1)
    return holm_adjusted([_between(evaluator, *pair, keys, with_intervals) for pair in pairs])


def compare(
    evaluator: Evaluator,
    first: Model,
    second: Model,
    keys: Keys,
    with_intervals: bool,
    among: Collection[MetricGroup] | None = None,
) -> Comparison:
    """The first model minus the second, on the metrics that both have."""
    ours, theirs = on_shared_rows(evaluator, first.study, second.study)
    differences: dict[str, Difference] = {}
    untested = evaluator.why_untested(ours) or evaluator.why_untested(theirs)
    for group in evaluator.metric_groups(ours):
        is_wanted = group.has_any(keys) and (among is None or group in among)
        if is_wanted and group in evaluator.metric_groups(theirs):
            differences |= _differences(ours, theirs, group, keys, with_intervals, untested)
    rows, notes = evaluator.sized(ours).rows, []
    if rows is not None and (ours is not first.study or theirs is not second.study):
        named = {"first": first.title, "second": second.title}
        notes.append(Message("note.shared_rows", **named, count=rows.used, rule=Rule.COMPARISONS))
    notes += filter(None, [untested])
    titles = first.title, second.title
    return Comparison(first.name, second.name, titles, rows, differences, notes, bool(untested))


def on_shared_rows(evaluator: Evaluator, first: Study, second: Study) -> tuple[Study, Study]:
    """Both studies on the rows that both have. A model that loses no row keeps its results."""
    ours, theirs = evaluator.rows(first), evaluator.rows(second)
    if ours is None or theirs is None or ours.indexes == theirs.indexes:
        return first, second
    both = evaluator.rows(narrowed := alongside(first, second))
    assert both is not None
    return (
        first if len(both.indexes) == len(ours.indexes) else narrowed,
        second if both.indexes == theirs.indexes else alongside(second, first),
    )


def holm_adjusted(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """Holm's adjustment of each metric's p-values over the comparisons."""
    differences = [dict(one.differences) for one in comparisons]
    for key in {key for each in differences for key, one in each.items() if one.test}:
        tests = [(each, test) for each in differences if key in each and (test := each[key].test)]
        if any(test.pending for _, test in tests):
            continue
        tested = [(each, test, test.p) for each, test in tests if test.p is not None]
        ps = holm([p for _, _, p in tested])
        for (each, test, _), p in zip(tested, ps, strict=True):
            each[key] = replace(each[key], test=replace(test, p_holm=p))
    return [
        replace(one, differences=each) for one, each in zip(comparisons, differences, strict=True)
    ]


def holm_adjusted_across(members: Sequence[Evaluated]) -> list[Evaluated]:
    """Holm's adjustment over the comparisons of all the baselines, or of all the groups."""
    every = [one for member in members for one in member.summary.comparisons]
    adjusted = iter(holm_adjusted(every))

    def updated(summary: Summary) -> Summary:
        return replace(summary, comparisons=list(islice(adjusted, len(summary.comparisons))))

    return [member._replace(summary=updated(member.summary)) for member in members]


def _between(
    evaluator: Evaluator, first: Model, second: Model, keys: Keys, with_intervals: bool
) -> Comparison:
    """Like `compare`, but models that share no row get undefined differences, not a refusal."""
    ours, theirs = evaluator.rows(first.study), evaluator.rows(second.study)
    if (
        ours is None
        or theirs is None
        or _overlap(ours.indexes, theirs.indexes)
        # Two runs need only share queries.
        or attempt(evaluator.rows, alongside(first.study, second.study)) is not None
    ):
        return compare(evaluator, first, second, keys, with_intervals)
    why = Message(
        "note.nothing_shared", first=first.title, second=second.title, rule=Rule.COMPARISONS
    )
    unknown, level = Undefined(why, Rule.COMPARISONS), first.study[LEVEL]
    interval = Interval(None, level, reason=why) if with_intervals else None
    blanks = [
        result.metric.undefined(unknown)
        for group in evaluator.metric_groups(first.study)
        for result in group.results_for(first.study, keys)
        if not result.metric.describes_data
    ]
    differences = {one.metric.key: Difference(one, one, unknown, level, interval) for one in blanks}
    rows, titles = RowCount(0, ours.tally.used + ours.left_out), (first.title, second.title)
    return Comparison(first.name, second.name, titles, rows, differences, [why])


@derived
def _differences(
    first: Study,
    second: Study,
    group: MetricGroup,
    keys: Keys,
    with_intervals: bool,
    untested: Message | None,
) -> dict[str, Difference]:
    level, plan = first[LEVEL], group.plan(first)

    def tested(difference: Difference) -> Difference:
        metric = difference.metric
        if reason := intervals.why_none(metric, difference.value) or untested:
            absent = Interval(None, level, reason=reason)
            return replace(difference, interval=absent) if with_intervals else difference
        if intervals.method_of(metric, plan) == "delong":
            if reason := intervals.too_few_for_delong(difference.first):
                absent = Interval("delong", level, reason=reason)
                return replace(difference, interval=absent, test=PairedTest("delong"))
            return _by_delong(
                difference, first.result_of(resampling.delong_error(first, second, group))
            )
        if metric.key in MCNEMAR_AMONG and (table := resampling.cross_table(first, second, group)):
            test = _by_mcnemar(first.result_of(table), MCNEMAR_AMONG[metric.key])
            difference = replace(difference, test=test)
        if not with_intervals:
            return difference
        results = difference.first, difference.second
        interval = intervals.sampled_interval(group, (first, second), results)
        return replace(difference, interval=interval)

    def warned(one: Difference) -> Difference:
        interval = one.interval and intervals.warned(
            one.interval, one.metric, group, (first, second)
        )
        return replace(one, interval=interval)

    others = {result.metric.key: result for result in group.results(second)}
    return {
        key: warned(tested(Difference(ours, others[key], _minus(ours, others[key]), level)))
        for ours in group.results_for(first, keys)
        if (key := ours.metric.key) in others and not ours.metric.describes_data
    }


def _overlap(ours: Sequence[int], theirs: Sequence[int]) -> bool:
    return ours[0] == theirs[0] or not set(ours).isdisjoint(theirs)


def _minus(first: Result, second: Result) -> float | Undefined:
    if isinstance(first.value, Undefined):
        return first.value
    if isinstance(second.value, Undefined):
        return second.value
    gap = first.value - second.value
    return TOO_LARGE if abs(gap) == math.inf else gap


def _by_delong(difference: Difference, error: Result | None) -> Difference:
    ours, theirs = map(delong.auc_behind, (difference.first, difference.second))
    values, (least, most) = {"AUC_1": ours, "AUC_2": theirs}, difference.metric.range
    ends, limits = delong.PAIRED_ENDS[difference.metric.key], (least - most, most - least)
    interval = intervals.delong_interval(difference.level, error, ends, values, limits)
    if error is None:
        return replace(difference, interval=interval, test=PairedTest("delong", pending=True))
    z = delong.STATISTIC.of({**values, "SE": error.value})
    if isinstance(z.value, Undefined):
        # Two models that order every row alike are no evidence of a difference.
        test = PairedTest("delong", None if difference.value else 1.0, working=[error, z])
    else:
        test = PairedTest("delong", two_sided_p(z.value), None, z.value, [error, z])
    return replace(difference, interval=interval, test=test)


def _by_mcnemar(joint: CrossTable | None, among: int | None) -> PairedTest:
    if joint is None:
        return PairedTest("mcnemar", pending=True)
    only = [0, 0]
    for pair, rows in joint.items():
        ours, theirs = (truth == predicted for truth, predicted in pair)
        if ours != theirs and among in (None, pair[0][0]):
            only[theirs] += rows
    return PairedTest("mcnemar", mcnemar(*only), only_first=only[0], only_second=only[1])
