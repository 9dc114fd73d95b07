"""Whether the scores can be believed as probabilities."""

from collections.abc import Iterable

from markupsafe import Markup

from metrics_core.formula import Symbol
from metrics_core.formula.numbers import full_text, intermediate_text
from metrics_core.metrics.probability.calibration_fit import FittedLine
from metrics_core.metrics.probability.log_loss import NOT_PROBABILITIES
from metrics_core.problems import Message
from metrics_core.study import Study, attempt, derived
from metrics_core.study.probability import LOG_FLOOR, floor_note
from metrics_core.tasks.binary import calibration
from metrics_core.tasks.binary.calibration import BINNING, BINS
from metrics_core.tasks.binary.page import reliability
from metrics_core.tasks.binary.page.mode import from_scores, from_table
from metrics_core.tasks.binary.threshold import sweep
from metrics_core.views.components.cards import card, card_list
from metrics_core.views.components.fields import field
from metrics_core.views.formats.result_text import value_text
from metrics_core.views.page.calculator import Regions
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def fields(study: Study, t: Translator) -> str:
    # They stay while the input is refused, since one of them may be the cause.
    if attempt(_applies, study) is False:
        return ""
    controls = [field(study, t, setting) for setting in (BINS, BINNING, LOG_FLOOR)]
    return fragment("fields", t, controls=controls)


@derived
def notice(study: Study, t: Translator) -> str:
    if _applies(study):
        return fragment("notes", t, notes=calibration.reading_notes(study), remedies={})
    if from_scores(study):
        low, high = sweep(study).score_range
        why = Message("no_calibration.scores", low=low, high=high)
    else:
        why = Message("no_calibration.decisions" if from_table(study) else "no_calibration.counts")
    return fragment("calibration/notice", t, why=why)


@derived
def diagram(study: Study, t: Translator) -> str:
    if not _applies(study):
        return ""
    weighted, fitted = calibration.has_weight_column(study), calibration.fit(study).fitted
    rows = [
        reliability.Row.of(calibration.bin_name(study, one), one, weighted=weighted)
        for one in calibration.bins(study)
    ]
    chart = reliability.reliability_chart(rows, t)
    ece = value_text(calibration.ece(study), t)
    return fragment(
        "calibration/diagram",
        t,
        ece=ece,
        diagram=reliability.reliability_svg(chart, rows, fitted, ece, t),
        distribution=reliability.distribution_svg(chart.x, sweep(study), t),
        rows=[row.cells() for row in rows],
        weighted=weighted,
        reach=full_text(chart.x.high) if chart.x.high < 1 else "",
        fitted=fitted is not None,
        notes=calibration.bin_notes(study),
        remedies={},
    )


@derived
def cards(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    if not _applies(study):
        undefined = (metric.undefined(NOT_PROBABILITIES) for metric in calibration.METRICS)
        return card_list([card(result, t) for result in undefined], t)
    floor = floor_note(study[LOG_FLOOR], calibration.floored_rows(study))
    (intercept, slope, fitted), left_out = calibration.fit(study), calibration.fit_notes(study)
    return card_list(
        [
            card(calibration.log_loss(study), t, extra=_foot([floor], t)),
            card(calibration.brier(study), t),
            card(calibration.ece(study), t),
            card(intercept, t, extra=_foot(left_out, t)),
            card(slope, t, extra=_foot([*_line_notes(fitted), *left_out], t)),
        ],
        t,
    )


@derived
def _applies(study: Study) -> bool:
    return from_table(study) and calibration.has_probabilities(study)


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


def _foot(notes: Iterable[Message], t: Translator) -> Markup:
    return fragment("calibration/foot", t, notes=notes)


INPUTS: Regions = {"calibration-fields": fields}
REGIONS: Regions = {
    "calibration-notice": notice,
    "reliability": diagram,
    "calibration-cards": cards,
}
