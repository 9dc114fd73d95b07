"""Evaluates the ranking metrics for every query at once, at any K."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, compress, islice, repeat
from operator import getitem, gt, is_not, itemgetter, truediv
from typing import NamedTuple

from metrics_core.formula import Result, Series, Undefined
from metrics_core.formula.doubles import in_doubles, sums_in
from metrics_core.formula.evaluate import terms_shown
from metrics_core.formula.expression import inputs_of
from metrics_core.metrics.ranking import definitions
from metrics_core.metrics.ranking.definitions import QueryMetric
from metrics_core.metrics.ranking.lists import (
    CumulativeGains,
    Lists,
    cumulative_gains,
    discounts,
    running_dcg,
)
from metrics_core.metrics.resampling import Resampler, row_sums
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message, Rule

_NOTHING_RELEVANT = Undefined(Message("undefined.nothing_relevant"), Rule.ALL_RELEVANT)


class Relevance(NamedTuple):
    """What counts as relevant, and how much of it each query has.

    Relevant means a grade of `least` or more. `totals` counts such items for each query.

    With `all_ones` they all have grade 1, so the ideal list can hold those never retrieved too.
    Otherwise it is made of `ideals`: each query's known gains above 0, from high to low.
    """

    least: float
    totals: Sequence[int]
    all_ones: bool
    ideals: Sequence[Sequence[float]]


class RankSum(NamedTuple):
    """A metric's sum over ranks, for every query: the ranks of its terms and their running sum."""

    name: str
    ranks: Sequence[Sequence[float]]
    running: Sequence[Sequence[float]]

    def at(self, k: int) -> list[float]:
        return list(map(getitem, self.running, map(bisect_right, self.ranks, repeat(k))))


class Order:
    """Every list's running totals, with its ties taken in one way."""

    def __init__(self, lists: Sequence[CumulativeGains]) -> None:
        self.lists = lists
        self.hits, self.dcg, _ = zip(*lists, strict=True)
        self._rank_sums: dict[QueryMetric, RankSum] = {}

    def rank_sum(self, metric: QueryMetric) -> RankSum:
        if metric not in self._rank_sums:
            assert metric.rank_terms is not None
            ((name, term),) = sums_in([metric.of_query]).items()
            by_query = list(map(metric.rank_terms, self.lists))
            # All queries go through the formula as one column, which is much quicker.
            columns = {
                s: list(chain.from_iterable(map(itemgetter(s), by_query))) for s in by_query[0]
            }
            terms = iter(in_doubles(term, columns, truediv))
            ranks = [own[definitions.RANK.name] for own in by_query]
            running = [tuple(accumulate(islice(terms, len(own)), initial=0)) for own in ranks]
            self._rank_sums[metric] = RankSum(name, ranks, running)
        return self._rank_sums[metric]


class Top:
    """The first `depth` ranks of every list. Any K up to that is then one look-up a query."""

    def __init__(self, lists: Lists, relevance: Relevance, depth: int) -> None:
        self.lists, self.relevance = lists, relevance
        self.lengths = list(map(len, lists.rows))
        ideal_lengths = relevance.totals if relevance.all_ones else map(len, relevance.ideals)
        longest = max(*self.lengths, *ideal_lengths, 1)
        divisors = discounts(min(depth, longest))
        mean, worst, best = zip(*cumulative_gains(lists, relevance.least, divisors), strict=True)
        self.has_ties = any(map(is_not, worst, best))
        self.mean, self.worst, self.best = map(Order, (mean, worst, best))
        if relevance.all_ones:
            self.ideal_lengths = relevance.totals
            self.ideal = [running_dcg(repeat(1.0), divisors)] * len(self.lengths)
        else:
            ideals = [self.ideal_gains(query, depth) for query in range(len(self.lengths))]
            self.ideal_lengths = list(map(len, ideals))
            self.ideal = [running_dcg(gains, divisors) for gains in ideals]

    def ideal_gains(self, query: int, depth: int) -> Sequence[float]:
        least, totals, all_ones, ideals = self.relevance
        if all_ones:
            return [1.0] * min(depth, totals[query])
        # If no relevant item was retrieved, DCG is 0 and any ideal above 0 gives an NDCG of 0.
        return ideals[query][:depth] or [max(least, 1.0)] * bool(totals[query])

    def at(self, k: int) -> AtK:
        def cut(lengths: Sequence[int]) -> list[int]:
            return [length if length < k else k for length in lengths]

        idcg = list(map(getitem, self.ideal, cut(self.ideal_lengths)))
        return AtK(self, k, self.mean, cut(self.lengths), idcg)


