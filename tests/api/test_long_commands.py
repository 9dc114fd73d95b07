"""A command that takes long: its bar, and the ways in which it may end early."""

import itertools
import sys

import pytest

from metrics_core.views.task import Task

TABLE = "label,score\n" + "".join(f"{n % 2},{(n * 37 % 101) / 101}\n" for n in range(60))


@pytest.fixture
def slow_clock(monkeypatch):
    """Every look at the clock takes a second, so that all work is long."""
    for module in ("study.jobs", "views.progress_text"):
        monkeypatch.setattr(f"metrics_core.{module}.perf_counter", itertools.count().__next__)


@pytest.mark.usefixtures("slow_clock")
def test_only_a_terminal_gets_a_bar_and_the_results_are_the_same(command, monkeypatch):
    options = ("binary", "--json", "--intervals", "--resamples", "200")
    piped = command(*options, table=TABLE)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = command(*options, table=TABLE)
    assert (piped.error, shown.json) == ("", piped.json)
    assert "[####" in shown.error and " left" in shown.error
    assert shown.error.endswith("\r\x1b[K")


def fail_with(monkeypatch, error):
    def summarise(*_):
        raise error

    monkeypatch.setattr(Task, "summarise", summarise)


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [(KeyboardInterrupt, 130, "Interrupted"), (MemoryError, 2, "memory")],
)
def test_an_early_end_is_one_sentence(command, monkeypatch, error, status, said):
    fail_with(monkeypatch, error)
    ended = command("binary", table=TABLE)
    assert (ended.status, ended.out) == (status, "")
    assert said in ended.error and "Traceback" not in ended.error


@pytest.mark.parametrize("option", ["--report", "--table", "--rows"])
@pytest.mark.parametrize("path", ["absent/out", "."])
def test_a_path_that_cannot_be_written_is_noticed_before_the_work(
    command, monkeypatch, tmp_path, option, path
):
    fail_with(monkeypatch, AssertionError("The work began"))
    refused = command("binary", option, str(tmp_path / path), table=TABLE)
    assert refused.status == 2 and str(tmp_path / path) in refused.error
