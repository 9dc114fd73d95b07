import math
import random
from bisect import bisect_left
from itertools import pairwise

import binary_oracles as oracle
import pytest
from binary_oracles import ANY_SCORES, TIED_SCORES, labelled
from hypothesis import given, settings
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.metrics.binary import curves, slider_positions
from metrics_core.metrics.binary.areas import auc_and_ap
from metrics_core.metrics.binary.sweep import Sweep

any_rows = labelled(st.one_of(TIED_SCORES, ANY_SCORES))


def sweep_of(rows, weights=None, lower=False):
    labels, scores = zip(*rows, strict=True)
    return Sweep.of(bytes(labels), scores, weights, lower_is_positive=lower)


def agrees(value, wanted):
    if wanted is None:
        return isinstance(value, Undefined)
    return value == pytest.approx(float(wanted), rel=1e-12, abs=0)


def test_four_samples_worked_by_hand():
    auc, ap = auc_and_ap(sweep_of([(1, 0.9), (0, 0.8), (1, 0.4), (0, 0.3)]))
    assert (auc.value, ap.value) == (3 / 4, pytest.approx(5 / 6))
    auc, _ = auc_and_ap(sweep_of([(1, 0.9), (0, 0.6), (1, 0.6), (0, 0.3)]))
    assert auc.value == 7 / 8


@settings(max_examples=300)
@given(labelled())
def test_auc_is_the_trapezoid_area_and_the_share_of_pairs(rows):
    sweep, by_pairs = sweep_of(rows), oracle.auc_by_pairs(rows)
    assert agrees(auc_and_ap(sweep)[0].value, by_pairs)
    roc = curves.roc(curves.points(sweep))
    area = math.fsum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(roc))
    assert agrees(area, by_pairs) if roc else by_pairs is None


@settings(max_examples=300)
@given(any_rows)
def test_ap_is_the_mean_precision_at_each_positive(rows):
    assert agrees(auc_and_ap(sweep_of(rows))[1].value, oracle.ap_by_samples(rows))


@given(any_rows)
def test_the_matrix_at_each_distinct_score_is_its_curve_point(rows):
    sweep = sweep_of(rows)
    points = curves.points(sweep)
    thresholds = [math.inf, *sorted({score for _, score in rows}, reverse=True)]
    assert [point.threshold for point in points] == thresholds
    for threshold, counts in points:
        assert counts == sweep.at(threshold) == oracle.matrix(rows, threshold)


@given(labelled())
def test_the_working_of_both_areas_evaluates_back(rows):
    for result in auc_and_ap(sweep_of(rows)):
        check_working(result)


@given(any_rows, TIED_SCORES)
def test_lower_is_positive_mirrors_the_scores(rows, threshold):
    sweep, mirrored = sweep_of(rows, lower=True), [(label, -score) for label, score in rows]
    assert sweep.at(threshold) == oracle.matrix(mirrored, -threshold)
    assert agrees(auc_and_ap(sweep)[0].value, oracle.auc_by_pairs(mirrored))


@given(st.lists(st.tuples(st.integers(0, 1), TIED_SCORES, st.integers(1, 4)), min_size=1))
def test_whole_weights_are_repeated_rows(lines):
    weighted = sweep_of([line[:2] for line in lines], [line[2] for line in lines])
    rows = [line[:2] for line in lines for _ in range(line[2])]
    auc, ap = auc_and_ap(weighted)
    assert agrees(auc.value, oracle.auc_by_pairs(rows))
    assert agrees(ap.value, oracle.ap_by_samples(rows))
    assert curves.points(weighted) == curves.points(sweep_of(rows))
    assert weighted.default_threshold() == sweep_of(rows).default_threshold()


def test_a_light_positive_beside_a_heavy_tie_keeps_its_weight():
    rows = [(1, 0.9), (1, 0.9), (0, 0.8), (1, 0.7), (0, 0.1)]
    sweep = sweep_of(rows, [1e20, 1e20, 1.0, 0.5, 1.0])
    assert sweep.at(0.8) == (2e20, 1, 0.5, 1)


@pytest.mark.parametrize(
    ("scores", "threshold"),
    [([0, 1], 0.5), ([1e-13], 0.5), ([-3, 0.2], 0), ([0, 2], 0), ([-4, -1, 0], -1), ([7], 7)],
)
def test_the_default_threshold(scores, threshold):
    assert sweep_of([(1, score) for score in scores]).default_threshold() == threshold


@given(labelled(st.integers(2, 8).map(float)), st.booleans())
def test_raw_scores_default_to_their_lower_median(rows, lower):
    scores = sorted(score for _, score in rows)
    assert sweep_of(rows, lower=lower).default_threshold() == scores[(len(scores) - 1) // 2]


@given(
    any_rows, st.booleans(), st.sampled_from([slider_positions.by_score, slider_positions.by_rank])
)
def test_the_slider_runs_from_flagging_everything_to_nothing(rows, lower, choose):
    sweep = sweep_of(rows, lower=lower)
    thresholds = choose(sweep)
    assert all(a < b for a, b in pairwise(thresholds))
    assert all(map(math.isfinite, thresholds))
    flagged = sorted(sum(sweep.at(end)[:2]) for end in (thresholds[0], thresholds[-1]))
    # No double lies beyond the largest one, so a score there is always flagged.
    at_the_edge = sum(score == sweep.orient(1.7976931348623157e308) for _, score in rows)
    assert flagged == [at_the_edge, len(rows)]


def test_slider_positions_are_the_decimals_that_people_type():
    assert slider_positions.by_score(sweep_of([(1, 0.35), (0, 0.2)])) == [
        k / 100 for k in range(101)
    ]


@pytest.fixture(scope="module")
def large():
    draw = random.Random(0).random
    rows = [(int(draw() < 0.02), draw()) for _ in range(20_000)]
    rows = [(label, score**0.2 if label else score) for label, score in rows]
    return sweep_of(rows + [(1, 0.5)] * 100 + [(0, 0.5)] * 5000)


def test_stepping_by_rank_reaches_each_of_the_top_rows(large):
    flagged = {sum(large.at(threshold)[:2]) for threshold in slider_positions.by_rank(large)}
    assert flagged >= set(range(26))


def test_a_thinned_curve_keeps_its_shape(large):
    full, drawn = curves.points(large), curves.drawn_points(large)
    assert set(drawn) < set(full)
    assert len(drawn) < 1500
    kept = [x + y for x, y in curves.roc(drawn)]
    for x, y in curves.roc(full):
        after = bisect_left(kept, x + y)
        assert kept[after] == x + y or kept[after] - kept[after - 1] <= 2 * curves.DRAWING_STEP
    tie = [point.threshold for point in full].index(0.5)
    assert {full[tie - 1], full[tie]} <= set(drawn)


@given(st.lists(st.floats(1e-3, 1e3), min_size=4, max_size=12))
def test_weights_leave_a_perfect_order_at_exactly_one_and_a_reversed_one_at_zero(weights):
    rows = [(int(rank > 1), float(rank)) for rank in range(len(weights))]
    assert [area.value for area in auc_and_ap(sweep_of(rows, weights))] == [1, 1]
    assert auc_and_ap(sweep_of(rows, weights, lower=True))[0].value == 0
