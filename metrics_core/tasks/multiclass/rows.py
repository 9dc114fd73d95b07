"""The rows of a multiclass table: right or wrong, and by their cell of either matrix."""

import math
from array import array
from collections.abc import Sequence
from itertools import repeat
from operator import eq, getitem

from metrics_core.formula.numbers import full_text
from metrics_core.numerics.masks import mask_of
from metrics_core.numerics.partial_sort import KeyOrder, Order
from metrics_core.problems import Message
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, attempt, derived
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.results import CONFUSED_PAIRS, sample
from metrics_core.tasks.multiclass.sample import roles
from metrics_core.tasks.one_vs_rest.rows import CELLS, lines_in
from metrics_core.views.components.rows_link import Address
from metrics_core.views.rows.lister import (
    ALL,
    MISTAKES,
    TABLE_ORDER,
    Detail,
    Lister,
    Outcome,
    Outcomes,
    Selection,
    Tier,
)

WRONG, RIGHT = Outcome("wrong", False, "fn"), Outcome("right", True, "tp")


@derived
def outcomes(study: Study) -> Outcomes:
    data, details = sample(study), []
    codes = bytes(map(eq, data.truth, data.predicted))
    if not roles(study).predicted:
        details.append(Detail("predicted", lambda line: data.names[data.predicted[line]]))
    if (confidence := _confidence(study)) is None:
        tiers = [Tier([one], Order.unchanged(len(codes)), TABLE_ORDER) for one in (WRONG, RIGHT)]
    else:
        tiers = [
            Tier([WRONG], KeyOrder(confidence, descending=True), "confident"),
            Tier([RIGHT], KeyOrder(confidence), "doubtful"),
        ]

        def known(line: int) -> float | None:
            return None if math.isinf(confidence[line]) else confidence[line]

        details.append(Detail("confidence", known, full_text))
    return Outcomes(data.rows, (WRONG, RIGHT), codes, tiers, details)


def _confidence(study: Study) -> Sequence[float] | None:
    """The probability that each line gives to its predicted class, or −∞ where it gives none."""
    data, given = sample(study), attempt(results.probabilities, study)
    if given is None:
        return None
    rows, forecast = given
    places: Sequence[int] = range(len(rows.indexes))
    columns = dict(zip(forecast.names, forecast.columns, strict=True))
    if rows.indexes != data.rows.indexes:
        # A line that lacks a probability takes the place past the end.
        place_of = dict(zip(rows.indexes, places, strict=True))
        places = list(map(place_of.get, data.rows.indexes, repeat(len(places))))
        columns = {name: array("d", [*column, -math.inf]) for name, column in columns.items()}
    absent = array("d", [-math.inf]) * (len(rows.indexes) + 1)
    by_class = [columns.get(name, absent) for name in data.names]
    return array("d", map(getitem, map(by_class.__getitem__, data.predicted), places))


def _offered(study: Study) -> list[Address]:
    matrix = results.matrix(study)
    confused = matrix.most_confused(CONFUSED_PAIRS)
    pairs = [("pair", matrix.names[row], matrix.names[column]) for row, column in confused]
    return [MISTAKES, RIGHT.address, ALL, *pairs]


def _pair(study: Study, values: Sequence[str]) -> Selection | None:
    """A cell of the k×k matrix, by its true and its predicted class."""
    if len(values) != 2 or not set(values) <= set(sample(study).names):
        return None
    truth, predicted = values
    name = Message("rows.of.pair", truth=shorten(truth), predicted=shorten(predicted))
    return Selection(name, lambda: _in_cell(study, truth, predicted, "tp"))


def _of_class(study: Study, values: Sequence[str]) -> Selection | None:
    """A cell of one class's matrix against the rest."""
    if len(values) != 2 or values[0] not in sample(study).names or values[1] not in CELLS:
        return None
    own, cell = values
    name = Message(f"rows.of.class.{cell}", name=shorten(own))
    return Selection(name, lambda: _in_cell(study, own, own, cell))


def _in_cell(study: Study, truth: str, predicted: str, cell: str) -> bytes:
    data = sample(study)
    is_true = mask_of(data.truth, {data.names.index(truth)})
    is_predicted = mask_of(data.predicted, {data.names.index(predicted)})
    return lines_in(cell, is_true, is_predicted)


LISTER = Lister(outcomes, _offered, {"pair": _pair, "class": _of_class})
