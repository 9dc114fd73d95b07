"""A ranking under other tools' conventions."""

from dataclasses import replace

from metrics_core.formula import Undefined
from metrics_core.inference.other_tools import Difference, Span, difference, line, side_by_side
from metrics_core.metrics import other_tools as elsewhere
from metrics_core.metrics.ranking.definitions import Totals
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.rows import ID
from metrics_core.tasks.ranking import results
from metrics_core.tasks.ranking.cutoff import cutoff, depth
from metrics_core.tasks.ranking.sample import relevance, sample


def of_table(study: Study) -> list[Difference]:
    return [*_nothing_relevant(study), *_ties(study)]


def _nothing_relevant(study: Study) -> list[Difference]:
    totals = relevance(study).totals
    empty = totals.count(0)
    share = (len(totals) - empty) / len(totals)
    recall = results.headline(study)[1]
    # With a least grade, such a query may still have gains, and so an NDCG in trec_eval.
    cut = results.at_k(study)
    pairs = zip(cut.dcg, cut.idcg, totals, strict=True) if empty else ()
    gained = sum(dcg / idcg for dcg, idcg, total in pairs if idcg and not total) / len(totals)
    lines = [
        line(result, more + (0 if isinstance(result.value, Undefined) else result.value * share))
        for result, more in ((recall, 0.0), (results.headline(study)[2], gained))
    ]
    remark = Message("differences.empty_queries", count=empty)
    return difference("nothing_relevant", Rule.ALL_RELEVANT, ("trec_eval",), lines, remark)


def _ties(study: Study) -> list[Difference]:
    here, ranges = results.headline(study), results.tie_ranges(study)
    if not ranges:
        return []
    column = chosen_column(study, ID)
    if column is None:
        lines = [line(r, Span(*ranges[r.metric.key])) for r in here if r.metric.key in ranges]
        remark = Message("differences.no_ids", setting=ID)
    else:
        cut = replace(results.at_k(study), totals=_by_id(study, depth(cutoff(study))))
        lines = side_by_side(here, results.headline_of(cut))
        remark = Message("differences.ids", column=column.name)
    return difference("ties", Rule.TIED_RANKS, ("trec_eval",), lines, remark)


@derived
def _by_id(study: Study, reach: int) -> Totals:
    column = chosen_column(study, ID)
    assert column is not None
    names = sample(study).rows.keep(list(table(study).texts(column)))
    return elsewhere.ties_by_name(results.top_of(study, reach), names, reach)
