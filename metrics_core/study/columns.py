"""The table behind a study, and the columns of it that the settings name."""

from collections.abc import Mapping, Sequence
from typing import Any

from metrics_core.reading import Column, Numbers, Table, with_vectors_spread
from metrics_core.study import settings
from metrics_core.study.cache import Study, attempt, derived
from metrics_core.study.files import LAYOUT
from metrics_core.study.mends import MEND, mended
from metrics_core.study.settings import Setting
from metrics_core.study.shapes import SHAPES, shaped_table

DECIMAL = settings.choice("decimal", ("point", "comma"), None).for_data()
SKIP_INVALID = settings.flag("skip_invalid").for_data()
# Columns that no guess may give a role.
IGNORE = settings.texts("ignore").for_data()
READING: tuple[Setting[Any], ...] = (*LAYOUT, *SHAPES, DECIMAL, SKIP_INVALID, MEND, IGNORE)

LABEL = settings.role("label")
SCORE = settings.roles("score")
PREDICTED = settings.roles("predicted")
LOWER_IS_POSITIVE = settings.texts("lower_is_positive").for_data()
COMPLEMENT = settings.texts("complement").for_data()
PERCENT = settings.flag("percent").for_data()
PAIR_CLASSES = settings.text("pair_classes").for_data()
VECTOR_CLASSES = settings.text("vector_classes").for_data()
# How the calculators for classes read a model's output.
OUTPUTS: tuple[Setting[Any], ...] = (PERCENT, PAIR_CLASSES, VECTOR_CLASSES)

# Columns by the setting that gives their role.
ColumnRoles = Mapping[Setting[Any], Sequence[Column]]


@derived
def table(study: Study) -> Table:
    return with_vectors_spread(mended(shaped_table(study), study[MEND]), study[VECTOR_CLASSES])


def references(study: Study, setting: Setting[Any]) -> tuple[str, ...]:
    """What names the columns in a role: the table's shape if it settles that, else the setting."""
    # Typed counts come with no table, and so with no shape.
    read, given = attempt(table, study), study[setting]
    given = read.layout.roles.get(setting.name, given) if read else given
    return (given,) if isinstance(given, str) else given or ()


def reference(study: Study, setting: Setting[str | None]) -> str | None:
    return next(iter(references(study, setting)), None)


def chosen_column(study: Study, setting: Setting[str | None]) -> Column | None:
    return next(iter(chosen_columns(study, setting)), None)


def chosen_columns(study: Study, setting: Setting[Any]) -> Sequence[Column]:
    return [table(study).find(name, setting.name) for name in references(study, setting)]


def numbers(study: Study, column: Column) -> Numbers:
    return table(study).numbers(column, study[DECIMAL])
