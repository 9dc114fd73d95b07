"""One query's list around the cut, and the choice of that query."""

from collections.abc import Iterator
from math import isnan, log2

from markupsafe import Markup

from metrics_core.formula.numbers import full_text, result_text
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, derived, settings
from metrics_core.study.columns import table
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.items import item_column
from metrics_core.tasks.ranking.sample import relevance, sample
from metrics_core.views.components import Cell, Content, Key, Legend, Row, Table, cells, field
from metrics_core.views.components.fields import menu
from metrics_core.views.translator import Translator

SHOWN_QUERY = settings.text("shown_query").for_data()

# With more queries than this a name is typed, or picked from the table of queries.
_LONGEST_MENU = 200
_GRADE = Markup('{} <span class="mark {}" role="img" aria-label="{}"></span>')
_ROWS, _TOP_ROWS, _ROWS_BELOW_THE_CUT = 12, 3, 2


@derived
def shown_query(study: Study) -> int:
    """The index of the chosen query, or of the first."""
    names, name = sample(study).names, study[SHOWN_QUERY]
    return names.index(name) if name in names else 0


def picker(study: Study, t: Translator) -> Content:
    names = sample(study).names
    if len(names) < 2:
        return ""
    if len(names) > _LONGEST_MENU:
        control = field(study, t, SHOWN_QUERY, shown=names[0])
    else:
        control = menu(study, t, SHOWN_QUERY, [(name, shorten(name)) for name in names])
        control = control._replace(options=control.options[1:], value=control.value or names[0])
    return [control]


def ranked_list(study: Study, t: Translator) -> Content:
    used, query, k = sample(study), shown_query(study), cutoff(study)
    length = len(used.lists.rows[query])
    runs = _shown_places(k, length)
    places = [place for run in runs for place in run]
    caption = t("ranking.list.ranks", count=length)
    if used.names and study[SHOWN_QUERY] not in (None, used.names[query]):
        caption = t("ranking.list.unknown_query", name=shorten(used.names[query]))
    sides = [_side(used.lists.tie_at(query, place), k) for place in places]
    styles = [
        {"class": side + " cut" * (at + 1 == k)} for at, side in zip(places, sides, strict=True)
    ]
    head = [
        Cell(t("ranking.list.rank")),
        Cell(
            t("read_as.line" if item_column(study) is None else "ranking.list.item"), style="item"
        ),
        *cells(t("setting.score.label"), t("ranking.list.grade"), t("ranking.list.gain")),
    ]
    body = [row for run in runs for row in _rows(study, t, query, run)]
    if len(runs) > 1:
        body.insert(_TOP_ROWS, cells("⋮", "", "", "", ""))
        styles.insert(_TOP_ROWS, {"class": "gap"})
    legend = [Key("", caption, "none"), Key("bin", t("ranking.list.relevant"), "dot")]
    if "shared" in sides:
        legend.append(Key("tied", t("ranking.list.shared"), "box"))
    return Table(
        t("ranking.list.title"),
        [head],
        body,
        (),
        "data-table ranked-list",
        dict(enumerate(styles)),
        options=Legend(legend),
    )


def _shown_places(k: int, length: int) -> list[range]:
    """The top of the list and, if the cut lies further down, the ranks around it too."""
    stop = min(k + _ROWS_BELOW_THE_CUT, length)
    if stop <= _ROWS:
        return [range(min(_ROWS, length))]
    return [range(_TOP_ROWS), range(stop - (_ROWS - _TOP_ROWS - 1), stop)]


def _rows(study: Study, t: Translator, query: int, places: range) -> Iterator[Row]:
    used, k, read = sample(study), cutoff(study), table(study)
    lists, names, least = used.lists, item_column(study), relevance(study).least
    below = Cell(content=Markup('<span class="unseen">{}</span>').format(t("ranking.list.below")))
    for place, gain in zip(places, lists.mean_gains(query, places), strict=True):
        row = lists.rows[query][place]
        source, grade = used.rows.indexes[row], used.grades[row]
        name = shorten(read.cell(source, names)) if names else str(read.line_of(source))
        shown = t("ranking.list.blank") if isnan(grade) else full_text(grade)
        kind = "relevant" if grade >= least else "not_relevant"
        yield [
            Cell(_rank_text(lists.tie_at(query, place))),
            Cell(name, "", "item", {"title": name}),
            Cell(full_text(used.scores[row])),
            Cell(shown, content=_GRADE.format(shown, kind, t(f"ranking.list.{kind}"))),
            Cell(result_text(gain / log2(place + 2))) if place < k else below,
        ]


def _side(tie: range, k: int) -> str:
    """Whether these places are in the top K, out of it, or shared by a tie across the cut."""
    return "in" if tie.stop <= k else "shared" if tie.start < k else "out"


def _rank_text(tie: range) -> str:
    """A tie's ranks from first to last or, where that is long, as league tables mark it."""
    first = f"{tie.start + 1:,}"
    if len(tie) == 1:
        return first
    return f"{first}–{tie.stop}" if tie.stop < 1000 else f"={first}"
