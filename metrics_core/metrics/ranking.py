"""Precision, recall and NDCG at K: for one query, and as the mean over queries."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import compress, islice, repeat
from operator import getitem, truediv
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, log2
from metrics_core.metrics.ranking_lists import Lists, Running, descents, discounts, running_dcg
from metrics_core.metrics.sums import terms_shown
from metrics_core.problems import Message

_HITS = Symbol("relevant_in_top", word=True)
_RELEVANT = Symbol("all_relevant", word=True, if_zero="zero.relevant")
_DISCOUNT = log2(Symbol("i") + 1)
_JUDGED = Symbol("Q_+", if_zero="zero.queries_with_relevant")

PRECISION = Metric("precision_at_k", _HITS / Symbol("K"), "proportion", rule=13)
RECALL = Metric("recall_at_k", _HITS / _RELEVANT, "proportion", rule=15)
NDCG = Metric("ndcg_at_k", Symbol("DCG") / Symbol("IDCG", if_zero="zero.relevant"), rule=15)
DCG = Metric("dcg_at_k", Sum("ranks", Symbol("g_i") / _DISCOUNT), rule=14)
IDCG = Metric("idcg_at_k", Sum("ranks", Symbol("h_i") / _DISCOUNT), rule=15, better=None)
OF_A_QUERY = (PRECISION, RECALL, NDCG, DCG, IDCG)

OVER_QUERIES = tuple(
    replace(metric, expression=Sum("queries", Symbol(term)) / among, wording=f"mean_{metric.key}")
    for metric, term, among in (
        (PRECISION, "P_j", Symbol("Q")),
        (RECALL, "R_j", _JUDGED),
        (NDCG, "NDCG_j", _JUDGED),
    )
)

_NOTHING_RELEVANT = Undefined(Message("undefined.nothing_relevant"))


class Relevance(NamedTuple):
    """Relevant means a grade of `least` or more. `totals` counts such items for each query.

    With `all_ones` they all have grade 1, so the ideal list can hold those never retrieved too.
    """

    least: float
    totals: Sequence[int]
    all_ones: bool


class Top:
    """The first `depth` ranks of every list. Any K up to that is then one look-up a query."""

    def __init__(self, lists: Lists, relevance: Relevance, depth: int) -> None:
        self.lists, self.relevance = lists, relevance
        self.lengths = list(map(len, lists.rows))
        longest = max(*self.lengths, *(relevance.totals if relevance.all_ones else ()), 1)
        divisors = discounts(min(depth, longest))
        self.mean, self.worst, self.best = zip(
            *descents(lists, relevance.least, divisors), strict=True
        )
        if relevance.all_ones:
            self.ideal_lengths = relevance.totals
            self.ideal = [running_dcg(repeat(1.0), divisors)] * len(self.lengths)
        else:
            ideals = [self.ideal_gains(query, depth) for query in range(len(self.lengths))]
            self.ideal_lengths = list(map(len, ideals))
            self.ideal = [running_dcg(gains, divisors) for gains in ideals]

    def ideal_gains(self, query: int, depth: int) -> Sequence[float]:
        least, totals, all_ones = self.relevance
        if all_ones:
            return [1.0] * min(depth, totals[query])
        # A list that found none of its relevant items scores 0 against any ideal, so one will do.
        return self.lists.ideals[query][:depth] or [max(least, 1.0)] * bool(totals[query])

    def at(self, k: int) -> AtK:
        return AtK(self, k, self.mean)


@dataclass(frozen=True, eq=False)
class AtK:
    """Columns with one entry a query. `orders` settles how ties are taken."""

    top: Top
    k: int
    orders: Sequence[Running]

    @cached_property
    def hits(self) -> list[float]:
        return list(map(getitem, [order.hits for order in self.orders], self._cuts))

    @cached_property
    def dcg(self) -> list[float]:
        return list(map(getitem, [order.dcg for order in self.orders], self._cuts))

    @cached_property
    def idcg(self) -> list[float]:
        return list(map(getitem, self.top.ideal, self._cut(self.top.ideal_lengths)))

    @cached_property
    def per_query(self) -> dict[str, Sequence[float | None]]:
        """Each metric's values by its key, with None where a query has nothing relevant."""
        totals = self.top.relevance.totals

        def spread(values: list[float]) -> Sequence[float | None]:
            following = iter(values).__next__
            return [following() if total else None for total in totals]

        return {
            PRECISION.key: list(map(truediv, self.hits, repeat(self.k))),
            RECALL.key: spread(self._recalls),
            NDCG.key: spread(self._ndcgs),
        }

    def of_query(self, query: int) -> list[Result]:
        """The results of `OF_A_QUERY`."""
        top, dcg, idcg = self.top, self.dcg[query], self.idcg[query]
        total = top.relevance.totals[query]
        values = {"K": self.k, _HITS.name: self.hits[query], _RELEVANT.name: total}
        values |= {"DCG": min(dcg, idcg), "IDCG": idcg}
        ranks, ideal_ranks = self._cuts[query], min(self.k, top.ideal_lengths[query])
        gains = top.lists.mean_gains(query, range(terms_shown(ranks)))
        ideal_gains = top.ideal_gains(query, terms_shown(ideal_ranks))
        return [
            PRECISION.of(values),
            RECALL.of(values),
            NDCG.of(values) if total or not idcg else NDCG.undefined(_NOTHING_RELEVANT),
            DCG.of({"ranks": _by_rank("g_i", gains, dcg, ranks)}),
            IDCG.of({"ranks": _by_rank("h_i", ideal_gains, idcg, ideal_ranks)}),
        ]

    def means(self) -> list[Result]:
        """The results of `OVER_QUERIES`."""
        queries = len(self.hits)
        first = [{"P_j": hits / self.k} for hits in self.hits[: terms_shown(queries)]]
        sums = (
            Series(Fraction(math.fsum(self.hits)) / self.k, queries, first),
            _by_query("R_j", self._recalls),
            _by_query("NDCG_j", self._ndcgs),
        )
        return [
            metric.of({"queries": series, "Q": queries, "Q_+": len(self._recalls)})
            for metric, series in zip(OVER_QUERIES, sums, strict=True)
        ]

    @cached_property
    def extremes(self) -> tuple[AtK, AtK]:
        """With every tie in its worst order, and in its best."""
        top = self.top
        if all(worst is best for worst, best in zip(top.worst, top.best, strict=True)):
            return self, self
        return AtK(top, self.k, top.worst), AtK(top, self.k, top.best)

    @cached_property
    def _cuts(self) -> list[int]:
        return self._cut(self.top.lengths)

    def _cut(self, lengths: Sequence[int]) -> list[int]:
        k = self.k
        return [length if length < k else k for length in lengths]

    @cached_property
    def _recalls(self) -> list[float]:
        return self._ratios(self.hits, self.top.relevance.totals)

    @cached_property
    def _ndcgs(self) -> list[float]:
        ratios = self._ratios(self.dcg, self.idcg)
        # Rounding may carry a nearly ideal list a hair past its ideal.
        return [min(ratio, 1.0) for ratio in ratios] if max(ratios, default=0) > 1 else ratios

    def _ratios(self, parts: Sequence[float], wholes: Sequence[float]) -> list[float]:
        totals = self.top.relevance.totals
        return list(map(truediv, compress(parts, totals), compress(wholes, totals)))


def _by_rank(symbol: str, gains: Sequence[float], total: float, count: int) -> Series:
    return Series(total, count, [{symbol: gain, "i": i} for i, gain in enumerate(gains, 1)])


def _by_query(symbol: str, values: Sequence[float]) -> Series:
    first = [{symbol: value} for value in islice(values, terms_shown(len(values)))]
    return Series(math.fsum(values), len(values), first)
