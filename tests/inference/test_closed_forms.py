"""The intervals of ratios, with their open ends, and the exact interval of a proportion."""

import json
import math
from fractions import Fraction

import pytest
from evidence_tables import summary
from substitution import check_working

import metrics_core
from metrics_core.inference.bootstrap import gaps, percentiles
from metrics_core.numerics import f_distribution
from metrics_core.views.components.forest import Estimate, forest
from metrics_core.views.formats.summary_json import summary_json
from metrics_core.views.translator import translator


def of_counts(tp, fp, fn, tn, **settings):
    cells = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    return summary("counts", "", **cells, intervals=True, resamples=2, **settings).intervals


def test_ratios_have_the_log_method_and_woolf_s_with_their_working():
    by_key = of_counts(13, 1, 28, 71)
    for key, method, bounds in (
        ("lr_positive", "log", (3.097415388227012, 168.2614132932372)),
        ("lr_negative", "log", (0.5611631366294394, 0.8546878114691566)),
        ("odds_ratio", "woolf", (4.1163987811855955, 263.97931551716385)),
    ):
        assert (by_key[key].method, by_key[key].bounds) == (method, pytest.approx(bounds))
        assert tuple(end.value for end in by_key[key].working[1:]) == by_key[key].bounds
        for step in by_key[key].working:
            check_working(step)


@pytest.mark.parametrize(
    ("cells", "without"),
    [((0, 3, 5, 9), {"lr_positive", "odds_ratio"}), ((5, 3, 0, 9), {"lr_negative", "odds_ratio"})],
)
def test_a_count_of_zero_gives_a_reason_and_no_interval(cells, without):
    by_key = of_counts(*cells)
    ratios = ("lr_positive", "lr_negative", "odds_ratio")
    assert {key for key in ratios if by_key[key].bounds is None} == without
    assert "= 0" in translator("en").say(by_key[min(without)].reason)


def test_an_infinite_resample_gives_an_open_end_everywhere():
    truth, flagged = [1] * 20 + [0] * 40, [1] * 12 + [0] * 8 + [1] + [0] * 39
    units = [row // 2 for row in range(60)]
    result = metrics_core.binary(
        truth, predicted=flagged, unit=units, intervals=True, resamples=200
    )
    low, high = result.lr_positive.interval
    assert 1 < low < result.lr_positive.value
    assert high == math.inf
    assert ", ∞]" in repr(result.lr_positive)
    assert "no width" not in repr(result.lr_positive)
    printed = json.dumps(summary_json("binary", result._summary, translator("en")), allow_nan=False)
    ratio = json.loads(printed)["metrics"]["lr_positive"]
    assert (ratio["interval"], ratio["dropped"]) == ([low, None], 0)


def test_infinity_minus_infinity_is_dropped():
    differences = gaps([math.inf, math.inf, 1.0, 3.0, 5.0], [math.inf, 1.0, math.inf, 1.0, 1.0])
    assert percentiles(differences, 0.9) == ((-math.inf, math.inf), 4)
    assert percentiles(differences, 1 / 3) == (pytest.approx((2, 4)), 4)


def test_a_forest_plot_draws_an_open_end_to_its_edge():
    drawing = forest([Estimate("LR+", "", 3.0, (-math.inf, math.inf))], "", 0, "")
    (span,) = (mark for mark in drawing.marks if mark.style == "span")
    assert "M187 17l-5 4l5 4m-5 -4H382m-5 -4l5 4l-5 4" in str(span)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999999])
@pytest.mark.parametrize(("k", "n"), [(0, 1), (1, 1), (0, 9), (1, 9), (12, 41), (70, 72), (72, 72)])
def test_each_exact_end_leaves_half_the_rest_in_a_binomial_tail(k, n, level):
    interval = of_counts(k, 1, n - k, 1, proportions="exact", level=level)["recall"]
    low, high = map(Fraction, interval.bounds)

    def chance(p, counts):
        return float(sum(math.comb(n, j) * p**j * (1 - p) ** (n - j) for j in counts))

    tail = pytest.approx((1 - level) / 2, rel=1e-7)
    assert chance(low, range(k, n + 1)) == tail if k else low == 0
    assert chance(high, range(k + 1)) == tail if k < n else high == 1
    assert interval.method == "exact"
    for step in interval.working:
        check_working(step)


@pytest.mark.parametrize("sizes", [(10_000, 10_000), (10_000, 10**9), (10**30, 12_345)])
def test_the_expansion_for_large_counts_agrees_with_the_sums(sizes, monkeypatch):
    expanded = f_distribution.f_quantile(*sizes, 2.5)
    monkeypatch.setattr(f_distribution, "_EXPANDED_FROM", math.inf)
    assert expanded == pytest.approx(f_distribution.f_quantile(*sizes, 2.5), rel=3e-9)


def test_exact_intervals_take_counts_of_any_size():
    # With so many trials the ends are those of a Poisson mean.
    rare = of_counts(3, 1, 10**200, 1, proportions="exact")["recall"].bounds
    assert rare == pytest.approx((0.6186721228956e-200, 8.7672730697423e-200), rel=1e-9, abs=0)
    assert of_counts(10**900, 1, 10**900, 1, proportions="exact")["recall"].bounds == (0.5, 0.5)


def test_the_options_are_python_keywords():
    options = {"proportions": "exact", "interval_method": "bootstrap", "resamples": 2}
    result = metrics_core.counts(tp=12, fp=2, fn=29, tn=70, intervals=True, **options)
    assert result.recall.interval == pytest.approx((0.16129856971430404, 0.45537398316536326))
