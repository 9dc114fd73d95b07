"""Ranking results worked by hand, with their notes and refusals."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_core.metrics.ranking.definitions import QUERY_METRICS
from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.tasks.ranking import results
from metrics_core.tasks.ranking.cutoff import slider_positions
from metrics_core.tasks.ranking.task import TASK

# The metrics of the worked cases, in their order there.
WORKED = ("precision_at_k", "recall_at_k", "ndcg_at_k")


def study(text, **settings):
    raw = {name: v if isinstance(v, tuple) else str(v) for name, v in settings.items() if v}
    return Study(Dataset(text), raw)


def summary(text, **settings):
    return TASK.summarise(study(text, **settings))


def values(found):
    return [found.result(key).number for key in WORKED]


def notes(found):
    return {note.key: note.params for note in found.notes}


def refusal(text, **settings):
    with pytest.raises(Refusal) as caught:
        summary(text, **settings)
    return caught.value


def as_text(rows):
    lines = (",".join("" if cell is None else str(cell) for cell in row) for row in rows)
    return "query,relevance,score,total\n" + "\n".join(lines)


def dcg(grades, k):
    return sum(max(g or 0, 0) / math.log2(rank + 1) for rank, g in enumerate(grades[:k], 1))


@given(st.lists(st.sampled_from([0.1, 0.3, 1, 7]), min_size=1, max_size=30), st.integers(1, 40))
def test_the_ideal_order_has_ndcg_exactly_one(grades, k):
    assert values(summary(as_text(("q", g, g, 0) for g in grades), k=k))[2] == 1


TWENTY = "relevance,score,total\n" + "".join(
    f"{grade},{10 - place},20\n" for place, grade in enumerate("1101110101")
)
THREE_QUERIES = "query,relevance,score\nq1,2,0.9\nq1,0,0.1\nq2,0,0.6\nq2,0,0.4\nq3,1,0.3"


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        (TWENTY, {"k": 5, "total_relevant": "total"}, [0.8, 0.2]),
        (TWENTY, {"total_relevant": "total"}, [0.7, 0.35]),
        ("relevance,score\n3,.5\n0,.5\n1,.5\n0,.1", {"k": 2}, [2 / 3, 2 / 3, 0.5989025269968354]),
        (THREE_QUERIES, {"k": 2}, [1 / 3, 1, 1]),
        (THREE_QUERIES, {"k": 2, "one_list": True}, [0.5, 0.5]),
        ("stars,score\n5,.9\n3,.8\n4,.7\n1,.2", {"k": 2, "relevant_from": 4}, [0.5, 0.5]),
        ("relevant,score\nno,.9\n,.8\nyes,.7", {"k": 3}, [1 / 3, 1, 0.5]),
        ("relevance,rank\n0,2\n1,1", {"k": 1, "lower_is_positive": ("rank",)}, [1, 1, 1]),
        ("relevance,score\n0,1", {}, [0, None, None]),
        ("relevance,score,n\n1,2,2\n0,1,", {"total_relevant": "n"}, [0.5, 0.5]),
        ("relevance,score\n1,1e308\n0,-1e308", {"k": 10**7}, [1e-7, 1, 1]),
    ],
)
def test_worked_cases(text, settings, expected):
    assert values(summary(text, **settings))[: len(expected)] == pytest.approx(expected)


@pytest.mark.parametrize("k", [99, 100, 101, 150, 1001])
def test_a_tie_across_the_depth_that_lists_are_followed_to(k):
    grades = [0] * 90 + [1] * 15 + [0] * 45 + [1] * 50
    scores = [*range(100, 10, -1), *[5] * 60, *range(0, -50, -1)]
    shares = ([0] * 90 + [0.25] * 60 + [1] * 50)[:k]
    text = as_text(("q", g, s, 0) for g, s in zip(grades, scores, strict=True))
    expected = [sum(shares) / k, sum(shares) / 65, dcg(shares, k) / dcg([1] * 65, k)]
    assert values(summary(text, k=k)) == pytest.approx(expected, abs=1e-12)


def test_the_chart_has_the_same_values_as_the_cards():
    against_k = results.against_k(study(THREE_QUERIES), 100, *QUERY_METRICS)
    charted = {k: [result.value for result in at_k] for k, at_k in against_k.items()}
    assert charted == {
        k: [result.value for result in summary(THREE_QUERIES, k=k).results] for k in (1, 2)
    }


def test_the_slider_reaches_every_small_k_and_the_end():
    positions = slider_positions(study(as_text(("q", n % 2, n, 0) for n in range(1234))))
    assert positions == [*range(1, 100), *range(100, 1000, 10), 1000, 1100, 1200, 1234]


def test_notes_count_what_was_special():
    found = notes(summary("query,relevance,score\na,,3\na,-1,2\na,0,1\nb,2,1\nc,1,", k=2))
    for key in ("blank_grades", "negative_grades", "nothing_relevant", "short_lists"):
        assert found[f"note.{key}"]["count"] == 1
    assert found["reading.left_out_missing"]["count"] == 1


def test_columns_that_were_probably_meant_are_suggested():
    found = notes(
        summary("user,relevance,distance,total_relevant\nu,1,1,3\nu,0,2,3", score=("distance",))
    )
    assert {key: params["column"] for key, params in found.items()} == {
        "note.maybe_query": "user",
        "note.maybe_total_relevant": "total_relevant",
        "note.maybe_lower_is_positive": "distance",
    }


def test_a_spare_column_with_no_header_is_suggested_as_the_query():
    assert notes(summary("a,1,0.9\na,0,0.5\nb,1,0.4"))["note.maybe_query"]["column"] == "1"


def test_never_retrieved_is_apart_from_ranked_too_low():
    found = summary(TWENTY, k=5, total_relevant="total").facts["relevant"]
    assert found == {"in_top": 4, "ranked_too_low": 3, "never_retrieved": 13}
    assert summary(TWENTY, k=5).facts["relevant"] == {"in_top": 4, "ranked_too_low": 3}


def test_wrong_totals_are_refused_with_their_lines():
    rows = [("a", 1, 1, 2), ("a", 0, 2, 3), ("b", 1, 1, 1), ("b", 1, 2, 1), ("c", 0, 1, None)]
    details = refusal(as_text(rows), total_relevant="total").details
    assert [(detail.key, detail.params["line"]) for detail in details] == [
        ("totals.differs", 3),
        ("totals.too_small", 4),
        ("totals.absent", 6),
    ]


@pytest.mark.parametrize(
    ("row", "settings", "key"),
    [
        (("a", 1, 1, 2.5), {"total_relevant": "total"}, "reading.invalid_rows"),
        (("a", 1, 1, -1), {"total_relevant": "total"}, "reading.invalid_rows"),
        (("a", 1e308, 1, 1), {}, "reading.invalid_rows"),
        (("a", "high", 1, 1), {}, "reading.invalid_rows"),
        (("a", 1, 1, 1), {"k": "0"}, "problem.bad_setting"),
        (("a", 1, 1, 1), {"k": "2.5"}, "problem.bad_setting"),
        (("a", 1, 1, 1), {"relevant_from": "-1"}, "problem.bad_setting"),
        (("a", 1, 1, 1), {"query": "query", "one_list": True}, "problem.query_and_one_list"),
        (("a", 1, 1, 1), {"query": "score", "score": ("score",)}, "problem.column_in_use"),
    ],
)
def test_bad_input_is_refused(row, settings, key):
    assert refusal(as_text([("a", 0, 0, 1), row]), **settings).message.key == key
