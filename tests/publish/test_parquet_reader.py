"""The page's Parquet reader, run in Deno, gives the cells that pyarrow gives."""

import json
from types import SimpleNamespace

import pytest
from parquet_samples import CELLS, WAYS_TO_WRITE, ZONED_CELLS, every_type, parquet, with_zones

from metrics_core.problems import Refusal
from metrics_core.publish.runtime.deno import run_script
from metrics_core.publish.runtime.inside import page_parquet
from metrics_core.publish.runtime.parquet import reader_script
from metrics_core.reading import limits, read_table
from metrics_core.reading.formats.files.parquet import table_of
from metrics_core.reading.formats.files.parquet_values import Contents

pytestmark = pytest.mark.builds

AS_THE_PAGE = """
globalThis.postMessage = ({ summary, batches }) =>
  console.log([summary, ...batches.map((batch) => new TextDecoder().decode(batch))].join("\\n"));
await onmessage({ data: { bytes: Deno.readFileSync("table.parquet"), limits: Deno.args[0] } });
"""


@pytest.fixture
def read_as_the_page(tmp_path):
    def read(data):
        (tmp_path / "table.parquet").write_bytes(data)
        (tmp_path / "run.js").write_bytes(reader_script() + AS_THE_PAGE.encode())
        with pytest.raises(page_parquet.DecodingNeeded):
            page_parquet.contents(data)
        arguments = [json.dumps(page_parquet.limits())]
        summary, *batches = run_script(tmp_path / "run.js", arguments, tmp_path).splitlines()
        page_parquet.add_decoded(summary, [SimpleNamespace(to_bytes=b.encode) for b in batches])
        return table_of(Contents(*page_parquet.contents(data)), limited=True)

    return read


def cells(table):
    return [(column.name, table.texts(column)) for column in table.columns]


@pytest.mark.parametrize("options", WAYS_TO_WRITE, ids=str)
def test_every_type_gives_its_cells(read_as_the_page, options):
    assert cells(read_as_the_page(every_type(**options))) == list(CELLS.items())


def test_a_timestamp_is_read_in_its_own_zone(read_as_the_page):
    assert dict(cells(read_as_the_page(with_zones()))) == ZONED_CELLS
    old_style = with_zones(use_deprecated_int96_timestamps=True)
    assert cells(read_as_the_page(old_style)) == cells(read_table(old_style))


def test_a_long_file_of_many_pages(read_as_the_page):
    rows = range(10_000)
    columns = {
        "label": [None if row % 7 == 0 else row % 2 for row in rows],
        "p": [[row / 9999] * (row % 3) for row in rows],
        "__index_level_0__": rows[::-1],
    }
    data = parquet(columns, row_group_size=6000, data_page_size=500, compression="zstd")
    assert cells(read_as_the_page(data)) == cells(read_table(data))


def test_a_file_written_by_duckdb(read_as_the_page, tmp_path):
    duckdb = pytest.importorskip("duckdb")
    duckdb.sql(
        "SELECT i % 2 = 0 AS label, (i / 7)::FLOAT AS score, (i / 8)::DECIMAL(9, 3) AS cost,"
        " i::UTINYINT AS small, {'at': TIMESTAMP '2026-06-01' + to_hours(i)} AS seen, [i] AS ids"
        " FROM range(50) AS t(i)"
    ).write_parquet(str(path := tmp_path / "duck.parquet"))
    assert cells(read_as_the_page(path.read_bytes())) == cells(read_table(path.read_bytes()))


def test_a_text_repeated_beyond_the_limit(read_as_the_page, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(Refusal, match="parquet_too_large"):
        read_as_the_page(parquet({"prompt": ["x" * 1000] * 1000}))
