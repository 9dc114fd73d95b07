"""The binary confusion matrix with its totals: rows are the truth, positive first."""

from markupsafe import Markup

from metrics_core.formula.numbers import count_text
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.views.components.content import Content
from metrics_core.views.components.rows_link import Address, rows_link
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.translator import Translator

_ABOVE_COUNT, _BELOW_COUNT = (
    Markup('<span class="tag">{}</span><b>'),
    Markup("</b><small>{}</small>"),
)
_SMALL = Markup("<small>{}</small>")


def matrix_table(
    counts: Confusion,
    t: Translator,
    raw: Confusion | None = None,
    *,
    transposed: bool = False,
    rows_of: Address = (),
) -> Table:
    """The matrix as a table. `raw` gives the numbers of rows where `counts` are sums of weights.

    `transposed` makes the rows the prediction, as some textbooks have it. With `rows_of`, each cell
    links to the rows at that address followed by the cell's name.
    """
    shown = _shown(counts)

    def cell(name: str) -> Cell:
        rows = t("read_as.rows", count=getattr(raw, name)) if raw else ""
        count: Content = shown[name]
        if rows_of:
            label = t("rows.link", what=f"{name.upper()} {shown[name]}")
            count = rows_link(shown[name], *rows_of, name, label=label)
        below = _BELOW_COUNT.format(t(f"cell.{name}")) + (_SMALL.format(rows) if rows else "")
        hooks = {"data-count": name, "data-value": getattr(counts, name)}
        return Cell(
            shown[name], rows, name, hooks, [_ABOVE_COUNT.format(name.upper()), count, below]
        )

    def total(name: str) -> Cell:
        return Cell(shown[name], style="total")

    sides = [("actual", "positives", "negatives"), ("predicted", "flagged", "cleared")]
    (down, first, second), (across, *below) = sides[::-1] if transposed else sides
    upper, lower = ("fp", "fn") if transposed else ("fn", "fp")
    head = cells(
        "", t(f"matrix.{across}_positive"), t(f"matrix.{across}_negative"), t("matrix.total")
    )
    return Table(
        t("matrix.weighted_title" if raw else "matrix.title"),
        [head],
        [
            [Cell(t(f"matrix.{down}_positive")), cell("tp"), cell(upper), total(first)],
            [Cell(t(f"matrix.{down}_negative")), cell(lower), cell("tn"), total(second)],
            [Cell(t("matrix.total")), *map(total, [*below, "all"])],
        ],
        style="matrix crowded" if len(shown["all"]) > 6 else "matrix",
        shows_title=True,
        scrolls=False,
    )


def matrix_rows(counts: Confusion, t: Translator) -> list[list[str]]:
    """The matrix as rows of text for a terminal."""
    shown = _shown(counts)
    tp, fp, fn, tn = (f"{cell.upper()} {shown[cell]}" for cell in counts._fields)
    return [
        ["", t("matrix.predicted_positive"), t("matrix.predicted_negative"), t("matrix.total")],
        [t("matrix.actual_positive"), tp, fn, shown["positives"]],
        [t("matrix.actual_negative"), fp, tn, shown["negatives"]],
        [t("matrix.total"), shown["flagged"], shown["cleared"], shown["all"]],
    ]


def _shown(counts: Confusion) -> dict[str, str]:
    tp, fp, fn, tn = counts
    totals = {"positives": tp + fn, "negatives": fp + tn, "flagged": tp + fp, "cleared": fn + tn}
    numbers = {**counts._asdict(), **totals, "all": sum(counts)}
    return {name: count_text(number) for name, number in numbers.items()}
