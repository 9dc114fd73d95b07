"""A Parquet file's stored values, through pyarrow. `runtime/parquet/reader.js` is its twin."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import types

from metrics_core.reading.formats.files.parquet_values import Contents, Kind, written
from metrics_core.reading.formats.records import cell_text
from metrics_core.reading.values.column import BLOCK_ROWS

_DIGITS = {"s": 0, "ms": 3, "us": 6, "ns": 9}


def contents(data: bytes) -> Contents:
    file = pq.ParquetFile(pa.BufferReader(data), coerce_int96_timestamp_unit="us")
    schema = file.schema_arrow
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    chunks = (group.column(index) for group in groups for index in range(group.num_columns))
    # A run of equal values is stored in a few bytes, so each value counts as one at least.
    size = sum(max(chunk.total_uncompressed_size, chunk.num_values) for chunk in chunks)
    batches = (
        list(map(_stored, batch.columns))
        for batch in file.iter_batches(BLOCK_ROWS, use_threads=False)
    )
    columns = list(zip(schema.names, map(_kind, schema.types), strict=True))
    return Contents(columns, file.metadata.num_rows, size, batches)


def cells(column: Any) -> list[str]:
    """An Arrow column as the cells that it would give in a file."""
    return [str(cell_text(value)) for value in written(_kind(column.type), _stored(column))]


def _kind(of: Any) -> Kind:
    return ("zoned", _DIGITS[of.unit]) if _is_zoned(of) else _described(of)[0]


def _stored(column: Any) -> list[Any]:
    values: list[Any] = column.cast(_described(column.type)[1]).to_pylist()
    if not _is_zoned(column.type):
        return values
    local = pc.local_timestamp(column).cast(pa.int64()).to_pylist()
    a_second = 10 ** _DIGITS[column.type.unit]
    return [
        None if ticks is None else (ticks, (there - ticks) // a_second)
        for ticks, there in zip(values, local, strict=True)
    ]


def _is_zoned(of: Any) -> bool:
    return types.is_timestamp(of) and of.tz not in (None, "UTC")


def _described(of: Any) -> tuple[Kind, Any]:
    """A type's kind, and the type in which its values are as the file stores them."""
    if isinstance(of, pa.BaseExtensionType):
        return _described(of.storage_type)
    if types.is_dictionary(of):
        return _described(of.value_type)
    if types.is_struct(of):
        fields = {field.name: _described(field.type) for field in of}
        kinds = [(name, kind) for name, (kind, _) in fields.items()]
        return ("struct", kinds), pa.struct({name: stored for name, (_, stored) in fields.items()})
    if types.is_map(of):
        kind, stored = _described(of.item_type)
        return ("map", kind), pa.map_(_described(of.key_type)[1], stored)
    if hasattr(of, "value_type"):
        kind, stored = _described(of.value_type)
        return ("list", kind), pa.large_list(stored)
    if types.is_temporal(of):
        return _temporal_kind(of), pa.int32() if of.bit_width == 32 else pa.int64()
    if types.is_floating(of):
        return ("float64" if types.is_float64(of) else "float32",), pa.float64()
    if types.is_decimal(of):
        return ("decimal", of.scale), of
    if types.is_integer(of):
        return ("integer",), of
    if types.is_boolean(of):
        return ("boolean",), of
    return ("bytes" if types.is_fixed_size_binary(of) else "text",), of


def _temporal_kind(of: Any) -> Kind:
    if types.is_date(of):
        return ("date",) if types.is_date32(of) else ("timestamp", _DIGITS["ms"])
    if types.is_duration(of):
        return ("integer",)
    return "time" if types.is_time(of) else "timestamp", _DIGITS[of.unit]
