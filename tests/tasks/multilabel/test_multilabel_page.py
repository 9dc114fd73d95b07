"""The multilabel page through the worker: its table, slider, rows, columns and report."""

import json

from pages import Worker, rows, soup

from metrics_core.cli import main

SETS = "true,pred\nbug|ui,bug\n,\ndocs,bug|ui\nui,ui\n"
SCORES = (
    "true_a,true_b,new_a,new_b,old_a,old_b\n"
    + "1,0,.9,.1,.2,.1\n0,1,.4,.7,.2,.9\n1,1,.6,.3,.7,.6\n"
)


def text(worker, region):
    return soup(worker.regions[region]).get_text(" ")


def test_the_answer_and_the_table_count_the_row_of_empty_sets():
    worker = Worker(SETS, "multilabel")
    assert "right in 2 of 4 rows. Of the 4 true labels it finds 2, and it adds 2" in text(
        worker, "answer"
    )
    assert rows(soup(worker.regions["label-table"]))["bug"][:2] == ["0.5000", "1.0000"]
    assert worker.regions["slider"] == ""


def test_rows_list_the_most_wrong_labels_first():
    worker = Worker(SETS, "multilabel", tab="rows")
    (table,) = (html for html in worker.regions.values() if "Missed" in html)
    first, second = (row.get_text(" ").split() for row in soup(table).select("tbody tr"))
    assert first[:4] == ["4", "wrong", "docs", "bug|ui"]
    assert second[:4] == ["2", "partly", "right", "ui"]


def test_the_slider_moves_every_label():
    worker = Worker(SCORES, "multilabel", score=["new_a"])
    assert "finds 3, and it adds 0" in text(worker, "answer")
    assert worker.ask(slider=[30, 100])["settings"] == {"threshold": "0.3"}
    assert "finds 4, and it adds 1" in text(worker, "answer")


def test_the_columns_view_asks_and_a_family_is_ticked_as_one_model():
    worker = Worker(SCORES, "multilabel")
    assert worker.first["results"] == "withheld"
    worker.settings |= worker.act("assign", column="old_b", role="score") | {"tab": "compare"}
    assert worker.ask()["results"] == "current"
    ticks = soup("".join(worker.regions.values())).select(".models input")
    assert [(one["value"], one.parent.get_text().strip()) for one in ticks] == [("new_a", "new")]


def test_the_pages_report_replays_in_the_terminal(tmp_path, capsys):
    worker = Worker(SETS, "multilabel", resamples="20")
    (report := tmp_path / "r.html").write_text(worker.act("report", styles="")["text"], "utf-8")
    (table := tmp_path / "t.csv").write_text(SETS, "utf-8")
    assert main(["replay", str(report), str(table)]) == 0
    capsys.readouterr()
    assert main(["multilabel", str(table), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"]["used"] == 4
