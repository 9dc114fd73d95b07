"""A table of the page as CSV, Markdown, LaTeX, or for a word processor."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.views.exports.escaping import latex_preamble, latex_text, markdown_text
from metrics_core.views.formats.csv import inert
from metrics_core.views.markup import Element, on_one_line, parse
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_NUMBER = re.compile(r"[-−+]?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?(e[-−+]?\d+)?%?", re.ASCII)
_HYPHEN_FOR_MINUS = re.compile(r"(?<![^ \[(])-(?=\d)")
_WITH_INTERVAL = re.compile(
    rf"(?P<value>{_NUMBER.pattern}) \[(?P<low>{_NUMBER.pattern}), (?P<high>{_NUMBER.pattern})\]"
)


class Cell(NamedTuple):
    """A cell that spans columns is followed by one of `span` 0 for each further column."""

    text: str = ""
    is_heading: bool = False
    span: int = 1


Row = list[Cell]


class Grid(NamedTuple):
    title: str
    head: list[Row]
    body: list[Row]

    @classmethod
    def of(cls, html: str, title: str) -> Grid:
        table = next(parse(html).find("table"))
        rows = list(_rows(table))
        width = max(map(len, rows))
        rows = [row + [Cell()] * (width - len(row)) for row in rows]
        heads = sum(len(head.elements) for head in table.find("thead")) or 1
        return cls(on_one_line(title), rows[:heads], rows[heads:])

    def are_numeric(self) -> list[bool]:
        """For each column, whether it holds figures, which are set flush right."""
        return [
            any(re.search(r"\d", cell.text) for cell in cells if not cell.is_heading)
            for _, *cells in zip(self.head[-1], *self.body, strict=True)
        ]

    def headings(self) -> list[str]:
        """The head on one line, for formats that have only one."""
        names = [[cell.text] for cell in self.head[-1]]
        for row in reversed(self.head[:-1]):
            spanning = [cell.text for cell in row if cell.span > 1]
            if len(spanning) == 1 and [cell.text for cell in row if cell.text] == spanning:
                # It names the columns of a matrix, whose own names must stay as they are.
                names[0] += ["\\", *spanning]
                continue
            for index, cell in enumerate(row):
                for name in names[index : index + cell.span]:
                    name.insert(0, cell.text)
        return [on_one_line(" ".join(name)) for name in names]


def as_csv(grid: Grid, t: Translator) -> str:
    # Without the byte order mark, Excel garbles Chinese.
    return "\ufeff" + _delimited(grid, ",", t)


def as_tabbed(grid: Grid, t: Translator) -> str:
    return _delimited(grid, "\t", t)


def as_markdown(grid: Grid, t: Translator) -> str:
    rows = [grid.headings(), *([cell.text for cell in row] for row in grid.body)]
    lines = [list(map(markdown_text, row)) for row in rows]
    lines.insert(1, ["--:" if is_numeric else ":--" for is_numeric in grid.are_numeric()])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def as_latex(grid: Grid, t: Translator) -> str:
    columns = "".join("r" if is_numeric else "l" for is_numeric in grid.are_numeric())
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{latex_text(grid.title)}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        *map(_latex_row, grid.head),
        r"\midrule",
        *map(_latex_row, grid.body),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    body = "\n".join(lines)
    return f"{latex_preamble(body, 'booktabs')}{body}\n"


def as_html(grid: Grid, t: Translator) -> str:
    def pasteable(rows: list[Row]) -> list[Row]:
        # A spreadsheet takes this form too, and would run a formula in it.
        return [list(map(_inert, row)) for row in rows]

    head, body = pasteable(grid.head), pasteable(grid.body)
    title = inert(grid.title)
    sides = ["right" if is_numeric else "left" for is_numeric in grid.are_numeric()]
    return str(fragment("export/table", t, title=title, head=head, body=body, sides=sides))


def _inert(cell: Cell) -> Cell:
    is_figure = _NUMBER.fullmatch(cell.text) or _WITH_INTERVAL.fullmatch(cell.text)
    return cell if is_figure else cell._replace(text=str(inert(cell.text)))


def _rows(table: Element) -> Iterator[Row]:
    covered: set[tuple[int, int]] = set()
    for index, line in enumerate(table.find("tr")):
        row: Row = []
        for cell in line.elements:
            while (index, len(row)) in covered:
                row.append(Cell())
            across, down = (int(cell.attributes.get(name, 1)) for name in ("colspan", "rowspan"))
            covered |= {(index + y, len(row) + x) for y in range(1, down) for x in range(across)}
            row += [Cell(_text(cell, table), cell.tag == "th", across)]
            row += [Cell(span=0)] * (across - 1)
        yield row


def _text(cell: Element, table: Element) -> str:
    children = cell.children
    if "data-count" in cell.attributes:
        # The row and the column say which cell of the matrix this is.
        children = [*cell.find("b"), *list(cell.find("small"))[1:]]
    text = on_one_line("".join(map(_shown, children)))
    is_share = table.matches(".shares") and cell.tag == "td" and "title" in cell.attributes
    return f"{text}%" if is_share and _NUMBER.fullmatch(text) and text[-1] != "%" else text


def _shown(node: Element | str) -> str:
    if isinstance(node, str):
        return node
    if node.matches("svg", "select", ".unseen"):
        return ""
    text = "".join(map(_shown, node.children))
    if node.tag == "small" and text.strip():
        return f" {text}" if text.strip()[0] in "([（" else f" ({text.strip()})"
    return f" {text} " if node.matches("br", "p", "div") else text


def _delimited(grid: Grid, delimiter: str, t: Translator) -> str:
    head = [Cell(heading, True) for heading in grid.headings()]
    columns = [part for column in zip(head, *grid.body, strict=True) for part in _split(column, t)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerows(map(_for_spreadsheet, row) for row in zip(*columns, strict=True))
    return text.getvalue()


def _split(column: Sequence[Cell], t: Translator) -> list[Sequence[Cell]]:
    """The ends of an interval get columns of their own, so that each cell is one number."""
    heading, *cells = column
    found = [None if cell.is_heading else _WITH_INTERVAL.fullmatch(cell.text) for cell in cells]
    if not any(found):
        return [column]
    values = [Cell(one["value"]) if one else cell for one, cell in zip(found, cells, strict=True)]
    ends = [
        [
            Cell(t(f"export.{end}", name=heading.text)),
            *(Cell(one[end] if one else "") for one in found),
        ]
        for end in ("low", "high")
    ]
    return [[heading, *values], *ends]


def _for_spreadsheet(cell: Cell) -> object:
    if not _NUMBER.fullmatch(cell.text):
        return inert(cell.text)
    # A heading may be the name of a class, whose spelling must stay.
    return cell.text if cell.is_heading else cell.text.replace(",", "").replace("−", "-")


def _latex_row(row: Row) -> str:
    def written(cell: Cell) -> str:
        text = latex_text(_HYPHEN_FOR_MINUS.sub("−", cell.text))
        return text if cell.span == 1 else rf"\multicolumn{{{cell.span}}}{{c}}{{{text}}}"

    return " & ".join(written(cell) for cell in row if cell.span) + r" \\"
