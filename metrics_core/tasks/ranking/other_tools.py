"""A ranking under other tools' conventions."""

from dataclasses import replace
from statistics import fmean

from metrics_core.inference.other_tools import Discrepancy, Span, discrepancy, line, side_by_side
from metrics_core.metrics.ranking.at_k import Order, ties_by_name
from metrics_core.metrics.ranking.definitions import MAP_AT_K, NDCG_AT_K, QUERY_METRICS
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.shapes import ID
from metrics_core.tasks.ranking import results
from metrics_core.tasks.ranking.cutoff import cutoff, depth
from metrics_core.tasks.ranking.sample import relevance, sample


def of_table(study: Study) -> list[Discrepancy]:
    return [*_nothing_relevant(study), *_map_divisor(study), *_ties(study)]


def _nothing_relevant(study: Study) -> list[Discrepancy]:
    """trec_eval and scikit-learn average in a 0 for a query with nothing relevant."""
    totals, cut = relevance(study).totals, results.at_k(study)
    empty = totals.count(0)
    share = (len(totals) - empty) / len(totals)
    # With a least grade, such a query may still have gains, and so an NDCG.
    pairs = zip(cut.dcg, cut.idcg, totals, strict=True) if empty else ()
    gained = sum(dcg / idcg for dcg, idcg, total in pairs if idcg and not total) / len(totals)
    lines = {
        metric: line(
            result, (result.number or 0) * share + (gained if metric is NDCG_AT_K else 0.0)
        )
        for metric, result in zip(QUERY_METRICS, results.overall(study), strict=True)
        if metric.needs_relevant
    }
    remark = Message("differences.empty_queries", count=empty)
    return [
        *discrepancy("nothing_relevant", Rule.ALL_RELEVANT, ("trec_eval",), lines.values(), remark),
        *discrepancy("ndcg_zero", Rule.ALL_RELEVANT, ("sklearn",), [lines[NDCG_AT_K]]),
    ]


def _map_divisor(study: Study) -> list[Discrepancy]:
    totals, cut = relevance(study).totals, results.at_k(study)
    crowded = sum(total > cut.k for total in totals)
    if not crowded:
        return []
    pairs = zip(cut.per_query[MAP_AT_K.key], totals, strict=True)
    rescaled = fmean(ap * total / min(cut.k, total) for ap, total in pairs if ap is not None)
    lines = [line(results.overall(study)[QUERY_METRICS.index(MAP_AT_K)], rescaled)]
    remark = Message("differences.crowded_queries", count=crowded, k=cut.k)
    return discrepancy("map_divisor", Rule.ALL_RELEVANT, ("min_k",), lines, remark)


def _ties(study: Study) -> list[Discrepancy]:
    here, ranges = results.overall(study), results.tie_ranges(study)
    if not ranges:
        return []
    column = chosen_column(study, ID)
    if column is None:
        lines = [line(r, Span(*ranges[r.metric.key])) for r in here if r.metric.key in ranges]
        remark = Message("differences.no_ids", setting=ID)
    else:
        cut = replace(results.at_k(study), order=_by_id(study, depth(cutoff(study))))
        lines = side_by_side(here, cut.overall())
        remark = Message("differences.ids", column=column.name)
    return discrepancy("ties", Rule.TIED_RANKS, ("trec_eval",), lines, remark)


@derived
def _by_id(study: Study, reach: int) -> Order:
    column = chosen_column(study, ID)
    assert column is not None
    names = sample(study).rows.keep(table(study).texts(column))
    return ties_by_name(results.top_of(study, reach), names, reach)
