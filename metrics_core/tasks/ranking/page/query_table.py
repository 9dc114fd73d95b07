"""The table of queries: found by name, put in order, and shown a page at a time."""

from collections.abc import Sequence

from markupsafe import Markup

from metrics_core.formula.numbers import count_text, result_text
from metrics_core.metrics.ranking import definitions
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.ranking.page.ranked_list import SHOWN_QUERY, shown_query
from metrics_core.tasks.ranking.results import at_k
from metrics_core.tasks.ranking.sample import listed_relevant, relevance, sample
from metrics_core.views.components import Box, Button, Content, Remark, field
from metrics_core.views.components.pager import paged
from metrics_core.views.components.rows_link import rows_link
from metrics_core.views.components.table import Cell, Row, Table, cells
from metrics_core.views.formats.csv import BYTE_ORDER_MARK, csv_text
from metrics_core.views.page.layout import Export
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

_ORDERS = {
    "lowest_ndcg": (definitions.NDCG_AT_K.key, False),
    "highest_ndcg": (definitions.NDCG_AT_K.key, True),
    "lowest_precision": (definitions.PRECISION_AT_K.key, False),
    "lowest_recall": (definitions.RECALL_AT_K.key, False),
}
ORDER = settings.choice("query_order", ("listed", *_ORDERS), "listed")
SEARCH = settings.text("query_search").for_data()
PAGE = settings.whole_number("query_page", 1, least=1).for_data()

_PAGE_ROWS = 15


def query_table(study: Study, t: Translator) -> Content:
    names = sample(study).names
    if len(names) < 2:
        return ""
    cut, totals = at_k(study), relevance(study).totals
    queries, pager = paged(study, t, PAGE, _in_order(study), _PAGE_ROWS)

    def row(query: int) -> Row:
        name, values = shorten(names[query]), [column[query] for column in cut.per_query.values()]
        label = {"aria-label": t("rows.query_working.label", name=name)}
        choose = Button(t("rows.query_working.text"), {SHOWN_QUERY.name: names[query]}, label)
        links = Box("query-links", [rows_link(name, "query", names[query]), choose])
        shown = [t("undefined.word") if value is None else result_text(value) for value in values]
        counts = map(count_text, (cut.hits[query], totals[query], cut.top.lengths[query]))
        return [Cell(name, content=links), *cells(*shown, *counts)]

    head = cells(
        t("setting.query.label"),
        *(metric_name(metric.of_query, t) for metric in definitions.QUERY_METRICS),
        *(t(f"ranking.queries.{key}") for key in ("in_top", "relevant", "items")),
    )
    current = {
        at: {"aria-current": "true"} for at, one in enumerate(queries) if one == shown_query(study)
    }
    body, style = list(map(row, queries)), "data-table query-table"
    controls = [field(study, t, one)._replace(clears=PAGE.name) for one in (SEARCH, ORDER)]
    save = Button(t("ranking.queries.export"), None, {"data-export": "queries"})
    hint = Remark(t("rows.query_working.hint" if queries else "ranking.queries.none"), "hint")
    return [
        Markup('<h2 class="divider">{}</h2>').format(t("ranking.queries.title")),
        Box("form", [controls, save]),
        Table(t("ranking.queries.title"), [head], body, (), style, current),
        Box("buttons pager", [hint, pager]),
    ]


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
    return Export(f"queries-at-{cut.k}.csv", "text/csv", BYTE_ORDER_MARK + csv_text(columns))


@derived
def _matching(study: Study) -> Sequence[int]:
    names, wanted = sample(study).names, (study[SEARCH] or "").casefold()
    return [query for query, name in enumerate(names) if wanted in name.casefold()]


@derived
def _in_order(study: Study) -> Sequence[int]:
    """The matching queries in the chosen order. Undefined values always come last."""
    if study[ORDER] not in _ORDERS:
        return _matching(study)
    key, descending = _ORDERS[study[ORDER]]
    last = -1.0 if descending else 2.0
    values = [last if value is None else value for value in at_k(study).per_query[key]]
    return sorted(_matching(study), key=values.__getitem__, reverse=descending)
