"""A Parquet file with a column of every type, and the cells that it must give."""

import io
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pytest

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

MOMENT = datetime(2026, 6, 1, 8, 30, 0, 250)
PAIR = pa.struct({"2": pa.float32(), "1": pa.struct({"ok": pa.bool_()})})
# By column: its type, two values, and their cells. Every column ends in a null.
COLUMNS = {
    "int8": (pa.int8(), [1, -2], ["1", "-2"]),
    "int64": (pa.int64(), [2**63 - 1, -1], ["9223372036854775807", "-1"]),
    "uint32": (pa.uint32(), [2**32 - 1, 0], ["4294967295", "0"]),
    "uint64": (pa.uint64(), [2**64 - 1, 0], ["18446744073709551615", "0"]),
    "float16": (pa.float16(), [0.5, 0.1], ["0.5", "0.099975586"]),
    "float32": (pa.float32(), [0.7, 1 / 3], ["0.7", "0.33333334"]),
    "extreme": (pa.float32(), [3.4028235e38, float("nan")], ["3.4028235e+38", "NaN"]),
    "float64": (pa.float64(), [0.1 + 0.2, 1e20], ["0.30000000000000004", "1e+20"]),
    "odd": (pa.float64(), [-0.0, float("-inf")], ["0.0", "-inf"]),
    "bool": (pa.bool_(), [True, False], ["true", "false"]),
    "text": (pa.large_string(), ["阳性", 'a\n"b"'], ["阳性", 'a\n"b"']),
    "binary": (pa.binary(), [b"cat", b"\xff"], ["cat", "\ufffd"]),
    "uuid": (pa.uuid(), [UUID(int=n).bytes for n in (1, 255)], [f"{n:032x}" for n in (1, 255)]),
    "json": (pa.json_(), ['{"a": 1.0}', "[]"], ['{"a": 1.0}', "[]"]),
    "category": (pa.dictionary(pa.int8(), pa.string()), ["b", "a"], ["b", "a"]),
    "decimal": (pa.decimal128(5, 3), [Decimal("-0.25"), Decimal(0)], ["-0.250", "0.000"]),
    "long": (pa.decimal128(38, 0), [10**37 + 1, -1], [str(10**37 + 1), "-1"]),
    "date": (pa.date32(), [date(2026, 6, 1), date(1969, 12, 31)], ["2026-06-01", "1969-12-31"]),
    "ns": (pa.timestamp("ns"), [MOMENT, -1000], [str(MOMENT), "1969-12-31 23:59:59.999999"]),
    "utc": (pa.timestamp("s", "UTC"), [60, 0], ["1970-01-01 00:01:00", "1970-01-01"]),
    "time": (pa.time32("s"), [time(8, 30), time(0)], ["08:30:00", "00:00:00"]),
    "duration": (pa.duration("s"), [timedelta(minutes=1), 0], ["60", "0"]),
    "nothing": (pa.null(), [None, None], ["", ""]),
    "vector": (pa.list_(pa.float32()), [[0.2, None], []], ["[0.2, null]", "[]"]),
    "ids": (pa.list_(pa.list_(pa.int64())), [[[1], []], [None]], ["[[1], []]", "[null]"]),
    "hits": (
        pa.list_(pa.struct({"doc": pa.string()})),
        [[{"doc": "d1"}], []],
        ['[{"doc": "d1"}]', "[]"],
    ),
    "map": (pa.map_(pa.int64(), pa.int8()), [{9: 1, 10: 2}, {}], ['{"10": 2, "9": 1}', "{}"]),
}
CELLS = {name: [*cells, ""] for name, (_, _, cells) in COLUMNS.items()}
CELLS |= {"pair.2": ["0.1", "", ""], "pair.1.ok": ["true", "", ""]}
# A file keeps these zones only in its Arrow schema, which not every way of writing stores.
ZONED = {
    "zoned": (
        pa.timestamp("s", "Asia/Shanghai"),
        [datetime(2026, 6, 1, 8, tzinfo=UTC), 0],
        ["2026-06-01 16:00:00+08:00", "1970-01-01 08:00:00+08:00"],
    ),
    "summer": (
        pa.timestamp("ns", "America/New_York"),
        [datetime(2026, 6, 1, 4, tzinfo=UTC), datetime(2026, 1, 1, 2, tzinfo=UTC)],
        ["2026-06-01 00:00:00-04:00", "2025-12-31 21:00:00-05:00"],
    ),
    "offset": (
        pa.timestamp("us", "+05:30"),
        [datetime(2026, 6, 1, 20, tzinfo=UTC), -1],
        ["2026-06-02 01:30:00+05:30", "1970-01-01 05:29:59.999999+05:30"],
    ),
}
ZONED_CELLS = {name: [*cells, ""] for name, (_, _, cells) in ZONED.items()}


def parquet(columns, **options):
    pq.write_table(pa.table(columns), saved := io.BytesIO(), **options)
    return saved.getvalue()


def every_type(**options):
    arrays = {name: pa.array([*values, None], kind) for name, (kind, values, _) in COLUMNS.items()}
    arrays["pair"] = pa.array([{"2": 0.1, "1": {"ok": True}}, {}, None], PAIR)
    return parquet(arrays, **options)


def with_zones(**options):
    arrays = {name: pa.array([*values, None], kind) for name, (kind, values, _) in ZONED.items()}
    return parquet(arrays, **options)


WAYS_TO_WRITE = [
    *({"compression": name} for name in ("none", "snappy", "gzip", "zstd", "brotli", "lz4")),
    {"row_group_size": 2, "data_page_version": "2.0", "use_dictionary": False},
    {"use_deprecated_int96_timestamps": True, "store_decimal_as_integer": True},
    {"use_compliant_nested_type": False, "store_schema": False},
]
