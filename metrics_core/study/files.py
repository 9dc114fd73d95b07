"""The tables in a study's files, as they are written."""

from typing import Any

from metrics_core import reading
from metrics_core.problems import Refusal
from metrics_core.reading import Table
from metrics_core.reading.formats import decoding, sources
from metrics_core.study import settings
from metrics_core.study.cache import Study, attempt, derived
from metrics_core.study.settings import Setting

ENCODING = settings.text("encoding").for_data()
SEPARATOR = settings.choice("separator", reading.SEPARATORS, None).for_data()
HEADER = settings.whole_number("header", None, most=10**9).for_data()
SHEET = settings.text("sheet").for_data()
DATA_IN = settings.choice("data_in", ("columns", "rows"), None).for_data()
MERGED_CELLS = settings.choice("merged_cells", ("repeat", "empty"), "repeat").for_data()
# Cells may hold sets of labels. A task fixes this, and the user does not choose it.
LABEL_SETS = settings.flag("label_sets")
# These decide which columns and cells a file has.
LAYOUT: tuple[Setting[Any], ...] = (ENCODING, SEPARATOR, HEADER, SHEET, DATA_IN, MERGED_CELLS)


@derived
def file_table(study: Study) -> Table:
    dataset = study.dataset
    if not isinstance(dataset.source, str | bytes):
        return reading.table_from_columns(
            dataset.source, dataset.counted.separator if dataset.counted else None
        )
    options = reading.ReadOptions(
        language=dataset.language,
        encoding=study[ENCODING],
        separator=study[SEPARATOR],
        header=study[HEADER],
        sheet=study[SHEET],
        data_in=study[DATA_IN],
        merged_cells=study[MERGED_CELLS],
        label_sets=study[LABEL_SETS],
    )
    return reading.read_table(dataset.source, options, limited=dataset.limited)


@derived
def truth_table(study: Study) -> Table | None:
    """The table in the second file, if there is one. Its layout is always guessed."""
    dataset = study.dataset
    if dataset.truth_file is None:
        return None
    # Two lines of qrels would pass for two long rows.
    options = reading.ReadOptions(
        language=dataset.language, data_in="columns", label_sets=study[LABEL_SETS]
    )
    return reading.read_table(dataset.truth_file.content, options, limited=dataset.limited)


def with_encoding(refusal: Refusal, study: Study) -> Refusal:
    """The refusal, saying also that the file's encoding is a guess, which may be its cause."""
    table = attempt(file_table, study)
    notes = [note for note in (table.notes if table else ()) if note.key == decoding.GUESSED]
    if not notes or notes[0] in refusal.details:
        return refusal
    details = [*refusal.details, *notes]
    return Refusal(
        refusal.message, details=details, setting=refusal.setting, choices=refusal.choices
    )


@derived
def header_in_encodings(study: Study, encodings: tuple[str, ...]) -> dict[str, str]:
    """A text file's header as each encoding would decode it, leaving out those that cannot."""
    source, table = study.dataset.source, attempt(file_table, study)
    if not isinstance(source, bytes) or (table and not table.layout.encoding):
        return {}
    line = table.layout.header_line if table else None
    data = attempt(lambda _: sources.unpacked(source), study)
    return decoding.line_in_encodings(data or b"", line or 1, encodings)
