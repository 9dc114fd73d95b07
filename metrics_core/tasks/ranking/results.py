"""The metrics at K, their range under ties, and their course against K."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.formula import Result, Undefined
from metrics_core.metrics.ranking.definitions import AtK, Top
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking.cutoff import cutoff, depth
from metrics_core.tasks.ranking.sample import listed_relevant, relevance, sample

# The chart's points each cost a pass over the queries, so many queries get fewer of them.
_LOOK_UPS = 200_000
_FEWEST_POINTS, _MOST_POINTS = 10, 100

Ranges = dict[str, tuple[float, float]]


class Whereabouts(NamedTuple):
    """Where the relevant items of all queries are. A tie across the cut splits its items."""

    in_top: float
    ranked_too_low: float
    never_retrieved: int


@derived
def at_k(study: Study) -> AtK:
    """Its `per_query` has the values to resample."""
    k = cutoff(study)
    return top_of(study, depth(k)).at(k)


@derived
def headline(study: Study) -> list[Result]:
    """Precision, recall and NDCG: the means over queries, or the only list's own."""
    return headline_of(at_k(study))


@derived
def tie_ranges(study: Study) -> Ranges:
    cut = at_k(study)
    return _ranges(*map(headline_of, cut.extremes)) if cut.top.has_ties else {}


def tie_ranges_of(study: Study, query: int) -> Ranges:
    cut = at_k(study)
    return _ranges(*(end.of_query(query) for end in cut.extremes)) if cut.top.has_ties else {}


@derived
def whereabouts(study: Study) -> Whereabouts:
    found, listed = math.fsum(at_k(study).hits), sum(listed_relevant(study))
    return Whereabouts(found, listed - found, sum(relevance(study).totals) - listed)


@derived
def course(study: Study, reach: int) -> dict[int, list[Result]]:
    """The headline results for K from 1 to `reach`, which is a `depth`, or to the lists' end."""
    top, last = top_of(study, reach), min(reach, sample(study).longest)
    points = min(max(_LOOK_UPS // len(top.lengths), _FEWEST_POINTS), _MOST_POINTS)
    # Closer together near the top, where the metrics change fastest.
    thinned = {math.ceil(last * point**2 / points**2) for point in range(1, points + 1)}
    ks = range(1, last + 1) if last <= points else sorted({1, 2, 3, *thinned})
    return {k: headline_of(top.at(k)) for k in ks}


@derived
def top_of(study: Study, reach: int) -> Top:
    return Top(sample(study).lists, relevance(study), reach)


def headline_of(cut: AtK) -> list[Result]:
    return cut.means() if len(cut.kept) > 1 else cut.of_query(0)[:3]


def _ranges(worst: Sequence[Result], best: Sequence[Result]) -> Ranges:
    """Only for the metrics that the order of a tie can change."""
    return {
        low.metric.key: (low.value, high.value)
        for low, high in zip(worst, best, strict=True)
        if not isinstance(low.value, Undefined)
        and not isinstance(high.value, Undefined)
        and low.value != high.value
    }
