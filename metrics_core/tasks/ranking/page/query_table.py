"""The table of queries: found by name, put in order, and shown a page at a time."""

from collections.abc import Sequence

from metrics_core.formula.numbers import count_text, result_text
from metrics_core.metrics.ranking.definitions import NDCG, PRECISION, RECALL
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.ranking.page.ranked_list import shown_query
from metrics_core.tasks.ranking.results import at_k
from metrics_core.tasks.ranking.sample import listed_relevant, relevance, sample
from metrics_core.views.components.fields import field
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.page.calculator import Export
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_ORDERS = {
    "lowest_ndcg": (NDCG.key, False),
    "highest_ndcg": (NDCG.key, True),
    "lowest_precision": (PRECISION.key, False),
    "lowest_recall": (RECALL.key, False),
}
ORDER = settings.choice("query_order", ("listed", *_ORDERS), "listed").for_page()
SEARCH = settings.text("query_search").for_data().for_page()
PAGE = settings.whole_number("query_page", 1, least=1).for_data().for_page()

_PAGE_ROWS = 15


@derived
def query_table(study: Study, t: Translator) -> str:
    names = sample(study).names
    if len(names) < 2:
        return ""
    cut, queries, totals = at_k(study), _in_order(study), relevance(study).totals
    pages = max(-(-len(queries) // _PAGE_ROWS), 1)
    page = min(study[PAGE], pages)

    def cells(query: int) -> list[str]:
        values = [column[query] for column in cut.per_query.values()]
        counts = (cut.top.lengths[query], totals[query], cut.hits[query])
        shown = [t("undefined.word") if value is None else result_text(value) for value in values]
        return [*shown, *map(count_text, reversed(counts))]

    return fragment(
        "ranking/queries",
        t,
        controls=[field(study, t, one)._replace(clears=PAGE.name) for one in (SEARCH, ORDER)],
        metrics=list(cut.per_query),
        rows=[
            (names[query], shorten(names[query]), query == shown_query(study), cells(query))
            for query in queries[(page - 1) * _PAGE_ROWS : page * _PAGE_ROWS]
        ],
        page=page,
        pages=pages,
        count=len(queries),
    )


def export(study: Study, t: Translator) -> Export:
    """Every query, unrounded, under the public keys. An undefined value is an empty cell."""
    cut, names = at_k(study), sample(study).names or [""]
    columns: dict[str, Sequence[str | float | None]] = {
        "query": names,
        "k": [cut.k] * len(names),
        "items": cut.top.lengths,
        "relevant": relevance(study).totals,
        "relevant_listed": listed_relevant(study),
        "relevant_in_top": cut.hits,
        **cut.per_query,
    }
    # Excel needs the byte order mark to read UTF-8.
    return Export(f"queries-at-{cut.k}.csv", "text/csv", "\ufeff" + csv_text(columns))


@derived
def _found(study: Study) -> Sequence[int]:
    names, wanted = sample(study).names, (study[SEARCH] or "").casefold()
    return [query for query, name in enumerate(names) if wanted in name.casefold()]


@derived
def _in_order(study: Study) -> Sequence[int]:
    """Queries whose value is undefined come last in either direction."""
    if study[ORDER] not in _ORDERS:
        return _found(study)
    key, descending = _ORDERS[study[ORDER]]
    last = -1.0 if descending else 2.0
    values = [last if value is None else value for value in at_k(study).per_query[key]]
    return sorted(_found(study), key=values.__getitem__, reverse=descending)
