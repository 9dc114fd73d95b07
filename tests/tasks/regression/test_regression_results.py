import math
from fractions import Fraction

import pytest
import regression_oracle
from hypothesis import given
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.tasks.regression.task import TASK

TENTHS = st.integers(-12, 12).map(lambda tenths: str(tenths / 10))
DOUBLES = st.floats(-1e6, 1e6).map(repr)
WEIGHTS = st.sampled_from(["0.1", "0.2", "0.3", "0.7", "1", "2", "5"])


def rows_of(*cells):
    return st.lists(st.tuples(*cells), min_size=1, max_size=12)


def summarise(rows, extra=None, **settings):
    """`extra` is the role of a third column."""
    header = ["truth", "predicted", *filter(None, [extra])]
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    roles = {extra: extra} if extra else {}
    return TASK.summarise(Study(Dataset(text), {**roles, **settings}))


def values(rows, extra=None, **settings):
    results = summarise(rows, extra, **settings).results
    return {r.metric.key: None if isinstance(r.value, Undefined) else r.value for r in results}


def near(wanted, margin=0):
    return {
        key: None if value is None else pytest.approx(float(value), rel=1e-12, abs=margin)
        for key, value in wanted.items()
    }


@given(rows_of(TENTHS, TENTHS, WEIGHTS), st.booleans(), st.sampled_from(["0", "0.2", "0.7"]))
def test_every_metric_agrees_with_exact_arithmetic_and_its_working(rows, weighted, tolerance):
    truth, predicted, weights = zip(*rows, strict=True)
    given_as = (rows, "weight") if weighted else ([row[:2] for row in rows],)
    exact = regression_oracle.metrics(truth, predicted, weighted and weights, tolerance, "0.4")
    found = values(*given_as, tolerance=tolerance, scale="0.4")
    assert found == near(exact, 1e-12)
    for result in summarise(*given_as, tolerance=tolerance, scale="0.4").results:
        check_working(result, tolerance=1e-3)


@given(rows_of(DOUBLES, DOUBLES, WEIGHTS), st.data())
def test_row_order_changes_nothing(rows, data):
    shuffled = data.draw(st.permutations(rows))
    assert values(shuffled, "weight", tolerance="1") == values(rows, "weight", tolerance="1")


@given(rows_of(DOUBLES | TENTHS, DOUBLES | TENTHS, st.integers(1, 7)))
def test_counts_give_the_repeated_rows_to_the_last_bit(rows):
    repeated = [row[:2] for row in rows for _ in range(row[2])]
    settings = {"tolerance": "0.2", "scale": "3"}
    assert values(rows, "count", **settings) == values(repeated, **settings)
    counted, plain = summarise(rows, "count"), summarise(repeated)
    assert (counted.rows, counted.facts) == (plain.rows, plain.facts)


@given(rows_of(TENTHS, TENTHS, st.integers(1, 7)))
def test_whole_weights_give_the_sums_of_the_repeated_rows(rows):
    weighted = values(rows, "weight", tolerance="0.2")
    repeated = values([row[:2] for row in rows for _ in range(row[2])], tolerance="0.2")
    sums = ("mae", "mse", "rmse", "bias", "mape", "r2", "beyond_tolerance")
    assert {key: weighted[key] for key in sums} == near({key: repeated[key] for key in sums}, 1e-12)


@given(st.lists(st.integers(-(10**6), 10**6), min_size=2, max_size=12, unique=True))
def test_predicting_the_mean_gives_an_r2_of_zero(truth):
    mean = float(Fraction(sum(truth), len(truth)))
    assert values([(y, mean) for y in truth])["r2"] == 0


