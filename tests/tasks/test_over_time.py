"""The split by date, time order, the daily capacity and periods, against plain recounts."""

import json
import math
import random
from collections import Counter
from datetime import date, datetime, timedelta
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from metrics_core import InputError, binary, multiclass, ranking, regression
from metrics_core.api.arguments import study_of
from metrics_core.inference.intervals import intervals
from metrics_core.inference.periods import period_studies
from metrics_core.tasks.binary.task import TASK as BINARY
from metrics_core.tasks.regression.evaluator import EVALUATOR

MONDAY = date(2026, 6, 1)


def dated(rows=300, days=19, seed=0):
    """Labels, scores with ties, and dates from a Wednesday on, in no order."""
    draw = random.Random(seed)
    labels = [int(draw.random() < 0.3) for _ in range(rows)]
    scores = [round(draw.gauss(label, 1), 1) for label in labels]
    return labels, scores, [MONDAY + timedelta(2 + draw.randrange(days)) for _ in labels]


def monday_of(day):
    return str(day - timedelta(day.weekday()))


def where(values, keys, wanted):
    return [value for value, key in zip(values, keys, strict=True) if key == wanted]


LINES = st.lists(
    st.tuples(st.integers(0, 1), st.integers(0, 6), st.integers(0, 5), st.integers(1, 3)),
    min_size=2,
    max_size=14,
)


@given(
    LINES,
    st.sampled_from(["0", "0.5", "1", "1.4", "2", "3"]),
    st.sampled_from([None, 2, 4]),
    st.sampled_from(["cost", "recall"]),
    st.booleans(),
)
def test_the_choice_under_a_daily_capacity_is_that_of_brute_force(
    lines, capacity, test_from, aim, lower
):
    earlier = [line for line in lines if test_from is None or line[2] < test_from]
    reported = [line for line in lines if test_from is None or line[2] >= test_from]
    assume(reported and any(label for label, *_ in earlier))

    def alerts(some, cut):
        by_day = Counter(dict.fromkeys((day for _, _, day, _ in some), 0))
        for _, score, day, count in some:
            by_day[day] += count * (score >= cut)
        return by_day

    def loss(cut):
        missed = sum(n for label, score, _, n in earlier if label and score < cut)
        false = sum(n for label, score, _, n in earlier if not label and score >= cut)
        return 5 * missed + false if aim == "cost" else missed

    cuts = sorted({math.inf, *(line[1] for line in earlier)}, reverse=True)
    room = Fraction(capacity) * len(alerts(earlier, 0))
    best = min((cut for cut in cuts if alerts(earlier, cut).total() <= room), key=loss)

    labels, scores, days, counts = zip(*lines, strict=True)
    sign = -1 if lower else 1
    result = binary(
        labels,
        [sign * score for score in scores],
        lower_is_positive=lower,
        count=counts,
        time=[MONDAY + timedelta(day) for day in days],
        test_from=test_from and MONDAY + timedelta(test_from),
        daily_capacity=float(capacity),
        choose=aim,
        cost_fn=5,
        cost_fp=1,
    )
    assert result.threshold == (None if best == math.inf else sign * best)
    by_day, daily = alerts(reported, best), result.daily
    assert (daily.days, daily.most_alerts) == (len(by_day), max(by_day.values()))
    assert daily.mean_alerts == by_day.total() / len(by_day)
    assert daily.days_over == sum(count > Fraction(capacity) for count in by_day.values())
    assert by_day[(daily.busiest_day - MONDAY).days] == daily.most_alerts


def test_the_daily_figures_in_json_and_in_the_table_of_thresholds():
    days = ["2026-06-01", "2026-06-01", "2026-06-08", "2026-06-09", "2026-06-09", "2026-06-09"]
    scores = [0.9, 0.8, 0.1, 0.95, 0.85, 0.82]
    asked = {"time": days, "test_from": "2026/6/8", "daily_capacity": 1, "choose": "recall"}
    result = binary([1, 1, 0, 1, 0, 1], scores, **asked)
    document = json.loads(json.dumps(result.to_dict()))
    assert document["daily"] == {
        **{"days": 2, "mean_alerts": 0.5, "most_alerts": 1, "busiest_day": "2026-06-09"},
        **{"capacity": 1, "days_over": 0},
    }
    assert document["choice"]["limits"] == {"max_daily_alerts": 1}
    assert document["columns"]["time"] == "time"
    # Each part has room for as many alerts as it has days.
    assert result.table()["allowed"] == [1, 1, 0, 1, 1, 1, 0, 0]


def test_labels_and_merged_units_have_daily_figures_too():
    days = ["2026-06-02", "2026-06-01", "2026-06-02"]
    assert binary([1, 1, 0], predicted=[1, 0, 1], time=days).daily.most_alerts == 2
    merged = binary([1, 1, 0], [0.9, 0.2, 0.1], time=days, unit=["a", "a", "b"], aggregate="max")
    assert (merged.daily.busiest_day, merged.daily.mean_alerts) == (MONDAY, 0.5)


