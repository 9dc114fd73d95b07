"""Turns the choice of one column's role into settings."""

from typing import Any

from metrics_core.reading import Column
from metrics_core.study import Study
from metrics_core.study.columns import IGNORE, LOWER_IS_POSITIVE, PREDICTED, SCORE, table
from metrics_core.study.settings import Raw, Setting
from metrics_core.study.shapes import MODEL_COLUMN
from metrics_core.study.split import SPLIT, SPLITTING
from metrics_core.study.time_options import DATE_ORDER, TEST_FROM, TIME, TIMING
from metrics_core.views.page.columns.questions import (
    column_setup,
    open_questions,
    role_settings,
    settled_roles,
)
from metrics_core.views.task import Task


def assign(task: Task, study: Study, reference: str, role: str) -> dict[str, Raw]:
    """The settings that give a column this role and no other. An empty `role` gives it none."""
    questions, setup = open_questions(task, study), column_setup(task)
    column = table(questions.shown).find(reference, role)
    roles = settled_roles(task, study, questions)
    changed: dict[Setting[Any], list[Column]] = {
        setting: [other for other in columns if other != column]
        for setting, columns in roles.items()
        if column in columns
    }
    for setting in role_settings(task):
        if setting.name == role:
            beside = roles.get(setting, ()) if setting.shape == "many" else ()
            changed[setting] = list(dict.fromkeys([*beside, column]))
    # The parts of a split are values of its column.
    changes: dict[str, Raw] = {one.name: "" for one in SPLITTING if SPLIT in changed}
    if changed.get(SPLIT) and study[TEST_FROM]:
        changes[TEST_FROM.name] = ""
    if TIME in changed:
        # Another column may be written in another order, and without one nothing has a date.
        changes |= {one.name: "" for one in ([DATE_ORDER] if changed[TIME] else TIMING)}
    for setting in changed:
        changes |= {one.name: "" for one in setup.clears.get(setting, ())}
    for setting, columns in changed.items():
        names = tuple(one.reference for one in columns)
        changes[setting.name] = names if names and setting.shape == "many" else "".join(names)
    ignored = [name for name in study[IGNORE] if name != column.reference]
    if MODEL_COLUMN in changed and study[MODEL_COLUMN]:
        # The columns that were made for the models are gone.
        changes |= {
            one.name: "" for one in (SCORE, PREDICTED, LOWER_IS_POSITIVE) if one.name != role
        }
        ignored = []
    # Otherwise the reader would guess the same role for it again.
    changes[IGNORE.name] = tuple(ignored if role else [*ignored, column.reference]) or ""
    return {**changes, **setup.carried(study, study.with_settings(**changes))}
