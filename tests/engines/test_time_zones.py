"""An engine gives a Parquet timestamp the same day as the usual reader does."""

import json
from datetime import UTC, datetime

import pytest
from parquet_samples import pa, parquet

from metrics_core.cli import main


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "+05:30"])
@pytest.mark.parametrize("engine", [[], ["--engine", "duckdb"]])
def test_a_day_is_that_of_the_columns_own_zone(zone, engine, tmp_path, capsys):
    pytest.importorskip("duckdb")
    moments = [datetime(2026, 6, 1, 18, minute, tzinfo=UTC) for minute in (35, 40)]
    columns = {
        "label": [1, 0],
        "score": [0.9, 0.2],
        "at": pa.array(moments, pa.timestamp("us", zone)),
    }
    (path := tmp_path / "table.parquet").write_bytes(parquet(columns))
    main(["binary", str(path), "--time", "at", "--json", *engine])
    assert json.loads(capsys.readouterr().out)["daily"]["busiest_day"] == "2026-06-02"
