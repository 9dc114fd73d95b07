"""Tables and figures without the values that their labels, tooltips and descriptions give."""

from collections.abc import Sequence

from markupsafe import Markup

from metrics_core.views.components import Cell, Drawing, Figure, Legend, Mark, Row, Table

HIDDEN = "?"
_HIDDEN_COUNT = Markup('<span class="tag">{}</span><b>{}</b>')
# The other styles of a matrix's cell, such as its shade, follow from its count.
_STYLES_OF_PLACE = ("tp", "fp", "fn", "tn", "total", "right", "wrong", "rest")


def masked_figure(figure: Figure, *, counts_hidden: bool = False) -> Figure:
    """The figure with only its marks, its axes and the labels that hold no number."""

    def masked(drawing: Drawing) -> Drawing:
        return drawing._replace(
            marks=_masked_marks(drawing.marks, counts_hidden),
            description=figure.title if drawing.description else "",
            readings="",
        )

    return figure._replace(
        caption=figure.caption._replace(aside="", value="", controls=""),
        drawings=list(map(masked, figure.drawings)),
        legend=masked_legend(Legend(figure.legend)).keys,
        # The reason why there is no curve would say that its area is undefined.
        below="",
        options="",
    )


def masked_legend(legend: Legend) -> Legend:
    return Legend([key._replace(value="") for key in legend.keys])


def masked_table(table: Table, *, counts_hidden: bool = False) -> Table:
    """The table without its tooltips, which give shares, and without its controls."""

    def masked(row: Row) -> Row:
        heading, *others = row
        return [heading, *map(_hidden_count if counts_hidden else _without_tooltip, others)]

    options = table.options if isinstance(table.options, Legend) else ""
    return table._replace(
        body=list(map(masked, table.body)),
        foot=list(map(masked, table.foot)),
        options=options,
        notes=(),
        shows_title=False,
        scrolls=False,
    )


def _masked_marks(marks: Sequence[Mark], counts_hidden: bool) -> list[Mark]:
    def masked(mark: Mark) -> Mark:
        if counts_hidden and "tally" in mark.style.split():
            return mark._replace(text=f"{mark.text.split()[0]} {HIDDEN}")
        return mark._replace(children=_masked_marks(mark.children, counts_hidden))

    return [masked(mark) for mark in marks if not _gives_a_value(mark)]


def _gives_a_value(mark: Mark) -> bool:
    return "note" in mark.style.split() and any(map(str.isdigit, mark.text))


def _without_tooltip(cell: Cell) -> Cell:
    attributes = {name: value for name, value in cell.attributes.items() if name != "title"}
    return cell._replace(attributes=attributes)


def _hidden_count(cell: Cell) -> Cell:
    style = " ".join(name for name in cell.style.split() if name in _STYLES_OF_PLACE)
    name = str(cell.attributes.get("data-count", ""))
    content = _HIDDEN_COUNT.format(name.upper(), HIDDEN) if name else ""
    return Cell(HIDDEN, style=style, content=content)
