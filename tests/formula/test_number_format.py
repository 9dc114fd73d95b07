from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_core.formula.numbers import (
    count_text,
    full_text,
    intermediate_text,
    percent_text,
    result_text,
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1 / 32, "0.0313"),
        (-1 / 32, "-0.0313"),
        (0.00015, "0.0002"),  # The double lies just under 0.00015.
        (0.00005, "0.0001"),
        (0.99995, "1.0000"),
        (0.0, "0.0000"),
        (-0.0, "0.0000"),
        (0.0000499, "4.9900e-5"),
        (-1.23455e-9, "-1.2346e-9"),
        (5e-324, "5.0000e-324"),
        (123456.78905, "123456.7891"),
        (1e300, "1.0000e300"),
    ],
)
def test_results_round_half_up_on_the_shortest_decimal(value, text):
    assert result_text(value) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (10, "10"),
        (10**30, "1" + "0" * 30),
        (Fraction(1200), "1200"),
        (Fraction(2, 3), "0.666667"),
        (0.0005, "0.0005"),
        (1 / 30000, "3.33333e-5"),
        (Fraction(10**400, 3), "3.33333e399"),
        (-0.25, "-0.25"),
    ],
)
def test_intermediates_show_at_most_six_decimals(value, text):
    assert intermediate_text(value) == text


def test_percentages_move_the_point_before_rounding():
    assert [percent_text(x) for x in (1 / 32, 0.58005, 1.0, 1e-7)] == [
        "3.13%",
        "58.01%",
        "100.00%",
        "1.00e-5%",
    ]


def test_counts_are_grouped():
    assert [count_text(x) for x in (0, 1234567, 1234.565, 0.125)] == [
        "0",
        "1,234,567",
        "1,234.57",
        "0.125",
    ]


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_threshold_shown_in_full_reads_back_the_same(value):
    assert float(full_text(value)) == value
