"""The order of a wide table's columns in the Columns view: the likeliest for a role come first."""

from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.study import Study, derived
from metrics_core.study.columns import IGNORE, table
from metrics_core.study.dates import date_columns
from metrics_core.study.shapes import SHAPES
from metrics_core.views.page.columns.questions import role_settings
from metrics_core.views.task import Task

# Of the candidates for one role, only the likeliest few move to the front.
_MOST_CANDIDATES = 3


@derived
def likely_columns(study: Study, task: Task) -> list[Column]:
    """The columns that the reader would guess or offer, and then the likeliest column of dates.

    The user's own choices are set aside, so that no column moves while it is being given a role.
    """
    read = table(study)
    if read.layout.roles:
        # The table's shape has settled the main roles, and rests on the settings.
        return [read.find(name, role) for role, of in read.layout.roles.items() for name in of]
    roles = [setting.name for setting in role_settings(task) if setting not in SHAPES]
    blank = study.facet(**dict.fromkeys([*roles, IGNORE.name], ""))
    likely: list[Column] = []
    for _ in roles:
        try:
            guessed = task.evaluator().column_roles(blank)
        except Refusal as question:
            if question.setting is None or question.setting not in roles or not question.choices:
                break
            offered = question.choices[:_MOST_CANDIDATES]
            likely += (read.find(name, question.setting) for name in offered)
            blank = blank.facet(**{question.setting: offered[0]})
        else:
            likely += (column for columns in guessed.values() for column in columns)
            break
    return list(dict.fromkeys([*likely, *date_columns(read, likely)[:1]]))
