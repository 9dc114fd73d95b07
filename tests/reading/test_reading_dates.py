"""Dates in every form that a table may hold them (rule 32)."""

import io
from datetime import date, datetime, timedelta, timezone

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_core.problems import Refusal
from metrics_core.reading import table_from_columns
from metrics_core.study import Dataset, Study
from metrics_core.study.dates import date_columns, dates

JUNE_1, JUNE_13 = date(2026, 6, 1), date(2026, 6, 13)


def read(cells, order=None):
    table = table_from_columns({"day": cells})
    return table.dates(table.columns[0], order)


def days_of(column):
    return [[*column.days, None][code] for code in column.codes]


@pytest.mark.parametrize(
    "day",
    [
        *("2026-06-01", "2026/6/1", "2026.6.1", "2026年6月1日", "2026 年 6 月 1 日"),
        *("２０２６－０６－０１", "20260601", "1 Jun 2026", "01-Jun-26", "June 1, 2026"),
    ],
)
@pytest.mark.parametrize(
    ("time", "seconds"),
    [
        ("", 0),
        (" 9:05", 32_700),
        ("  09:05:07 ", 32_707),
        (" 23:59:59.5", 86_399.5),
        (" 23:30:00-05:00", 102_600),
        (" 00:30:00 +0800", -27_000),
        (" 12:10 AM", 600),
        (" 3:00:00 pm", 54_000),
        (" 下午3:00", 54_000),
        (" 14时30分", 52_200),
        (" 10:00:00 UTC", 36_000),
    ],
)
def test_a_row_has_its_date_as_written_and_its_time_for_order(day, time, seconds):
    column = read([day + time, "2026-06-01"])
    assert days_of(column) == [JUNE_1, JUNE_1]
    assert column.moments[0] - column.moments[1] == seconds


@pytest.mark.parametrize(
    "cell",
    ["2026-06-01T23:30:00Z", "2026-06-01T08", "20260601T083000", "2026年6月1日8:30", "2026-06"],
)
def test_other_spellings(cell):
    assert days_of(read([cell])) == [JUNE_1]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-02-29", "2026-13-01", "2026-06-01 24:30", "2026-06-01 10:60", "2026-06-01 x"),
        *(
            "46174",
            "1780272000",
            "10:30",
            " 10:30",
            "0000-01-01",
            "2026-06/01",
            "1 Jux 2026",
            "6/1",
        ),
    ],
)
def test_what_is_no_date_is_invalid(cell):
    column = read(["2026-06-01", cell, "", "NA", "NaT"])
    assert (list(column.invalid), list(column.missing)) == ([1], [2, 3, 4])


@pytest.mark.parametrize(
    "cells",
    [
        ["1/6/2026", "13/6/2026"],
        ["6/1/2026 8:00", "6/13/2026 9:00"],
        ["01.06.26", "13.06.26"],
        ["1/6/2026", "13/6/2026", "31/31/2026"],
    ],
)
def test_one_cell_settles_the_order_of_the_column(cells):
    assert days_of(read(cells))[:2] == [JUNE_1, JUNE_13]


@pytest.mark.parametrize(
    ("cells", "choices"),
    [
        (["1/6/2026", "2/6/2026"], {"dmy", "mdy"}),
        (["13/6/2026", "6/14/2026"], {"dmy", "mdy"}),
        (["26/06/01", "26/06/13"], {"dmy", "ymd"}),
    ],
)
def test_an_open_order_is_a_question(cells, choices):
    with pytest.raises(Refusal) as asked:
        read(cells)
    assert (asked.value.setting, set(asked.value.choices)) == ("date_order", choices)


def test_the_option_settles_it_and_wins_over_the_column():
    assert days_of(read(["26/06/01"], "ymd")) == [JUNE_1]
    assert days_of(read(["6/1/2026", "13/6/2026"], "mdy")) == [JUNE_1, None]
    assert days_of(read(["6/6/2026"])) == [date(2026, 6, 6)]


@given(st.lists(st.datetimes(datetime(1000, 1, 1)), min_size=1, max_size=20))
def test_python_datetimes_keep_their_dates_and_their_order(moments):
    moments = [moment.replace(microsecond=0) for moment in moments]
    column, rows = read(moments), range(len(moments))
    assert days_of(column) == [moment.date() for moment in moments]
    assert sorted(rows, key=column.moments.__getitem__) == sorted(rows, key=moments.__getitem__)


LATE = datetime(2026, 6, 1, 23, 30)


def check_june_first_and_a_gap(values):
    column = read(values)
    assert (days_of(column), list(column.missing)) == ([JUNE_1, None], [1]), values


def test_dates_from_python():
    check_june_first_and_a_gap([JUNE_1, None])
    check_june_first_and_a_gap([LATE.replace(tzinfo=timezone(timedelta(hours=-5))), None])


def test_dates_from_numpy_and_pandas():
    np, pd = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    for values in (
        *(np.array([LATE, "NaT"], dtype=f"datetime64[{unit}]") for unit in ("D", "s", "ns")),
        list(np.array([LATE, "NaT"], dtype="datetime64[ns]")),
        pd.Series([LATE, None], dtype="datetime64[ns]"),
        pd.Series([LATE, None]).dt.tz_localize("America/New_York"),
    ):
        check_june_first_and_a_gap(values)


def test_dates_from_a_workbook_and_from_parquet():
    pd = pytest.importorskip("pandas")
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["label", "score", "day"], [1, 0.9, LATE], [0, 0.2, JUNE_13]):
        book.active.append(row)
    book.save(saved)
    frame = pd.DataFrame({"label": [1, 0], "day": pd.to_datetime([LATE, JUNE_13])})
    for content in (saved.getvalue(), frame.to_parquet()):
        assert days_of(dates(Study(Dataset(content), {"time": "day"}))) == [JUNE_1, JUNE_13]


def test_only_columns_of_dates_are_offered_and_the_named_one_first():
    two = ["2026-06-01", "2026-06-02"]
    table = table_from_columns(
        {
            "seen": two,
            "birth_date": two,
            "run": two[:1] * 2,
            "id": ["20260601", "20260602"],
            "time": ["12.5", "13.1"],
            "交易日期": ["20260601", "20260602"],
        }
    )
    assert [column.name for column in date_columns(table, ())] == ["交易日期", "seen"]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["46174", "", "46175.5"], "serial"),
        (["1780272000", "1780272000123"], "unix"),
    ],
)
def test_dates_that_became_numbers_are_refused_with_their_cause(cells, kind):
    with pytest.raises(Refusal) as refused:
        read(cells)
    message = refused.value.message
    assert (message.key, message.params["text"]) == (f"problem.dates_as_{kind}", cells[0])
    among_dates = read(["2026-06-01", cells[0]])
    assert list(among_dates.invalid) == [1]
    assert among_dates.expected.key == f"expected.date_not_{kind}"
