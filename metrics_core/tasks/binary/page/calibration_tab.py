"""The Calibration tab: whether the scores can be believed as probabilities."""

import math
from itertools import repeat
from typing import cast

from metrics_core.formula import Result, Symbol
from metrics_core.formula.numbers import intermediate_text, percent_text
from metrics_core.metrics.probability.calibration_fit import FittedLine
from metrics_core.metrics.probability.log_loss import NOT_PROBABILITIES
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, attempt
from metrics_core.study.probability import LOG_FLOOR, floor_note
from metrics_core.tasks.binary import calibration
from metrics_core.tasks.binary.options import BINNING, BINS
from metrics_core.tasks.binary.page import mode, reliability
from metrics_core.tasks.binary.sample import sweep
from metrics_core.views.components import Box, Content, Remark, field, fragment, note_list
from metrics_core.views.components.cards import Card, Cards
from metrics_core.views.page.layout import Tab
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator


def fields(study: Study, t: Translator) -> Content:
    # They stay while the input is refused, since one of them may be the cause.
    if attempt(mode.from_probabilities, study) is False:
        return ""
    controls = [field(study, t, setting) for setting in (BINS, BINNING, LOG_FLOOR)]
    return fragment("options", id="bin-options", title=t("calibration.options"), fields=controls)


def notice(study: Study, t: Translator) -> Content:
    if mode.from_probabilities(study):
        return note_list(calibration.reading_notes(study))
    if mode.from_scores(study):
        low, high = sweep(study).score_range
        why = Message("no_calibration.scores", low=low, high=high)
    else:
        why = Message(
            "no_calibration.decisions" if mode.from_table(study) else "no_calibration.counts"
        )
    return Remark(f"{t.say(why)} {t('no_calibration.remedy')}", "note", Rule.PROBABILITIES)


def answer(study: Study, t: Translator) -> Content:
    if not mode.from_probabilities(study):
        return ""
    bins = calibration.bins(study)
    size = math.fsum(one.size for one in bins)
    sentence = t(
        "answer.calibration",
        predicted=percent_text(float(sum(one.expected_positives for one in bins)) / size),
        observed=percent_text(math.fsum(one.positives for one in bins) / size),
        ece=value_text(calibration.ece(study), t),
    )
    return Remark(sentence, "answer")


def diagram(study: Study, t: Translator, *, private: bool = False) -> Content:
    """The reliability diagram and its bins. If `private`, nothing reveals one row's score."""
    if not mode.from_probabilities(study):
        return ""
    weighted, fitted = calibration.has_weight_column(study), calibration.fit(study).fitted
    rows = [
        reliability.NamedBin.of(calibration.bin_name(study, one), one, weighted=weighted)
        for one in calibration.bins(study)
    ]
    ece, scores = value_text(calibration.ece(study), t), None if private else sweep(study)
    figure = reliability.reliability_figure(rows, fitted, ece, scores, t, weighted=weighted)
    table = reliability.bin_table(rows, t, weighted=weighted, private=private)
    beside = fragment(
        "calibration/bins", table=table, notes=note_list(calibration.bin_notes(study))
    )
    return Box("reliability", [figure, beside])


@mode.needs_scores
def cards(study: Study, t: Translator) -> Content:
    if not mode.from_probabilities(study):
        return Cards([Card(metric.undefined(NOT_PROBABILITIES)) for metric in calibration.METRICS])

    def noted(result: Result, *notes: Message) -> Card:
        rules = (cast(Rule | None, note.params.get("rule")) for note in notes)
        remarks = map(Remark, map(t.say, notes), repeat("legend finding"), rules)
        return Card(result, foot=list(remarks))

    intercept, slope, fitted, _ = calibration.fit(study)
    left_out = calibration.fit_notes(study)
    floor = floor_note(study[LOG_FLOOR], calibration.floored_rows(study))
    return Cards(
        [
            noted(calibration.log_loss(study), floor),
            Card(calibration.brier(study)),
            Card(calibration.ece(study)),
            noted(intercept, *left_out),
            noted(slope, *_line_notes(fitted), *left_out),
        ]
    )


def _line_notes(fitted: FittedLine | None) -> list[Message]:
    if fitted is None:
        return []
    a, b, x = fitted.line.at(0), fitted.line.slope, Symbol("x")
    note = Message(
        "note.fitted_line",
        line=a + b * x if b >= 0 else a - -b * x,
        positives=intermediate_text(fitted.positives),
        logits=intermediate_text(fitted.positive_logits),
    )
    return [note]


TAB = Tab(
    {
        "calibration-answer": answer,
        "calibration-notice": notice,
        "reliability": diagram,
        "calibration-cards": cards,
    },
    {"calibration-fields": fields},
)
