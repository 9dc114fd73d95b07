"""A saved report on the page: its settings wait for data that they fit, and its verdict."""

import pytest
from pages import Worker, soup

TABLE = "outcome,a,b\nPoor,0.9,3\nGood,0.8,1\nPoor,0.4,2\nGood,0.3,5\n"
SETTINGS = {"label": "outcome", "positive": "Poor", "score": ["b", "a"], "resamples": "20"}


@pytest.fixture(scope="module")
def report():
    shown = {"shown_metric": "f1", "all_metrics": "true"}
    return Worker(TABLE, **SETTINGS, **shown).act("report", styles="", file_name="t.csv")["text"]


def test_the_report_follows_the_compare_tab_and_brings_its_choices_back(report):
    assert "the F1 of b and a was" in soup(report).select_one(".conclusion").text
    assert any("Lift" in table.get_text() for table in soup(report).select(".evidence-table"))
    opened = Worker(TABLE).act("open_report", html=report)
    assert (opened["settings"]["shown_metric"], opened["settings"]["all_metrics"]) == ("f1", "true")
    assert "threshold" in opened["deciding"]
    assert not {"shown_metric", "title", "wording", "intervals"} & set(opened["deciding"])


@pytest.mark.parametrize(
    ("table", "name", "verdict", "fits", "said"),
    [
        (TABLE, "renamed.csv", "agrees", True, "The report replays."),
        (TABLE.replace("0.4,2", "0.4,9"), "t.csv", "differs", True, "t.csv has changed"),
        (TABLE.replace("0.4,2", "0.4,9"), "u.csv", "waiting", True, "is not the report's"),
        ("y,p\n1,0.9\n0,0.1\n", "t.csv", "waiting", False, "t.csv has changed"),
        ("y,p\n1,0.9\n0,0.1\n", None, "waiting", False, "Open t.csv"),
        (TABLE.replace("Poor", "Bad"), None, "waiting", False, "Open t.csv"),
    ],
)
def test_the_notice_says_how_the_data_stands_to_the_report(
    report, table, name, verdict, fits, said
):
    checked = Worker(table).act("check_report", html=report, file_name=name)
    notice = soup(checked["notice"]).div
    assert (notice["data-verdict"], checked["fits"]) == (verdict, fits)
    assert checked["is_waiting"] == (verdict != "agrees")
    assert said in notice.get_text()
    assert ("settings are restored" in notice.get_text()) == fits
