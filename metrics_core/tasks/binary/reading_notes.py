"""Notes on how a binary table's columns were understood, and on the threshold that they imply."""

import math
from collections.abc import Iterable
from decimal import Decimal
from itertools import compress
from operator import neg
from typing import NamedTuple

from metrics_core import reading
from metrics_core.formula.numbers import full_text
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.reading import Column
from metrics_core.reading.roles import misreadings, scores
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived
from metrics_core.study.advice import advice
from metrics_core.study.columns import PAIR_CLASSES, PERCENT, PREDICTED, SCORE, table
from metrics_core.study.facets import MODEL
from metrics_core.study.rows import taken_columns
from metrics_core.tasks.binary.options import CHOOSE, POSITIVE, THRESHOLD
from metrics_core.tasks.binary.sample import all_roles, has_scores, roles, sample, sweep
from metrics_core.tasks.binary.scores import confidence_in, detection_limits
from metrics_core.tasks.binary.threshold import threshold


class _Decisions(NamedTuple):
    """Predicted labels beside the scores, by the signed scores where their two classes meet."""

    column: Column
    highest_cleared: float
    lowest_flagged: float

    def follow_from(self, signed_threshold: float) -> bool:
        return self.highest_cleared < signed_threshold <= self.lowest_flagged


@derived
def about_the_columns(study: Study) -> list[Message]:
    assigned, every = roles(study), all_roles(study)
    notes = list(assigned.notes)
    if assigned.predicted and not study[PAIR_CLASSES]:
        truth, said = (Profile(table(study), c) for c in (assigned.label, assigned.predicted[0]))
        notes += misreadings.of_predicted_classes(truth, said)
    return [*notes, *advice(study, "binary", every.label, every.scores + every.predicted)]


def about_the_threshold(study: Study) -> list[Message]:
    """A table that needs neither note never reads the threshold here, so the slider skips it."""
    if not has_scores(study) or study[MODEL] is not None:
        return []
    notes, (low, high) = [], sweep(study).score_range
    if (low < 0 or high > 1) and study[THRESHOLD] is None and study[CHOOSE] is None:
        notes += _default_threshold(study, low, high)
    made = _other_decisions(study)
    if made and not made.follow_from(sweep(study).orient(threshold(study))):
        notes.append(_not_reproduced(study, made))
    return notes


def _default_threshold(study: Study, low: float, high: float) -> list[Message]:
    key = "reading.cut_at_zero" if low < 0 < high else "reading.cut_at_median"
    notes = [Message(key, rule=Rule.THRESHOLD)]
    is_measured = detection_limits(study, roles(study).scores[0])
    # A rating from 1 to 5 or to 10 is no percentage.
    is_rating = high <= 10 and low.is_integer() and high.is_integer()
    if low >= 0 and high <= 100 and not is_rating and not study[PERCENT] and not is_measured:
        notes.append(Message("reading.maybe_percent", remedy={PERCENT.name: True}))
    return notes


@derived
def _other_decisions(study: Study) -> _Decisions | None:
    """The unused predicted labels, unless the default threshold gives just those."""
    assigned, read, data = roles(study), table(study), sample(study)
    used = {assigned.label, *assigned.scores, *taken_columns(study)}
    others = [Profile(read, column) for column in read.columns if column not in used]
    labels = scores.decisions(others, Profile(read, assigned.label))
    if labels is None or data.units or confidence_in(study, assigned):
        return None
    try:
        columns = [assigned.label, labels.column]
        _, said = reading.binary_labels(read, columns, study[POSITIVE], study[PAIR_CLASSES])
    except Refusal:
        return None
    flagged, cleared = bytearray(said.flags), bytearray(said.flags.translate(OTHER_CLASS))
    for row in (*said.missing, *said.invalid):
        cleared[row] = 0
    ranked = sweep(study)

    def signed(marks: bytearray) -> Iterable[float]:
        marked = compress(data.scores or (), data.rows.keep(bytes(marks)))
        return map(neg, marked) if ranked.lower_is_positive else marked

    ends = max(signed(cleared), default=-math.inf), min(signed(flagged), default=math.inf)
    made = _Decisions(labels.column, *ends)
    return None if made.follow_from(ranked.orient(ranked.default_threshold())) else made


def _not_reproduced(study: Study, made: _Decisions) -> Message:
    column, orient = shorten(made.column.name), sweep(study).orient
    _, low, high = made
    if not -math.inf < low < high < math.inf:
        remedy = {PREDICTED.name: (made.column.reference,), SCORE.name: ""}
        return Message("reading.other_decisions", column=column, remedy=remedy)
    offered = full_text(orient(_roundest(low, high)))
    return Message(
        "reading.other_threshold",
        column=column,
        excluded=orient(low),
        included=orient(high),
        threshold=offered,
        remedy={THRESHOLD.name: offered},
        rule=Rule.THRESHOLD,
    )


def _roundest(low: float, high: float) -> float:
    """The number with the fewest digits that is above `low` and at most `high`.

    >>> [_roundest(0.12, 0.27), _roundest(-3.5, 41.0), _roundest(0.251, 0.252)]
    [0.2, 0.0, 0.252]
    """
    exact, largest = Decimal(repr(high)), Decimal(repr(max(abs(low), abs(high))))
    for power in range(largest.adjusted() + 1, largest.adjusted() - 16, -1):
        rounded = float(Decimal(math.floor(exact.scaleb(-power))).scaleb(power))
        if rounded > low:
            return rounded
    return high
