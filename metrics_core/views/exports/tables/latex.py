"""Prints a table as LaTeX that fits the page of the `article` class."""

import math
import re
from collections.abc import Sequence

from metrics_core.views.components import Row, Table
from metrics_core.views.exports.latex_source import latex_packages, latex_preamble, latex_source
from metrics_core.views.exports.tables.fitting import (
    GAP,
    Block,
    Page,
    fitted_blocks,
    unwrapped_width,
)
from metrics_core.views.exports.tables.printed import are_numeric, is_figures, one_line
from metrics_core.views.text_width import em_width, unbroken_pieces

# In points. A float that is taller than this does not fit a page together with its caption.
_WIDTH, _HEIGHT = 345, 480
_PAGES = [Page(_WIDTH, 9), Page(_WIDTH, 8)]
# The document's own type, with an allowance for its wider gaps and for a class option of 12 points.
_AS_IT_IS = Page(_WIDTH, 11.5)
_LEADING = 1.25
_BREAK = r"\hspace{0pt}"


def as_latex(table: Table) -> str:
    """The table, under a comment that names the packages it needs."""
    body = _body(table)
    return f"{latex_preamble(body)}{body}\n"


def as_latex_document(table: Table) -> str:
    body = _body(table)
    packages = latex_packages(body)
    engine = "xelatex" if "ctex" in packages else "pdflatex"
    opening = [f"% !TeX program = {engine}", r"\documentclass{article}"]
    opening += [rf"\usepackage{{{package}}}" for package in packages]
    return "\n".join([*opening, r"\begin{document}", body, r"\end{document}", ""])


def _body(table: Table) -> str:
    page, blocks = fitted_blocks(table, _PAGES)
    lines = sum(block.height([*table.head, *table.body], page) + 2 for block in blocks)
    lines += sum(math.ceil(em_width(text) * 10 / _WIDTH) for text in [table.title, *table.notes])
    if unwrapped_width(table, _AS_IT_IS) <= _WIDTH:
        page, settings, parts = _AS_IT_IS, [], [_natural(table)]
    else:
        settings = [
            rf"\fontsize{{{page.size:g}}}{{{page.size * _LEADING:g}}}\selectfont",
            rf"\setlength{{\tabcolsep}}{{{GAP * page.size / 2:.2f}pt}}",
        ]
        # Blocks that stand one under another are equally wide.
        blocks = [block.filling(page) for block in blocks] if blocks[1:] else blocks
        parts = [_wrapping(table, block, page) for block in blocks]
        if unwrapped_width(table, page) <= _WIDTH:
            parts = [_natural(table)]
    caption = [rf"\caption{{{_breakable(table.title, 20)}}}"] if table.title else []
    notes = [rf"{{\footnotesize\raggedright {_breakable(note, 20)}\par}}" for note in table.notes]
    if lines * page.size * _LEADING > _HEIGHT:
        return "\n".join([r"\begingroup", *settings, *_long(parts, caption), *notes, r"\endgroup"])
    body = [r"\begin{table}[htbp]", r"\centering", *caption, r"\smallskip", *settings]
    for columns, head, rows in parts:
        body += [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", *head, r"\midrule", *rows]
        body += [r"\bottomrule", r"\end{tabular}\par\medskip"]
    return "\n".join([*body, *notes, r"\end{table}"])


# The columns, and the lines of the head and of the body.
_Part = tuple[str, list[str], list[str]]


def _long(parts: Sequence[_Part], caption: list[str]) -> list[str]:
    """Tables that run over pages, and repeat their heads. Together they take one number."""
    body = []
    for place, (columns, head, rows) in enumerate(parts):
        ruled = [r"\toprule", *head, r"\midrule"]
        first = [] if place else [line + r" \\" for line in caption]
        body += [r"\addtocounter{table}{-1}"] if place else []
        body += [rf"\begin{{longtable}}{{{columns}}}", *first, *ruled, r"\endfirsthead", *ruled]
        body += [r"\endhead", r"\bottomrule", r"\endfoot", *rows, r"\end{longtable}"]
    return body


def _natural(table: Table) -> _Part:
    def line(row: Row) -> str:
        texts = ((cell.span, latex_source(one_line(cell))) for cell in row)
        cells = (text if n == 1 else rf"\multicolumn{{{n}}}{{c}}{{{text}}}" for n, text in texts)
        return " & ".join(cells) + r" \\"

    columns = "".join("r" if is_numeric else "l" for is_numeric in are_numeric(table))
    return columns, list(map(line, table.head)), list(map(line, table.body))


def _wrapping(table: Table, block: Block, page: Page) -> _Part:
    numeric = are_numeric(table)

    def column(width: float) -> str:
        return f"p{{{math.floor(10 * (width - GAP * page.size)) / 10}pt}}"

    def line(row: Row) -> str:
        cells = []
        for cell, first, width in block.cells(row):
            room, lines = width / page.size - GAP, block.lines(cell, width, page)
            text = r"\par ".join(
                latex_source(one).replace(" ", "~")
                if is_figures(cell) and em_width(one) <= room
                else _breakable(one, room)
                for one in lines
            )
            side = r"\centering" if numeric[first] or cell.span > 1 else r"\raggedright"
            text = f"{side} {text}" if text else ""
            spanning = rf"\multicolumn{{{cell.span}}}{{{column(width)}}}{{{text}}}"
            cells.append(text if cell.span == 1 else spanning)
        return " & ".join(cells) + r" \tabularnewline"

    columns = "".join(map(column, block.widths))
    return columns, list(map(line, table.head)), list(map(line, table.body))


def _breakable(text: str, ems: float) -> str:
    """The text, with leave to break after "_" and "/", and inside a word that is too wide."""
    written = []
    for piece in unbroken_pieces(text):
        letters = re.findall(r".[\u0300-\u036f]*", piece)
        parts = letters if em_width(piece.strip()) > ems else [piece]
        written.append(_BREAK.join(map(latex_source, parts)) + _BREAK * (piece[-1] in "_/"))
    return "".join(written)
