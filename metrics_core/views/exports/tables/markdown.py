"""Prints a table as Markdown."""

import re

from metrics_core.views.components import Table
from metrics_core.views.exports.tables.printed import are_numeric, flat_head, one_line, spread

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$&]")
# At the start of a paragraph, these would begin a heading or a list.
_BLOCK_START = re.compile(r"^(\d*)([#+.)=-])")


def as_markdown(table: Table) -> str:
    rows = [flat_head(table), *map(spread, table.body)]
    lines = [[_escaped(one_line(cell)) for cell in row] for row in rows]
    lines.insert(1, ["--:" if is_numeric else ":--" for is_numeric in are_numeric(table)])
    title = [f"**{_escaped(table.title)}**"] if table.title else []
    grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return "\n\n".join([*title, grid, *map(as_paragraph, table.notes)]) + "\n"


def as_paragraph(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\\2", _escaped(text.replace("\n", " ")))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
