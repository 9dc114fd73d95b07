"""Reads a Parquet file: through pyarrow in the terminal, and through hyparquet in the page."""

import sys
from importlib import import_module

from metrics_core.problems import Message, Refusal
from metrics_core.reading import limits
from metrics_core.reading.formats.files.damage import refuse_if_damaged
from metrics_core.reading.formats.files.parquet_values import Contents, written
from metrics_core.reading.formats.records import RecordTable
from metrics_core.reading.values.column import report_progress
from metrics_core.reading.values.table import Layout, Table

_PANDAS_INDEX = "__index_level_0__"


def read_parquet(data: bytes, limited: bool) -> Table:
    with refuse_if_damaged("reading.damaged_parquet"):
        return table_of(_contents(data), limited)


def table_of(contents: Contents, limited: bool) -> Table:
    limits.check_columns(len(contents.columns))
    limits.check_unpacked_size(contents.unpacked_size, "reading.parquet_too_large")
    if limited:
        limits.check_rows(contents.row_count)
    if len(dict(contents.columns)) < len(contents.columns):
        raise Refusal(Message("reading.repeated_columns"))
    table, done = RecordTable(limited), 0
    for position, batch in enumerate(contents.batches, 1):
        pairs = zip(contents.columns, batch, strict=True)
        columns = {name: written(kind, values) for (name, kind), values in pairs}
        if _PANDAS_INDEX in columns:
            # First and nameless, as pandas writes it in a CSV file.
            columns = {"": columns.pop(_PANDAS_INDEX), **columns}
        table.add(range(done + 1, done + len(batch[0]) + 1), columns)
        done += len(batch[0])
        report_progress(position, done / contents.row_count)
    return table.finish(Layout())


def _contents(data: bytes) -> Contents:
    if sys.platform == "emscripten":
        # The site's runtime has this module: see `publish/runtime/inside/`.
        return Contents(*import_module("page_parquet").contents(data))
    try:
        from metrics_core.reading.formats.files import arrow
    except ImportError:
        raise Refusal(Message("reading.needs_pyarrow")) from None
    return arrow.contents(data)
