"""The rows of ranked lists: in the top K or below it, with the worst queries first."""

import math
from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from itertools import chain, count, repeat
from operator import ge, itemgetter, setitem

from metrics_core.formula.numbers import count_text, result_text
from metrics_core.metrics.ranking.definitions import NDCG_AT_K
from metrics_core.numerics.masks import mark, mask_of, paired
from metrics_core.numerics.partial_sort import Order
from metrics_core.problems import Message
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.results import at_k
from metrics_core.tasks.ranking.sample import relevance, sample
from metrics_core.views.components.rows_link import Address
from metrics_core.views.rows.lister import ALL, Detail, Lister, Outcome, Outcomes, Selection, Tier

# A line's side of the cut: 0 below it, 1 in the top K, and 2 in a tie across it.
_IN_TOP, _TIED = 1, 2
_FAR_DOWN = 255
# In the order of their codes: twice the side, plus whether the item is relevant.
POSSIBLE = (
    Outcome("irrelevant_below", True, "tn"),
    Outcome("relevant_below", False, "fn"),
    Outcome("irrelevant_in_top", False, "fp"),
    Outcome("relevant_in_top", True, "tp"),
    Outcome("irrelevant_tied", None, "tied"),
    Outcome("relevant_tied", None, "tied"),
)


@derived
def outcomes(study: Study) -> Outcomes:
    data, query_of = sample(study), _query_of(study)
    lists, ndcg = data.lists, at_k(study).per_query[NDCG_AT_K.key]

    def rank(line: int) -> int:
        """Tied items share the first of their ranks."""
        ranked, keys = lists.rows[query_of[line]], lists.keys
        return bisect_left(ranked, keys[line], key=keys.__getitem__) + 1

    details, phrase = [Detail("rank", rank, count_text)], "ranks"
    if len(lists.rows) > 1:
        details.append(Detail("query_ndcg", lambda line: ndcg[query_of[line]], result_text))
        phrase = "queries"
    # A query with nothing relevant has no NDCG, and no order could have served it better.
    scores = [math.inf if value is None else value for value in ndcg]
    worst_first = sorted(range(len(scores)), key=scores.__getitem__)
    tier = Tier(POSSIBLE, Order(list(map(lists.rows.__getitem__, worst_first))), phrase)
    codes = paired(_sides(study), _is_relevant(study))
    condition = Message("rows.at_k", k=cutoff(study))
    return Outcomes(data.rows, POSSIBLE, codes, [tier], details, condition)


def _sides(study: Study) -> bytes:
    lists, k = sample(study).lists, cutoff(study)
    sides, keys = bytearray(mask_of(_places(study), range(min(k, _FAR_DOWN)))), lists.keys
    mark(sides, chain.from_iterable(map(itemgetter(slice(_FAR_DOWN, k)), lists.rows)), _IN_TOP)
    for query, ranked in enumerate(lists.rows):
        if len(ranked) > k and keys[ranked[k - 1]] == keys[ranked[k]]:
            tie = lists.tie_at(query, k)
            mark(sides, ranked[tie.start : tie.stop], _TIED)
    return bytes(sides)


@derived
def _places(study: Study) -> bytes:
    """Each line's place in its list, from 0, and `_FAR_DOWN` for all that a byte cannot hold."""
    lists = sample(study).lists
    places = bytearray([_FAR_DOWN]) * len(lists.keys)
    for ranked in lists.rows:
        deque(map(setitem, repeat(places), ranked, range(_FAR_DOWN)), maxlen=0)
    return bytes(places)


@derived
def _is_relevant(study: Study) -> bytes:
    return bytes(map(ge, sample(study).lists.gains, repeat(relevance(study).least)))


@derived
def _query_of(study: Study) -> Sequence[int]:
    lists = sample(study).lists
    query_of = array("i", [0]) * len(lists.keys)
    queries = chain.from_iterable(map(repeat, count(), map(len, lists.rows)))
    deque(map(setitem, repeat(query_of), chain.from_iterable(lists.rows), queries), maxlen=0)
    return query_of


def _offered(study: Study) -> list[Address]:
    codes = outcomes(study).codes
    tied = [code for code in (5, 4) if code in codes]
    return [ALL, *(POSSIBLE[code].address for code in (1, 2, 3, 0, *tied))]


def _query(study: Study, values: Sequence[str]) -> Selection | None:
    data = sample(study)
    if len(values) != 1 or values[0] not in data.names:
        return None

    def lines() -> bytes:
        mask = bytearray(len(data.grades))
        mark(mask, data.lists.rows[data.names.index(values[0])])
        return bytes(mask)

    return Selection(Message("rows.of.query", name=shorten(values[0])), lines, "ranks")


LISTER = Lister(outcomes, _offered, {"query": _query})
