"""A sample's weights and costs as exact running totals."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from operator import mul, neg
from typing import NamedTuple, cast

from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.metrics.binary.ledger import Ledger, RunningTotals, whole_numbers
from metrics_core.metrics.binary.sweep import OTHER_CLASS, Sweep
from metrics_core.problems import Message
from metrics_core.reading import Numbers
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.selection import note_on_lines
from metrics_core.study import Study, derived
from metrics_core.study.columns import SKIP_INVALID, chosen_column, numbers, table
from metrics_core.study.rows import WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.tasks.binary.options import COST_FN, COST_FP, is_cost
from metrics_core.tasks.binary.sample import (
    has_scores,
    labels,
    lower_is_positive,
    sample,
    sample_having,
    sweep,
)

Cost = Setting[float | str | None]
COSTS = (COST_FN, COST_FP)


class ErrorCosts(NamedTuple):
    """The costs of one kind of error. `unknown` is the weight of the rows that have no cost."""

    running: RunningTotals
    unknown: Fraction = Fraction(0)
    notes: tuple[Message, ...] = ()


def has_costs(study: Study) -> bool:
    return all(study[cost] is not None for cost in COSTS)


@derived
def weights(study: Study) -> Ledger:
    """The ledger without its costs."""
    data = sample(study)
    ranked = (
        sweep(study)
        if has_scores(study)
        else Sweep.of(data.truth, _signed_scores(study), data.weights)
    )
    classes = (ranked.positives, ranked.negatives)
    if data.weights is None or isinstance(data.weights[0], int):
        sides = [RunningTotals(cast(Sequence[int], one.above), Fraction(1)) for one in classes]
    elif data.rows.counts is None:
        whole, unit = whole_numbers([weight for one in classes for weight in one.weights or ()])
        positives = len(ranked.positives.scores)
        sides = [
            RunningTotals.of(whole[:positives], unit),
            RunningTotals.of(whole[positives:], unit),
        ]
    else:
        # The sweep holds each weight times its count, which is already rounded.
        exact, unit = _row_weights(study, b"\1" * len(data.truth))
        sides = [
            RunningTotals.sorting(
                list(compress(_signed_scores(study), of)), list(compress(exact, of)), unit
            )
            for of in (data.truth, data.truth.translate(OTHER_CLASS))
        ]
    return Ledger(ranked, sides[0], sides[1])


@derived
def ledger(study: Study) -> Ledger:
    if not has_costs(study):
        return weights(study)
    misses, false_alarms = (priced(study, cost).running for cost in COSTS)
    return replace(weights(study), costs=(misses, false_alarms))


@derived
def priced(study: Study, cost: Cost) -> ErrorCosts:
    given = study[cost]
    assert given is not None
    if isinstance(given, str):
        column = numbers(study, table(study).find(given, cost.name))
        return _priced_by_row(study, column, of_misses=cost is COST_FN)
    above, unit = weights(study).positives if cost is COST_FN else weights(study).negatives
    return ErrorCosts(RunningTotals(above, unit * decimal_fraction(given)))


def _priced_by_row(study: Study, column: Numbers, *, of_misses: bool) -> ErrorCosts:
    """The costs from a column, read for positives (misses) or for negatives (false alarms).

    What lacks its cost adds nothing to the total, but stays in the counts that limits are about.
    """
    data = sample(study)
    rows, units = data.rows, data.units
    needed = in_class = data.truth if of_misses else data.truth.translate(OTHER_CLASS)
    if units and of_misses:
        needed = rows.keep(labels(study)[0].flags)
    elif units:
        needed = bytes(map(in_class.__getitem__, units.members))
    amounts = list(compress(rows.keep(column.values), needed))
    unknown = _unusable(amounts)
    indexes = list(compress(rows.indexes, needed)) if unknown else []
    unknown_rows = [indexes[place] for place in unknown]
    if not study[SKIP_INVALID] and (column.invalid or set(unknown_rows).difference(column.missing)):
        # This refuses, and lists the cells.
        invalid, expected = _invalid_costs(study, column), Message("expected.row_cost")
        sample_having(study, replace(column, missing=(), invalid=invalid, expected=expected))
    for place in unknown:
        amounts[place] = 0.0
    whole, unit = whole_numbers(amounts)
    left_out, unknown_weight = len(unknown), Fraction(len(unknown))
    if rows.counts is not None:
        left_out = sum(map(list(compress(rows.counts, needed)).__getitem__, unknown))
    if rows.weights is not None:
        each, weight_unit = _row_weights(study, needed)
        whole, unit = list(map(mul, whole, each)), unit * weight_unit
        unknown_weight = sum(map(each.__getitem__, unknown)) * weight_unit
    if units:
        members = list(compress(units.members, needed))
        incomplete = set(map(members.__getitem__, unknown))
        totals = [0] * units.count
        for member, amount in zip(members, whole, strict=True):
            totals[member] += 0 if member in incomplete else amount
        whole, left_out = list(compress(totals, in_class)), len(incomplete)
        unknown_weight = Fraction(left_out)
    notes = column.notes
    if unknown:
        key = "note.units_without_cost" if units else "note.rows_without_cost"
        name = shorten(column.column.name)
        notes += (note_on_lines(key, table(study), unknown_rows, count=left_out, column=name),)
    signed_scores = list(compress(_signed_scores(study), in_class))
    return ErrorCosts(RunningTotals.sorting(signed_scores, whole, unit), unknown_weight, notes)


def _invalid_costs(study: Study, column: Numbers) -> list[int]:
    """Every row that needs a cost from this column and has a wrong one, in all parts of a split."""
    truth, read = labels(study)[0], table(study)
    priced_classes = {
        cost is COST_FN
        for cost in COSTS
        if isinstance(given := study[cost], str) and read.find(given, cost.name) == column.column
    }
    wrong = {row for row in _unusable(list(column.values)) if truth.flags[row] in priced_classes}
    return sorted(wrong.difference(column.missing, truth.missing).union(column.invalid))


def _unusable(amounts: list[float]) -> list[int]:
    # A missing cell is NaN, which shows in the sum. Without one, the extremes speak for all.
    extremes = (min(filter(None, amounts), default=0), sum(amounts))
    if all(map(is_cost, extremes)):
        return []
    return [place for place, amount in enumerate(amounts) if not is_cost(amount)]


def _row_weights(study: Study, wanted: bytes) -> tuple[list[int], Fraction]:
    rows, column = sample(study).rows, chosen_column(study, WEIGHT)
    counts = list(compress(rows.counts or (), wanted))
    if column is None:
        return counts, Fraction(1)
    whole, unit = whole_numbers(list(compress(rows.keep(numbers(study, column).values), wanted)))
    return list(map(mul, whole, counts)) if counts else whole, unit


def _signed_scores(study: Study) -> Sequence[float]:
    """The scores, signed so that higher is positive. Predicted labels count as 0 and 1."""
    data = sample(study)
    if data.scores is None:
        return data.decisions or ()
    return list(map(neg, data.scores)) if lower_is_positive(study) else data.scores
