"""Other tools' conventions, on cases worked by hand and against plain definitions."""

import math
from itertools import pairwise
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st
from other_tools_support import PAIRS, discrepancies, table

from metrics_core.inference.other_tools import NOT_AVAILABLE


def test_keras_calls_a_score_on_the_threshold_negative():
    keras = discrepancies("binary", PAIRS, threshold="0.4")["equal_score"]
    assert (keras["tp"], keras["fn"], keras["recall"]) == ([1], [1], [0.5])
    assert "specificity" not in keras
    assert "equal_score" not in discrepancies("binary", PAIRS, threshold="0.41")
    lower = discrepancies("binary", PAIRS, threshold="0.3", lower_is_positive="score")
    assert lower["equal_score"]["fp"] == [0]


@pytest.mark.parametrize(
    ("threshold", "lower", "midpoint"),
    [
        *[("0.8", "", 0.6), ("0.4", "", 0.35), ("0.3", "", -math.inf), ("0.95", "", math.inf)],
        *[("0.4", "score", 0.6), ("0.9", "score", math.inf), ("0.6", "", None)],
    ],
)
def test_proc_reports_the_midpoint(threshold, lower, midpoint):
    differences = discrepancies("binary", PAIRS, threshold=threshold, lower_is_positive=lower)
    assert differences.get("cut_off") == (midpoint and {"cut_off": [midpoint]})


def test_proc_goes_by_the_medians_even_against_the_area():
    text = table("label,score", [(1, 3), (1, 4), (1, 9), (0, 1), (0, 5), (0, 6)])
    assert discrepancies("binary", text)["direction"]["auc"] == pytest.approx([4 / 9, 5 / 9])
    assert "direction" not in discrepancies("binary", PAIRS)


@pytest.mark.parametrize(
    ("positive", "negative", "swapped"),
    [(1, 0, True), (0, 1, False), ("ill", "Well", False), (9, 10, False), ("阳性", "阴性", True)],
)
def test_yardstick_takes_the_first_level(positive, negative, swapped):
    rows = [(positive, 0.9), (negative, 0.8), (negative, 0.3), (negative, 0.2)]
    differences = discrepancies("binary", table("label,score", rows), positive=str(positive))
    assert ("first_level" in differences) == swapped
    if swapped:
        theirs = differences["first_level"]
        assert (theirs["precision"], theirs["recall"], theirs["auc"]) == ([1], [2 / 3], [0])
        assert not {"accuracy", "mcc"} & set(theirs)


def test_typed_counts_with_nothing_flagged():
    differences = discrepancies("binary", "", input="counts", tp="0", fp="0", fn="5", tn="9")
    theirs = {key: [0, NOT_AVAILABLE] for key in ("precision", "f1", "fbeta", "mcc")}
    assert differences == {"zero_division": theirs}


SCORED = st.lists(
    st.tuples(st.integers(0, 1), st.integers(0, 5), st.integers(1, 3)), min_size=2, max_size=12
).filter(lambda rows: len({label for label, _, _ in rows}) == 2)


@given(SCORED, st.booleans())
def test_areas_follow_their_definitions(counted, lower):
    rows = [(label, score) for label, score, count in counted for _ in range(count)]
    positives, negatives = ([s for y, s in rows if y == label] for label in (1, 0))
    wins = sum((p > n) + (p == n) / 2 for p in positives for n in negatives)
    rising = wins / len(positives) / len(negatives)
    auc = 1 - rising if lower else rising
    points = [(0, 1)]
    for cut in sorted({score for _, score in rows}, reverse=not lower):
        flagged = [y for y, s in rows if (s <= cut if lower else s >= cut)]
        points.append((sum(flagged) / len(positives), sum(flagged) / len(flagged)))
    ap = trapezoids = interpolated = 0
    for (r0, p0), (r1, p1) in pairwise(points):
        ap += (r1 - r0) * p1
        trapezoids += (r1 - r0) * (p0 + p1) / 2
        interpolated += (r1 - r0) * max(p for r, p in points if r >= r1)

    settings = {"count": "n", "lower_is_positive": "score" if lower else ""}
    differences = discrepancies("binary", table("label,score,n", counted), **settings)
    proc = rising if median(negatives) <= median(positives) else 1 - rising
    claimed = differences.get("direction", {"auc": [auc, auc]})["auc"]
    assert claimed == pytest.approx([proc, max(auc, 1 - auc)])
    claimed = differences.get("pr_area", {"ap": [ap, ap]})["ap"]
    assert claimed == pytest.approx([trapezoids, interpolated])
