"""Precision, recall and NDCG at K: for one query, and as the mean over queries."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import compress, repeat
from operator import getitem, is_not, truediv
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Series, Sum, Symbol, Undefined, log2
from metrics_core.metrics.ranking.lists import Lists, descents, discounts, running_dcg
from metrics_core.numerics.sums import terms_shown
from metrics_core.problems import Message
from metrics_core.rules import Rule

_HITS = Symbol("relevant_in_top", word=True)
_RELEVANT = Symbol("all_relevant", word=True, if_zero="zero.relevant")
_DISCOUNT = log2(Symbol("i") + 1)
_JUDGED = Symbol("Q_+", if_zero="zero.queries_with_relevant")

PRECISION = Metric("precision_at_k", _HITS / Symbol("K"), "proportion", rule=Rule.TIED_RANKS)
RECALL = Metric("recall_at_k", _HITS / _RELEVANT, "proportion", rule=Rule.ALL_RELEVANT)
NDCG = Metric(
    "ndcg_at_k", Symbol("DCG") / Symbol("IDCG", if_zero="zero.relevant"), rule=Rule.ALL_RELEVANT
)
DCG = Metric("dcg_at_k", Sum("ranks", Symbol("g_i") / _DISCOUNT), rule=Rule.RELEVANCE)
IDCG = Metric(
    "idcg_at_k", Sum("ranks", Symbol("h_i") / _DISCOUNT), rule=Rule.ALL_RELEVANT, better=None
)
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


class Totals(NamedTuple):
    """Each query's `Running` totals, as two columns."""

    hits: Sequence[Sequence[float]]
    dcg: Sequence[Sequence[float]]


class Top:
    """The first `depth` ranks of every list. Any K up to that is then one look-up a query."""

    def __init__(self, lists: Lists, relevance: Relevance, depth: int) -> None:
        self.lists, self.relevance = lists, relevance
        self.lengths = list(map(len, lists.rows))
        longest = max(*self.lengths, *(relevance.totals if relevance.all_ones else ()), 1)
        divisors = discounts(min(depth, longest))
        mean, worst, best = zip(*descents(lists, relevance.least, divisors), strict=True)
        self.has_ties = any(map(is_not, worst, best))
        self.mean, self.worst, self.best = (
            Totals(*zip(*orders, strict=True)) for orders in (mean, worst, best)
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
        def cut(lengths: Sequence[int]) -> list[int]:
            return [length if length < k else k for length in lengths]

        idcg = list(map(getitem, self.ideal, cut(self.ideal_lengths)))
        return AtK(self, k, self.mean, cut(self.lengths), idcg)


@dataclass(frozen=True, eq=False)
class AtK:
    """Columns with one entry a query. `totals` settles how ties are taken."""

    top: Top
    k: int
    totals: Totals
    kept: Sequence[int]
    idcg: Sequence[float]

    @cached_property
    def hits(self) -> list[float]:
        return list(map(getitem, self.totals.hits, self.kept))

    @cached_property
    def dcg(self) -> list[float]:
        return list(map(getitem, self.totals.dcg, self.kept))

    @cached_property
    def per_query(self) -> dict[str, Sequence[float | None]]:
        """Each metric's values by its key, with None where a query has nothing relevant."""
        totals = self.top.relevance.totals

        def spread(values: list[float]) -> Sequence[float | None]:
            if len(values) == len(totals):
                return values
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
        ranks, ideal_ranks = self.kept[query], min(self.k, top.ideal_lengths[query])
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
        first = [{"P_j": hits / self.k} for hits in self.hits[: _queries_shown(queries)]]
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
        return replace(self, totals=self.top.worst), replace(self, totals=self.top.best)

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
    first = [{symbol: value} for value in values[: _queries_shown(len(values))]]
    return Series(math.fsum(values), len(values), first)


def _queries_shown(count: int) -> int:
    """Four long decimals do not fit on a card, and an ellipsis never stands for a single one."""
    return 2 if count == 4 else terms_shown(count)
