"""Every format opens in the page, also offline, and its report replays in the terminal."""

import gzip
import io
import json

import pytest
import xlwt
from parquet_samples import pa, parquet
from playwright.sync_api import expect
from samples import AUC, ROWS, TEXT
from test_offline import CONTROLLED
from test_report_in_browser import replays, saved_report

LABELS, SCORES = map(list, zip(*ROWS, strict=True))
PARQUET = parquet({"label": LABELS, "score": pa.array(SCORES, pa.float32())}, compression="zstd")


def old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("数据")
    for row, cells in enumerate([("标签", "分数"), *ROWS]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("context_options", [{"service_workers": "allow"}])
def test_reports_made_offline_replay_in_the_terminal(calculator, host, tmp_path):
    calculator.open().page.evaluate(CONTROLLED)
    host.stop()
    calculator.open()
    lines = "\n".join(json.dumps({"label": label, "score": score}) for label, score in ROWS)
    for name, data in {
        "scores.parquet": PARQUET,
        "scores.parquet.gz": gzip.compress(parquet({"y": LABELS, "p": SCORES})),
        "scores.xls": old_workbook(),
        "scores.jsonl.gz": gzip.compress(lines.encode()),
    }.items():
        calculator.open_file(name, data)
        assert calculator.value("auc") == AUC
        (tmp_path / name).write_bytes(data)
        assert replays(saved_report(calculator), tmp_path / name)
        calculator.page.locator("[role=tab]").first.click()


def test_a_table_and_its_truth_file_in_parquet(calculator, tmp_path):
    ids = list("abcd")
    scores, truth = tmp_path / "scores.parquet", tmp_path / "truth.parquet"
    scores.write_bytes(parquet({"id": ids, "score": SCORES}))
    truth.write_bytes(parquet({"id": ids[::-1], "label": LABELS[::-1]}))
    calculator.open().open_file(scores.name, scores.read_bytes(), "error")
    calculator.page.set_input_files("#truth-file", truth)
    expect(calculator.page.locator("html")).to_have_attribute("data-state", "ready")
    assert calculator.value("auc") == AUC
    assert replays(saved_report(calculator), scores, "--truth-file", truth)


def test_the_parquet_reader_is_fetched_only_for_parquet(calculator, host):
    host.lose("runtime/rest.*")
    calculator.open().open_file("scores.csv", TEXT.encode())
    assert not any("parquet" in path for path in host.requests)
    calculator.open_file("cut.parquet", PARQUET[:-9], "error")
    assert "Parquet file is damaged" in calculator.alert()
    calculator.open_file("scores.parquet", PARQUET)
    assert calculator.value("auc") == AUC
    calculator.open_file("scores.xls", old_workbook())
    assert calculator.value("auc") == AUC


def test_deep_json_is_refused_and_python_lives_on(calculator):
    calculator.open().open_file("deep.json", b'{"a":' * 200_000, "error")
    assert "nested more than 32 levels" in calculator.alert()
    calculator.open_file("scores.csv", TEXT.encode())
    assert calculator.value("auc") == AUC
