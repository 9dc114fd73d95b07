"""The multiclass page's menus: for the table's columns, and for the class to look at."""

from metrics_core.reading import Column, Roles
from metrics_core.study import Study, attempt, settings
from metrics_core.study.columns import LABEL, PREDICTED, table
from metrics_core.study.rows import COUNT, WEIGHT
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLIT
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.inputs import COLUMNS, source
from metrics_core.tasks.multiclass.matrix_table import MATRIX, MATRIX_ROWS
from metrics_core.tasks.multiclass.sample import PROBABILITY, roles
from metrics_core.views.components import Field, field
from metrics_core.views.components.fields import column_menu, member_check
from metrics_core.views.page.read_as import Reading, optional_columns
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator

# A wider table has its probability columns found by their names.
_MOST_CHECKS = 60


def table_reading(study: Study, t: Translator) -> Reading:
    rows = attempt(results.tally, study)
    roles_cleared = " ".join(setting.name for setting in COLUMNS)
    is_matrix = field(study, t, MATRIX)._replace(clears=roles_cleared)
    if study[MATRIX] or attempt(source, study) == "matrix":
        # A matrix that was recognised by its shape has no box to untick.
        declared = [is_matrix] if study[MATRIX] else []
        return Reading([*declared, field(study, t, MATRIX_ROWS)], [], {}, rows)
    assigned = attempt(roles, study)
    predicted = next(iter(assigned.predicted), None) if assigned else None
    blank = "multiclass.likeliest" if assigned and not predicted else "field.automatic"
    menus = [
        column_menu(study, t, LABEL, assigned.label if assigned else None),
        column_menu(study, t, PREDICTED, predicted, blank=blank),
        is_matrix,
    ]
    used: dict[Column | None, str] = {}
    if assigned:
        used[assigned.label] = LABEL.name
        used |= dict.fromkeys(assigned.predicted[:1], PREDICTED.name)
        used |= dict.fromkeys(assigned.probabilities[:_MOST_CHECKS], PROBABILITY.name)
    more = optional_columns(study, t, ID, WEIGHT, COUNT, SPLIT)
    return Reading(menus, [*more, *_probability_checks(study, t, assigned)], used, rows)


def _probability_checks(study: Study, t: Translator, assigned: Roles | None) -> list[Field]:
    read = attempt(table, study)
    if read is None or not 2 < len(read.columns) <= _MOST_CHECKS:
        return []
    taken = (assigned.label, *assigned.predicted) if assigned else ()
    guessed = assigned.probabilities if assigned and not study[PROBABILITY] else ()
    checks = []
    for column in read.columns:
        if column not in taken and not column.is_index:
            text = t("setting.probability.column", column=column_title(column, t))
            text = t("field.guessed", guess=text) if column in guessed else text
            checks.append(member_check(study, PROBABILITY, column.reference, text))
    return checks


FOCUS_CLASS = settings.text("focus_class").for_data()


def chosen_class(study: Study) -> str:
    """The chosen class, or the first if none is chosen or that one is gone."""
    names, chosen = results.matrix(study).names, study[FOCUS_CLASS]
    return chosen if chosen is not None and chosen in names else names[0]


def class_menu(study: Study, t: Translator) -> Field:
    shown = chosen_class(study)
    # The page keeps a name that is gone, and must find an entry under it.
    value = study[FOCUS_CLASS] or shown
    options = [(value if name == shown else name, name) for name in results.matrix(study).names]
    return Field(FOCUS_CLASS.name, t("setting.focus_class.label"), "menu", value, options)
