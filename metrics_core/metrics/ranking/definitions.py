"""The metrics at K: for one query, and as the mean over queries.

To add one, define a `QueryMetric` and list it in `QUERY_METRICS`.
"""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from operator import lt

from metrics_core.formula import Metric, Sum, Symbol, log2
from metrics_core.formula.metric import UNIT_RANGE
from metrics_core.metrics.ranking.lists import CumulativeGains
from metrics_core.problems import Rule

K = Symbol("K", parameter=True)
HITS = Symbol("relevant_in_top", word=True)
RELEVANT = Symbol("all_relevant", word=True, if_zero="zero.relevant")
RANK = Symbol("i")

# The inputs of a sum's terms as columns: the ranks `i` in ascending order, and any other symbol.
RankTerms = Mapping[str, Sequence[float]]


@dataclass(frozen=True, eq=False)
class QueryMetric:
    """A metric of one query's top K, which is averaged over the queries as `term`.

    Its formula may use K, HITS, RELEVANT, DCG and IDCG, and one sum over ranks. `rank_terms` gives
    that sum's inputs for one list, at the ranks whose term is not 0. A metric that `needs_relevant`
    is undefined for a query with nothing relevant, which its mean leaves out.
    """

    of_query: Metric
    term: str
    needs_relevant: bool = True
    rank_terms: Callable[[CumulativeGains], RankTerms] | None = None

    @property
    def key(self) -> str:
        return self.of_query.key

    @cached_property
    def mean(self) -> Metric:
        judged = Symbol("Q_+", if_zero="zero.queries_with_relevant")
        queries = judged if self.needs_relevant else Symbol("Q")
        expression = Sum(self.term, Symbol(self.term)) / queries
        return replace(
            self.of_query, expression=expression, wording=f"mean_{self.key}", limits=UNIT_RANGE
        )


PRECISION_AT_K = QueryMetric(
    Metric("precision_at_k", HITS / K, "proportion", Rule.TIED_RANKS), "P_j", needs_relevant=False
)
RECALL_AT_K = QueryMetric(
    Metric("recall_at_k", HITS / RELEVANT, "proportion", Rule.ALL_RELEVANT), "R_j"
)
_GAIN_RATIO = Symbol("DCG") / Symbol("IDCG", if_zero="zero.relevant")
NDCG_AT_K = QueryMetric(Metric("ndcg_at_k", _GAIN_RATIO, rule=Rule.ALL_RELEVANT), "NDCG_j")


def _first_relevant(gains: CumulativeGains) -> RankTerms:
    """The chance `f_i` that rank i holds the first relevant item. Without a tie it is 1, once.

    For ties, see McSherry and Najork (2008), "Computing information retrieval performance measures
    efficiently in the presence of tied scores".
    """
    first, depth = bisect_right(gains.hits, 0), len(gains.dcg) - 1
    if first > depth:
        return {"i": (), "f_i": ()}
    tie = next((tie for tie in gains.ties if tie.start == first - 1), None) if gains.ties else None
    if tie is None:
        return {"i": (first,), "f_i": (1,)}
    size, relevant = tie.stop - tie.start, int(gains.hits[tie.stop])
    ranks = range(first, min(tie.stop - relevant + 1, depth) + 1)
    chances, none_yet, reached = [], 1.0, 0.0
    for left in range(size, size - len(ranks), -1):
        none_yet *= (left - relevant) / left
        # As differences of a running total, the chances add up to exactly 1 where a hit is certain.
        chances.append(1 - none_yet - reached)
        reached += chances[-1]
    return {"i": ranks, "f_i": chances}


MRR_AT_K = QueryMetric(
    Metric("mrr_at_k", Sum("reciprocal", Symbol("f_i") / RANK), rule=Rule.TIED_RANKS),
    "RR_j",
    rank_terms=_first_relevant,
)


def _hits_at_relevant_ranks(gains: CumulativeGains) -> RankTerms:
    """`c_i` counts the relevant items down to rank i if that rank holds one, and else is 0.

    Inside a tie it is the mean of that over all orders (McSherry and Najork 2008).
    """
    hits, stop = gains.hits, len(gains.dcg)
    counts = {rank: hits[rank] for rank in compress(range(1, stop), map(lt, hits, hits[1:stop]))}
    for tie in gains.ties:
        before, size = hits[tie.start], tie.stop - tie.start
        if inside := hits[tie.stop] - before:
            # Given that one place holds a relevant item, this is the chance that another does.
            also = (inside - 1) / (size - 1)
            for earlier, rank in enumerate(range(tie.start + 1, min(tie.stop + 1, stop))):
                counts[rank] = inside / size * (before + 1 + earlier * also)
    return {"i": list(counts), "c_i": list(counts.values())}


MAP_AT_K = QueryMetric(
    Metric("map_at_k", Sum("precisions", Symbol("c_i") / RANK) / RELEVANT, rule=Rule.ALL_RELEVANT),
    "AP_j",
    rank_terms=_hits_at_relevant_ranks,
)
HIT_AT_K = QueryMetric(
    Metric("hit_at_k", Sum("hit", Symbol("f_i")), "proportion", Rule.TIED_RANKS),
    "H_j",
    rank_terms=_first_relevant,
)

QUERY_METRICS = (PRECISION_AT_K, RECALL_AT_K, NDCG_AT_K, MRR_AT_K, MAP_AT_K, HIT_AT_K)

# The two sums behind NDCG, which are shown for one query only.
DCG = Metric("dcg_at_k", Sum("gains", Symbol("g_i") / log2(RANK + 1)), rule=Rule.RELEVANCE)
IDCG = Metric(
    "idcg_at_k", Sum("ideal", Symbol("h_i") / log2(RANK + 1)), rule=Rule.ALL_RELEVANT, better=None
)

OF_A_QUERY = (*(metric.of_query for metric in QUERY_METRICS), DCG, IDCG)
OVER_QUERIES = tuple(metric.mean for metric in QUERY_METRICS)
