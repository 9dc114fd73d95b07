"""A report replays in the terminal whatever the format of its table."""

import gzip
import json

import pytest

from metrics_core.cli import main
from metrics_core.tasks import TASKS
from metrics_core.views.report.manifest import read_manifest

RECORDS = [{"label": y, "score": s} for y, s in ((1, 0.9), (1, 0.4), (0, 0.8), (0, 0.3))]


def json_lines(path):
    path.write_text("\n".join(map(json.dumps, RECORDS)))


def packed(path):
    path.write_bytes(gzip.compress(b"label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3\n"))


def old_workbook(path):
    book = pytest.importorskip("xlwt").Workbook()
    sheet = book.add_sheet("Data")
    for row, cells in enumerate([RECORDS[0].keys(), *(record.values() for record in RECORDS)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(str(path))


def parquet(path):
    table = pytest.importorskip("pyarrow").Table.from_pylist(RECORDS)
    pytest.importorskip("pyarrow.parquet").write_table(table, path)


@pytest.mark.parametrize("write", [json_lines, packed, old_workbook, parquet])
def test_a_report_replays_on_its_file(tmp_path, write):
    file, report = tmp_path / "table", tmp_path / "report.html"
    write(file)
    assert main(["binary", str(file), "--report", str(report)]) == 0
    assert (
        read_manifest(report.read_text("utf-8"), TASKS).figures["metrics"]["auc"]["value"] == 0.75
    )
    assert main(["replay", str(report), str(file)]) == 0
