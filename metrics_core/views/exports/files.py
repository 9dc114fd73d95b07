"""A card, a table or a figure as a file in one of its formats, or as the preview of one."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Mapping
from copy import copy
from functools import cache
from typing import TypeVar

from metrics_core.formula.numbers import RESULT_DECIMALS, Rounding, full_text
from metrics_core.problems import Message, Refusal
from metrics_core.views.components import Card, Figure, Table
from metrics_core.views.exports.cards import card_latex, card_text
from metrics_core.views.exports.figures.journal import journal_sheet, shows_overlay
from metrics_core.views.exports.figures.keys import overlay_keys
from metrics_core.views.exports.figures.png import with_resolution
from metrics_core.views.exports.figures.svg import svg_file
from metrics_core.views.exports.options import JOURNAL_DECIMALS, Options, TextField, Texts
from metrics_core.views.exports.tables import latex, spreadsheets, word
from metrics_core.views.exports.tables.markdown import as_markdown
from metrics_core.views.exports.tables.printed import for_documents, reworded
from metrics_core.views.formats.file_names import file_name
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

T = TypeVar("T")
Answer = dict[str, object]
# Draws a card, table or figure in a translator's words.
Draw = Callable[[Translator], Card | Table | Figure]

_CARD_FORMATS = {
    "text": ("txt", "text/plain", card_text),
    "latex": ("tex", "application/x-tex", card_latex),
}
_SPREADSHEETS: Mapping[str, tuple[str, str, Callable[[Table, Translator], str | bytes]]] = {
    "csv": ("csv", "text/csv", spreadsheets.as_csv),
    "xlsx": ("xlsx", spreadsheets.XLSX_TYPE, spreadsheets.as_xlsx),
    # What a program that takes no HTML finds on the clipboard.
    "word": ("tsv", "text/tab-separated-values", spreadsheets.as_tabbed),
}
_DOCUMENTS: Mapping[str, tuple[str, str, Callable[[Table], str | bytes]]] = {
    "docx": ("docx", word.DOCX_TYPE, word.as_docx),
    "markdown": ("md", "text/markdown", as_markdown),
    "latex": ("tex", "application/x-tex", latex.as_latex),
    "tex": ("tex", "application/x-tex", latex.as_latex_document),
}
_FIGURE_FORMATS = ("svg", "png")


def exported(draw: Draw, format: str, options: Options, t: Translator) -> Answer:
    """The file's `name` and `type`, with its `text` or its bytes in `base64`."""
    default = JOURNAL_DECIMALS if format in _FIGURE_FORMATS else RESULT_DECIMALS
    part, texts = drawn_with(draw, int(options.decimals or default), t), Texts(options.texts)
    if isinstance(part, Figure) and format in _FIGURE_FORMATS:
        return _figure_file(part, options, texts, t)
    if isinstance(part, Card) and format in _CARD_FORMATS:
        suffix, kind, write = _CARD_FORMATS[format]
        return _file(metric_name(part.result.metric, t), suffix, kind, write(part, t))
    if not isinstance(part, Table) or format not in {*_SPREADSHEETS, *_DOCUMENTS}:
        raise Refusal(Message("export.gone"))
    return _table_answer(reworded(part, texts, t), format, t)


def preview(draw: Draw, options: Options, t: Translator) -> Answer:
    """A figure's file or a table's `html`, with the `fields` of the texts that can be rewritten."""
    part, texts = (
        drawn_with(draw, int(options.decimals or JOURNAL_DECIMALS), t),
        Texts(options.texts),
    )
    if isinstance(part, Figure):
        answer = _figure_file(part, options, texts, t)
    elif isinstance(part, Table):
        table = reworded(part, texts, t)
        html = word.as_html(for_documents(table, t), styled=False)
        answer = {"html": html, "word": _table_answer(table, "word", t)}
    else:
        raise Refusal(Message("export.gone"))
    return answer | {"fields": [_field(field, t) for field in texts.fields.values()]}


def table_file(table: Table, format: str, t: Translator) -> tuple[str, str, str | bytes]:
    """The suffix, the media type and the content of a table that has been `reworded`."""
    if format in _SPREADSHEETS:
        suffix, kind, write_sheet = _SPREADSHEETS[format]
        return suffix, kind, write_sheet(table, t)
    suffix, kind, write = _DOCUMENTS[format]
    return suffix, kind, write(for_documents(table, t))


def png_file(title: str, base64: str, dots_per_inch: int) -> Answer:
    return _file(title, "png", "image/png", with_resolution(a2b_base64(base64), dots_per_inch))


def drawn_with(draw: Callable[[Translator], T], decimals: int, t: Translator) -> T:
    with Rounding(decimals):
        return draw(t if decimals == RESULT_DECIMALS else _twin(t, decimals))


@cache
def _twin(t: Translator, decimals: int) -> Translator:
    """A copy of the translator for this rounding, since texts are cached by their translator."""
    return copy(t)


def _table_answer(table: Table, format: str, t: Translator) -> Answer:
    file = _file(table.title, *table_file(table, format, t))
    if format == "word":
        file["html"] = word.as_html(for_documents(table, t), styled=True)
    return file


def _figure_file(figure: Figure, options: Options, texts: Texts, t: Translator) -> Answer:
    sheet, description = journal_sheet(figure, options, texts, t), figure.drawings[0].description
    svg = svg_file(sheet, description, t, is_black=options.colours == "black")
    pixels, (width, height) = sheet.pixels(int(options.dpi)), sheet.size
    size = t(
        "export.size", width=width * 1.0, height=round(height), across=pixels[0], down=pixels[1]
    )
    about = {"title": sheet.title, "pixels": pixels, "size": size, "width": full_text(width)}
    overlay = None
    if figure.overlay and figure.overlay.marks:
        names = [key.text for key in overlay_keys(figure)]
        kind = "named" if names else "unnamed"
        label = t(f"export.overlay.{kind}", name=names)
        overlay = {"label": label, "is_shown": shows_overlay(figure, options)}
    return _file(sheet.title, "svg", "image/svg+xml", svg) | about | {"overlay": overlay}


def _field(field: TextField, t: Translator) -> Answer:
    label = t(f"export.text.{field.kind}", original=field.original)
    hint = "" if field.default else t("export.no_title")
    return {**field._asdict(), "label": label, "hint": hint}


def _file(title: str, suffix: str, kind: str, content: str | bytes) -> Answer:
    file: Answer = {"name": file_name(title, suffix), "type": kind}
    if isinstance(content, str):
        return file | {"text": content}
    return file | {"base64": b2a_base64(content, newline=False).decode()}
