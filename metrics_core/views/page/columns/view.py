"""Decides when the Columns view opens, and puts its regions together."""

from collections.abc import Sequence

from metrics_core.problems import Refusal
from metrics_core.reading import Table
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.study import Study, attempt, settings
from metrics_core.study.columns import READING, SKIP_INVALID, table
from metrics_core.study.files import LAYOUT, file_table
from metrics_core.views.components import Box, Button, Content, Field, fragment
from metrics_core.views.components.refusals import answer_buttons, refusal_notice
from metrics_core.views.page.columns.grid import grid
from metrics_core.views.page.columns.options import encoding_previews, file_menus, unseen_roles
from metrics_core.views.page.columns.questions import (
    Questions,
    column_setup,
    open_questions,
    role_settings,
    settled_roles,
)
from metrics_core.views.page.reading import COLUMNS_VIEW, VIEW_SETTINGS
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator

_INPUT = settings.text("input")
# In a text up to this long, a bad line is easy enough to mend where it was typed.
_MOST_TYPED_ROWS = 1000
_MOST_TYPED_CHARACTERS = 100_000


def columns_view(
    task: Task, study: Study, t: Translator, refusal: Refusal | None
) -> dict[str, Content]:
    """The view's regions, or none while it is closed. `refusal` is what stopped the results."""
    if study[_INPUT] not in (None, "table"):
        return {}
    read, questions = attempt(file_table, study), open_questions(task, study)
    own = column_setup(task).options(study, t) if read else ()
    must_answer = refusal is not None and _needs_the_view(study, read, questions, own)
    if not must_answer and not study[COLUMNS_VIEW]:
        return {}
    settled, (urgent, others) = settled_roles(task, study, questions), file_menus(task, study, t)
    closing = {setting.name: "" for setting in VIEW_SETTINGS}
    done = {"id": "show-results"} | ({"disabled": ""} if must_answer else {})
    regions: dict[str, Content] = {
        "columns-head": fragment(
            "columns/head",
            facts=_facts(read, t) if read else [],
            menus=urgent,
            previews=encoding_previews(task, study, t),
            button=Button(t("columns.show_results"), closing, done),
        ),
        "columns-table": grid(task, t, questions, settled)
        if attempt(table, questions.shown)
        else "",
        "columns-options": [
            "" if refusal else task.page().regions["notes"](study, t),
            fragment(
                "columns/options",
                fields=[
                    *unseen_roles(task, study, t, settled),
                    *own,
                    *others,
                ],
                passed_over=listed(read.layout.passed_over) if read else (),
            ),
        ],
    }
    if questions.refusals:
        regions["refusal"] = _asked(task, study, t, questions)
    return regions


def _needs_the_view(
    study: Study, read: Table | None, questions: Questions, options: Sequence[Field]
) -> bool:
    """Whether the first question is better answered here than beside the text area."""
    if not questions.refusals:
        return False
    first, source = questions.refusals[0], study.dataset.source
    if read is None:
        return isinstance(source, bytes) and first.setting in [one.name for one in LAYOUT]
    if not first.choices and first.setting in [option.name for option in options]:
        return True
    if (
        isinstance(source, str)
        and len(source) <= _MOST_TYPED_CHARACTERS
        and read.row_count <= _MOST_TYPED_ROWS
    ):
        return bool(first.choices) and len(read.columns) > 2
    return bool(first.choices) or first.setting in [one.name for one in READING]


def _facts(read: Table, t: Translator) -> list[str]:
    layout = read.layout
    facts = [t("columns.size", rows=read.row_count, columns=len(read.columns))]
    facts += [t(f"read_as.separator.{layout.separator}")] if layout.separator else []
    return [*facts, t("read_as.header" if read.has_header else "read_as.no_header")]


def _asked(task: Task, study: Study, t: Translator, questions: Questions) -> Content:
    first = questions.refusals[0]
    if first.setting == SKIP_INVALID.name and attempt(table, study) is not None:
        # The bad cells are shown in their places, so the list of them is folded.
        return fragment("columns/invalid", refusal=first, buttons=answer_buttons(first, t))
    return [
        Box("question", _question(task, t, questions, refusal))
        if refusal.choices
        else refusal_notice(refusal, t, can_reset=bool(study.settings.get(refusal.setting or "")))
        for refusal in questions.refusals
    ]


def _question(task: Task, t: Translator, questions: Questions, refusal: Refusal) -> Content:
    # To answer a question about a column that was only assumed is to choose that column too.
    about = refusal.message.params.get("column")
    assumed = {
        earlier.setting: earlier.choices[0]
        for earlier in questions.refusals[: questions.refusals.index(refusal)]
        if earlier.setting and shorten(earlier.choices[0]) == about
    }
    buttons = [
        one._replace(settings={**assumed, **(one.settings or {})})
        for one in answer_buttons(refusal, t)
    ]
    repeats = [one.name for one in role_settings(task) if one.shape == "many"]
    if refusal.setting in repeats and refusal.message.key.startswith("reading.which_column"):
        # The view stays open, since each model may yet need its direction.
        every = {refusal.setting: refusal.choices, COLUMNS_VIEW.name: True}
        buttons.append(Button(t("columns.compare_all"), every))
    return fragment("refusal", refusal=refusal, buttons=buttons)
