"""Cells that the user has mended."""

import pytest

from metrics_core import replay

TABLE = "label,score\n1,0.9\n0,high\n1,0.4\n0,0.3\n"


def test_a_mend_replaces_one_cell_and_is_noted(command):
    result = command("binary", "--json", "--mend", "3:2:high=>0.8", table=TABLE).json
    assert (result["metrics"]["auc"]["value"], result["rows"]["used"]) == (0.75, 4)
    assert 'line 3, score: "high" → "0.8"' in result["notes"][0]


def test_mends_are_made_in_their_order(command):
    mends = ["--mend", "3:2:high=>O.8", "--mend", "3:2:O.8=>0.1"]
    assert command("binary", "--json", *mends, table=TABLE).json["metrics"]["auc"]["value"] == 1


@pytest.mark.parametrize("mend", ["3:2:low=>0.1", "9:2:0.8=>0.1", "3:7:0.8=>0.1", "3:0:0.8=>0.1"])
def test_a_mend_for_another_text_changes_nothing(command, mend):
    table = TABLE.replace("high", "0.8")
    result = command("binary", "--json", "--mend", mend, table=table).json
    assert result["metrics"]["auc"]["value"] == 0.75
    assert "was not made" in result["notes"][0]


def test_a_mend_makes_a_row_with_surplus_cells_valid(command):
    table = TABLE.replace("high", "0,8")
    assert command("binary", table=table).status == 2
    result = command("binary", "--json", "--mend", "3:2:0=>0.8", table=table).json
    assert result["metrics"]["auc"]["value"] == 0.75


def test_a_mistyped_mend_is_refused_with_an_example(command):
    refused = command("binary", "--mend", "3=0.8", table=TABLE)
    assert refused.status == 2 and "7:2:high=>0.9" in refused.error


def test_a_report_with_a_mend_replays_on_the_file_as_it_is(command, tmp_path):
    report = str(tmp_path / "report.html")
    command("binary", "--mend", "3:2:high=>0.8", "--report", report, table=TABLE)
    assert replay(report, tmp_path / "table.csv")
