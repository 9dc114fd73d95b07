"""Prints a three-line table for Word: as a document, and as HTML for the clipboard."""

import io
import re
from collections.abc import Iterator, Sequence
from html import escape

from metrics_core.views.components import Row, Table
from metrics_core.views.exports.tables.fitting import GAP, Block, Page, fitted_blocks
from metrics_core.views.exports.tables.printed import NUMBER, are_numeric, parts
from metrics_core.views.exports.typography import xml_safe
from metrics_core.views.formats.csv import inert
from metrics_core.views.formats.html import element
from metrics_core.views.text_width import text_width

# Word measures in twentieths of a point. The sheet is A4, with margins of 20 mm.
_TWIPS, _SHORT_SIDE, _LONG_SIDE, _MARGIN = 20, 11906, 16838, 1134
_UPRIGHT, _SIDEWAYS = ((side - 2 * _MARGIN) / _TWIPS for side in (_SHORT_SIDE, _LONG_SIDE))
_LONGEST_UNBROKEN = 20
_TIMES = 0.92
_PAGES = [
    *(Page(_UPRIGHT, size, _TIMES) for size in (10.5, 9, 8)),
    *(Page(_SIDEWAYS, size, _TIMES) for size in (9, 8)),
]
# The weights of the outer rules and of the one under the head, in points.
_HEAVY, _LIGHT = 1.5, 0.75
# Journals set the letter of a p-value in italics.
_P_VALUE = re.compile(r"(?<![^\s，。；：（(])([Pp])(?= ?值|[- ]value|\s[(<=&]|$)")
_SCHEMAS = "http://schemas.openxmlformats.org"
_WORD_TYPES = "application/vnd.openxmlformats-officedocument.wordprocessingml"
DOCX_TYPE = f"{_WORD_TYPES}.document"


def as_docx(table: Table) -> bytes:
    # Imported here, since the browser has it in a pack that the other formats do without.
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, xml in _package(table).items():
            text = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml_safe(xml)}'
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)
    return file.getvalue()


def as_html(table: Table, *, styled: bool) -> str:
    """For the clipboard if `styled`. A spreadsheet takes that too, and must find no formula in it.

    The preview gets its rules from the stylesheet, as the page's policy allows no inline style.
    """
    numeric, rows = are_numeric(table), [*table.head, *table.body]

    def tag(name: str, style: str, inner: str, **attributes: object) -> str:
        return element(name, "", {**attributes, "style": style} if styled else attributes, inner)

    def text(written: str) -> str:
        safe = written if NUMBER.fullmatch(written) or not styled else str(inert(written))
        return _P_VALUE.sub(r"<i>\1</i>", escape(safe))

    def unbroken(part: str) -> str:
        is_short = text_width(part) <= _LONGEST_UNBROKEN
        return tag("span", "white-space:nowrap", text(part)) if is_short else text(part)

    def line(place: int, row: Row) -> str:
        rules = {"top": _HEAVY * (place == 0), "bottom": _LIGHT * (place == len(table.head) - 1)}
        rules["bottom"] = _HEAVY if place == len(rows) - 1 else rules["bottom"]
        style = "border:none;padding:2pt 4pt;font-weight:normal" + "".join(
            f";border-{side}:{weight}pt solid black" for side, weight in rules.items() if weight
        )
        cells, column = "", 0
        for cell in row:
            inner = " ".join(map(unbroken, parts(cell)))
            side = "center" if numeric[column] or cell.span > 1 else "left"
            name = "th" if place < len(table.head) else "td"
            cells += tag(name, style, inner, align=side, colspan=cell.span)
            column += cell.span
        return f"<tr>{cells}</tr>\n"

    lines = [line(place, row) for place, row in enumerate(rows)]
    head, body = "".join(lines[: len(table.head)]), "".join(lines[len(table.head) :])
    font = "font-family:'Times New Roman',SimSun,serif"
    title = tag("p", font, f"<b>{text(table.title)}</b>", align="center") if table.title else ""
    style = f"border-collapse:collapse;border:none;width:100%;font-size:9pt;{font}"
    grid = tag("table", style, f"<thead>{head}</thead><tbody>{body}</tbody>")
    notes = "".join(tag("p", f"font-size:8pt;{font}", text(note)) for note in table.notes)
    return '<meta charset="utf-8">' * styled + title + grid + notes


