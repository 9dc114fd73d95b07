"""The binary page's menus for the table, and its four fields for counts."""

from typing import Any

from metrics_core import reading
from metrics_core.problems import Refusal
from metrics_core.study import Study, attempt, derived
from metrics_core.study.columns import (
    LABEL,
    LOWER_IS_POSITIVE,
    PREDICTED,
    SCORE,
    chosen_column,
    table,
)
from metrics_core.study.rows import COUNT, ID, UNIT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.split import SPLIT
from metrics_core.tasks.binary.counts import CELLS
from metrics_core.tasks.binary.sample import AGGREGATE, POSITIVE, labels, roles, sample
from metrics_core.tasks.binary.threshold import THRESHOLD
from metrics_core.views.components.fields import (
    Field,
    column_menu,
    column_title,
    field,
    member_check,
    menu,
)
from metrics_core.views.page.read_as import Reading, optional_columns
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


def table_reading(study: Study, t: Translator) -> Reading:
    found = attempt(roles, study)
    label = found.label if found else None
    score = next(iter(found.scores), None) if found else None
    predicted = next(iter(found.predicted), None) if found else None
    score_menu = column_menu(study, t, SCORE, score, clears=(PREDICTED, *_thresholds(study)))
    predicted_menu = column_menu(
        study, t, PREDICTED, predicted, blank="field.not_used", clears=(SCORE,)
    )
    menus = [
        column_menu(study, t, LABEL, label, clears=(POSITIVE,)),
        predicted_menu if predicted else score_menu,
        _positive_menu(study, t),
    ]
    more = [score_menu if predicted else predicted_menu]
    if score:
        text = t("setting.lower_is_positive.column", column=column_title(score, t))
        more.append(member_check(study, LOWER_IS_POSITIVE, score.reference, text))
    more += optional_columns(study, t, ID, WEIGHT, COUNT, SPLIT, UNIT)
    more.append(field(study, t, AGGREGATE, blank="setting.aggregate.none"))
    used = {label: LABEL.name, score: SCORE.name, predicted: PREDICTED.name}
    rows = attempt(sample, study)
    return Reading(
        menus,
        more,
        {column: role for column, role in used.items() if column},
        rows.tally if rows else None,
    )


@derived
def count_fields(study: Study, t: Translator) -> str:
    return fragment("binary/counts", t, cells={cell.name: field(study, t, cell) for cell in CELLS})


def _thresholds(study: Study) -> list[Setting[Any]]:
    """They go by a model's place, so another first model calls for new ones."""
    if len(study[SCORE]) < 2:
        return [THRESHOLD]
    # Imported only now, to keep the page's start short.
    from metrics_core.tasks.binary.model_thresholds import OWN_THRESHOLDS

    return [THRESHOLD, *OWN_THRESHOLDS]


def _positive_menu(study: Study, t: Translator) -> Field:
    guess, choices = _classes(study)
    return menu(study, t, POSITIVE, [(name, name) for name in choices], guess=guess)


def _classes(study: Study) -> tuple[str | None, tuple[str, ...]]:
    """The positive class and the classes on offer, even while another question is open."""
    try:
        label = None if attempt(roles, study) else chosen_column(study, LABEL)
        if label is None:
            truth = labels(study)[0]
        else:
            truth = reading.binary_labels(table(study), [label], study[POSITIVE])[0]
    except Refusal as refusal:
        return None, refusal.choices if refusal.setting == POSITIVE.name else ()
    return truth.positive, truth.choices
