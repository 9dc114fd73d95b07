"""The top of the multiclass page: the notes, the heat map and the most confused pairs."""

from unicodedata import bidirectional

from metrics_core.formula.numbers import count_text, percent_text
from metrics_core.study import Study, settings
from metrics_core.tasks.multiclass import results
from metrics_core.tasks.multiclass.inputs import source
from metrics_core.tasks.multiclass.page.heat_map import heat_map
from metrics_core.tasks.multiclass.results import CONFUSED_PAIRS, cautions
from metrics_core.views.components import Box, Caption, Content, Field, Remark, field, note_list
from metrics_core.views.components.rows_link import rows_link
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.translator import Translator

SHARES_OF = settings.choice("shares_of", ("none", "truth", "predicted"), "none")
TRANSPOSED = settings.flag("transposed")


def notes(study: Study, t: Translator) -> Content:
    return note_list([*results.input_notes(study), *cautions(study)])


def matrix_section(study: Study, t: Translator) -> Content:
    raw, transposed = results.raw_matrix(study), study[TRANSPOSED]
    # Shares of the truth are shares of a row, or of a column once the matrix is transposed.
    sides = ("column", "row") if transposed else ("row", "column")
    options = [
        (choice, t(f"setting.shares_of.{choice}", side=t(f"multiclass.side.{side}")))
        for choice, side in zip(SHARES_OF.choices, ("row", *sides), strict=True)
    ]
    shares = Field(SHARES_OF.name, t("setting.shares_of.label"), "menu", study[SHARES_OF], options)
    controls = Box("controls", [shares, field(study, t, TRANSPOSED)])
    return [
        Caption(t("matrix.weighted_title" if raw else "matrix.title"), controls=controls),
        heat_map(
            results.matrix(study),
            t,
            raw,
            shares_of=study[SHARES_OF],
            transposed=transposed,
            has_rows=source(study) == "rows",
        ),
    ]


def confused(study: Study, t: Translator) -> Content:
    matrix, raw, body = results.matrix(study), results.raw_matrix(study), []
    for cell in matrix.most_confused(min(max(len(matrix.names), 6), CONFUSED_PAIRS)):
        size, pair = matrix.cells[cell], [matrix.names[index] for index in cell]
        shown = " → ".join(map(_isolated, pair))
        link = rows_link(shown, "pair", *pair) if source(study) == "rows" else shown
        name = Cell(" → ".join(pair), content=link)
        rows = t("read_as.rows", count=raw.cells[cell]) if raw else ""
        share = percent_text(float(size / matrix.classes[cell[0]].support))
        body.append([name, Cell(count_text(size), rows), Cell(share)])
    title, *head = (t(f"multiclass.confused.{key}") for key in ("title", "pair", "size", "share"))
    table = Table(title, [cells(*head)], body, style="data-table pairs", scrolls=False)
    return [Caption(title), table if body else Remark(t("multiclass.confused.none"), "hint")]


def _isolated(name: str) -> str:
    """Two names that are written from right to left would otherwise swap sides of the arrow."""
    return f"\u2068{name}\u2069" if {"R", "AL"} & set(map(bidirectional, name)) else name
