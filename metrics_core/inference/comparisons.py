"""Two models on the rows that both have: differences, their intervals and tests (rule 24)."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from metrics_core.formula import Result, Undefined
from metrics_core.formula.undefined import TOO_LARGE
from metrics_core.inference import delong, intervals, significance
from metrics_core.inference import resampling as jobs
from metrics_core.inference.bootstrap import Replicates, replicated
from metrics_core.inference.evaluator import Adapter, Family
from metrics_core.inference.findings import Comparison, Difference, Interval, PairedTest
from metrics_core.inference.intervals import Keys, known
from metrics_core.inference.options import LEVEL
from metrics_core.inference.summary import RowCount
from metrics_core.inference.work import Begun, Job
from metrics_core.metrics.resampled_sums import Joint
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study
from metrics_core.study import facets as variants

# These describe the rows, so they are the same for every model.
_OF_THE_DATA = {"prevalence", "cost_flagging_nothing", "cost_flagging_everything", "idcg_at_k"}
_ROUNDING = 1e-14


class Rival(NamedTuple):
    name: str
    title: str | Message
    study: Study


def on_shared_rows(kind: Adapter, first: Study, second: Study) -> tuple[Study, Study]:
    """A model that loses no row keeps its study, and with it all that was computed."""
    ours, theirs = kind.rows(first), kind.rows(second)
    if ours is None or theirs is None or ours.indexes == theirs.indexes:
        return first, second
    both = kind.rows(narrowed := variants.alongside(first, second))
    assert both is not None
    return (
        first if len(both.indexes) == len(ours.indexes) else narrowed,
        second if len(both.indexes) == len(theirs.indexes) else variants.alongside(second, first),
    )


def begin_comparison(
    kind: Adapter,
    first: Rival,
    second: Rival,
    keys: Keys,
    with_intervals: bool,
    among: Collection[Family] | None = None,
) -> Begun[Comparison]:
    ours, theirs = on_shared_rows(kind, first.study, second.study)
    shared = [
        family
        for family in intervals.wanted(kind.families(ours), keys)
        if family in kind.families(theirs) and (among is None or family in among)
    ]
    parts = intervals.gathered(
        {
            key: begun
            for family in shared
            for key, begun in _of_family(ours, theirs, family, keys, with_intervals)
        }
    )
    rows, notes = kind.describe(ours).rows, []
    if rows is not None and (ours is not first.study or theirs is not second.study):
        named = {"first": first.title, "second": second.title}
        notes.append(Message("note.shared_rows", **named, count=rows.used, rule=Rule.COMPARISONS))
    titles = first.title, second.title
    return Begun(
        lambda: Comparison(first.name, second.name, titles, rows, parts.read(), notes), parts.jobs
    )


def begin_between_models(
    kind: Adapter, first: Rival, second: Rival, keys: Keys, with_intervals: bool
) -> Begun[Comparison]:
    """Models that share no row keep their own results. Only their differences are undefined."""
    ours, theirs = kind.rows(first.study), kind.rows(second.study)
    if ours is None or theirs is None or _overlap(ours.indexes, theirs.indexes):
        return begin_comparison(kind, first, second, keys, with_intervals)
    why = Message(
        "note.nothing_shared", first=first.title, second=second.title, rule=Rule.COMPARISONS
    )
    unknown, level = Undefined(why, rule=Rule.COMPARISONS), first.study[LEVEL]
    interval = Interval(None, level, reason=why) if with_intervals else None
    blanks = [
        Result(result.metric, unknown, None)
        for family in intervals.wanted(kind.families(first.study), keys)
        for result in intervals.results_of(first.study, family, keys)
        if result.metric.key not in _OF_THE_DATA
    ]
    differences = {one.metric.key: Difference(one, one, unknown, level, interval) for one in blanks}
    rows, titles = RowCount(0, ours.tally.used + ours.left_out), (first.title, second.title)
    return known(Comparison(first.name, second.name, titles, rows, differences, [why]))


def _overlap(ours: Sequence[int], theirs: Sequence[int]) -> bool:
    return ours[0] == theirs[0] or not set(ours).isdisjoint(theirs)


def adjusted(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """Holm's adjustment of each metric's p-values over the comparisons."""
    differences = [dict(one.differences) for one in comparisons]
    for key in {key for each in differences for key, one in each.items() if one.test}:
        tests = [(each, test) for each in differences if key in each and (test := each[key].test)]
        if any(test.pending for _, test in tests):
            continue
        tested = [(each, test, test.p) for each, test in tests if test.p is not None]
        ps = significance.holm([p for _, _, p in tested])
        for (each, test, _), p in zip(tested, ps, strict=True):
            each[key] = replace(each[key], test=replace(test, p_holm=p))
    return [
        replace(one, differences=each) for one, each in zip(comparisons, differences, strict=True)
    ]


def _of_family(
    first: Study, second: Study, family: Family, keys: Keys, with_intervals: bool
) -> Iterator[tuple[str, Begun[Difference]]]:
    level, plan = first[LEVEL], family.plan(first)
    joint = cache(lambda: jobs.cross_table(first, second, family))
    resamples = cache(lambda: jobs.paired_resamples(first, second, family, joint()))

    def begin(plain: Difference) -> Begun[Difference]:
        key = plain.metric.key
        if reason := intervals.why_none(family, plain.value):
            absent = Interval(None, level, reason=reason)
            return known(replace(plain, interval=absent) if with_intervals else plain)
        if intervals.has_delong(first, family, key):
            if reason := intervals.too_few_for_delong(plain.first):
                absent = Interval("delong", level, reason=reason)
                return known(replace(plain, interval=absent, test=PairedTest("delong")))
            error = jobs.paired_error(first, second, family)
            return Begun(lambda: _by_delong(plain, error.result), [error])
        table = joint() if key == "accuracy" else None
        interval = intervals.bootstrap_interval(first, plan, key)
        drawing = resamples() if with_intervals and not plan.obstacle else []

        def read() -> Difference:
            found = interval(_gaps(plain, drawing)) if with_intervals else None
            test = None if table is None else _by_mcnemar(table.result)
            return replace(plain, interval=found, test=test)

        return Begun(read, [*filter(None, [table]), *drawing])

    others = {result.metric.key: result for result in family.results(second)}
    for ours in intervals.results_of(first, family, keys):
        if (key := ours.metric.key) in others and key not in _OF_THE_DATA:
            yield key, begin(Difference(ours, others[key], _minus(ours, others[key]), level))


def _minus(first: Result, second: Result) -> float | Undefined:
    if isinstance(first.value, Undefined):
        return first.value
    if isinstance(second.value, Undefined):
        return second.value
    gap = first.value - second.value
    return TOO_LARGE if abs(gap) == math.inf else gap


def _gaps(plain: Difference, drawing: Sequence[Job[Replicates]]) -> list[float] | None:
    if not drawing or drawing[0].result is None or drawing[1].result is None:
        return None
    ours = replicated(plain.first, drawing[0].result)
    theirs = replicated(plain.second, drawing[1].result)
    # Rounding alone must never keep an interval clear of zero.
    return [
        0.0 if abs(a - b) < _ROUNDING * abs(a) else a - b for a, b in zip(ours, theirs, strict=True)
    ]


def _by_delong(plain: Difference, error: Result | None) -> Difference:
    values = {"AUC_1": plain.first.value, "AUC_2": plain.second.value}
    ends = delong.PAIRED_LOW, delong.PAIRED_HIGH
    interval = intervals.normal_interval(plain.level, error, ends, values, -1.0)
    if error is None:
        return replace(plain, interval=interval, test=PairedTest("delong", pending=True))
    z = delong.STATISTIC.of({**values, "SE": error.value})
    if isinstance(z.value, Undefined):
        # Two models that order every row alike are no evidence of a difference.
        test = PairedTest("delong", None if plain.value else 1.0, working=[error, z])
    else:
        test = PairedTest("delong", significance.two_sided_p(z.value), None, z.value, [error, z])
    return replace(plain, interval=interval, test=test)


def _by_mcnemar(joint: Joint | None) -> PairedTest:
    if joint is None:
        return PairedTest("mcnemar", pending=True)
    only = [0, 0]
    for pair, rows in joint.items():
        ours, theirs = (truth == predicted for truth, predicted in pair)
        only[theirs] += rows if ours != theirs else 0
    return PairedTest(
        "mcnemar", significance.mcnemar(*only), only_first=only[0], only_second=only[1]
    )
