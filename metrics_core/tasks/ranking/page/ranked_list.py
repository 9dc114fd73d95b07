"""One query's list around the cut, and the choice of that query."""

from math import isnan, log2
from typing import NamedTuple

from metrics_core.formula.numbers import full_text, result_text
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived, settings
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.rows import ID
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.sample import relevance, sample
from metrics_core.views.components.fields import field, menu
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

SHOWN_QUERY = settings.text("shown_query").for_data().for_page()

# With more queries than this a name is typed, or picked from the table of queries.
_LONGEST_MENU = 200
_ROWS = 12
_ROWS_BELOW_THE_CUT = 3


class Item(NamedTuple):
    rank: str
    name: str
    score: str
    grade: str
    relevant: bool
    gain: str
    # "in", "out", or "shared" for a tie across the cut.
    side: str
    last_in: bool


@derived
def shown_query(study: Study) -> int:
    """The first, until another is chosen."""
    names, name = sample(study).names, study[SHOWN_QUERY]
    return names.index(name) if name in names else 0


@derived
def picker(study: Study, t: Translator) -> str:
    names = sample(study).names
    if len(names) < 2:
        return ""
    if len(names) > _LONGEST_MENU:
        control = field(study, t, SHOWN_QUERY, shown=names[0])
    else:
        control = menu(study, t, SHOWN_QUERY, [(name, shorten(name)) for name in names])
        control = control._replace(options=control.options[1:], value=control.value or names[0])
    return fragment("fields", t, controls=[control])


@derived
def ranked_list(study: Study, t: Translator) -> str:
    found, query, k = sample(study), shown_query(study), cutoff(study)
    length = len(found.lists.rows[query])
    start = max(min(k + _ROWS_BELOW_THE_CUT, length) - _ROWS, 0)
    places = range(start, min(start + _ROWS, length))
    caption = t("ranking.list.ranks", first=start + 1, last=places.stop, length=length)
    if found.names and study[SHOWN_QUERY] not in (None, found.names[query]):
        caption = t("ranking.list.unknown_query", name=shorten(found.names[query]))
    items = _items(study, t, query, places)
    return fragment(
        "ranking/list",
        t,
        items=items,
        named=study[ID] is not None,
        caption=caption,
        shared=any(item.side == "shared" for item in items),
    )


def _items(study: Study, t: Translator, query: int, places: range) -> list[Item]:
    found, k, read = sample(study), cutoff(study), table(study)
    lists, names, least = found.lists, chosen_column(study, ID), relevance(study).least
    items = []
    for place, gain in zip(places, lists.mean_gains(query, places), strict=True):
        row, tie = lists.rows[query][place], lists.tie_at(query, place)
        source, grade = found.rows.indexes[row], found.grades[row]
        items.append(
            Item(
                _rank_text(tie),
                shorten(read.cell(source, names)) if names else str(read.line_of(source)),
                full_text(found.scores[row]),
                t("ranking.list.blank") if isnan(grade) else full_text(grade),
                grade >= least,
                result_text(gain / log2(place + 2)) if place < k else "",
                "in" if tie.stop <= k else "shared" if tie.start < k else "out",
                place + 1 == k,
            )
        )
    return items


def _rank_text(tie: range) -> str:
    """A tie's ranks from first to last or, where that is long, as league tables mark it."""
    first = f"{tie.start + 1:,}"
    if len(tie) == 1:
        return first
    return f"{first}–{tie.stop}" if tie.stop < 1000 else f"={first}"
