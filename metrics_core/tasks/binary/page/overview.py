"""What stays in view on the binary page: the slider, the matrix and both curves."""

from metrics_core.formula.numbers import count_text, full_text, percent_text
from metrics_core.inference.cautions import of_decisions
from metrics_core.problems import Message
from metrics_core.study import Study, derived, settings
from metrics_core.study.columns import LOWER_IS_POSITIVE
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.cautions import cautions
from metrics_core.tasks.binary.page.mode import counts, from_scores, from_table
from metrics_core.tasks.binary.sample import roles
from metrics_core.tasks.binary.threshold import (
    CHOOSE,
    SLIDER_STEPS,
    THRESHOLD,
    share_along,
    slider_positions,
    sweep,
    threshold,
)
from metrics_core.views.components import curves
from metrics_core.views.components.charts import Chart
from metrics_core.views.components.fields import Field, field
from metrics_core.views.components.matrix import matrix_html
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

LOG_FPR = settings.flag("log_fpr").for_page()
TRANSPOSED = settings.flag("transpose_matrix").for_page()


@derived
def slider(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    positions, cut, matrix = slider_positions(study), threshold(study), counts(study)
    flagged, last = matrix.tp + matrix.fp, len(positions) - 1
    return fragment(
        "binary/slider",
        t,
        position=round(share_along(positions, cut) * last),
        last=last,
        threshold=field(study, t, THRESHOLD, shown=full_text(cut).replace("inf", "∞")),
        sign="≤" if sweep(study).lower_is_positive else "≥",
        flagged=t(
            "slider.flagged", rows=count_text(flagged), share=percent_text(flagged / sum(matrix))
        ),
        steps=field(study, t, SLIDER_STEPS),
    )


@derived
def matrix(study: Study, t: Translator) -> str:
    raw = results.raw_counts(study) if from_table(study) else None
    html = matrix_html(counts(study), t, raw, transposed=study[TRANSPOSED])
    return fragment("differences/transposable", t, matrix=html, option=_transposer(study, t))


def notes(study: Study, t: Translator) -> str:
    return _notes(study, t, from_scores(study) and _beyond_the_slider(study))


@derived
def _notes(study: Study, t: Translator, threshold_is_outside: bool) -> str:
    if not from_table(study):
        typed = counts(study)
        return fragment("notes", t, notes=of_decisions(typed, sum(typed)), remedies={})
    # With scores, the note that they are reversed says the same and offers the remedy.
    repeats = "note.worse_than_constant" if from_scores(study) else ""
    found = [*results.notes(study), *(note for note in cautions(study) if note.key != repeats)]
    remedies: dict[str, object] = {"note.outside": {THRESHOLD.name: ""}}
    if from_scores(study):
        declared = [*study[LOWER_IS_POSITIVE], roles(study).scores[0].reference]
        remedies["note.reversed"] = {LOWER_IS_POSITIVE.name: declared, THRESHOLD.name: ""}
        if study[CHOOSE] is not None:
            # Imported only now, to keep the page's start short.
            from metrics_core.tasks.binary.decisions.summary import standing_notes

            found = [*found, *standing_notes(study)]
        if threshold_is_outside:
            low, high = sweep(study).score_range
            found = [*found, Message("note.outside", low=low, high=high)]
    return fragment("notes", t, notes=found, remedies=remedies)


@derived
def no_curves(study: Study, t: Translator) -> str:
    if from_scores(study):
        return ""
    return fragment("binary/no_curves", t, why="decisions" if from_table(study) else "counts")


@derived
def roc(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    auc = results.areas(study)[0]
    svg = curves.roc_svg(_roc_chart(study, t), results.curve(study), auc, t)
    return curves.figure(t, "roc", auc, svg, field(study, t, LOG_FPR))


@derived
def pr(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    ap = results.areas(study)[1]
    svg = curves.pr_svg(curves.pr_chart(t), results.curve(study), ap, t)
    return curves.figure(t, "pr", ap, svg)


@derived
def roc_marker(study: Study, t: Translator) -> str:
    return curves.roc_marker(_roc_chart(study, t), counts(study)) if from_scores(study) else ""


@derived
def pr_marker(study: Study, t: Translator) -> str:
    return curves.pr_marker(curves.pr_chart(t), counts(study)) if from_scores(study) else ""


@derived
def _transposer(study: Study, t: Translator) -> Field:
    return field(study, t, TRANSPOSED)


def _beyond_the_slider(study: Study) -> bool:
    """As when a threshold chosen for other data has stayed in its field."""
    positions, given = slider_positions(study), study[THRESHOLD]
    return given is not None and not positions[0] <= given <= positions[-1]


@derived
def _roc_chart(study: Study, t: Translator) -> Chart:
    return curves.roc_chart(results.curve(study), t, logarithmic=study[LOG_FPR])
