"""Time on the page and in a report: the offer, the role, the figures and their exports."""

import csv
import io
from datetime import date, timedelta

import pytest
from evidence_tables import mixed
from pages import Worker, regions_of, rows, soup

from metrics_core.api.report import replay
from metrics_core.views.formats.csv import csv_text

# From a Wednesday to the Sunday of the third week.
DAYS = [str(date(2026, 6, 3) + timedelta(row % 19)) for row in range(190)]
TABLE = csv_text({**mixed(190), "day": DAYS})
ROLES = {
    "binary": {"label": "y", "score": "a"},
    "multiclass": {"label": "kind", "predicted": "said"},
    "regression": {"label": "truth", "predicted": "new"},
    "ranking": {"label": "y", "score": "a", "query": "shop"},
}
TABS = ("threshold", "groups")
WEEKS = {"time": "day", "every": "week", "tab": "groups", "resamples": "20"}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("calculator", ROLES)
def test_each_calculator_draws_a_line_in_its_band(calculator, language):
    regions = regions_of(calculator, TABLE, language, **ROLES[calculator], **WEEKS)
    line = soup(regions["period-line"]).select_one("svg.chart")
    assert line.select_one("path.curve")["d"].count("L") == 2
    assert line.select_one("path.area")["d"].count("L") == 5
    assert len(line.select("circle.hollow")) == 1
    listed = rows(soup(regions["period-results"]))
    assert {name: cells[0] for name, cells in listed.items()} == {
        **{"2026-06-01": "50", "2026-06-08": "70", "2026-06-15": "70"}
    }
    assert bool(regions["period-monitoring"]) == (calculator == "binary")


def test_a_date_column_is_offered_and_its_controls_come_with_it():
    def controls(**more):
        tabs = (regions_of("binary", TABLE, **ROLES["binary"], tab=tab, **more) for tab in TABS)
        return soup("".join(html for regions in tabs for html in regions.values()))

    wanted = "#every, #daily_capacity, #test_from"
    before, after = controls(), controls(time="day")
    assert "Use it as the time" in before.text and not before.select(wanted)
    assert "Use it as the time" not in after.text and len(after.select(wanted)) == 3


def test_the_columns_view_asks_for_the_order_and_then_shows_the_range():
    text = "label,score,day\n1,0.9,1/6/2026\n0,0.2,2/6/2026\n0,0.1,\n"
    worker = Worker(text, time="day")
    assert [one.text for one in soup(worker.regions["refusal"]).select("button")][:2] == [
        *("day first", "month first")
    ]
    worker.settings |= {"date_order": "dmy", "columns_view": "true"}
    worker.ask()
    grid = soup(worker.regions["columns-table"])
    assert "2026-06-01 to 2026-06-02" in grid.text and "1 blank" in grid.text
    assert grid.select_one("[name=test_from]") and grid.select_one("[name=date_order]")


def test_alerts_follow_the_slider_and_the_chosen_period_shows_its_psi():
    worker = Worker(TABLE, **ROLES["binary"], **WEEKS, daily_capacity="9", threshold="-1000")
    worker.finish()
    assert "The capacity of 9 is exceeded on 19 days." in worker.regions["period-monitoring"]
    worker.settings |= {"threshold": "1000", "psi_period": "2026-06-08"}
    worker.ask()
    worker.finish()
    shown = soup(worker.regions["period-monitoring"])
    assert "No day exceeds the capacity of 9." in shown.text
    saved = worker.act("export", name="periods")
    weeks = list(csv.DictReader(io.StringIO(saved["text"].lstrip("\ufeff"))))
    assert [week["incomplete"] for week in weeks] == ["1", "0", "0"]
    assert weeks[1]["psi"] == shown.select_one("[data-metric=psi]")["data-value"]


@pytest.mark.parametrize("calculator", ROLES)
def test_a_report_has_the_periods_and_replays(calculator, command, tmp_path):
    path, data = tmp_path / "report.html", tmp_path / "data.csv"
    options = [word for name, value in ROLES[calculator].items() for word in (f"--{name}", value)]
    options += ["--time", "day", "--every", "week", "--test-from", "2026-06-15"]
    done = command(calculator, *options, "--resamples", "20", "--report", str(path), table=TABLE)
    assert done.status == 0, done.error
    report = soup(path.read_text("utf-8"))
    assert "the test set starting on 2026-06-15" in report.text
    assert len(report.select(".over-time svg.chart")) == (4 if calculator == "binary" else 1)
    data.write_text(TABLE, "utf-8", newline="")
    assert replay(path, data)
    data.write_text(TABLE.replace("2026-06-07", "2026-06-08"), "utf-8", newline="")
    assert any("periods/" in one for one in replay(path, data).differences)
