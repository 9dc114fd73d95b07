"""The start stays small, and what is left out of it works when it is needed."""

import gzip

import pytest
from playwright.sync_api import expect
from samples import AUC, CHINESE_TEXT, TEXT, workbook

FILE_PACKS = ("decoding", "workbooks", "old_workbooks", "rest")
LATER_PACKS = ("multilabel", "tabs", "exports", *FILE_PACKS)


def test_typed_data_needs_only_the_start(calculator, host):
    for pack in LATER_PACKS:
        host.lose(f"runtime/{pack}.*")
    calculator.open().paste(TEXT)
    calculator.page.locator("#slider").press("ArrowRight")
    calculator.wait()
    assert calculator.value("auc") == AUC

    paths = {host.folder / path for path in host.requests} | {host.folder / "en" / "index.html"}
    needed = [p for p in paths if p.is_file() and not p.name.startswith(LATER_PACKS)]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in needed) <= 6_500_000


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_a_text_file_needs_only_the_decoding_pack(calculator, host, encoding):
    host.lose("runtime/workbooks.*")
    host.lose("runtime/rest.*")
    calculator.open("zh/").open_file("scores.csv", CHINESE_TEXT.encode(encoding))
    assert calculator.value("auc") == AUC


def test_a_figure_needs_only_the_exports_pack(calculator, host):
    for pack in FILE_PACKS:
        host.lose(f"runtime/{pack}.*")
    calculator.open().page.click("[data-region=roc] [data-exports]")
    expect(calculator.page.locator("#export-preview img")).to_have_attribute("alt", "ROC curve")


def test_a_workbook_does_not_need_the_rest_of_the_library(calculator, host):
    host.lose("runtime/rest.*")
    calculator.open().open_file("scores.xlsx", workbook())
    assert calculator.value("auc") == AUC
