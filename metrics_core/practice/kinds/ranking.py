"""Problems on one ranked list, cut after K results."""

from collections.abc import Sequence

from metrics_core.formula import Result
from metrics_core.formula.numbers import result_text
from metrics_core.metrics.ranking.at_k import Relevance, Top
from metrics_core.metrics.ranking.lists import Lists, discounts
from metrics_core.practice.draws import Draws
from metrics_core.practice.problem import Kind, Problem, Rows, Slip, ask, label, numbered

_LISTED = 8


def _results(marks: Sequence[int], relevant: int, k: int) -> dict[str, Result]:
    ranks = range(len(marks))
    lists = Lists.of([ranks], ranks, marks, lower_first=True)
    top = Top(lists, Relevance(1, [relevant], True, lists.ideals), k)
    return {result.metric.key: result for result in top.at(k).of_query(0)}


def _marks(draws: Draws, count: int, found: int) -> list[int]:
    return draws.sample([1] * found + [0] * (count - found), count)


def _rows(marks: Sequence[int]) -> Rows:
    return [numbered("rank", len(marks)), [label("relevant"), *marks]]


def _search(draws: Draws) -> tuple[list[int], int, int]:
    """A list, the number of relevant items in the whole library, and K."""
    marks = _marks(draws, _LISTED, draws.between(3, 5))
    return marks, draws.pick((6, 8, 10, 12, 20)), draws.between(3, 6)


def _precision(draws: Draws) -> Problem:
    marks, relevant, k = _search(draws)
    results = _results(marks, relevant, k)
    return Problem(
        ask("precision_at_k", relevant=relevant, k=k),
        _rows(marks),
        results["precision_at_k"],
        [
            Slip("recall_at_k", results["recall_at_k"]),
            Slip("no_cut", _results(marks, relevant, _LISTED)["precision_at_k"]),
        ],
    )


def _recall(draws: Draws) -> Problem:
    marks, relevant, k = _search(draws)
    results = _results(marks, relevant, k)
    return Problem(
        ask("recall_at_k", relevant=relevant, k=k),
        _rows(marks),
        results["recall_at_k"],
        [
            Slip("precision_at_k", results["precision_at_k"]),
            Slip("listed_only", _results(marks, sum(marks), k)["recall_at_k"]),
            Slip("no_cut", _results(marks, relevant, _LISTED)["recall_at_k"]),
        ],
    )


def _recall_with_nothing_relevant(draws: Draws) -> Problem:
    marks, k = [0] * draws.between(6, _LISTED), draws.between(3, 5)
    answer = _results(marks, 0, k)["recall_at_k"]
    return Problem(ask("recall_at_k", relevant=0, k=k), _rows(marks), answer, ())


def _ndcg(draws: Draws) -> Problem:
    k, relevant = draws.between(3, 4), draws.between(2, 3)
    marks = _marks(draws, 5, relevant)
    results = _results(marks, relevant, k)
    earned = [result_text(1 / divisor) for divisor in discounts(k)]
    return Problem(
        ask("ndcg", relevant=relevant, k=k, earned=earned),
        _rows(marks),
        results["ndcg_at_k"],
        [
            Slip("dcg", results["dcg_at_k"]),
            Slip("ideal_too_long", _results(marks, k, k)["ndcg_at_k"]),
            Slip("order_ignored", results["recall_at_k"]),
        ],
        cards=[results[key] for key in ("dcg_at_k", "idcg_at_k", "ndcg_at_k")],
    )


PRECISION_AT_K = Kind("precision_at_k", _precision)
RECALL_AT_K = Kind("recall_at_k", _recall, _recall_with_nothing_relevant)
NDCG = Kind("ndcg", _ndcg)
