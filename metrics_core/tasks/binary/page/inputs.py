"""The binary page's menus for the table, and its four fields for counts."""

from typing import Any

from metrics_core import reading
from metrics_core.problems import Refusal
from metrics_core.study import Study, attempt, columns
from metrics_core.study.settings import RawSettings, Setting
from metrics_core.tasks.binary.options import (
    CELLS,
    CONFIDENCE_IN,
    OWN_THRESHOLDS,
    POSITIVE,
    THRESHOLD,
)
from metrics_core.tasks.binary.sample import column_roles, labels, roles, sample
from metrics_core.views.components import Content
from metrics_core.views.components.fields import column_menu, field, menu
from metrics_core.views.page.reading import Reading
from metrics_core.views.translator import Translator

# These belong to the first model, the second and so on, and so are cleared when the models change.
# `kept_thresholds` then gives each column its own threshold again.
CLEARED_WITH_MODELS: tuple[Setting[Any], ...] = (CONFIDENCE_IN, THRESHOLD, *OWN_THRESHOLDS)


def table_reading(study: Study, t: Translator) -> Reading:
    assigned = attempt(roles, study)
    label = assigned.label if assigned else None
    score = next(iter(assigned.scores), None) if assigned else None
    predicted = next(iter(assigned.predicted), None) if assigned else None
    output, other = (
        (columns.PREDICTED, columns.SCORE) if predicted else (columns.SCORE, columns.PREDICTED)
    )
    output_menu = column_menu(
        study, t, output, predicted or score, clears=(other, *CLEARED_WITH_MODELS)
    )
    positive, classes = positive_and_classes(study)
    menus = [
        column_menu(study, t, columns.LABEL, label, clears=(POSITIVE,)),
        output_menu,
        menu(study, t, POSITIVE, [(name, name) for name in classes], guess=positive),
    ]
    rows = attempt(sample, study)
    return Reading(menus, rows.tally if rows else None, column_roles)


def surviving_positive(before: Study, now: Study) -> RawSettings:
    """The positive class that another sheet, encoding or truth cleared, if it still occurs."""
    name = before[POSITIVE]
    if name is None or now[POSITIVE] or name not in positive_and_classes(now)[1]:
        return {}
    return {POSITIVE.name: name} if positive_and_classes(now)[0] is None else {}


def count_fields(study: Study, t: Translator) -> Content:
    tp, fp, fn, tn = (field(study, t, cell)._replace(style=cell.name) for cell in CELLS)
    return [tp, fn, fp, tn]


def positive_and_classes(study: Study) -> tuple[str | None, tuple[str, ...]]:
    """The positive class and the classes on offer, even while another question is open."""
    try:
        label = None if attempt(roles, study) else columns.chosen_column(study, columns.LABEL)
        if label is None:
            truth = labels(study)[0]
        else:
            truth = reading.binary_labels(columns.table(study), [label], study[POSITIVE])[0]
    except Refusal as refusal:
        return None, refusal.choices if refusal.setting == POSITIVE.name else ()
    return truth.positive, truth.choices
