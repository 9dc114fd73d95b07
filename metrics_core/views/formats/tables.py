"""Prints a table as CSV, Markdown or LaTeX, or for a word processor."""

import re
from collections.abc import Iterable

from metrics_core.formula.latex import latex_preamble, latex_text
from metrics_core.views.components import Cell, Row, Table, fragment
from metrics_core.views.formats.csv import BYTE_ORDER_MARK, delimited, inert
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.translator import Translator

_NUMBER = re.compile(r"[-−+]?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?(e[-−+]?\d+)?%?", re.ASCII)
_HYPHEN_FOR_MINUS = re.compile(r"(?<![^ \[(])-(?=\d)")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&]")


def as_csv(table: Table, t: Translator) -> str:
    return BYTE_ORDER_MARK + _delimited(table, ",", t)


def as_tabbed(table: Table, t: Translator) -> str:
    return _delimited(table, "\t", t)


def as_markdown(table: Table, t: Translator) -> str:
    rows = [_headings(table), *([_text(cell) for cell in row] for row in _grid(table))]
    lines = [[_MARKDOWN.sub(r"\\\g<0>", text) for text in row] for row in rows]
    lines.insert(1, ["--:" if is_numeric else ":--" for is_numeric in _are_numeric(table)])
    notes = "".join("\n" + _MARKDOWN.sub(r"\\\g<0>", note) + "\n" for note in table.notes)
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + notes


def as_latex(table: Table, t: Translator) -> str:
    def written(cell: Cell) -> str:
        text = latex_text(_HYPHEN_FOR_MINUS.sub("−", _text(cell)))
        return text if cell.span == 1 else rf"\multicolumn{{{cell.span}}}{{c}}{{{text}}}"

    def lines(rows: Iterable[Row]) -> list[str]:
        return [" & ".join(map(written, row)) + r" \\" for row in rows]

    columns = "".join("r" if is_numeric else "l" for is_numeric in _are_numeric(table))
    opening = [r"\begin{table}", r"\centering", rf"\caption{{{latex_text(table.title)}}}"]
    ruled = [r"\toprule", *lines(table.head), r"\midrule", *lines([*table.body, *table.foot])]
    notes = [rf"\par{{\footnotesize {latex_text(note)}}}" for note in table.notes]
    closing = [r"\bottomrule", r"\end{tabular}", *notes, r"\end{table}"]
    body = "\n".join([*opening, rf"\begin{{tabular}}{{{columns}}}", *ruled, *closing])
    return f"{latex_preamble(body, 'booktabs')}{body}\n"


def as_word(table: Table, t: Translator) -> str:
    """HTML for the clipboard. A spreadsheet takes it too, and must find no formula in it."""

    def pasteable(rows: Iterable[Row]) -> list[list[tuple[object, int]]]:
        return [
            [(_text(c) if _NUMBER.fullmatch(c.text) else inert(_text(c)), c.span) for c in row]
            for row in rows
        ]

    sides = ["right" if is_numeric else "left" for is_numeric in _are_numeric(table)]
    head, body = pasteable(table.head), pasteable([*table.body, *table.foot])
    title, *notes = map(inert, [table.title, *table.notes])
    page = fragment("word_table", title=title, head=head, body=body, sides=sides, notes=notes)
    return str(HtmlPrinter(t).html(page))


def _text(cell: Cell) -> str:
    """Both texts of a cell on one line."""
    small = cell.small if not cell.small or cell.small[0] in "([（" else f"({cell.small})"
    return " ".join(f"{cell.text} {small}".split())


def _spread(row: Row) -> list[Cell]:
    """The row with an empty cell for each further column that a cell spans."""
    return [one for cell in row for one in (cell, *[Cell()] * (cell.span - 1))]


def _grid(table: Table) -> list[list[Cell]]:
    return list(map(_spread, [*table.body, *table.foot]))


def _are_numeric(table: Table) -> list[bool]:
    """For each column, whether it holds numbers, which are set flush right."""
    columns = zip(_spread(table.head[-1]), *_grid(table), strict=True)
    numeric = [any(re.search(r"\d", cell.text) for cell in cells) for _, *cells in columns]
    return [numeric[0] and not table.row_headings, *numeric[1:]]


def _headings(table: Table) -> list[str]:
    """The head on one line. What stands over a matrix's columns joins the corner."""
    corner, *names = map(_text, table.head[-1])
    above = [cell.text for row in table.head[:-1] for cell in row if cell.text]
    return [" \\ ".join([corner, *above]), *names]


def _delimited(table: Table, delimiter: str, t: Translator) -> str:
    columns: list[list[object]] = []
    for place, (name, *cells) in enumerate(zip(_headings(table), *_grid(table), strict=True)):
        texts = {name: [cell.text if cell.bounds else _text(cell) for cell in cells]}
        if any(cell.bounds for cell in cells):
            # The ends of an interval get columns of their own, so that each cell is one number.
            for side, end in enumerate(("low", "high")):
                texts[t(f"export.{end}", name=name)] = [(c.bounds or ("", ""))[side] for c in cells]
        is_name = table.row_headings and not place
        for heading, column in texts.items():
            values = [_for_spreadsheet(text, is_name=is_name) for text in column]
            columns.append([_for_spreadsheet(heading, is_name=True), *values])
    notes = [[inert(note)] for note in table.notes]
    return delimited([*zip(*columns, strict=True), *([[], *notes] if notes else [])], delimiter)


def _for_spreadsheet(text: str, *, is_name: bool) -> object:
    """The text for a spreadsheet: a number loses its commas, unless it names a class."""
    if not _NUMBER.fullmatch(text):
        return inert(text)
    return text if is_name else text.replace(",", "").replace("−", "-")
