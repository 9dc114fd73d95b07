"""Which interval method a report records and replays with, and the corrected figures."""

import json
from pathlib import Path

import pytest
from evidence_tables import mixed

import metrics_core
from metrics_core.cli import main
from metrics_core.inference import options, plans
from metrics_core.tasks import TASKS
from metrics_core.views.report.manifest import read_manifest

OLD = Path(__file__).parent / "reports" / "binary-format-1.html"


@pytest.fixture(autouse=True)
def any_table_is_large(monkeypatch):
    monkeypatch.setattr(plans, "LARGE_TABLE", 0)


@pytest.mark.parametrize(
    ("asked", "method", "said"),
    [({}, "linearised", "linearisation"), ({"seed": 0}, "bootstrap", "percentile bootstrap")],
)
def test_a_report_records_its_method_and_replays_with_it(asked, method, said, tmp_path):
    columns, path, data = mixed(60), tmp_path / "report.html", tmp_path / "data.csv"
    ranked = metrics_core.ranking(
        columns["y"], columns["a"], query=[row // 2 for row in range(60)], intervals=True, **asked
    )
    metrics_core.report(ranked, path, data=data)
    html = path.read_text("utf-8")
    assert read_manifest(html, TASKS).interval_method == method
    assert f"confidence intervals (CI) used {'a ' * bool(asked)}{said}" in html
    assert metrics_core.replay(path, data)


def test_a_report_that_records_no_method_replays_with_the_bootstrap():
    manifest = read_manifest(OLD.read_text("utf-8"), TASKS)
    assert manifest.settings[options.INTERVAL_METHOD.name] == "bootstrap"


def test_corrected_figures_are_named_and_are_no_differences(capsys):
    replayed = metrics_core.replay(OLD, OLD.with_suffix(".csv"))
    assert replayed
    assert replayed.corrected["models/b/metrics/lr_positive/interval"][0][1] == 8
    assert all("/lr_" in path for path in replayed.corrected)
    assert "has been corrected" in repr(replayed)
    assert main(["replay", str(OLD), str(OLD.with_suffix(".csv")), "--json", "--lang", "zh"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [one["path"] for one in printed["corrected"]] == list(replayed.corrected)
    assert printed["differences"] == []


def test_a_verdict_that_mcnemars_test_changes_is_named_as_corrected():
    folder = OLD.parent / "mcnemar"
    replayed = metrics_core.replay(folder / "report.html", folder / "decisions.csv")
    assert replayed
    assert replayed.corrected["comparisons/0/metrics/recall/verdict"] == ("better", "not_shown")
    assert "McNemar's exact test" in repr(replayed)


def test_the_same_figures_count_in_a_report_of_a_later_version(tmp_path):
    later = tmp_path / "later.html"
    later.write_text(OLD.read_text("utf-8").replace('"0.1.0"', '"0.2.0"'), "utf-8")
    replayed = metrics_core.replay(later, OLD.with_suffix(".csv"))
    assert not replayed
    assert not replayed.corrected
