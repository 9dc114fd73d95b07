"""Turns the choice of one column's role into settings."""

from typing import Any

from metrics_core.reading import Column
from metrics_core.study import Study
from metrics_core.study.columns import IGNORE, table
from metrics_core.study.settings import Raw, Setting
from metrics_core.views.page.columns.questions import (
    column_setup,
    open_questions,
    role_settings,
    settled_roles,
)
from metrics_core.views.task import Task


def assign(task: Task, study: Study, reference: str, role: str) -> dict[str, Raw]:
    """The settings that give a column this role and no other. An empty `role` gives it none."""
    column, setup = table(study).find(reference, role), column_setup(task)
    roles = settled_roles(task, study, open_questions(task, study))
    changed: dict[Setting[Any], list[Column]] = {
        setting: [other for other in columns if other != column]
        for setting, columns in roles.items()
        if column in columns
    }
    for setting in role_settings(task):
        if setting.name == role:
            beside = roles.get(setting, ()) if setting.shape == "many" else ()
            changed[setting] = list(dict.fromkeys([*beside, column]))
    changes: dict[str, Raw] = {}
    for setting, columns in changed.items():
        # A role that is only given up leaves its rival in place, as predictions do scores.
        cleared = [one for one in setup.clears.get(setting, ()) if columns or not one.gives_role]
        changes |= {one.name: "" for one in cleared}
    for setting, columns in changed.items():
        names = tuple(one.reference for one in columns)
        changes[setting.name] = names if names and setting.shape == "many" else "".join(names)
    ignored = [name for name in study[IGNORE] if name != column.reference]
    # Otherwise the reader would guess the same role for it again.
    changes[IGNORE.name] = tuple(ignored if role else [*ignored, column.reference]) or ""
    changes = {**setup.guesses(study), **changes}
    if follow := task.page().follow_models:
        changes |= follow(study, study.with_settings(**changes))
    return changes
