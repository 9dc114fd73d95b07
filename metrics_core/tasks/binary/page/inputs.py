"""The binary page's menus for the table, and its four fields for counts."""

from metrics_core import reading
from metrics_core.problems import Refusal
from metrics_core.study import Study, attempt, columns
from metrics_core.study.rows import COUNT, UNIT, WEIGHT
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLIT
from metrics_core.tasks.binary.options import AGGREGATE, CELLS, OWN_THRESHOLDS, POSITIVE, THRESHOLD
from metrics_core.tasks.binary.sample import labels, roles, sample
from metrics_core.views.components import Content
from metrics_core.views.components.fields import column_menu, direction_check, field, menu
from metrics_core.views.page.read_as import Reading, optional_columns
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    assigned = attempt(roles, study)
    label = assigned.label if assigned else None
    score = next(iter(assigned.scores), None) if assigned else None
    predicted = next(iter(assigned.predicted), None) if assigned else None
    # Thresholds go by a model's place. `kept_thresholds` gives each column its own again.
    thresholds = (THRESHOLD, *OWN_THRESHOLDS)
    score_menu = column_menu(
        study, t, columns.SCORE, score, clears=(columns.PREDICTED, *thresholds)
    )
    predicted_menu = column_menu(
        study,
        t,
        columns.PREDICTED,
        predicted,
        blank="field.not_used",
        clears=(columns.SCORE, *thresholds),
    )
    positive, classes = _classes(study)
    menus = [
        column_menu(study, t, columns.LABEL, label, clears=(POSITIVE,)),
        predicted_menu if predicted else score_menu,
        menu(study, t, POSITIVE, [(name, name) for name in classes], guess=positive),
    ]
    more = [score_menu if predicted else predicted_menu]
    if score:
        more.append(direction_check(study, t, score))
    more += optional_columns(study, t, ID, WEIGHT, COUNT, SPLIT, UNIT)
    more.append(field(study, t, AGGREGATE, blank="setting.aggregate.none"))
    used = {label: columns.LABEL.name, score: columns.SCORE.name, predicted: columns.PREDICTED.name}
    rows = attempt(sample, study)
    return Reading(menus, more, used, rows.tally if rows else None)


def count_fields(study: Study, t: Translator) -> Content:
    tp, fp, fn, tn = (field(study, t, cell)._replace(style=cell.name) for cell in CELLS)
    return [tp, fn, fp, tn]


def _classes(study: Study) -> tuple[str | None, tuple[str, ...]]:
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