@pytest.mark.parametrize(
    ("truth", "predicted", "wanted"),
    [
        ([100] * 5, [101, 99, 102, 98, 150], {"mae": 11.2, "mse": 502, "r2": None, "mape": 11.2}),
        ([30, 25, 40, 35], [31, 24, 42, 29], {"r2": 0.664, "bias": -1, "median_ae": 1.5}),
        ([0.1] * 3, [0.1, 0.2, 0.4], {"r2": None, "mape": 400 / 3}),
        ([0, -4, 0.001, 10], [2, -5, 0.011, 9], {"mae": 1.0025, "mape": 345}),
        ([0, 0], [1, 2], {"mse": 2.5, "r2": None, "mape": None}),
        ([1, 2, 3], [3, 2, 1], {"r2": -3}),
        ([10**9 + y for y in (1, 2, 3, 6)], [10**9 + p for p in (2, 2, 4, 5)], {"r2": 11 / 14}),
        ([5], [7], {"rmse": 2, "r2": None, "p99_ae": 2}),
        ([0.2, 0.2], [0.3, 0.1], {"bias": 0}),
        # The mean of these two lies between neighbouring doubles.
        ([1, 1 + 2**-52], [1, 1], {"r2": -1}),
        ([1e200, 3e200], [2e200, 2e200], {"mse": None, "rmse": 1e200, "r2": 0}),
        ([1e-200, 3e-200], [2e-200, 2e-200], {"mse": None, "rmse": 1e-200, "mape": 200 / 3}),
        ([0, 1], [1.5e308, 1.5e308], {"mae": 1.5e308, "mape": None, "r2": None}),
        ([1e-300, 1], [1e300, 1], {"mae": 5e299, "mape": None}),
    ],
)
def test_worked_figures_and_extremes(truth, predicted, wanted):
    found = values(list(zip(truth, predicted, strict=True)))
    assert {key: found[key] for key in wanted} == near(wanted)


@pytest.mark.parametrize("other", [0.5, math.pi, 1e30], ids=["short", "long", "huge"])
def test_tolerance_is_judged_on_the_decimals_as_written(other):
    on_the_line = [(0.1, 0.3), (0.6, 0.8), (0.8, 0.6), (1000000.1, 1000000.3)]
    rows = [*on_the_line, (other, other)]
    assert values(rows, tolerance="0.2")["beyond_tolerance"] == 0
    assert values(rows, tolerance="0.19999999999999998")["beyond_tolerance"] == 0.8
    weighted = [(*row, 0.5) for row in rows] + [(0.1, 0.30000000000000004, 2.5)]
    assert values(weighted, "weight", tolerance="0.2")["beyond_tolerance"] == 0.5


def test_huge_counts_cost_nothing_and_still_interpolate():
    found = values([(0, 1, 10**15), (0, 3, 10**15)], "count", tolerance="2")
    assert (found["median_ae"], found["mae"], found["beyond_tolerance"]) == (2, 2, 0.5)


def test_decimal_weights_reach_a_share_as_they_would_on_paper():
    assert values([(0, 1, 0.3), (0, 2, 0.1), (0, 3, 0.2)], "weight")["median_ae"] == 1
    assert values([(0, e, 0.1) for e in range(1, 1001)], "weight")["p90_ae"] == 900


def test_r2_survives_a_weight_that_dwarfs_the_rest():
    assert values([(0.1, 0.1, 3e90), (1.1, 0.6, 1)], "weight")["r2"] == pytest.approx(0.75)


def test_largest_errors_name_their_lines_past_rows_left_out():
    summary = summarise([(1, "NA", "a"), (5, 5, "b"), (0, -1, "c"), (4, 7, "c")], "id")
    listed = summary.parts["largest_errors"].values()
    assert [part.facts for part in listed] == [{"line": 5, "id": "c"}, {"line": 4, "id": "c"}]
    assert [[r.value for r in part.results] for part in listed] == [
        [4, 7, 3, 0.9],
        [0, -1, -1, 0.1],
    ]
    assert (summary.rows, summary.facts["mape_skipped"]) == ((3, 1), 1)


def test_a_split_reports_the_test_rows():
    rows = [(1, 50, "train"), (2, 60, "val"), (3, 4, "test"), (7, 5, "test")]
    assert values(rows, "split")["mae"] == 1.5
    assert list(summarise(rows, "split").parts["largest_errors"]) == ["5", "4"]


def test_an_error_beyond_the_doubles_is_refused_with_its_line():
    with pytest.raises(Refusal) as refused:
        summarise([(1, 2), (-1e308, 1e308)])
    assert refused.value.details[0].params == {"line": 3}


@pytest.mark.parametrize(("name", "text"), [("tolerance", "-1"), ("scale", "0"), ("scale", "x")])
def test_a_senseless_setting_is_refused(name, text):
    with pytest.raises(Refusal) as refused:
        summarise([(1, 2)], **{name: text})
    assert refused.value.setting == name
