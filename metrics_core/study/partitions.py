"""Reads the column that divides the rows into groups, folds or periods."""

from collections.abc import Callable

from metrics_core import reading
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Classes, Column, Numbers
from metrics_core.reading.roles.profile import Profile
from metrics_core.study.bands import GROUP_BANDS, banded
from metrics_core.study.cache import Study
from metrics_core.study.columns import SKIP_INVALID, chosen_column, numbers, table
from metrics_core.study.facets import GROUP
from metrics_core.study.settings import Setting
from metrics_core.study.time_options import EVERY

MAX_GROUPS = 1000
# What is offered for a numeric column with many values.
QUARTERS = {GROUP_BANDS.name: "4"}


def partition(
    study: Study, role: Setting[str | None], counts: Callable[[Study], Numbers | None]
) -> Classes | None:
    """The column in this role as classes. `counts` says how many rows each line stands for."""
    if role is EVERY:
        # Imported here, so that a page starts without it.
        from metrics_core.study.periods import period_classes

        return period_classes(study)
    column = chosen_column(study, role)
    if column is None:
        return None
    if role is GROUP and (bands := study[GROUP_BANDS]) is not None:
        counted = counts(study)
        return banded(_to_cut(study, column), bands, counted.values if counted else None)
    try:
        return table(study).classes(column, limit=MAX_GROUPS)
    except Refusal:
        about = {"column": column.name, "most": MAX_GROUPS}
        message = Message(f"problem.too_many_{role.name}s", **about)
        if role is GROUP and Profile(table(study), column).is_numeric:
            message = Message("problem.too_many_values", **about, remedy=QUARTERS)
        raise Refusal(message, setting=role.name) from None


def _to_cut(study: Study, column: Column) -> Numbers:
    if not Profile(table(study), column).is_numeric:
        remedy = {GROUP_BANDS.name: ""}
        message = Message("problem.bands_need_numbers", column=column.name, remedy=remedy)
        raise Refusal(message, setting=GROUP_BANDS.name)
    values = numbers(study, column)
    # It refuses a mistyped cell by its line, as in any other numeric column.
    reading.select_rows(table(study), [values], study[SKIP_INVALID])
    return values
