"""Finds every open question about a table at once, and the roles that are settled without them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from metrics_core.inference.models import models
from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.study import Study, attempt
from metrics_core.study.columns import ColumnRoles, chosen_columns, table
from metrics_core.study.files import LAYOUT
from metrics_core.study.settings import Setting
from metrics_core.views.page.reading import ColumnSetup
from metrics_core.views.task import Task

_MOST_QUESTIONS = 8


class Questions(NamedTuple):
    """The open questions. `answered` is the study with the first choice taken for each.

    `shown` is the study itself, unless its table has no shape until a question is answered.
    """

    refusals: Sequence[Refusal]
    answered: Study
    shown: Study

    def is_open(self, setting: Setting[Any]) -> bool:
        return any(refusal.setting == setting.name for refusal in self.refusals)


def column_setup(task: Task) -> ColumnSetup:
    load = task.page().column_setup
    assert load is not None
    return load()


def role_settings(task: Task) -> list[Setting[Any]]:
    return [setting for setting in task.settings if setting.gives_role]


def open_questions(task: Task, study: Study) -> Questions:
    """The reader stops at its first question, so each is given an answer to reach the next."""
    refusals: list[Refusal] = []
    as_given = study
    while len(refusals) < _MOST_QUESTIONS and (refusal := _first_question(task, study)):
        name = refusal.setting or ""
        is_new = bool(refusal.choices) and not study.settings.get(name)
        # Anything else that follows an assumed answer may be the fault of that answer.
        if is_new or not refusals:
            refusals.append(refusal)
        if not is_new or name in [setting.name for setting in LAYOUT]:
            break
        study = study.facet(**{name: refusal.choices[0]})
    return Questions(refusals, study, as_given if attempt(table, as_given) else study)


def _first_question(task: Task, study: Study) -> Refusal | None:
    evaluator = task.evaluator()
    try:
        column_setup(task).check(study)
        for model in models(study, evaluator):
            evaluator.rows(model.study)
    except Refusal as refusal:
        return refusal
    return None


def settled_roles(task: Task, study: Study, questions: Questions) -> ColumnRoles:
    """The columns whose role was chosen, or guessed whatever the open questions' answers."""
    roles: dict[Setting[Any], Sequence[Column]] = {}
    guessed = attempt(task.evaluator().column_roles, questions.answered) or {}
    for setting in role_settings(task):
        # What the user chose stays in view, also while it is the cause of a question.
        if study.raw(setting) or not questions.is_open(setting):
            with suppress(Refusal):
                roles[setting] = guessed.get(setting) or chosen_columns(questions.shown, setting)
    return {setting: columns for setting, columns in roles.items() if columns}