@pytest.mark.parametrize("first", ["2026-06-15", "15/6/2026", datetime(2026, 6, 15), "from NumPy"])
def test_a_split_by_date_equals_a_split_column(first):
    if first == "from NumPy":
        first = pytest.importorskip("numpy").datetime64("2026-06-15", "ns")
    labels, scores, days = dated()
    parts = ["test" if day >= date(2026, 6, 15) else "validation" for day in days]
    ours = binary(labels, scores, time=days, test_from=first, choose="f1")
    theirs = binary(labels, scores, split=parts, choose="f1")
    assert (ours.threshold, ours.counts) == (theirs.threshold, theirs.counts)
    assert ours.validation.counts == theirs.validation.counts


TWO_DAYS = ["2026-06-01", "2026-06-02"]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"every": "week"}, "every needs each row's date"),
        ({"daily_capacity": 3}, "daily_capacity needs each row's date"),
        ({"test_from": "2026-06-02"}, "test_from needs each row's date"),
        ({"time": TWO_DAYS, "test_from": "2026-06-01"}, "No row is dated before 2026-06-01"),
        ({"time": TWO_DAYS, "test_from": "2026-06-03"}, "from 2026-06-01 to 2026-06-02"),
        ({"time": TWO_DAYS, "test_from": "2/6/2026"}, "a date such as"),
        ({"time": TWO_DAYS, "test_from": "2026-06-02 12:00"}, "no time of day"),
        ({"time": TWO_DAYS, "test_from": TWO_DAYS[1], "split": ["val", "test"]}, "only one"),
        ({"time": TWO_DAYS, "daily_capacity": -1}, "0 or more"),
        ({"time": ["1/6/2026", "2/6/2026"]}, "2026-06-01, 2026-01-06"),
        ({"time": ["2026-06-01", "2026-06-31"]}, "2026-06-31"),
    ],
)
def test_refusals_say_what_is_wrong(asked, said):
    with pytest.raises(InputError, match=said):
        binary([1, 0], [0.9, 0.2], **asked)


def test_a_row_without_a_date_is_left_out_and_named():
    result = binary([1, 0, 1], [0.9, 0.2, 0.4], time=[TWO_DAYS[0], None, TWO_DAYS[1]])
    assert result.rows == 2
    assert "2" in result.notes[0] and "left out" in result.notes[0]


@pytest.mark.parametrize("counted", [False, True])
@pytest.mark.parametrize("rows", [60, 20_000])
def test_blocks_run_along_the_time(rows, counted):
    draw = random.Random(1)
    lines = [
        (at, at / rows + draw.random(), datetime(2026, 6, 1) + timedelta(hours=at), 1 + at % 3)
        for at in range(rows)
    ]

    def interval(lines, *, with_time):
        truth, errors, moments, counts = zip(*lines, strict=True)
        columns = {"label": truth, "predicted": list(map(sum, zip(truth, errors, strict=True)))}
        columns |= {"time": moments if with_time else None, "count": counts if counted else None}
        # Without a number of resamples, the large table is linearised.
        study = study_of(columns, "en", block=10, resamples=40 if rows < 100 else None)
        return intervals(study, EVALUATOR.metric_groups(study), ("mae",))["mae"].bounds

    shuffled, expected = draw.sample(lines, rows), interval(lines, with_time=False)
    assert interval(shuffled, with_time=True) == pytest.approx(expected)
    assert interval(shuffled, with_time=False) != pytest.approx(expected)


def test_baselines_look_back_in_time_and_learn_from_the_earlier_rows():
    truth, days = [8, 1, 4, 99, 2], ["2026-06-04", "2026-06-01", "2026-06-03", None, "2026-06-02"]
    asked = {"time": days, "test_from": "2026-06-03", "baselines": True}
    baselines = regression(truth, truth, **asked).baselines
    assert baselines["previous"].mae.value == (4 + 2) / 2
    assert baselines["mean"].mae.value == (6.5 + 2.5) / 2


def test_periods_hold_all_rows_at_the_whole_tables_threshold():
    labels, scores, days = dated()
    result = binary(labels, scores, time=days, every="week", test_from="2026-06-17", choose="f1")
    weeks = list(map(monday_of, days))
    assert list(result.periods) == ["2026-06-01", "2026-06-08", "2026-06-15"]
    assert [week.incomplete for week in result.periods.values()] == [True, False, False]
    for name, week in result.periods.items():
        own = [where(column, weeks, name) for column in (labels, scores, days)]
        alone = binary(*own[:2], time=own[2], threshold=result.threshold)
        assert (week.counts, week.auc.value) == (alone.counts, alone.auc.value)
        assert week.table() == alone.table()
        assert (week.daily, week.alerts_per_day.value) == (alone.daily, alone.daily.mean_alerts)


def signs(scores):
    return [(score > 0) - (score < 0) for score in scores]


