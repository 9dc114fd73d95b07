"""The fit against plain Newton steps in 80-digit decimals."""

import math
import random
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability.calibration import Probabilities


def fitted(rows, lower=False):
    truth, scores = bytes(row[0] for row in rows), [row[1] for row in rows]
    weights = [row[2] for row in rows] if len(rows[0]) == 3 else None
    sweep = Sweep.of(truth, scores, weights, lower_is_positive=lower)
    return Probabilities(sweep, truth, scores, weights).fit()


def newton_step(rows, a, b, digits=80):
    """How far a and b lie from the maximum, and how far a does with b held."""
    with localcontext(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN):
        g0 = g1 = h0 = h1 = h2 = Decimal(0)
        for y, p, w in rows:
            if 0 < p < 1:
                x = (Decimal(p) / (1 - Decimal(p))).ln()
                f = 1 / (1 + (-Decimal(a) - Decimal(b) * x).exp())
                r, v = Decimal(w) * (y - f), Decimal(w) * f * (1 - f)
                g0, g1, h0, h1, h2 = g0 + r, g1 + r * x, h0 + v, h1 + v * x, h2 + v * x * x
        det = h0 * h2 - h1 * h1 or Decimal(1)
        return float((h2 * g0 - h1 * g1) / det), float((h0 * g1 - h1 * g0) / det), float(g0 / h0)


def check_fit(rows, digits=80):
    fit = fitted(rows)
    positives, negatives = ([p for y, p, _ in rows if y == c and 0 < p < 1] for c in (1, 0))
    assert isinstance(fit.intercept.value, Undefined) == (not positives or not negatives)
    pairs = [(p, q) for p in positives for q in negatives]
    finite = any(p > q for p, q in pairs) and any(p < q for p, q in pairs)
    assert isinstance(fit.slope.value, Undefined) == (not finite)
    if pairs:
        assert abs(newton_step(rows, fit.intercept.value, 1, digits)[2]) < 1e-9
    if finite:
        a, b = fit.fitted.line.at(0), fit.slope.value
        lift, turn, _ = newton_step(rows, a, b, digits)
        assert abs(lift) < 1e-8 * max(1, abs(a))
        assert abs(turn) < 1e-8 * max(1, abs(b))
    return fit


def tables(scores, weights):
    return st.lists(st.tuples(st.integers(0, 1), scores, weights), min_size=1, max_size=8)


@given(tables(st.integers(0, 20).map(lambda k: k / 20), st.integers(1, 5)))
def test_the_fit_is_the_maximum_and_undefined_just_where_there_is_none(rows):
    fit = check_fit(rows)
    check_working(fit.intercept)
    check_working(fit.slope)


EXTREME = [5e-324, 1e-300, 1e-30, 1e-9, 0.3, 0.5, 0.500001, 0.9, 1 - 1e-9, 1 - 2**-53]


@settings(max_examples=25)
@given(tables(st.sampled_from(EXTREME), st.sampled_from([1, 1, 2, 1e-6, 1e9])))
def test_extreme_probabilities_and_weights(rows):
    check_fit(rows, digits=250)


def test_two_groups_give_the_line_through_their_log_odds():
    fit = fitted([(1, 0.2, 1), (0, 0.2, 9), (1, 0.8, 9), (0, 0.8, 1)])
    assert fit.slope.value == pytest.approx(math.log(9) / math.log(4), abs=1e-12)
    assert fit.intercept.value == 0


def test_two_hopeless_forecasts_meet_half_way():
    fit = fitted([(1, 1e-300), (0, 0.5)])
    assert fit.intercept.value == pytest.approx(150 * math.log(10), abs=1e-9)


def test_an_intercept_whose_odds_exceed_a_double_still_shows_its_working():
    fit = fitted([(1, 5e-324), (0, 5e-324)])
    assert fit.intercept.value == pytest.approx(1074 * math.log(2))
    assert fit.intercept.working()


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([(1, 1.0), (0, 0.0)], "no_rows"),
        ([(1, 1.0), (0, 0.4)], "no_positives"),
        ([(1, 0.4), (1, 0.6)], "no_negatives"),
        ([(1, 0.4), (0, 0.4)], "constant"),
        ([(1, 0.9), (1, 0.5), (0, 0.5), (0, 0.1), (0, 1.0)], "separated"),
        ([(1, 0.1), (1, 0.5), (0, 0.5)], "reversed"),
    ],
)
def test_no_slope_says_why(rows, why):
    assert fitted(rows).slope.value.cause.key == f"undefined.fit_{why}"


@pytest.mark.parametrize("steepness", [0.7, 400])
def test_a_long_column_is_fitted_on_every_row(steepness):
    """The steep one is beyond what the runs can start well."""
    draw = random.Random(3).random
    xs = [8 * draw() - 4 for _ in range(6000)]
    rows = [(int(2 * draw() - 1 < math.tanh((0.3 + steepness * x) / 2)), x) for x in xs]
    fit = fitted([(y, 1 / (1 + math.exp(-x))) for y, x in rows])

    def residuals(a, b):
        return [y - (1 + math.tanh((a + b * x) / 2)) / 2 for y, x in rows]

    left = residuals(fit.fitted.line.at(0), fit.slope.value)
    assert abs(math.fsum(left)) < 1e-7
    assert abs(math.fsum(r * x for r, x in zip(left, xs, strict=True))) < 1e-7
    assert abs(math.fsum(residuals(fit.intercept.value, 1))) < 1e-7
