"""The rows of a multilabel table: right, partly right or wrong, with the labels at fault."""

from collections.abc import Sequence
from operator import xor

from metrics_core.formula.numbers import full_text
from metrics_core.metrics.multilabel.sets import having, members
from metrics_core.numerics.partial_sort import KeyOrder, Order
from metrics_core.problems import Message
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived
from metrics_core.tasks.multilabel import results
from metrics_core.tasks.multilabel.results import sample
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

WRONG, PARTLY = Outcome("wrong", False, "fn"), Outcome("partly_right", False, "fp")
RIGHT = Outcome("right", True, "tp")
_LABELS_OFFERED = 5


@derived
def outcomes(study: Study) -> Outcomes:
    data, pairs = sample(study), results.pair_sizes(study)
    code = {(true, said): 2 if true == said else int(bool(true & said)) for true, said in pairs}
    codes = bytes(map(code.__getitem__, zip(data.truth, data.predicted, strict=True)))
    mistakes = list(map(int.bit_count, map(xor, data.truth, data.predicted)))

    def named(labels: int) -> str | None:
        return "|".join(data.names[label] for label in members(labels)) or None

    details = [
        Detail("missed_labels", lambda line: named(data.truth[line] & ~data.predicted[line])),
        Detail("extra_labels", lambda line: named(data.predicted[line] & ~data.truth[line])),
    ]
    tiers = [
        Tier([WRONG, PARTLY], KeyOrder(mistakes, descending=True), "wrong_labels"),
        Tier([RIGHT], Order.unchanged(len(codes)), TABLE_ORDER),
    ]
    return Outcomes(data.rows, (WRONG, PARTLY, RIGHT), codes, tiers, details, _condition(study))


def _condition(study: Study) -> Message | None:
    cut = results.threshold_in_force(study)
    return None if cut is None else Message("rows.at_threshold", sign="≥", at=full_text(cut))


def _offered(study: Study) -> list[Address]:
    sizes = {
        ("label", name, cell): size
        for name, own in results.labels(study).items()
        for cell, size in (("fn", own.counts.fn), ("fp", own.counts.fp))
        if size
    }
    worst = sorted(sizes, key=sizes.__getitem__, reverse=True)[: 2 * _LABELS_OFFERED]
    return [MISTAKES, PARTLY.address, RIGHT.address, ALL, *worst]


def _of_label(study: Study, values: Sequence[str]) -> Selection | None:
    """A cell of one label's matrix."""
    data = sample(study)
    if len(values) != 2 or values[0] not in data.names or values[1] not in CELLS:
        return None
    label, cell = data.names.index(values[0]), values[1]

    def lines() -> bytes:
        return lines_in(cell, having(data.truth, label), having(data.predicted, label))

    return Selection(Message(f"rows.of.label.{cell}", name=shorten(values[0])), lines)


LISTER = Lister(outcomes, _offered, {"label": _of_label})
