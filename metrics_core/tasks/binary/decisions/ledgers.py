"""A sample's weights and costs as exact running totals."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress
from operator import mul, neg
from typing import Any, NamedTuple, cast

from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.metrics.binary.ledger import Charge, Ledger, RunningTotals, whole_numbers
from metrics_core.metrics.binary.sweep import OTHER_CLASS, Sweep
from metrics_core.problems import Message
from metrics_core.reading import Numbers
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.currency import currency_of
from metrics_core.reading.values.selection import note_on_lines
from metrics_core.study import Study, derived
from metrics_core.study.columns import DECIMAL, SKIP_INVALID, chosen_column, numbers, table
from metrics_core.study.rows import WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.tasks.binary.options import AMOUNT, COST_ALERT, COST_FN, COST_FP, is_cost
from metrics_core.tasks.binary.sample import (
    has_scores,
    labels,
    lower_is_positive,
    sample,
    sample_having,
    sweep,
)

Cost = Setting[float | str | None]
COSTS = (COST_FN, COST_FP, COST_ALERT)
# A cost, or the column of amounts.
Price = Setting[Any]
# Whether it is read for positives, for negatives, or for both.
CLASSES: dict[Price, tuple[bool, ...]] = {
    COST_FN: (True,),
    COST_FP: (False,),
    COST_ALERT: (True, False),
    AMOUNT: (True,),
}


class Priced(NamedTuple):
    """The running totals of one cost or amount over one class, and the rows that lack it.

    `unknown` has their places in ascending order of score, and `unknown_rows` their rows in the
    table. `left_out` counts them, in units where rows were merged.
    """

    running: RunningTotals
    unknown: Sequence[int] = ()
    unknown_rows: Sequence[int] = ()
    left_out: int = 0


def has_costs(study: Study) -> bool:
    return study[COST_ALERT] is not None or None not in (study[COST_FN], study[COST_FP])


def costs_given(study: Study) -> dict[Cost, float | str]:
    """The costs in use. Beside a cost for every alert, an omitted one is 0."""
    in_use = COSTS if study[COST_ALERT] is not None else COSTS[:2] * has_costs(study)
    return {cost: study[cost] or 0.0 for cost in in_use}


def has_row_costs(study: Study) -> bool:
    return any(isinstance(given, str) for given in costs_given(study).values())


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
    elif data.reweighting and data.reweighting.before is None:
        negative, positive = data.reweighting.target.factor.as_integer_ratio()
        sides = [
            RunningTotals([*range(len(one.scores) * each, -1, -each)], Fraction(1, positive))
            for one, each in zip(classes, (positive, negative), strict=True)
        ]
    elif data.rows.counts is None and not data.reweighting:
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
    charges = [
        Charge(charged(study, cost, of_positives), of_positives, cost is not COST_FN)
        for cost in costs_given(study)
        for of_positives in CLASSES[cost]
    ]
    return replace(weights(study), charges=charges)


@derived
def charged(study: Study, cost: Cost, of_positives: bool) -> RunningTotals:
    """One cost of one class. A row that lacks any cost of its class is charged none of them."""
    own = priced(study, cost, of_positives)
    return own.running.without(_unpriced(study, of_positives).difference(own.unknown))


@derived
def priced_weights(study: Study, of_positives: bool) -> RunningTotals:
    """The weights of one class's rows that have all their costs."""
    every = weights(study).positives if of_positives else weights(study).negatives
    return every.without(_unpriced(study, of_positives))


def _unpriced(study: Study, of_positives: bool) -> set[int]:
    needed = (cost for cost in costs_given(study) if of_positives in CLASSES[cost])
    return {place for cost in needed for place in priced(study, cost, of_positives).unknown}


@derived
def priced(study: Study, price: Price, of_positives: bool) -> Priced:
    given = study[price] or 0.0
    if isinstance(given, str):
        return _priced_by_row(study, price, of_positives)
    above, unit = weights(study).positives if of_positives else weights(study).negatives
    return Priced(RunningTotals(above, unit * decimal_fraction(given)))


