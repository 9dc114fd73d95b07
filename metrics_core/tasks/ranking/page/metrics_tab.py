"""The cards, where the relevant items are, and the table of queries."""

from itertools import accumulate

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text, percent_text
from metrics_core.metrics.ranking.definitions import QUERY_METRICS
from metrics_core.problems import Rule
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study
from metrics_core.tasks.ranking import judgements, notes, results
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.page import k_chart, query_table, ranked_list
from metrics_core.tasks.ranking.page.ranked_list import shown_query
from metrics_core.tasks.ranking.sample import sample
from metrics_core.views.components import Card, Cards, Content, Remark, fragment, note_list
from metrics_core.views.page.layout import Tab
from metrics_core.views.page.metrics_view import as_table, card_regions, in_chosen_view
from metrics_core.views.translator import Translator


def answer(study: Study, t: Translator) -> Content:
    queries, items = len(sample(study).lists.rows), results.relevant_items(study)
    relevant = sum(items) / queries
    sentence = t(
        "answer.queries" if _has_queries(study) else "answer.list",
        queries=queries,
        k=cutoff(study),
        hits=count_text(items.in_top / queries),
        relevant=t("answer.relevant", count=relevant, size=count_text(relevant)),
    )
    return Remark(sentence, "answer")


def overall_cards(study: Study, t: Translator) -> Cards:
    """The means over the queries, or the metrics of the only list."""
    ranges = results.tie_ranges(study)
    cards = [_card(study, result, ranges, t) for result in results.overall(study)]
    return Cards(cards, bounded=True)


def query_cards(study: Study, t: Translator) -> Content:
    """The chosen query's metrics, or for the only list just the two sums behind its NDCG."""
    query = shown_query(study)
    ranges = results.tie_ranges_of(study, query)
    cards = [_card(study, result, ranges, t) for result in results.at_k(study).of_query(query)]
    ratios, sums = cards[: len(QUERY_METRICS)], cards[len(QUERY_METRICS) :]
    title, groups = t("ranking.behind_ndcg"), {"sums": sums}
    if _has_queries(study):
        title = t("ranking.one_query", name=shorten(sample(study).names[query]))
        # The plain keys stay with the means, so that each hook names one card.
        groups = {
            kind: [card._replace(hook=f"query_{card.result.metric.key}") for card in own]
            for kind, own in {"ratios": ratios, "sums": sums}.items()
        }
    if as_table(study):
        groups = {"ratios": [card for own in groups.values() for card in own]}
    shown = {kind: in_chosen_view(study, title, Cards(own)) for kind, own in groups.items()}
    return fragment("ranking/cards", title=title, groups=shown)


def cut_notes(study: Study, t: Translator) -> Content:
    return note_list(list(notes.about_the_cut(study)))


def relevant_items(study: Study, t: Translator, *, titled: bool = True) -> Content:
    counts = results.relevant_items(study)._asdict()
    known, total = judgements.knows_totals(study), sum(counts.values())
    if not total:
        return ""
    if not known:
        del counts["never_retrieved"]
    shares = [count / total for count in counts.values()]
    parts = [
        (name, count_text(count), percent_text(share), f"{start:.2%}", f"{share:.2%}")
        for (name, count), share, start in zip(
            counts.items(), shares, accumulate(shares, initial=0.0), strict=False
        )
    ]
    pooled = _has_queries(study)
    return fragment(
        "ranking/relevant_items", titled=titled, parts=parts, known=known, pooled=pooled
    )


def _has_queries(study: Study) -> bool:
    return len(sample(study).names) > 1


def _card(study: Study, result: Result, ranges: results.Ranges, t: Translator) -> Card:
    """A card with its range under ties. It keeps that line at every K, so that nothing jumps."""
    if not results.at_k(study).top.has_ties:
        return Card(result)
    line = Remark("", "legend tie-range")
    if ends := notes.range_texts(ranges.get(result.metric.key, ())):
        line = Remark(
            t("ranking.tie_range", low=ends[0], high=ends[1]), line.style, Rule.TIED_RANKS
        )
    return Card(result, foot=[line])


TAB = Tab(
    regions={
        "answer": answer,
        "query-picker": ranked_list.picker,
        "ranked-list": ranked_list.ranked_list,
        "k-chart": k_chart.CHART,
        "k-legend": k_chart.legend,
        **card_regions({"overall-cards": overall_cards}),
        "query-cards": query_cards,
        "cut-notes": cut_notes,
        "relevant-items": relevant_items,
        "query-table": query_table.query_table,
    },
    exports={"queries": query_table.export},
)
