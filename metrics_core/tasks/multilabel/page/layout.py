"""The regions and tabs of the multilabel page."""

from bisect import bisect_left

from metrics_core.formula.numbers import full_text
from metrics_core.study import Study, attempt
from metrics_core.study.columns import PERCENT, PREDICTED, SCORE, VECTOR_CLASSES
from metrics_core.tasks.multilabel import results, threshold
from metrics_core.tasks.multilabel.options import LABEL, LABEL_SEPARATOR, THRESHOLD
from metrics_core.tasks.multilabel.page import metrics_tab
from metrics_core.tasks.multilabel.page.labels import LABELS
from metrics_core.tasks.multilabel.page.stage import STAGE
from metrics_core.tasks.multilabel.roles import column_roles, roles
from metrics_core.tasks.multilabel.sample import rows
from metrics_core.views.components import Content, Field, field, fragment, note_list
from metrics_core.views.components.fields import column_menu
from metrics_core.views.page.layout import Page, Slider
from metrics_core.views.page.reading import ColumnSetup, Reading
from metrics_core.views.translator import Translator

_LESSONS = {
    **dict.fromkeys(("subset_accuracy", "hamming_loss"), "accuracy"),
    **dict.fromkeys(("auc", "ap", "macro_auc", "macro_ap"), "roc-auc"),
    "support": "confusion-matrix",
}


def table_reading(study: Study, t: Translator) -> Reading:
    """A menu for each role that one column holds. Families of columns are listed under them."""
    used, guessed = attempt(rows, study), attempt(column_roles, study) or {}
    assigned = attempt(roles, study)
    sources = {LABEL: [assigned.truth], PREDICTED: assigned.predicted} if assigned else {}
    menus = [
        column_menu(study, t, role, guessed[role][0] if assigned else None)
        for role in (LABEL, PREDICTED)
        if not assigned or (sources[role] and not sources[role][0].labels)
    ]
    return Reading(menus, used.tally if used else None, column_roles)


def notes(study: Study, t: Translator) -> Content:
    return note_list([*results.input_notes(study), *results.cautions(study)])


def slider(study: Study, t: Translator) -> Content:
    if (scores := threshold.slider_scores(study)) is None:
        return ""
    positions, cut = threshold.slider_positions(study), threshold.threshold(study, scores)
    last = len(positions) - 1
    return fragment(
        "binary/slider",
        position=min(bisect_left(positions, cut), last),
        last=last,
        threshold=field(study, t, THRESHOLD, shown=full_text(cut)),
        sign="≥",
        steps="",
    )


def _options(study: Study, t: Translator) -> list[Field]:
    return [field(study, t, setting) for setting in (LABEL_SEPARATOR, PERCENT, VECTOR_CLASSES)]


_SETUP = ColumnSetup(rows, options=_options, clears={SCORE: (THRESHOLD,)})

PAGE = Page(
    column_setup=lambda: _SETUP,
    reading=table_reading,
    regions={"notes": notes, "slider": slider},
    tabs={"metrics": lambda: metrics_tab.TAB},
    stage=STAGE,
    slider=Slider(THRESHOLD, threshold.slider_positions),
    lesson_of=lambda key: _LESSONS.get(key, "precision-recall-f1"),
    of_data=(LABELS.focus,),
)
