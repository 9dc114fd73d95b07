"""Evaluates the first model within each group of rows (rule 26)."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference.comparisons import compare, holm_adjusted_across
from metrics_core.inference.evaluator import Evaluator, Keys, MetricGroup
from metrics_core.inference.models import (
    Evaluated,
    estimates,
    groups_to_resample,
    models,
    results_of,
)
from metrics_core.inference.options import LEVEL, PLANNED
from metrics_core.inference.summary import Summary
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.study.facets import GROUP, of_member
from metrics_core.study.jobs import Job
from metrics_core.study.rows import member_names
from metrics_core.study.settings import Setting

# Beyond either, the page computes the groups' values in a job too.
_GROUPS_AT_ONCE, _ROWS_AT_ONCE = 20, 20_000


@derived
def evaluated_groups(
    study: Study,
    evaluator: Evaluator,
    keys: Keys,
    with_intervals: bool,
    *,
    compared: bool = True,
    role: Setting[str | None] = GROUP,
) -> list[Evaluated] | None:
    """The first model in each group, and its difference from each other model there.

    It is empty without a group column, and None while the job for the values is unfinished.
    Where the `keys` are named, a group is described by its sizes alone. Another `role` gives
    the periods in place of the groups.
    """
    names, rows = named_members(study, evaluator, role)[0], evaluator.rows(study)
    is_long = names and rows and len(rows.indexes) > _ROWS_AT_ONCE
    # Rows that the compared groups have sorted give their counts at a threshold at once.
    is_large = len(names) > _GROUPS_AT_ONCE or (is_long and (compared or evaluator.sizes is None))
    asked = (
        evaluator,
        keys,
        with_intervals,
        compared,
        groups_to_resample(evaluator.metric_groups(study), keys),
    )
    in_steps = is_large and study.dataset.deferred is not None
    if in_steps and not study.result_of(_caching_values(study, role, *asked)):
        return None
    each = ((name, of_member(study, role, code)) for code, name in names.items())
    return holm_adjusted_across([Evaluated(n, n, one, _of_group(one, *asked)) for n, one in each])


@derived
def named_members(
    study: Study, evaluator: Evaluator, role: Setting[str | None]
) -> tuple[dict[int, str], int]:
    """The names of the groups or folds that have rows, by code, and how many rows are in none."""
    if study[role] is None:
        return {}, 0
    if (rows := evaluator.rows(study)) is None:
        raise Refusal(Message("problem.needs_rows"), setting=role.name)
    return member_names(study, role, rows)


def group_names(study: Study, evaluator: Evaluator) -> tuple[dict[int, str], int]:
    return named_members(study, evaluator, GROUP)


def group_notes(study: Study, evaluator: Evaluator) -> list[Message]:
    """Whether the groups are exploratory, a caution by their number, and the rows in none."""
    named, outside = group_names(study, evaluator)
    notes = [Message("note.no_group", count=outside, rule=Rule.GROUPS)] if outside else []
    if not named:
        return notes
    purpose = "note.planned" if study[PLANNED] else "note.exploratory"
    notes.append(Message(purpose, rule=Rule.GROUPS))
    if len(named) > 1:
        level = study[LEVEL]
        chance = 1 - level ** len(named)
        key = "note.very_many_groups" if len(named) * (1 - level) > 0.999 else "note.several_groups"
        numbers = {
            "percent": intermediate_text(100 * level),
            "chance": min(round(100 * chance), 99),
            "expected": round(len(named) * (1 - level)),
        }
        notes.append(Message(key, count=len(named), **numbers, rule=Rule.GROUPS))
    return notes


@derived
def _of_group(
    study: Study,
    evaluator: Evaluator,
    keys: Keys,
    with_intervals: bool,
    is_compared: bool,
    among: Collection[MetricGroup],
) -> Summary:
    first, *others = models(study, evaluator)[: None if is_compared else 1]
    compared, notes = [], []
    for other in others:
        try:
            compared.append(compare(evaluator, first, other, keys, with_intervals, among))
        except Refusal:
            notes.append(Message("note.no_shared_rows", second=other.title, rule=Rule.COMPARISONS))
    evaluate = results_of if keys is None else estimates
    summary = evaluate(study, evaluator, keys, among if with_intervals else ())
    return summary.joined(Summary([], notes=notes, comparisons=compared))


@derived
def _caching_values(
    study: Study, role: Setting[str | None], evaluator: Evaluator, *asked: Any
) -> Job[bool]:
    """Fills the cache with one group's values a step. Their intervals are jobs of their own."""
    codes = list(named_members(study, evaluator, role)[0])

    def evaluate_group(code: int) -> None:
        # A refusal is cached too, and met again by whoever reads the results.
        with study.dataset.deferring(), suppress(Refusal):
            _of_group(of_member(study, role, code), evaluator, *asked)

    def steps() -> Steps[bool]:
        for done, code in enumerate(codes, 1):
            evaluate_group(code)
            yield done / len(codes)
        return True

    # The first group reads the settings that all of them need, which ties the job to those.
    evaluate_group(codes[0])
    return Job(steps())
