"""The rows of a binary table: each one's cell of the matrix, and which mistakes are worst."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import add, mul, neg, sub
from typing import Any

from metrics_core.formula.numbers import intermediate_text, money_text
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.numerics.masks import both, paired
from metrics_core.numerics.partial_sort import Bands, Key, KeyOrder, Order
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import calibration
from metrics_core.tasks.binary.decisions.ledgers import has_costs
from metrics_core.tasks.binary.decisions.row_costs import are_priced, row_costs
from metrics_core.tasks.binary.options import COST_ALERT, COST_FN, COST_FP
from metrics_core.tasks.binary.sample import (
    has_probabilities,
    has_scores,
    lower_is_positive,
    sample,
    sweep,
)
from metrics_core.tasks.binary.threshold import (
    comparison,
    signed_threshold,
    threshold,
)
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

# In the order of their codes: twice the truth, plus the prediction.
TN, FP, FN, TP = CELLS = tuple(
    Outcome(cell, cell.startswith("t"), cell) for cell in ("tn", "fp", "fn", "tp")
)
# Below every cost, so that a row without one comes last.
_UNKNOWN = -1.0


@derived
def outcomes(study: Study) -> Outcomes:
    data, condition = sample(study), None
    if data.decisions is None:
        flagged = _bands(study).at_least(signed_threshold(study))
        sign, at = comparison(study, threshold(study))
        condition = Message("rows.at_threshold", sign=sign, at=at)
    else:
        flagged = bytes(_by_line(study, data.decisions))
    codes = paired(_truth(study), flagged)
    details = []
    if data.units and data.scores is not None:
        details.append(Detail("unit_score", _scores(study).__getitem__, intermediate_text))
    if has_costs(study):
        if_wrong = _costs(study)
        if_right = None if study[COST_ALERT] is None else _alert_costs(study)

        def cost(line: int) -> float | None:
            cell = CELLS[codes[line]]
            costs = if_right if cell is TP else None if cell is TN else if_wrong
            if costs is None:
                return 0
            return None if costs[line] == _UNKNOWN else costs[line]

        details.append(Detail("unit_cost" if data.units else "cost", cost, money_text))
    units = data.units.members if data.units else None
    return Outcomes(data.rows, CELLS, codes, _tiers(study), details, condition, units)


@derived
def _tiers(study: Study) -> list[Tier]:
    """The orders of the wrong rows and of the right ones. Neither depends on the threshold."""
    order, keys = _by_confidence(study)
    wrong, right = ("confident", "doubtful") if has_scores(study) else (TABLE_ORDER, TABLE_ORDER)
    mistakes = Tier((FP, FN), order, wrong)
    if has_costs(study):
        mistakes = Tier((FP, FN), KeyOrder(_costs(study), *keys, descending=True), "costly")
    return [mistakes, Tier((TP, TN), order, right)]


@derived
def _by_confidence(study: Study) -> tuple[Order, list[Key]]:
    """The order by how far a score leans to the wrong class, and the keys that give it.

    That is measured from the default threshold, so for probabilities it is the order of |y − p|.
    """
    units = sample(study).units
    # The rows of one unit stay together.
    ties: list[Key] = [lambda line: -units.members[line]] if units else []
    if not has_scores(study):
        return KeyOrder(units.members) if units else Order.unchanged(len(_truth(study))), ties
    signs = array("b", _truth(study).translate(bytes.maketrans(b"\0\1", b"\1\xff")))
    signed, middle = _signed(study), sweep(study).orient(sweep(study).default_threshold())
    distances = array("d", map(mul, map(sub, signed, repeat(middle)), signs))
    # Subtracting rounds 1e-20 and 1e-30 to the same distance.
    ties.insert(0, lambda line: signed[line] * signs[line])
    return KeyOrder(distances, *ties, descending=True), [distances.__getitem__, *ties]


@derived
def _costs(study: Study) -> Sequence[float]:
    """What each line, or its whole unit, adds to the total cost if it is wrong."""
    errors = map(add, row_costs(study, COST_FN), row_costs(study, COST_FP))
    negatives = sample(study).truth.translate(OTHER_CLASS)
    return _charged(study, map(add, errors, map(mul, row_costs(study, COST_ALERT), negatives)))


@derived
def _alert_costs(study: Study) -> Sequence[float]:
    return _charged(study, row_costs(study, COST_ALERT))


def _charged(study: Study, costs: Iterable[float]) -> Sequence[float]:
    if (weights := sample(study).weights) is not None:
        costs = map(mul, costs, weights)
    each = zip(costs, are_priced(study), strict=True)
    return array(
        "d", _by_line(study, [cost if is_priced else _UNKNOWN for cost, is_priced in each])
    )


def _by_line(study: Study, values: Sequence[Any]) -> Sequence[Any]:
    """The sample's values for each line. Where units were merged, a line has its unit's."""
    units = sample(study).units
    return list(map(values.__getitem__, units.members)) if units else values


@derived
def _truth(study: Study) -> bytes:
    return bytes(_by_line(study, sample(study).truth))


@derived
def _scores(study: Study) -> Sequence[float]:
    return _by_line(study, sample(study).scores or ())


@derived
def _signed(study: Study) -> Sequence[float]:
    return array("d", map(neg, _scores(study))) if lower_is_positive(study) else _scores(study)


@derived
def _bands(study: Study) -> Bands:
    return Bands(_signed(study))


def _bin(study: Study, values: Sequence[str]) -> Selection | None:
    """A calibration bin, by its name, so that a link never leads to a bin with other edges."""
    bins = calibration.bins(study) if has_probabilities(study) else []
    one = next((one for one in bins if [calibration.bin_name(study, one)] == values), None)
    if one is None:
        return None

    def lines() -> bytes:
        low, high = (_bands(study).at_least(edge.signed_score) for edge in (one.low, one.high))
        return both(low, high.translate(OTHER_CLASS))

    return Selection(Message("rows.of.bin", name=values[0]), lines)


LISTER = Lister(
    outcomes,
    lambda _: [MISTAKES, *(cell.address for cell in (FN, FP, TP, TN)), ALL],
    {"bin": _bin},
)
