"""The metrics at K, their range under ties, and how they change with K."""

import math
from collections.abc import Sequence
from itertools import repeat
from operator import truediv
from typing import NamedTuple

from metrics_core.formula import Result, Undefined
from metrics_core.inference.cautions import almost_perfect, worse_than
from metrics_core.metrics.ranking import definitions
from metrics_core.metrics.ranking.at_k import AtK, Top
from metrics_core.metrics.ranking.definitions import QueryMetric
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking.cutoff import cutoff, depth
from metrics_core.tasks.ranking.sample import listed_relevant, relevance, sample

# The chart's points each cost a pass over the queries, so many queries get fewer of them.
_MOST_QUERY_PASSES = 200_000
_FEWEST_POINTS, _MOST_POINTS = 10, 100

HEADLINE = tuple(
    dict.fromkeys(metric.key for metric in (definitions.NDCG_AT_K, *definitions.QUERY_METRICS))
)

Ranges = dict[str, tuple[float, float]]


class RelevantItems(NamedTuple):
    """Where the relevant items of all queries are. A tie across the cut splits its items."""

    in_top: float
    ranked_too_low: float
    never_retrieved: int


@derived
def at_k(study: Study) -> AtK:
    k = cutoff(study)
    return top_of(study, depth(k)).at(k)


@derived
def overall(study: Study) -> list[Result]:
    """The means over the queries, or the results of the only list."""
    return at_k(study).overall()


@derived
def tie_ranges(study: Study) -> Ranges:
    cut = at_k(study)
    return _ranges(*map(AtK.overall, cut.extremes)) if cut.top.has_ties else {}


def tie_ranges_of(study: Study, query: int) -> Ranges:
    cut = at_k(study)
    return _ranges(*(end.of_query(query) for end in cut.extremes)) if cut.top.has_ties else {}


@derived
def relevant_items(study: Study) -> RelevantItems:
    hits, listed = math.fsum(at_k(study).hits), sum(listed_relevant(study))
    return RelevantItems(hits, listed - hits, sum(relevance(study).totals) - listed)


@derived
def against_k(study: Study, reach: int, *metrics: QueryMetric) -> dict[int, list[Result]]:
    """The metrics for K from 1 to `reach`, which is a `depth`, or to the end of the lists."""
    top, last = top_of(study, reach), min(reach, sample(study).longest)
    points = min(max(_MOST_QUERY_PASSES // len(top.lengths), _FEWEST_POINTS), _MOST_POINTS)
    # Closer together near the top, where the metrics change fastest.
    thinned = {math.ceil(last * point**2 / points**2) for point in range(1, points + 1)}
    ks = range(1, last + 1) if last <= points else sorted({1, 2, 3, *thinned})
    return {k: top.at(k).overall(metrics) for k in ks}


@derived
def top_of(study: Study, reach: int) -> Top:
    return Top(sample(study).lists, relevance(study), reach)


def _ranges(worst: Sequence[Result], best: Sequence[Result]) -> Ranges:
    """The range of each metric that the order of a tie can change."""
    return {
        low.metric.key: (low.value, high.value)
        for low, high in zip(worst, best, strict=True)
        if not isinstance(low.value, Undefined)
        and not isinstance(high.value, Undefined)
        and low.value != high.value
    }


@derived
def cautions(study: Study) -> list[Message]:
    precision, ndcg = at_k(study).overall([definitions.PRECISION_AT_K, definitions.NDCG_AT_K])
    relevant, lengths = listed_relevant(study), map(len, sample(study).lists.rows)
    shares = map(truediv, relevant, map(max, lengths, repeat(cutoff(study))))
    by_chance = math.fsum(shares) / len(relevant)
    # Lists in which nearly everything is relevant are hard to get wrong.
    queries = len(relevant) if by_chance < 0.9 else 0
    return worse_than(precision, by_chance, "note.worse_than_random") or almost_perfect(
        ndcg, queries
    )
