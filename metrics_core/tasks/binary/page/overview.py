"""The binary page's notes, slider, matrix and curves."""

from metrics_core.inference.cautions import of_decisions
from metrics_core.problems import Message
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.options import CHOOSE, SLIDER_STEPS, TARGET_PREVALENCE, THRESHOLD
from metrics_core.tasks.binary.page import mode
from metrics_core.tasks.binary.results import cautions
from metrics_core.tasks.binary.sample import sample, sweep
from metrics_core.tasks.binary.threshold import (
    flagging_sign,
    share_along,
    slider_positions,
    slider_steps,
    threshold,
    threshold_text,
)
from metrics_core.views.components import (
    Chart,
    Content,
    Drawing,
    Remark,
    curves,
    fragment,
    note_list,
)
from metrics_core.views.components.fields import Field, field
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.page.layout import Layered
from metrics_core.views.translator import Translator

LOG_FPR = settings.flag("log_fpr")
TRANSPOSED = settings.flag("transpose_matrix")
_FEW_FOR_A_LOG_SCALE = 30


@mode.needs_scores
def slider(study: Study, t: Translator) -> Content:
    positions, cut = slider_positions(study), threshold(study)
    last = len(positions) - 1
    return fragment(
        "binary/slider",
        position=round(share_along(positions, cut) * last),
        last=last,
        threshold=field(study, t, THRESHOLD, shown=threshold_text(study)),
        sign=flagging_sign(study),
        steps=_steps_menu(study, t),
    )


@derived
def _steps_menu(study: Study, t: Translator) -> Field:
    """It shows the spacing in use, and offers the log scale only where that could help."""
    in_use, ranked = slider_steps(study), sweep(study)
    has_log = "log" in (in_use, study[SLIDER_STEPS]) or (
        sample(study).tally.used > _FEW_FOR_A_LOG_SCALE and ranked.score_range[0] >= 0
    )
    offered = [steps for steps in SLIDER_STEPS.choices if has_log or steps != "log"]
    options = [(steps, t(f"setting.slider_steps.{steps}")) for steps in offered]
    return field(study, t, SLIDER_STEPS)._replace(value=in_use, options=options, style="steps")


def matrix(study: Study, t: Translator) -> Content:
    raw = results.raw_counts(study) if mode.from_table(study) else None
    cells = ("cell",) if mode.from_table(study) else ()
    shown = matrix_table(mode.counts(study), t, raw, transposed=study[TRANSPOSED], rows_of=cells)
    return shown._replace(options=[field(study, t, TRANSPOSED)])


def notes(study: Study, t: Translator) -> Content:
    return _notes(study, t, mode.from_scores(study) and _beyond_the_slider(study))


@derived
def _notes(study: Study, t: Translator, threshold_is_outside: bool) -> Content:
    if not mode.from_table(study):
        typed = mode.counts(study)
        return note_list(of_decisions(typed, sum(typed)))
    # With scores, the note that they are reversed says the same and offers the remedy.
    repeats = "note.worse_than_constant" if mode.from_scores(study) else ""
    notes = [*results.notes(study), *(note for note in cautions(study) if note.key != repeats)]
    if study.raw(TARGET_PREVALENCE):
        # Imported only now, to keep the page's start short.
        from metrics_core.tasks.binary.own_prevalence import own_prevalence_notes

        notes += own_prevalence_notes(study)
    if mode.from_scores(study):
        if study[CHOOSE] is not None:
            # Imported only now, to keep the page's start short.
            from metrics_core.tasks.binary.decisions.summary import choice_notes

            notes = [*notes, *choice_notes(study)]
        if threshold_is_outside:
            (low, high), reset = sweep(study).score_range, {THRESHOLD.name: ""}
            notes = [*notes, Message("note.outside", low=low, high=high, remedy=reset)]
    return note_list(notes)


def no_curves(study: Study, t: Translator) -> Content:
    if mode.from_scores(study):
        return ""
    why = t("no_curves.decisions" if mode.from_table(study) else "no_curves.counts")
    return Remark(why, "inapplicable")


@mode.needs_scores
def _roc(study: Study, t: Translator) -> Content:
    auc, option = results.areas(study)[0], [field(study, t, LOG_FPR)]
    return curves.roc_figure(_roc_chart(study, t), results.curve(study), auc, t, option)


@mode.needs_scores
def _pr(study: Study, t: Translator) -> Content:
    return curves.pr_figure(results.curve(study), results.areas(study)[1], t)


def _roc_marker(study: Study, t: Translator) -> Drawing:
    return _roc_chart(study, t).marker(curves.roc_point(mode.counts(study)))


def _pr_marker(study: Study, t: Translator) -> Drawing:
    return curves.pr_chart(t).marker(curves.pr_point(mode.counts(study)))


def _beyond_the_slider(study: Study) -> bool:
    """Whether the threshold is outside the slider's range, as one left from other data may be."""
    positions, given = slider_positions(study), study[THRESHOLD]
    return given is not None and not positions[0] <= given <= positions[-1]


@derived
def _roc_chart(study: Study, t: Translator) -> Chart:
    return curves.roc_chart(results.curve(study), t, logarithmic=study[LOG_FPR])


ROC, PR = (
    Layered(_roc, _roc_marker, mode.marker_legend),
    Layered(_pr, _pr_marker, mode.marker_legend),
)
