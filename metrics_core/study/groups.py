"""The column that says which group a row is in (rule 26)."""

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Classes
from metrics_core.study.cache import Study, derived
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.facets import GROUP

MAX_GROUPS = 1000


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
