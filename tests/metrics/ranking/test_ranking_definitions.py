"""Each ranking metric against an oracle that tries every order of the ties, and laws.

A new metric needs one entry in `ORACLES`, and no other test.
"""

import math
from itertools import permutations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.metrics.ranking.definitions import QUERY_METRICS
from metrics_core.study import Dataset, Study
from metrics_core.tasks.ranking.task import TASK

ABOVE_ZERO = math.ulp(0.0)


def hits(grades, k, least):
    return sum(grade >= least for grade in grades[:k])


def dcg(grades, k):
    return sum(max(grade, 0) / math.log2(rank + 1) for rank, grade in enumerate(grades[:k], 1))


def is_binary(grades, least):
    return least <= 1 and all(max(grade, 0) in (0, 1) for grade in grades)


def precision(grades, k, least, total):
    return hits(grades, k, least) / k


def recall(grades, k, least, total):
    return hits(grades, k, least) / total if total else None


def ndcg(grades, k, least, total):
    ideal = [1] * total if is_binary(grades, least) else sorted(grades, reverse=True)
    gained = dcg(grades, k)
    return (gained and gained / dcg(ideal, k)) if total else None


def reciprocal_rank(grades, k, least, total):
    ranks = [rank for rank, grade in enumerate(grades[:k], 1) if grade >= least]
    return (1 / ranks[0] if ranks else 0) if total else None


def average_precision(grades, k, least, total):
    ranks = [rank for rank, grade in enumerate(grades[:k], 1) if grade >= least]
    return sum(precision(grades, rank, least, total) for rank in ranks) / total if total else None


def hit(grades, k, least, total):
    return min(hits(grades, k, least), 1) if total else None


# Each takes one list's grades from first to last, K, the least grade that is relevant, and how
# many relevant items the query has, listed or not. None is undefined, and is left out of the mean.
ORACLES = {
    "precision_at_k": precision,
    "recall_at_k": recall,
    "ndcg_at_k": ndcg,
    "mrr_at_k": reciprocal_rank,
    "map_at_k": average_precision,
    "hit_at_k": hit,
}


def summary(rows, **settings):
    lines = (",".join("" if cell is None else str(cell) for cell in row) for row in rows)
    text = "query,relevance,score,total\n" + "\n".join(lines)
    raw = {name: v if isinstance(v, tuple) else str(v) for name, v in settings.items() if v}
    return TASK.summarise(Study(Dataset(text), {"label": "relevance", **raw}))


def values(part):
    return {key: part.result(key).number for key in ORACLES}


def every_order(items):
    """The grades in each order in which the scores never rise. A blank grade is 0."""
    falling = sorted((score for _, score in items), reverse=True)
    return [
        [grade or 0 for grade, _ in order]
        for order in permutations(items)
        if [score for _, score in order] == falling
    ]


def over_queries(queries, pick):
    """Each metric's mean over the queries, of what `pick` makes of its value in every order."""
    defined = {key: [pick(one[key]) for one in queries if None not in one[key]] for key in ORACLES}
    means = {key: fmean(column) if column else None for key, column in defined.items()}
    return pytest.approx(means, abs=1e-12)


@st.composite
def cases(draw):
    """Lists of (grade, score), each one's number of relevant items, their rows, and settings."""
    grades = draw(st.sampled_from([[0, 1], [-1, 0, 1, None], [-2, 0, 0.1, 1, 2, 3, None]]))
    items = st.lists(st.tuples(st.sampled_from(grades), st.integers(0, 3)), min_size=1, max_size=5)
    lists = draw(st.lists(items, min_size=1, max_size=6))
    relevant_from, stated = draw(st.sampled_from([None, 1, 2])), draw(st.booleans())
    least, by_list = relevant_from or ABOVE_ZERO, [[g or 0 for g, _ in one] for one in lists]
    is_graded = not all(is_binary(own, least) for own in by_list)

    def total(own):
        # An oracle sees one list, and cannot tell that the others make the table a graded one.
        looks_binary = is_graded and is_binary(own, least) and 1 in own
        never_retrieved = draw(st.integers(0, 3)) if stated and not looks_binary else 0
        return hits(own, None, least) + never_retrieved

    totals = list(map(total, by_list))
    rows = [(f"q{q}", *item, totals[q]) for q, one in enumerate(lists) for item in one]
    settings = {"k": draw(st.integers(1, 7)), "relevant_from": relevant_from}
    return lists, totals, rows, settings | {"total_relevant": stated and "total"}


def test_every_metric_has_an_oracle():
    assert {metric.key for metric in QUERY_METRICS} == set(ORACLES)


@given(cases())
def test_means_and_ranges_agree_with_trying_every_order(case):
    lists, totals, rows, settings = case
    k, least = settings["k"], settings["relevant_from"] or ABOVE_ZERO
    queries = [
        {key: [of(order, k, least, total) for order in orders] for key, of in ORACLES.items()}
        for orders, total in zip(map(every_order, lists), totals, strict=True)
    ]
    whole = summary(rows, per_query=True, **settings)
    assert values(whole) == over_queries(queries, fmean)
    ranges = whole.facts.get("tie_range", {})
    for end, pick in enumerate((min, max)):
        ends = {key: ranges.get(key, [value] * 2)[end] for key, value in values(whole).items()}
        assert ends == over_queries(queries, pick)
    for part, query in zip(whole.parts["queries"].values(), queries, strict=True):
        assert values(part) == over_queries([query], fmean)
        for result in [*part.results, *whole.results]:
            check_working(result)
    assert sum(whole.facts["relevant"].values()) == pytest.approx(sum(totals))


@given(st.lists(st.integers(0, 1), min_size=1, max_size=5), st.integers(1, 3), st.integers(1, 7))
def test_in_a_graded_table_no_ideal_list_holds_what_was_never_retrieved(grades, unlisted, k):
    total = sum(grades) + unlisted
    rows = [("a", grade, -rank, total) for rank, grade in enumerate(grades)] + [("b", 2, 0, 1)]
    query = summary(rows, k=k, total_relevant="total", per_query=True).parts["queries"]["a"]
    gained = dcg(grades, k)
    assert (values(query)["recall_at_k"], values(query)["ndcg_at_k"]) == pytest.approx(
        (sum(grades[:k]) / total, gained and gained / dcg(sorted(grades, reverse=True), k))
    )


@given(cases(), st.randoms())
def test_row_order_and_the_direction_of_the_scores_change_nothing(case, random):
    *_, rows, settings = case
    before = summary(rows, **settings)
    turned = [(q, g, -s, total) for q, g, s, total in random.sample(rows, len(rows))]
    after = summary(turned, lower_is_positive=("score",), **settings)
    assert values(after) == values(before)
    assert after.facts.get("tie_range") == before.facts.get("tie_range")
