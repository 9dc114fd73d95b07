"""Which columns a result used, and in which roles."""

from collections.abc import Iterable, Sequence
from typing import Any

from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.study.cache import Study
from metrics_core.study.columns import ColumnRoles, chosen_columns, references
from metrics_core.study.files import file_table
from metrics_core.study.settings import Setting


def columns_used(
    study: Study, declared: Iterable[Setting[Any]], assigned: ColumnRoles
) -> ColumnRoles:
    """The `assigned` columns, and those that the other `declared` settings name.

    Typed counts and matrices are assigned none, and have none.
    """
    if not assigned:
        return {}
    used = dict(assigned)
    for setting in declared:
        if not used.get(setting) and _names_a_column(study, setting):
            used[setting] = _named_by(study, setting)
    return {setting: columns for setting, columns in used.items() if columns}


def _names_a_column(study: Study, setting: Setting[Any]) -> bool:
    return setting.gives_role or (setting.may_name_column and isinstance(study[setting], str))


def _named_by(study: Study, setting: Setting[Any]) -> Sequence[Column]:
    try:
        return chosen_columns(study, setting)
    except Refusal:
        # A column that gave the table its shape, such as the model's name, is only in the file.
        return [file_table(study).find(name, setting.name) for name in references(study, setting)]
