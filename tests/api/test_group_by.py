"""The queries in docs/large-data.md, run in DuckDB, give the figures of the full table."""

import random
import re
from pathlib import Path

import duckdb
import pytest

DOCS = (Path(__file__).parents[2] / "docs" / "large-data.md").read_text("utf-8")
QUERIES = re.findall(r"```sql\n(.*?)```\s+```sh\nmetrics-core (\w+) counts.csv (.*?)\n", DOCS, re.S)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    draw, lines = random.Random(0), ["label,score,true_class,predicted_class,actual,forecast"]
    for _ in range(20_000):
        score, kind, actual = round(draw.random(), 3), draw.choice("abc"), draw.randrange(20)
        cells = [int(draw.random() < score), score, kind, draw.choice([kind, "a", "b"]), actual]
        lines.append(",".join(map(str, [*cells, actual + draw.randrange(-3, 5)])))
    path = tmp_path_factory.mktemp("table") / "predictions.csv"
    path.write_text("\n".join(lines))
    with duckdb.connect() as connection:
        connection.read_csv(str(path)).create("predictions")
        yield connection, path.read_text()


def test_there_is_a_query_for_each_calculator_that_takes_counts():
    assert [task for _, task, _ in QUERIES] == ["binary", "multiclass", "regression"]


@pytest.mark.parametrize(("query", "task", "options"), QUERIES)
def test_grouped_rows_give_the_same_figures(database, command, tmp_path, query, task, options):
    connection, full_table = database
    connection.sql(query).write_csv(str(tmp_path / "counts.csv"))
    grouped_table = (tmp_path / "counts.csv").read_text()
    assert grouped_table.count("\n") < 2100
    grouped = command(task, *options.split(), "--json", table=grouped_table).json
    full = command(task, *options.replace("--count n", "").split(), "--json", table=full_table).json
    assert (grouped["rows"], grouped.get("counts")) == (full["rows"], full.get("counts"))
    values = [
        {key: m["value"] for key, m in result["metrics"].items()} for result in (grouped, full)
    ]
    assert values[0] == pytest.approx(values[1], rel=1e-9)
