"""Gini and the partial AUC: values, working, intervals, and where they are shown."""

import math
from random import Random
from statistics import quantiles

import marker_oracles
import pytest
from binary_oracles import TIED_SCORES
from evidence_tables import mixed, note_keys, study, summary, values
from hypothesis import given
from hypothesis import strategies as st
from pages import regions_of, soup

import metrics_core
from metrics_core.inference import intervals as interval_module
from metrics_core.inference import plans, scarcity
from metrics_core.numerics import draws, steps
from metrics_core.problems import Refusal
from metrics_core.tasks.binary import partial

KEYS = ("partial_auc", "partial_auc_standardised")
RANGES = [{"partial_fpr": 0.31}, {"partial_recall": 0.62}]
COLUMNS = mixed(40, decimals=1)
ONE = {"label": "y", "score": "a"}
ROWS = st.lists(st.tuples(st.integers(0, 1), TIED_SCORES, st.sampled_from([1, 1, 3, 0.25])))
LIMITS = st.sampled_from(
    [{"partial_fpr": x} for x in (1e-9, 0.2, 0.25, 0.5, 1)]
    + [{"partial_recall": x} for x in (0, 0.5, 0.75, 0.9)]
)


def oracle(weights, limit, column="a"):
    rows = zip(COLUMNS["y"], COLUMNS[column], weights, strict=True)
    return marker_oracles.partial_areas(list(rows), **limit)


@given(ROWS, LIMITS, st.booleans())
def test_the_areas_are_those_under_the_interpolated_curve(some, limit, lower):
    rows = [(1, 0.2, 1), (0, 0.1, 1), *some]
    y, scores, weights = map(list, zip(*rows, strict=True))
    columns = {"y": y, "a": [-x for x in scores] if lower else scores, "w": weights}
    own = study(columns, **ONE, **limit, weight="w", lower_is_positive="a" * lower)
    areas = {one.metric.key: one.value for one in partial.areas(own)}
    assert areas == pytest.approx(marker_oracles.partial_areas(rows, **limit), rel=1e-12)


def test_the_working_adds_trapezoids_and_cuts_the_last_at_the_limit():
    result = metrics_core.binary([1, 0, 1, 0, 0, 0], [9, 8, 7, 7, 2, 1], partial_fpr=0.375)
    assert result.partial_auc.steps == (
        "(0.25 - 0) × (0.5 + 0.5) / 2 + (0.375 - 0.25) × (0.75 + 0.5) / 2 = 0.2031"
    )
    assert result.gini.steps == "2 × 0.8125 - 1 = 0.6250"


def test_a_curve_below_the_diagonal_is_under_a_half():
    result = metrics_core.binary([0, 0, 1, 1], [4, 3, 2, 1], partial_fpr=0.5)
    assert (result.partial_auc.value, result.partial_auc_standardised.value) == (0, 1 / 3)


def test_one_class_leaves_the_areas_undefined_with_the_reason_of_the_auc():
    result = metrics_core.binary([1, 1], [0.2, 0.3], partial_recall=0.5)
    assert {result.metrics[key].reason for key in (*KEYS, "gini")} == {result.auc.reason}


def test_only_one_range_can_be_given_and_it_needs_scores():
    with pytest.raises(Refusal) as refused:
        summary("binary", COLUMNS, **ONE, **RANGES[0], **RANGES[1])
    assert refused.value.message.key == "problem.two_ranges"
    decided = summary("binary", {"y": [1, 0], "p": [1, 1]}, label="y", predicted="p", **RANGES[0])
    assert "partial.needs_scores" in note_keys(decided)
    assert not {*KEYS, "gini"} & values(decided).keys()


@pytest.mark.parametrize("limit", RANGES, ids=str)
def test_the_bootstrap_is_that_of_resamples_written_out(limit, monkeypatch):
    # Short steps, so that a walk crosses several stretches.
    monkeypatch.setattr(steps, "STEP", 3)
    settings = limit | {"intervals": True, "resamples": 21, "level": 0.5, "seed": 4}
    both = summary("binary", COLUMNS, label="y", score=["a", "b"], **settings)
    random = Random(4)
    drawn = [list(steps.finished(draws.uniform(random, 40))) for _ in range(21)]
    for key in KEYS:
        ours, theirs = ([oracle(times, limit, one)[key] for times in drawn] for one in "ab")
        gaps = [a - b for a, b in zip(ours, theirs, strict=True)]
        difference = both.comparisons[0].differences[key]
        for interval, each in ((both.intervals[key], ours), (difference.interval, gaps)):
            assert interval.bounds == pytest.approx(quantiles(each, method="inclusive")[::2])


@pytest.mark.parametrize("limit", RANGES, ids=str)
def test_the_linearised_error_is_that_of_the_areas_own_derivatives(limit, monkeypatch):
    monkeypatch.setattr(plans, "LARGE_TABLE", 0)
    for module in (scarcity, interval_module):
        monkeypatch.setattr(module, "ENOUGH", 0)
    weights, step = COLUMNS["w"], 1e-7
    given = summary("binary", COLUMNS, **ONE, **limit, weight="w", intervals=True)
    whole = oracle(weights, limit)
    nudged = [
        oracle([w * (1 + step * (at == row)) for at, w in enumerate(weights)], limit)
        for row in range(40)
    ]
    for key in KEYS:
        error = math.hypot(*((one[key] - whole[key]) / step for one in nudged)) * math.sqrt(40 / 39)
        assert given.intervals[key].method == "linearised"
        assert given.intervals[key].working[0].inputs["SE"] == pytest.approx(error, rel=1e-5)


@pytest.mark.parametrize("more", [{}, {"weight": "w"}], ids=["delong", "bootstrap"])
def test_gini_has_the_interval_and_the_verdict_of_the_auc(more):
    both = summary(
        "binary", COLUMNS, label="y", score=["a", "b"], intervals=True, resamples=40, **more
    )
    stretched = [2 * end - 1 for end in both.intervals["auc"].bounds]
    assert both.intervals["gini"].bounds == pytest.approx(stretched)
    auc, gini = (both.comparisons[0].differences[key] for key in ("auc", "gini"))
    assert gini.interval.bounds == pytest.approx([2 * end for end in auc.interval.bounds])
    assert (gini.verdict, gini.test and gini.test.p) == (auc.verdict, auc.test and auc.test.p)


def test_each_group_has_its_own_areas():
    north = summary("binary", COLUMNS, **ONE, **RANGES[0], group="site").parts["groups"]["north"]
    expected = oracle([int(site == "north") for site in COLUMNS["site"]], RANGES[0])
    assert {key: values(north)[key] for key in KEYS} == pytest.approx(expected)


def test_the_page_shows_the_partial_areas_only_with_a_range_and_names_it():
    def cards(**settings):
        region = soup(regions_of("binary", COLUMNS, **ONE, **settings)["more-area-cards"])
        return {card["data-metric"]: card.get_text() for card in region.select("[data-metric]")}

    assert list(cards()) == ["gini"]
    assert "recall from 0.9 to 1" in cards(partial_recall="0.9")["partial_auc"]
    compared = regions_of(
        "binary",
        COLUMNS,
        label="y",
        score=("a", "b"),
        partial_fpr="0.2",
        tab="compare",
        resamples="20",
    )
    table = soup(compared["compare-table"]).get_text()
    assert "Standardised partial AUC" in table
    assert "FPR from 0 to 0.2" in table
