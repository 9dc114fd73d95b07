"""Facets: settings that select another model, or fewer rows, of the same study.

Each calculator's sample obeys them, so every result follows without knowing of them.
"""

from collections.abc import Callable, Sequence

from metrics_core.reading import Column, TypedColumn
from metrics_core.study import settings
from metrics_core.study.cache import Study
from metrics_core.study.columns import table
from metrics_core.study.settings import Setting
from metrics_core.study.time_options import EVERY

GROUP = settings.role("group")
FOLD = settings.role("fold")
COMMON_ROWS = settings.flag("common_rows").for_data()
BASELINE_COLUMN = settings.roles("baseline_column")

# A column's index, `COMBINED`, or the name of a baseline. Unset, it is the first model.
MODEL = settings.text("facet_model")
# Only the rows on which this other model, or `FIRST`, has a value too.
ALONGSIDE = settings.text("facet_alongside")
# Only the rows of one group, fold or period: the role's name and the code, as in "group 2".
MEMBER = settings.text("facet_member")
# The rows of this part of the split in place of the reported ones, at the same threshold.
OTHER_PART = settings.text("facet_part")
# The rows of every part of the split together, at the same threshold.
ALL_PARTS = settings.flag("facet_all_parts")
FIRST = "first"
COMBINED = "combined"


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


def of_member(study: Study, role: Setting[str | None], code: int) -> Study:
    return study.facet(**{MEMBER.name: f"{role.name} {code}"})


def of_group(study: Study, code: int) -> Study:
    return of_member(study, GROUP, code)


def member(study: Study) -> tuple[Setting[str | None], int] | None:
    """The role and the code of the group, fold or period that the study is narrowed to."""
    if (given := study[MEMBER]) is None:
        return None
    role, code = given.split()
    return {FOLD.name: FOLD, EVERY.name: EVERY}.get(role, GROUP), int(code)


def of_part(study: Study, part: str) -> Study:
    return study.facet(**{OTHER_PART.name: part})


def of_all_groups(study: Study) -> Study:
    return _without(study, MEMBER.name)


def on_all_rows(study: Study) -> Study:
    """The same model on all its rows. That is the study itself, unless it was narrowed."""
    return _without(study, MEMBER.name, ALONGSIDE.name, OTHER_PART.name, ALL_PARTS.name)


def shared_with(
    study: Study,
    outputs: Callable[[Study], Sequence[TypedColumn]],
    model_columns: Callable[[Study], Sequence[Column]],
) -> Sequence[TypedColumn]:
    """The other models' columns, whose cells a row needs as well (rules 24 and 27)."""
    others = list(filter(None, [study[ALONGSIDE]]))
    if study[COMMON_ROWS] and (later := model_columns(first_model(study))[1:]):
        others += [FIRST, *(str(column.index) for column in later)]
    return [one for other in others for one in outputs(of_model(on_all_rows(study), other))]


def _without(study: Study, *names: str) -> Study:
    study.dataset.note({name: study.settings.get(name) for name in names}, study)
    if not any(name in study.settings for name in names):
        return study
    kept = {name: raw for name, raw in study.settings.items() if name not in names}
    return Study(study.dataset, kept, tuple(name for name in study.facets if name not in names))


def first_model(study: Study) -> Study:
    """The first model on all its rows."""
    return of_model(on_all_rows(study), FIRST)