@pytest.mark.parametrize(
    ("evaluate", "key"),
    [
        (lambda truth, scores, **more: regression(truth, scores, **more), "mae"),
        (lambda truth, scores, **more: multiclass(truth, signs(scores), **more), "accuracy"),
        (lambda truth, scores, **more: ranking(truth, scores, k=5, **more), "precision_at_k"),
    ],
)
def test_every_calculator_has_periods(evaluate, key):
    labels, scores, days = dated(60, 40)
    result = evaluate(labels, scores, time=days, every="month", intervals=True, resamples=20)
    months = [str(day.replace(day=1)) for day in days]
    assert list(result.to_dict()["periods"]) == ["2026-06-01", "2026-07-01"]
    for name, month in result.periods.items():
        alone = evaluate(where(labels, months, name), where(scores, months, name))
        assert month.metrics[key].value == alone.metrics[key].value
    assert "2026-07-01 (incomplete)" in repr(result)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 9)), min_size=4, max_size=30))
def test_a_periods_delong_interval_is_that_of_its_rows_alone(lines):
    labels, scores = zip(*lines, strict=True)
    asked = {"label": labels, "score": scores, "time": TWO_DAYS[:1] * len(lines)}
    whole, evaluator = study_of(asked, "en", every="day"), BINARY.evaluator()
    ours, theirs = (
        intervals(rows, evaluator.metric_groups(rows), ("auc",))["auc"].bounds
        for rows in (*period_studies(whole, evaluator).values(), whole)
    )
    assert ours == theirs


def test_monthly_figures_are_not_incomplete():
    result = regression([1, 2, 3], [2, 2, 2], time=["2026-01", "2026-02", "2026-03"], every="month")
    assert [month.incomplete for month in result.periods.values()] == [False] * 3


def test_many_periods_get_the_main_interval_and_the_closed_forms():
    labels, scores, days = dated(600, 21)
    first = binary(labels, scores, time=days, every="day", intervals=True, resamples=20).periods
    day = first["2026-06-03"]
    assert day.auc.interval and day.recall.interval and day.f1.interval is None


def psi_of(actual, reference):
    """PSI and what chance gives, or None for PSI where a bin is empty on one side only."""
    np = pytest.importorskip("numpy")
    edges = np.unique(np.quantile(reference, np.arange(1, 10) / 10).round(9))
    a, e = (
        np.bincount(np.searchsorted(edges, own, side="right"), minlength=len(edges) + 1) / len(own)
        for own in (actual, reference)
    )
    a, e = a[a + e > 0], e[a + e > 0]
    chance = (len(a) - 1) * (1 / len(actual) + 1 / len(reference))
    return float(np.sum((a - e) * np.log(a / e))) if a.all() and e.all() else None, chance


SCORES = st.lists(st.tuples(st.integers(0, 4), st.integers(1, 9)), min_size=1, max_size=12)


@given(SCORES, SCORES, st.booleans())
def test_psi_is_that_of_numpy(first, second, lower):
    scores, counts = zip(*first, *second, strict=True)
    result = binary(
        [row % 2 for row in range(len(scores))],
        scores,
        count=counts,
        lower_is_positive=lower,
        time=TWO_DAYS[:1] * len(first) + TWO_DAYS[1:] * len(second),
        every="day",
    )
    expected, chance = psi_of(
        *([score for score, count in own for _ in range(count)] for own in (second, first))
    )
    reference, later = result.periods.values()
    assert reference.psi.value == 0
    assert later.psi_by_chance.value == pytest.approx(chance)
    if expected is None:
        assert "none of" in later.psi.reason
    else:
        assert later.psi.value == pytest.approx(expected)


def test_with_a_split_the_choosing_rows_are_the_reference():
    labels, scores, days = dated(600)
    result = binary(labels, scores, time=days, every="week", test_from="2026-06-15")
    is_late = [day >= date(2026, 6, 15) for day in days]
    expected = psi_of(where(scores, is_late, True), where(scores, is_late, False))
    week = result.periods["2026-06-15"]
    assert (week.psi.value, week.psi_by_chance.value) == pytest.approx(expected)


def test_weights_do_not_pass_for_more_rows():
    labels, scores, days = dated()
    plain, heavy = (
        binary(labels, scores, time=days, every="week", weights=weights).periods["2026-06-08"]
        for weights in (None, [50.5] * len(labels))
    )
    assert heavy.psi_by_chance.value == pytest.approx(plain.psi_by_chance.value)


def test_reweighted_periods_add_up_to_the_whole_table():
    labels, scores, days = dated()
    result = binary(labels, scores, time=days, every="week", prevalence=0.05, reweight=True)
    weeks = result.periods.values()
    assert sum(week.counts.fp for week in weeks) == pytest.approx(result.counts.fp)
    assert sum(week.daily.mean_alerts * week.daily.days for week in weeks) == pytest.approx(
        result.alerts.value
    )
    plain = binary(labels, scores, time=days, every="week").periods["2026-06-08"]
    # Unequal weights tell less than equal ones.
    assert result.periods["2026-06-08"].psi_by_chance.value > plain.psi_by_chance.value
