"""Long work as the page meets it, through the function that its worker calls."""

from itertools import count

import pytest
from evidence_tables import mixed
from pages import Worker, regions_of

from metrics_core import browser
from metrics_core.study import jobs
from metrics_core.views.formats.csv import csv_text

TABLE = csv_text(mixed(126) | {"g": [f"g{row // 6}" for row in range(126)]})
TWO = {"label": "y", "score": ("a", "b"), "resamples": "6"}
TABS = {
    "compare": TWO | {"tab": "compare"},
    "groups": TWO | {"tab": "groups", "table_columns": ["ap", "f1", "mcc"], "group": "site"},
}


@pytest.fixture(autouse=True)
def slow_clock(monkeypatch):
    """A request takes one step of one job, and after some twenty of them the page is drawn."""
    monkeypatch.setattr(browser, "_STEP_SECONDS", 0)
    monkeypatch.setattr(browser, "_DRAWING_SECONDS", 20)
    monkeypatch.setattr(browser, "perf_counter", count().__next__)
    monkeypatch.setattr(jobs, "perf_counter", count().__next__)


def steps_to_the_end(worker):
    answers = [worker.ask(work=True)]
    while answers[-1].get("pending", True):
        answers.append(worker.ask(work=True))
    return answers


def shares(answers):
    return [answer["working"]["done"] for answer in answers if "working" in answer]


def differing_regions(worker):
    at_once = regions_of("binary", TABLE, **worker.settings)
    return [name for name, html in at_once.items() if worker.regions[name] != html]


@pytest.mark.parametrize("tab", TABS)
def test_progress_never_falls_back_and_each_redraw_shows_what_has_finished(tab):
    worker = Worker(TABLE, **TABS[tab])
    answers = steps_to_the_end(worker)
    assert sum(bool(answer.get("regions")) for answer in answers) >= 2
    done = shares(answers)
    assert done == sorted(done)
    assert 0 == done[0] < 0.9 < done[-1] <= 1
    assert differing_regions(worker) == []


def test_stopped_work_goes_on_from_where_it_was():
    straight = len(steps_to_the_end(Worker(TABLE, **TABS["compare"])))
    worker = Worker(TABLE, **TABS["compare"])
    assert len(shares([worker.ask(work=True) for _ in range(40)])) > 30
    assert worker.ask(paused=True)["pending"]
    assert worker.ask()["pending"]
    assert len(steps_to_the_end(worker)) == straight - 40
    assert differing_regions(worker) == []


@pytest.mark.parametrize("steps", [5, 60], ids=["during the values", "during the intervals"])
def test_a_change_while_many_groups_are_computed_shows_the_new_settings_results(steps):
    settings = {"label": "y", "score": "a", "resamples": "2", "shown_metric": "f1"}
    worker = Worker(TABLE, **settings, tab="groups", group="g")
    before = regions_of("binary", TABLE, **worker.settings)["group-results"]
    assert all(worker.ask(work=True).get("pending", True) for _ in range(steps))
    worker.settings["threshold"] = "0.3"
    assert worker.ask()["pending"]
    worker.finish()
    assert differing_regions(worker) == []
    assert worker.regions["group-results"] != before
