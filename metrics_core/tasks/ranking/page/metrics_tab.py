"""The cards, where the relevant items are, and the table of queries."""

from itertools import accumulate

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text, percent_text
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking import notes, results
from metrics_core.tasks.ranking.columns import TOTAL_RELEVANT
from metrics_core.tasks.ranking.page import query_table
from metrics_core.tasks.ranking.page.ranked_list import shown_query
from metrics_core.tasks.ranking.sample import sample
from metrics_core.views.card_intervals import with_intervals
from metrics_core.views.components.cards import Card, card, card_list
from metrics_core.views.page.calculator import Regions
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def mean_cards(study: Study, t: Translator) -> str:
    if not _has_queries(study):
        return ""
    ranges = results.tie_ranges(study)
    cards = [_card(study, result, ranges, t) for result in results.headline(study)]
    cards = with_intervals(study, "ranking", cards, t)
    title = t("ranking.means", count=len(sample(study).names))
    return fragment("ranking/cards", t, title=title, groups=[("means", card_list(cards, t))])


@derived
def query_cards(study: Study, t: Translator) -> str:
    query, title = shown_query(study), ""
    ranges = results.tie_ranges_of(study, query)
    cards = [_card(study, result, ranges, t) for result in results.at_k(study).of_query(query)]
    if _has_queries(study):
        title = t("ranking.one_query", name=shorten(sample(study).names[query]))
        # The plain keys stay with the means, so that each hook names one card.
        cards = [
            one._replace(heading=one.heading._replace(key=f"query_{one.heading.key}"))
            for one in cards
        ]
    groups = [("ratios", card_list(cards[:3], t)), ("sums", card_list(cards[3:], t))]
    return fragment("ranking/cards", t, title=title, groups=groups)


@derived
def cut_notes(study: Study, t: Translator) -> str:
    return fragment("notes", t, notes=list(notes.about_the_cut(study)), remedies={})


@derived
def whereabouts(study: Study, t: Translator) -> str:
    counts = results.whereabouts(study)._asdict()
    known, total = study[TOTAL_RELEVANT] is not None, sum(counts.values())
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
    return fragment("ranking/whereabouts", t, parts=parts, known=known, pooled=_has_queries(study))


def _has_queries(study: Study) -> bool:
    return len(sample(study).names) > 1


def _card(study: Study, result: Result, ranges: results.Ranges, t: Translator) -> Card:
    """Where any K can meet a tie, every card keeps a line for its range, so that none jumps."""
    if not results.at_k(study).top.has_ties:
        return card(result, t)
    ends = notes.range_texts(ranges.get(result.metric.key, ()))
    return card(result, t, extra=fragment("ranking/tie_range", t, ends=ends))


REGIONS: Regions = {
    "mean-cards": mean_cards,
    "query-cards": query_cards,
    "cut-notes": cut_notes,
    "whereabouts": whereabouts,
    "query-table": query_table.query_table,
}
EXPORTS = {"queries": query_table.export}
