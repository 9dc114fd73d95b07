"""Reports, from the page to the terminal and back."""

import pytest
from playwright.sync_api import expect

from metrics_core.cli import main

TABLE = b"outcome,a,b\r\nPoor,0.9,3\r\nGood,0.8,1\r\nPoor,0.4,2\r\nGood,0.3,5\r\n"


@pytest.fixture
def context_options():
    return {"permissions": ["clipboard-read", "clipboard-write"], "color_scheme": "dark"}


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path()


def saved_report(calculator):
    calculator.page.click("#tab-report")
    return download(calculator.page, calculator.page.locator("#save-report"))


def replays(*paths):
    return main(["replay", *map(str, paths)]) == 0


def test_a_report_of_a_file_replays_and_restores_its_settings(calculator, tmp_path):
    page = calculator.open().page
    calculator.open_file("table.csv", TABLE, "error")
    page.select_option("#score", "b")
    page.select_option("#positive", "Poor")
    page.fill("#threshold", "2")
    page.click("#tab-report")
    page.fill("#population", "Four patients")
    report = saved_report(calculator)
    (tmp_path / "table.csv").write_bytes(TABLE)
    assert replays(report, tmp_path / "table.csv")

    page.click("#clear")
    example = page.input_value("#data")
    calculator.open_file("report.html", report.read_bytes())
    expect(page.locator("[data-verdict=waiting]")).to_contain_text("Open table.csv")
    assert (page.input_value("#data"), calculator.alert().strip()) == (example, "")
    calculator.open_file("table.csv", TABLE.replace(b"0.4,2", b"0.4,1"))
    expect(page.locator("[data-verdict=differs]")).to_contain_text("table.csv has changed")
    calculator.open_file("renamed.csv", TABLE)
    expect(page.locator("[data-verdict=agrees]")).to_be_visible()
    assert (calculator.count("tp"), calculator.count("fp")) == (2, 1)
    assert page.input_value("#population") == "Four patients"
    page.click("#tab-metrics")
    page.fill("#threshold", "3")
    expect(page.locator("[data-verdict=left]")).to_be_visible()
    page.click("#check-report")
    expect(page.locator("[data-verdict=agrees]")).to_be_visible()
    assert page.input_value("#threshold") == "2"

    calculator.open_file("other.html", b"<html>", "error")
    assert "neither a table nor" in calculator.alert()
    assert page.inner_text("#held-name") == "renamed.csv"

    page.fill("#population", "Others")
    calculator.open_file("report.html", report.read_bytes())
    expect(page.locator("#population")).to_have_value("Four patients")
    page.click("#undo")
    expect(page.locator("#population")).to_have_value("Others")
    expect(page.locator("[data-verdict]")).to_have_count(0)


def test_reports_of_pasted_text_and_of_counts_replay_and_paragraphs_copy(calculator):
    page = calculator.open("zh/").page
    calculator.paste("标签,分数\n是,0.9\n否,0.4\n是,0.3")
    assert replays(saved_report(calculator), download(page, page.locator("#save-pasted")))
    page.click(".switch label:has([value=counts])")
    page.fill("#tp", "41")
    report = saved_report(calculator)
    assert '"tp": 41' in report.read_text("utf-8")
    assert replays(report)
    page.select_option("#methods_language", "en")
    expect(page.locator("#methods")).to_contain_text("confusion matrix")

    page.click(".wording label:has([value=clinical])")
    expect(page.locator("#tab-threshold")).to_have_text("选截断值")
    expect(page.locator("#results")).to_contain_text("The sensitivity was")
    page.click("#copy-results")
    expect(page.locator("#export-done")).to_have_text("已复制")
    assert page.evaluate("navigator.clipboard.readText()") == page.text_content("#results")
    page.click(".wording label:has([value=general])")
    expect(page.locator("#tab-threshold")).to_have_text("选阈值")


def test_a_report_of_a_typed_matrix_replays(calculator):
    page = calculator.open("en/multiclass/").page
    page.click(".switch label:has([value=typed])")
    page.fill("#cell_AB", "17")
    report = saved_report(calculator)
    assert '"cell_AB": "17"' in report.read_text("utf-8")
    assert replays(report)


def test_a_long_report_can_be_cancelled_and_asked_for_again(calculator):
    page = calculator.open().page
    page.click("#tab-compare")
    page.click("#interval-options summary")
    page.fill("#resamples", "1000000")
    page.click("#tab-report")
    page.click("#save-report")
    page.click("#pause")
    page.click("#report-contents summary")
    page.get_by_label("Leave out the intervals").check()
    assert '"intervals": "false"' in saved_report(calculator).read_text("utf-8")


def test_a_check_that_is_under_way_or_stopped_gives_no_verdict(calculator, tmp_path):
    (table := tmp_path / "table.csv").write_bytes(TABLE)
    options = ["--score", "b", "--positive", "Poor", "--intervals", "--resamples", "20"]
    assert main(["binary", str(table), *options, "--report", str(tmp_path / "r.html")]) == 0
    slow = (
        (tmp_path / "r.html").read_bytes().replace(b'"resamples": "20"', b'"resamples": "999999"')
    )
    page = calculator.open().page
    calculator.open_file("report.html", slow)
    expect(page.locator("[data-verdict=waiting]")).to_be_visible()
    calculator.open_file("table.csv", TABLE, "busy")
    expect(page.locator("[data-verdict=checking]")).to_be_visible()
    page.click("#pause")
    expect(page.locator("[data-verdict=stopped]")).to_contain_text("Check the report again")