def _package(table: Table) -> dict[str, str]:
    def relationship(kind: str, target: str) -> str:
        link = {"Id": "r1", "Type": f"{_SCHEMAS}/officeDocument/2006/relationships/{kind}"}
        inner = element("Relationship", "", {**link, "Target": target}, "")
        return element(
            "Relationships", "", {"xmlns": f"{_SCHEMAS}/package/2006/relationships"}, inner
        )

    links = {
        "Extension": "rels",
        "ContentType": "application/vnd.openxmlformats-package.relationships+xml",
    }
    types = element("Default", "", links, "")
    for name, kind in (("document", "document.main"), ("settings", "settings")):
        part = {"PartName": f"/word/{name}.xml", "ContentType": f"{_WORD_TYPES}.{kind}+xml"}
        types += element("Override", "", part, "")
    space = {"xmlns:w": f"{_SCHEMAS}/wordprocessingml/2006/main"}
    # Without it, Word opens the file in its compatibility mode.
    mode = _w(
        "compatSetting",
        name="compatibilityMode",
        uri="http://schemas.microsoft.com/office/word",
        val=15,
    )
    return {
        "[Content_Types].xml": element(
            "Types", "", {"xmlns": f"{_SCHEMAS}/package/2006/content-types"}, types
        ),
        "_rels/.rels": relationship("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": relationship("settings", "settings.xml"),
        "word/document.xml": element("w:document", "", space, _w("body", *_body(table))),
        "word/settings.xml": element("w:settings", "", space, _w("compat", mode)),
    }


def _body(table: Table) -> Iterator[str]:
    page, blocks = fitted_blocks(table, _PAGES)
    if page == _PAGES[0] and blocks[0].stacked:
        page, blocks = fitted_blocks(table, _PAGES[1:])
    if table.title:
        yield _paragraph([table.title], _PAGES[0].size, "center", bold=True, after=6)
    for place, block in enumerate(blocks):
        # Word would join two tables that touch.
        yield _paragraph([], page.size, keep=False) * bool(place) + _table(
            table, block.filling(page), page
        )
    for place, note in enumerate(table.notes or [""]):
        yield _paragraph([note], min(page.size, 9), before=0 if place else 4, keep=False)
    size = _w("pgSz", w=_SHORT_SIDE, h=_LONG_SIDE)
    if page.width == _SIDEWAYS:
        size = _w("pgSz", w=_LONG_SIDE, h=_SHORT_SIDE, orient="landscape")
    sides = dict.fromkeys(("top", "right", "bottom", "left", "header", "footer"), _MARGIN)
    yield _w("sectPr", size, _w("pgMar", **sides, gutter=0))


def _table(table: Table, block: Block, page: Page) -> str:
    numeric, heads = are_numeric(table), len(table.head)
    rows = []
    for place, row in enumerate([*table.head, *table.body]):
        cells = []
        for cell, column, width in block.cells(row):
            is_ruled = place == heads - 1 or (place < heads and cell.span > 1 and cell.text)
            traits = [
                _w("tcW", w=int(width * _TWIPS), type="dxa"),
                _w("gridSpan", val=cell.span) * (cell.span > 1),
                _w("tcBorders", _rule("bottom", _LIGHT)) if is_ruled else "",
                _w("vAlign", val="center"),
            ]
            side = "center" if numeric[column] or cell.span > 1 else "left"
            text = _paragraph(
                block.lines(cell, width, page), page.size, side, 2, 2, keep=place < heads
            )
            cells.append(_w("tc", _w("tcPr", *traits), text))
        rows.append(
            _w("tr", _w("trPr", _w("cantSplit"), _w("tblHeader") * (place < heads)), *cells)
        )
    padding = (
        _w(side, w=int(GAP * page.size * _TWIPS / 2), type="dxa") for side in ("left", "right")
    )
    traits = [
        _w("tblW", w=5000, type="pct"),
        _w("tblBorders", _rule("top", _HEAVY), _rule("bottom", _HEAVY)),
        _w("tblLayout", type="fixed"),
        _w("tblCellMar", *padding),
    ]
    grid = (_w("gridCol", w=int(width * _TWIPS)) for width in block.widths)
    return _w("tbl", _w("tblPr", *traits), _w("tblGrid", *grid), *rows)


def _paragraph(
    lines: Sequence[str],
    size: float,
    side: str = "left",
    before: int = 0,
    after: int = 0,
    *,
    bold: bool = False,
    keep: bool = True,
) -> str:
    """With `keep`, it stays on one page with what follows it."""
    spacing = _w("spacing", before=before * _TWIPS, after=after * _TWIPS, line=240, lineRule="auto")
    traits = _w(
        "pPr",
        _w("keepNext") * keep,
        _w("snapToGrid", val=0),
        spacing,
        _w("jc", val=side),
        _font(size),
    )
    runs = []
    for place, piece in enumerate(_P_VALUE.split("\n".join(lines))):
        texts = (
            element("w:t", "", {"xml:space": "preserve"}, escape(one)) for one in piece.split("\n")
        )
        runs.append(
            _w("r", _font(size, piece, bold=bold, italic=bool(place % 2)), _w("br").join(texts))
        )
    return _w("p", traits, *runs)


def _font(size: float, text: str = "", *, bold: bool = False, italic: bool = False) -> str:
    # The hint decides whose quotation marks Word draws.
    times, hint = "Times New Roman", "eastAsia" if text_width(text) > len(text) else "default"
    return _w(
        "rPr",
        _w("rFonts", ascii=times, hAnsi=times, cs=times, eastAsia="宋体", hint=hint),
        _w("b") * bold,
        _w("i") * italic,
        _w("sz", val=round(2 * size)),
        _w("lang", eastAsia="zh-CN"),
    )


def _rule(side: str, points: float) -> str:
    return _w(side, val="single", sz=round(8 * points), space=0, color="000000")


def _w(tag: str, /, *children: str, **attributes: object) -> str:
    """An element of WordprocessingML."""
    named = {f"w:{name}": value for name, value in attributes.items()}
    return element(f"w:{tag}", "", named, "".join(children))
