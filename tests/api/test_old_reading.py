"""An old report whose table is now read differently says so, and names what restores it."""

import html
import json
import re
from pathlib import Path

import pytest
from pages import Worker, soup

import metrics_core
from metrics_core.cli import main

# Made by version 0.1.0, which misread their tables. They are never made again.
KEPT = Path(__file__).parent / "reports" / "read_differently"
MANIFEST = re.compile(r'(?<=<pre id="manifest">).*(?=</pre>)', re.DOTALL)
TWO_OUTCOMES = "label,score,b,c\n1,0.9,Q,3\n1,0.4,P,8\n0,0.8,P,1\n0,0.3,Q,2\n1,0.6,Q,9\n"


@pytest.fixture
def old_report(tmp_path):
    """A report as from a version that guessed what `options` say, and the path of its table."""

    def make(table, *options, task="binary", name="table.csv", change=lambda figures: None):
        file, path = tmp_path / name, tmp_path / "report.html"
        file.write_bytes(table)
        assert main([task, str(file), *options, "--report", str(path)]) == 0
        text = path.read_text("utf-8")
        manifest = json.loads(html.unescape(MANIFEST.search(text)[0]))
        manifest |= {"version": "0.1.0", "settings": {}}
        change(manifest["figures"])
        path.write_text(MANIFEST.sub(lambda _: html.escape(json.dumps(manifest)), text), "utf-8")
        return path, file

    return make


@pytest.mark.parametrize(
    ("name", "option", "column"),
    [("credit_score", "score", "credit_score"), ("rank", "label", "rank")],
)
def test_a_report_of_the_first_release_names_the_option(capsys, name, option, column):
    files = [str(KEPT / f"{name}.{suffix}") for suffix in ("html", "csv")]
    assert main(["replay", *files, "--lang", "en"]) == 1
    printed = capsys.readouterr().out
    assert "The table is now read differently" in printed
    assert f"add --{option} {column} to" in printed
    assert main(["replay", *files, "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    assert (found["read_differently"], list(found["old_reading"])) == (True, [option])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_offers_the_old_reading(language):
    page = Worker((KEPT / "credit_score.csv").read_text(), language=language)
    checked = page.act("check_report", html=(KEPT / "credit_score.html").read_text("utf-8"))
    page.settings = json.loads(soup(checked["notice"]).select_one("[data-set]")["data-set"])
    page.ask()
    auc = soup("".join(page.regions.values())).select_one("[data-metric=auc]")
    assert float(auc["data-value"]) == pytest.approx(5 / 12)


def test_several_options_are_found_and_nothing_needless_is_named(old_report):
    options = ["--label", "b", "--score", "c", "--positive", "P", "--skip-invalid", "--lang", "zh"]
    replayed = metrics_core.replay(*old_report(TWO_OUTCOMES.encode(), *options))
    assert not replayed
    assert replayed.old_reading == {"label": "b", "score": "c", "positive": "P"}
    assert "This version uses 5 rows, with Truth: label, Score: score." in repr(replayed)


def test_classes_with_nothing_in_common_are_restored_unpaired(old_report):
    table = b"truth,predicted\n0,LABEL_0\n1,LABEL_1\n2,LABEL_2\n"
    files = old_report(table, "--pair-classes", "LABEL_0=LABEL_0", task="multiclass")
    assert metrics_core.replay(*files).old_reading == {"pair_classes": "LABEL_0=LABEL_0"}


def test_another_sheet_is_found(old_report, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for sheet, score in ((book.active, 0.9), (book.create_sheet("Second"), 0.1)):
        for row in (["label", "score"], [1, score], [0, 0.4], [1, 0.6]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    files = old_report((tmp_path / "book.xlsx").read_bytes(), "--sheet", "Second", name="a.xlsx")
    assert metrics_core.replay(*files).old_reading == {"sheet": "Second"}


def test_other_rows_are_another_reading_even_if_no_option_restores_it(old_report):
    files = old_report(TWO_OUTCOMES.encode(), change=lambda figures: figures["rows"].update(used=4))
    replayed = metrics_core.replay(*files)
    assert (replayed.read_differently, replayed.old_reading) == (True, None)
    assert "No option was found" in repr(replayed)


def test_a_figure_that_differs_alone_is_not_blamed_on_the_reading(old_report):
    files = old_report(
        TWO_OUTCOMES.encode(), change=lambda figures: figures["metrics"]["auc"].update(value=0.1)
    )
    replayed = metrics_core.replay(*files)
    assert (list(replayed.differences), replayed.read_differently) == (["metrics/auc"], False)
