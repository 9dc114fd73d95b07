"""The table behind a study, and the rows of it that a result uses."""

from collections.abc import Sequence

from metrics_core import reading
from metrics_core.reading import Column, Numbers, Table
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.settings import Setting

ENCODING = settings.text("encoding").for_data()
SEPARATOR = settings.choice("separator", reading.SEPARATORS, None).for_data()
HEADER = settings.whole_number("header", None, most=10**9).for_data()
SHEET = settings.text("sheet").for_data()
DECIMAL = settings.choice("decimal", ("point", "comma"), None).for_data()
SKIP_INVALID = settings.flag("skip_invalid").for_data()
READING = (ENCODING, SEPARATOR, HEADER, SHEET, DECIMAL, SKIP_INVALID)

LABEL = settings.text("label").for_data()
SCORE = settings.texts("score").for_data()
PREDICTED = settings.texts("predicted").for_data()
LOWER_IS_POSITIVE = settings.texts("lower_is_positive").for_data()


@derived
def table(study: Study) -> Table:
    dataset = study.dataset
    if not isinstance(dataset.source, str | bytes):
        return reading.table_from_columns(dataset.source)
    options = reading.ReadOptions(
        language=dataset.language,
        encoding=study[ENCODING],
        separator=study[SEPARATOR],
        header=study[HEADER],
        sheet=study[SHEET],
    )
    return reading.read_table(dataset.source, options, limited=dataset.limited)


def chosen_column(study: Study, setting: Setting[str | None]) -> Column | None:
    name = study[setting]
    return None if name is None else table(study).find(name, setting.name)


def chosen_columns(study: Study, setting: Setting[tuple[str, ...]]) -> Sequence[Column]:
    return [table(study).find(name, setting.name) for name in study[setting]]


def numbers(study: Study, column: Column) -> Numbers:
    return table(study).numbers(column, study[DECIMAL])
