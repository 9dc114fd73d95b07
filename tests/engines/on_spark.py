"""Real local Spark gives what the table gives in memory. Only `make test-spark` collects this."""

from datetime import UTC

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from engine_tables import EVERYTHING, assert_same, columns
from pyspark.sql import SparkSession

from metrics_core import binary, multiclass
from metrics_core.engines import counting

ODD_NAME = "p.`1` 得分"
TABLE = columns()
TABLE["when"] = [moment and moment.replace(tzinfo=UTC) for moment in TABLE["when"]]
TABLE[ODD_NAME] = [
    "NA" if score is None else str(score - 0.5) for score in columns(decimals=6)["rival"]
]
SETTINGS = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.session.timeZone": "UTC",
}


@pytest.fixture(scope="module")
def frame(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    # From a file, Spark needs no Python workers.
    pq.write_table(pa.table(TABLE), folder / "table.parquet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.chdir(folder)
        with SparkSession.builder.master("local[1]").config(map=SETTINGS).getOrCreate() as spark:
            yield spark.read.parquet(str(folder / "table.parquet"))


def test_binary_with_every_kind_of_column(frame):
    counted, full = (
        binary("label", ["score", "rival"], data=data, **EVERYTHING) for data in (frame, TABLE)
    )
    assert_same(counted.to_dict(), full.to_dict())


def test_multiclass(frame):
    keywords = {"probabilities": ["a", "b", "c"], "group": "site"}
    counted, full = (multiclass("truth", "guess", data=data, **keywords) for data in (frame, TABLE))
    assert_same(counted.to_dict(), full.to_dict())


def test_text_scores_are_rounded_past_the_limit(frame, monkeypatch):
    monkeypatch.setattr(counting, "MOST_LINES", 300)
    counted, full = (binary("label", ODD_NAME, data=data) for data in (frame, TABLE))
    record = counted.to_dict()["engine"]
    assert (record["rounded"], counted.rows) == ({ODD_NAME: 2}, full.rows)
    assert 0 < abs(counted.auc.value - full.auc.value) <= record["auc_bound"] < 0.02