@dataclass(frozen=True, eq=False)
class AtK:
    """Every list cut at K, as columns with one entry a query. `kept` is each one's length."""

    top: Top
    k: int
    order: Order
    kept: Sequence[int]
    idcg: Sequence[float]
    # The means and the table of queries both need each metric's values.
    _values: dict[QueryMetric, list[float]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def hits(self) -> list[float]:
        return list(map(getitem, self.order.hits, self.kept))

    @cached_property
    def dcg(self) -> list[float]:
        return list(map(getitem, self.order.dcg, self.kept))

    @cached_property
    def per_query(self) -> dict[str, Sequence[float | None]]:
        """Each metric's values by its key, with None where it is undefined."""
        totals = self.top.relevance.totals

        def spread(values: list[float]) -> Sequence[float | None]:
            if len(values) == len(totals):
                return values
            following = iter(values).__next__
            return [following() if total else None for total in totals]

        return {
            metric.key: spread(self._defined_values(metric)) for metric in definitions.QUERY_METRICS
        }

    @cached_property
    def extremes(self) -> tuple[AtK, AtK]:
        """With every tie in its worst order, and in its best."""
        return replace(self, order=self.top.worst), replace(self, order=self.top.best)

    def overall(self, metrics: Iterable[QueryMetric] = definitions.QUERY_METRICS) -> list[Result]:
        """The means over the queries, or the results of the only list."""
        if len(self.kept) == 1:
            return [self._of_query(metric, 0) for metric in metrics]
        return list(map(self._mean, metrics))

    def of_query(self, query: int) -> list[Result]:
        """The results of `OF_A_QUERY`."""
        top, ranks = self.top, self.kept[query]
        ideal_ranks = min(self.k, top.ideal_lengths[query])
        gains = top.lists.mean_gains(query, range(terms_shown(ranks)))
        ideal_gains = top.ideal_gains(query, terms_shown(ideal_ranks))
        return [
            *(self._of_query(metric, query) for metric in definitions.QUERY_METRICS),
            definitions.DCG.of({"gains": _by_rank("g_i", gains, self.dcg[query], ranks)}),
            definitions.IDCG.of(
                {"ideal": _by_rank("h_i", ideal_gains, self.idcg[query], ideal_ranks)}
            ),
        ]

    def mean_inputs(self) -> Steps[Resampler]:
        """The resampler for the means, which draws whole queries."""
        terms = {
            one.term: [x or 0.0 for x in self.per_query[one.key]]
            for one in definitions.QUERY_METRICS
        }
        judged = map(bool, self.top.relevance.totals)
        return row_sums({**terms, "Q_+": judged}, lambda sums: {**sums, "Q": sums["n"]})

    @cached_property
    def _columns(self) -> dict[str, Sequence[float]]:
        # Rounding may carry a nearly ideal list a hair past its ideal.
        dcg = list(map(min, self.dcg, self.idcg)) if any(map(gt, self.dcg, self.idcg)) else self.dcg
        relevant = self.top.relevance.totals
        return {
            definitions.HITS.name: self.hits,
            definitions.RELEVANT.name: relevant,
            "DCG": dcg,
            "IDCG": self.idcg,
        }

    def _defined_values(self, metric: QueryMetric) -> list[float]:
        if metric not in self._values:
            self._values[metric] = self._evaluate(metric)
        return self._values[metric]

    def _evaluate(self, metric: QueryMetric) -> list[float]:
        expression, totals = metric.of_query.expression, self.top.relevance.totals
        columns = dict(self._columns)
        if metric.rank_terms:
            rank_sum = self.order.rank_sum(metric)
            columns[rank_sum.name] = rank_sum.at(self.k)
        if metric.needs_relevant and not all(totals):
            used = {one.name for one in inputs_of(expression)} & columns.keys()
            columns = {name: list(compress(columns[name], totals)) for name in used}
        return list(in_doubles(expression, {**columns, definitions.K.name: self.k}, truediv))

    def _mean(self, metric: QueryMetric) -> Result:
        values = self._defined_values(metric)
        total: float | Fraction = math.fsum(values)
        if metric is definitions.PRECISION_AT_K:
            # All its terms have one divisor, so their sum can be had without rounding them.
            total = Fraction(math.fsum(self.hits)) / self.k
        # Four long decimals do not fit on a card, and an ellipsis never stands for a single one.
        shown = 2 if len(values) == 4 else terms_shown(len(values))
        terms = Series(total, len(values), [{metric.term: value} for value in values[:shown]])
        return metric.mean.of({metric.term: terms, "Q": len(values), "Q_+": len(values)})

    def _of_query(self, metric: QueryMetric, query: int) -> Result:
        inputs: dict[str, float | Series] = {definitions.K.name: self.k}
        inputs |= {name: column[query] for name, column in self._columns.items()}
        if metric.rank_terms:
            name, ranks, running = self.order.rank_sum(metric)
            terms = metric.rank_terms(self.order.lists[query])
            count = bisect_right(ranks[query], self.k)
            first = [{s: terms[s][place] for s in terms} for place in range(terms_shown(count))]
            inputs[name] = Series(running[query][count], count, first)
        result = metric.of_query.of(inputs)
        lacks_relevant = metric.needs_relevant and not inputs[definitions.RELEVANT.name]
        if lacks_relevant and result.number is not None:
            return metric.of_query.undefined(_NOTHING_RELEVANT)
        return result


def _by_rank(symbol: str, gains: Sequence[float], total: float, count: int) -> Series:
    return Series(
        total, count, [{symbol: gain, definitions.RANK.name: i} for i, gain in enumerate(gains, 1)]
    )


def ties_by_name(top: Top, names: Sequence[str], depth: int) -> Order:
    """Each list's totals down to `depth`, with tied items in descending order of their `names`."""
    lists, divisors = top.lists, discounts(min(depth, max(top.lengths)))
    totals = list(top.mean.lists)
    for query, rows in enumerate(lists.rows):
        if totals[query].ties:
            reach = lists.tie_at(query, min(depth, len(rows)) - 1).stop
            ordered = sorted(rows[:reach], key=names.__getitem__, reverse=True)
            ordered.sort(key=lists.keys.__getitem__)
            gains = list(map(lists.gains.__getitem__, islice(ordered, depth)))
            totals[query] = CumulativeGains.of(gains, top.relevance.least, divisors)
    return Order(totals)
