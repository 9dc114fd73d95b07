"""The tables in a study's files, as they are written."""

from metrics_core import reading
from metrics_core.reading import Table
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived

ENCODING = settings.text("encoding").for_data()
SEPARATOR = settings.choice("separator", reading.SEPARATORS, None).for_data()
HEADER = settings.whole_number("header", None, most=10**9).for_data()
SHEET = settings.text("sheet").for_data()
# These decide which columns a file has.
LAYOUT = (ENCODING, SEPARATOR, HEADER, SHEET)


@derived
def file_table(study: Study) -> Table:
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


@derived
def truth_table(study: Study) -> Table | None:
    """The table in the second file, if there is one. Its layout is always guessed."""
    dataset = study.dataset
    if dataset.truth_file is None:
        return None
    options = reading.ReadOptions(language=dataset.language)
    return reading.read_table(dataset.truth_file.content, options, limited=dataset.limited)
