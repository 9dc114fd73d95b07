"""The other tools' conventions, on cases worked by hand and against plain definitions."""

import math
from itertools import pairwise
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_core.inference.other_tools import NOT_AVAILABLE
from metrics_core.publish.site.examples import examples
from metrics_core.study import Dataset, Study
from metrics_core.views.page.calculator import PATHS, calculator, page_translator, render
from metrics_core.views.page.other_tools import FINDERS


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def found(name, text, **settings):
    """{cause: {subject: what each tool gives}}"""
    return {
        difference.cause: {
            getattr(line.subject, "key", line.subject): list(line.elsewhere)
            for line in difference.lines
        }
        for difference in FINDERS[name](Study(Dataset(text), settings))
    }


def panel(name, text, language="en", **settings):
    study = Study(Dataset(text), {"differences": "true", **settings})
    rendering = render(calculator(name), study, page_translator(name, language))
    assert rendering.results == "current", rendering.regions["refusal"]
    return rendering.regions.get("differences")


PAIRS = "label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3"


def test_keras_calls_a_score_on_the_threshold_negative():
    keras = found("binary", PAIRS, threshold="0.4")["equal_score"]
    assert (keras["tp"], keras["fn"], keras["recall"]) == ([1], [1], [0.5])
    assert "specificity" not in keras
    assert "equal_score" not in found("binary", PAIRS, threshold="0.41")
    lower = found("binary", PAIRS, threshold="0.3", lower_is_positive="score")
    assert lower["equal_score"]["fp"] == [0]


@pytest.mark.parametrize(
    ("threshold", "lower", "midpoint"),
    [
        *[("0.8", "", 0.6), ("0.4", "", 0.35), ("0.3", "", -math.inf), ("0.95", "", math.inf)],
        *[("0.4", "score", 0.6), ("0.9", "score", math.inf), ("0.6", "", None)],
    ],
)
def test_proc_reports_the_midpoint(threshold, lower, midpoint):
    differences = found("binary", PAIRS, threshold=threshold, lower_is_positive=lower)
    assert differences.get("cut_off") == (midpoint and {"cut_off": [midpoint]})


def test_proc_goes_by_the_medians_even_against_the_area():
    text = table("label,score", [(1, 3), (1, 4), (1, 9), (0, 1), (0, 5), (0, 6)])
    assert found("binary", text)["direction"]["auc"] == pytest.approx([4 / 9, 5 / 9])
    assert "direction" not in found("binary", PAIRS)


@pytest.mark.parametrize(
    ("positive", "negative", "swapped"),
    [(1, 0, True), (0, 1, False), ("ill", "Well", False), (9, 10, False), ("阳性", "阴性", True)],
)
def test_yardstick_takes_the_first_level(positive, negative, swapped):
    rows = [(positive, 0.9), (negative, 0.8), (negative, 0.3), (negative, 0.2)]
    differences = found("binary", table("label,score", rows), positive=str(positive))
    assert ("first_level" in differences) == swapped
    if swapped:
        theirs = differences["first_level"]
        assert (theirs["precision"], theirs["recall"], theirs["auc"]) == ([1], [2 / 3], [0])
        assert not {"accuracy", "mcc"} & set(theirs)


def test_typed_counts_with_nothing_flagged():
    differences = found("binary", "", input="counts", tp="0", fp="0", fn="5", tn="9")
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
    differences = found("binary", table("label,score,n", counted), **settings)
    proc = rising if median(negatives) <= median(positives) else 1 - rising
    claimed = differences.get("direction", {"auc": [auc, auc]})["auc"]
    assert claimed == pytest.approx([proc, max(auc, 1 - auc)])
    claimed = differences.get("pr_area", {"ap": [ap, ap]})["ap"]
    assert claimed == pytest.approx([trapezoids, interpolated])


def test_yardstick_leaves_an_undefined_class_out():
    text = table("label,predicted", ["aa", "aa", "bb", "ca"])
    theirs = found("multiclass", text)["macro"]
    assert theirs == {
        "macro_precision": [pytest.approx((2 / 3 + 1) / 2)],
        "macro_f1": [pytest.approx((0.8 + 1) / 2)],
        "weighted_precision": [pytest.approx((2 * 2 / 3 + 1) / 3)],
        "weighted_f1": [pytest.approx((2 * 0.8 + 1) / 3)],
    }


TIED = "doc,relevance,score\nd1,1,5\nd10,0,4\nd9,1,4\nd2,0,4"


def test_trec_eval_orders_a_tie_by_id_as_text_from_last_to_first():
    theirs = found("ranking", TIED, k="2", id="doc")["ties"]
    assert theirs == {"precision_at_k": [1], "recall_at_k": [1], "ndcg_at_k": [1]}
    assert set(found("ranking", TIED, k="4", id="doc")["ties"]) == {"ndcg_at_k"}
    assert found("ranking", TIED, k="1", id="doc") == {}


def test_without_ids_the_tie_gives_a_range():
    assert found("ranking", TIED, k="2")["ties"]["precision_at_k"] == [(0.5, 1)]


def test_trec_eval_keeps_a_query_with_nothing_relevant():
    text = "query,relevance,score\na,1,2\na,0,1\nb,0,2\nb,0,1"
    theirs = {"recall_at_k": [0.5], "ndcg_at_k": [0.5]}
    assert found("ranking", text) == {"nothing_relevant": theirs}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", PATHS)
def test_every_example_is_drawn(name, language):
    for example in examples(name):
        settings = {**example.settings, "tab": ""}
        assert "#elsewhere" in panel(name, example.text(), language, **settings)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("name", "text", "settings", "shown"),
    [
        ("binary", "label,score\n1,0", {"threshold": "0"}, "34.5388"),
        ("binary", "label,score\n1,1.7e308\n0,-1.7e308", {"threshold": "1"}, "<b>0</b>"),
        ("binary", "label,predicted\n1,0\n0,0", {}, "<b>NA</b>"),
        ("binary", "label,score\n<i>,0.9\n<b>,0.6", {"positive": "<i>"}, "&lt;b&gt;"),
        ("multiclass", table("label,predicted", [(f"<{n}>", "x") for n in range(30)]), {}, "&lt;0"),
        ("regression", "actual,predicted\n0,1e300\n1,2", {}, "∞"),
        ("regression", "actual,predicted\n0,1\n2,1", {}, "2251799813685248"),
        ("regression", "actual,predicted\n4,5", {}, "<td>25.0000%</td><td><b>0.2500</b>"),
        ("ranking", "relevance,score\n0,1", {}, "<b>0.0000</b>"),
        ("ranking", TIED, {"k": "2"}, "0.5000"),
    ],
)
def test_edges_are_drawn(name, text, settings, shown, language):
    assert shown in panel(name, text, language, **settings)


def test_close_figures_get_the_decimals_that_tell_them_apart():
    text = "label,score,n\n1,0.9,1000000\n1,0.5,1\n0,0.1,5"
    assert "<td>1.000000</td><td><b>0.999999</b>" in panel("binary", text, count="n")


def test_it_says_when_nothing_differs():
    for counts in ("6428", "0000"):
        typed = dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True))
        assert "Nothing differs" in panel("binary", "", input="counts", **typed)
    assert "Nothing differs" in panel("regression", "actual,predicted\n1,1\n2,2")


def test_nothing_is_computed_while_it_is_out_of_sight():
    assert panel("binary", PAIRS, differences="") is None
    assert panel("binary", PAIRS, tab="calibration") == ""
