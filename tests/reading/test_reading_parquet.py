"""Parquet files through pyarrow. `publish/test_parquet_reader.py` holds the page to the same."""

import sys

import pytest
from parquet_samples import CELLS, WAYS_TO_WRITE, ZONED_CELLS, every_type, parquet, with_zones
from reading_support import as_table, binary, columns, refusal

from metrics_core.reading import limits
from metrics_core.reading.formats import files


@pytest.mark.parametrize("options", WAYS_TO_WRITE, ids=str)
def test_every_type_gives_its_cells(options):
    assert columns(every_type(**options)) == CELLS


def test_a_timestamp_is_read_in_its_own_zone():
    assert columns(with_zones()) == ZONED_CELLS


def test_a_pandas_index_is_read_as_in_a_csv_file():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"a": [1, 0, 1], "b": [0.9, 0.2, 0.4]}, index=[7, 3, 4])
    assert columns(frame.to_parquet()) == columns(frame.to_csv())
    assert binary(frame.to_parquet()) == [(1, 0.9), (0, 0.2), (1, 0.4)]


def test_the_limits_apply_before_unpacking(monkeypatch):
    data = parquet({"label": [1] * 100_000})
    monkeypatch.setattr(limits, "MAX_ROWS", 99_999)
    assert refusal(as_table, data).message.key == "reading.too_many_rows"
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 99_999)
    assert refusal(as_table, data).message.key == "reading.parquet_too_large"


def test_empty_and_damaged_files():
    assert refusal(as_table, parquet({"label": []})).message.key == "reading.empty"
    assert refusal(as_table, every_type()[:-9]).message.key == "reading.damaged_parquet"


def test_the_missing_extra_is_named(monkeypatch):
    data = every_type()
    monkeypatch.delattr(files, "arrow", raising=False)
    monkeypatch.delitem(sys.modules, f"{files.__name__}.arrow", raising=False)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert refusal(as_table, data).message.key == "reading.needs_pyarrow"