@derived
def price_column(study: Study, price: Price) -> Numbers:
    read = table(study)
    column = read.find(str(study[price]), price.name)
    return read.numbers(column, study[DECIMAL], currency_of(read.sample(column)))


def price_notes(study: Study, price: Price) -> list[Message]:
    """How a column of prices was read, and which rows lack theirs."""
    if not isinstance(study[price], str):
        return []
    column, each = price_column(study, price), [priced(study, price, of) for of in CLASSES[price]]
    if not (lacking := sorted(row for one in each for row in one.unknown_rows)):
        return list(column.notes)
    what = "amount" if price is AMOUNT else "cost"
    key = f"note.{'units' if sample(study).units else 'rows'}_without_{what}"
    about = {"count": sum(one.left_out for one in each), "column": shorten(column.column.name)}
    return [*column.notes, note_on_lines(key, table(study), lacking, **about)]


def _priced_by_row(study: Study, price: Price, of_positives: bool) -> Priced:
    """The prices from a column, read for the positives or for the negatives.

    What lacks its price adds nothing to the total, but stays in the counts that limits are about.
    """
    data, column = sample(study), price_column(study, price)
    rows, units = data.rows, data.units
    needed = in_class = data.truth if of_positives else data.truth.translate(OTHER_CLASS)
    if units and CLASSES[price] == (True,):
        needed = rows.keep(labels(study)[0].flags)
    elif units:
        needed = bytes(map(in_class.__getitem__, units.members))
    amounts = list(compress(rows.keep(column.values), needed))
    unknown = _unusable(amounts)
    indexes = list(compress(rows.indexes, needed)) if unknown else []
    unknown_rows = [indexes[place] for place in unknown]
    if not study[SKIP_INVALID] and (column.invalid or set(unknown_rows).difference(column.missing)):
        # This refuses, and lists the cells.
        invalid = _invalid_prices(study, column)
        expected = Message("expected.row_amount" if price is AMOUNT else "expected.row_cost")
        sample_having(study, replace(column, missing=(), invalid=invalid, expected=expected))
    for place in unknown:
        amounts[place] = 0.0
    whole, unit = whole_numbers(amounts)
    left_out = len(unknown)
    if rows.counts is not None:
        left_out = sum(map(list(compress(rows.counts, needed)).__getitem__, unknown))
    if rows.weights is not None:
        each, weight_unit = _row_weights(study, needed)
        whole, unit = list(map(mul, whole, each)), unit * weight_unit
    if units:
        members = list(compress(units.members, needed))
        incomplete = set(map(members.__getitem__, unknown))
        totals = [0] * units.count
        for member, amount in zip(members, whole, strict=True):
            totals[member] += 0 if member in incomplete else amount
        whole, left_out = list(compress(totals, in_class)), len(incomplete)
        in_order = compress(range(units.count), in_class)
        unknown = [place for place, member in enumerate(in_order) if member in incomplete]
    signed_scores = list(compress(_signed_scores(study), in_class))
    if unknown:
        lacking, order = set(unknown), sorted(range(len(whole)), key=signed_scores.__getitem__)
        unknown = [place for place, line in enumerate(order) if line in lacking]
    running = RunningTotals.sorting(signed_scores, whole, unit)
    return Priced(running, unknown, unknown_rows, left_out)


def _invalid_prices(study: Study, column: Numbers) -> list[int]:
    """Every row that needs a price from this column and has a wrong one, in any part of a split."""
    truth = labels(study)[0]
    priced_classes = {
        of_positives
        for price, classes in CLASSES.items()
        if isinstance(study[price], str) and price_column(study, price).column == column.column
        for of_positives in classes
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
    own, reweighting = _own_weights(study, wanted), sample(study).reweighting
    return reweighting.exact(*own, wanted) if reweighting else own


def _own_weights(study: Study, wanted: bytes) -> tuple[list[int], Fraction]:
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
