from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from other_tools_support import discrepancies, listed, table

from metrics_core.metrics.regression.errors import Errors
from metrics_core.metrics.regression.other_tools import squared_correlation
from metrics_core.study import Dataset, Study


def test_yardstick_overlooks_a_bias():
    text = table("actual,predicted", [(1, 11), (2, 12), (3, 13)])
    assert discrepancies("regression", text)["squared_correlation"] == {"r2": [1]}


def test_a_least_squares_fit_has_one_r2():
    text = table("actual,predicted", [(1, 1.5), (3, 2), (2, 2.5)])
    assert "squared_correlation" not in discrepancies("regression", text)


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9), st.integers(1, 5)), max_size=8),
    st.sampled_from([2.0**-1000, 1.0, 2.0**950]),
    st.sampled_from([0, 10**15]),
)
def test_the_squared_correlation_is_that_of_exact_fractions(rows, scale, offset):
    assume(len({row[0] for row in rows}) > 1 and len({row[1] for row in rows}) > 1)

    def covariance(i, j):
        return sum(a[2] * b[2] * (a[i] - b[i]) * (a[j] - b[j]) for a in rows for b in rows)

    exact = Fraction(covariance(0, 1) ** 2, covariance(0, 0) * covariance(1, 1))
    x, y, weights = zip(*rows, strict=True)
    errors = Errors([(one + offset) * scale for one in x], list(map(float, y)), weights)
    assert squared_correlation(errors) == pytest.approx(float(exact), abs=1e-12)


def test_a_line_with_a_count_is_several_equal_truths():
    text = "actual,predicted,n\n5,4,2"
    assert discrepancies("regression", text, count="n")["constant_truth"] == {"r2": [0]}


@pytest.mark.parametrize(("truth", "warned"), [(0.1, True), (5, False), (2.5, False)])
def test_a_constant_that_is_inexact_in_binary_gets_a_warning(truth, warned):
    study = Study(Dataset(table("actual,predicted", [(truth, 1), (truth, 2), (truth, 3)])), {})
    (found,) = (one for one in listed("regression", study) if one.cause == "constant_truth")
    assert bool(found.remarks) == warned
