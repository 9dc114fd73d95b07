"""Facets: settings that select another model, or fewer rows, of the same study.

Each calculator's sample obeys them, so every result follows without knowing of them.
"""

from collections.abc import Callable, Sequence

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Classes, Column, TypedColumn
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.columns import chosen_column, table

GROUP = settings.role("group")
GROUP_BANDS = settings.text("group_bands").for_data()
FOLD = settings.role("fold")
COMMON_ROWS = settings.flag("common_rows").for_data()
BASELINE_COLUMN = settings.roles("baseline_column")

# A column's index, `COMBINED`, or the name of a baseline. Unset, it is the first model.
MODEL = settings.text("facet_model")
# Only the rows on which this other model, or `FIRST`, has a value too.
ALONGSIDE = settings.text("facet_alongside")
# Only the rows of the group with this code.
MEMBER = settings.whole_number("facet_member", None)
FIRST = "first"
COMBINED = "combined"
MAX_GROUPS = 1000


def model_column(study: Study) -> Column | None:
    """The model's column. None for the first model, and for any that is no column."""
    model = study[MODEL]
    return table(study).columns[int(model)] if model and model.isdecimal() else None


def baseline_name(study: Study) -> str | None:
    model = study[MODEL]
    return None if model is None or model.isdecimal() or model == COMBINED else model


def is_combined(study: Study) -> bool:
    """Whether the model is the one fitted to all the score columns (rule 30)."""
    return study[MODEL] == COMBINED


def of_model(study: Study, model: str) -> Study:
    return _without(study, MODEL.name) if model == FIRST else study.facet(**{MODEL.name: model})


def alongside(study: Study, other: Study) -> Study:
    return study.facet(**{ALONGSIDE.name: other[MODEL] or FIRST})


def of_group(study: Study, code: int) -> Study:
    return study.facet(**{MEMBER.name: str(code)})


def of_all_groups(study: Study) -> Study:
    return _without(study, MEMBER.name)


def on_all_rows(study: Study) -> Study:
    """The same model on all its rows. That is the study itself, unless it was narrowed."""
    return _without(study, MEMBER.name, ALONGSIDE.name)


def shared_with(
    study: Study, outputs: Callable[[Study], Sequence[TypedColumn]]
) -> Sequence[TypedColumn]:
    """The other model's columns, whose cells a row needs as well."""
    other = study[ALONGSIDE]
    return () if other is None else outputs(of_model(on_all_rows(study), other))


def _without(study: Study, *names: str) -> Study:
    study.dataset.note({name: study.settings.get(name) for name in names}, study)
    if not any(name in study.settings for name in names):
        return study
    kept = {name: raw for name, raw in study.settings.items() if name not in names}
    return Study(study.dataset, kept, tuple(name for name in study.facets if name not in names))


def first_model(study: Study) -> Study:
    """The first model on all its rows."""
    return of_model(on_all_rows(study), FIRST)


@derived
def group_column(study: Study) -> Classes | None:
    column = chosen_column(study, GROUP)
    if column is None:
        return None
    try:
        return table(study).classes(column, limit=MAX_GROUPS)
    except Refusal:
        message = Message("problem.too_many_groups", column=column.name, most=MAX_GROUPS)
        raise Refusal(message, setting=GROUP.name) from None
