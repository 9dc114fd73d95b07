"""Prints a figure as an SVG file that needs no stylesheet."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from metrics_core.views.components.figure import Drawing, Figure, Key, Mark, text_mark
from metrics_core.views.formats.html import svg_element
from metrics_core.views.resources import stylesheet
from metrics_core.views.text_width import text_width
from metrics_core.views.translator import Translator

DOTS_PER_INCH = 300
_UNITS_PER_INCH = 96
_MARGIN, _TITLE_SIZE, _SMALL_SIZE, _LINE, _SAMPLE, _GAP = 12, 13, 11, 16, 29, 14
_FONTS = (
    "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', "
    "sans-serif"
)
# Characters that XML cannot hold, even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_file(figure: Figure, t: Translator) -> tuple[str, tuple[int, int]]:
    """The figure with its title and legend, and its size as a picture of `DOTS_PER_INCH`."""
    width = max(drawing.width for drawing in figure.drawings)
    title, aside = figure.title, f"{figure.caption.aside} {figure.caption.value}".strip()
    marks = [*_lines(title, "file-title", _TITLE_SIZE, width, 0, 0)]
    if aside and len(marks) == 1 and _width(title + aside, _TITLE_SIZE) + _GAP < width:
        top: float = _LINE + 4
        marks.append(text_mark(width, _LINE - 4, aside, "file-text", "end"))
    else:
        marks += [*_lines(aside, "file-text", _SMALL_SIZE, width, 0, len(marks) * _LINE)]
        top = len(marks) * _LINE + 4
    for place, drawing in enumerate(figure.drawings):
        layers = [drawing, None if place else figure.overlay]
        marks += [_placed(layer, 0, top) for layer in layers if layer]
        top += drawing.height
    keys = [key for key in figure.legend if not key.of_slider] + [*figure.file_legend]
    legend, height = _legend(keys, width, top + 4)
    size = width + 2 * _MARGIN, height + 2 * _MARGIN
    across, down = (f"{side / _UNITS_PER_INCH:.3f}in" for side in size)
    root = {"xmlns": "http://www.w3.org/2000/svg", "width": across, "height": down, "role": "img"}
    root |= {
        "viewBox": "0 0 {:g} {:g}".format(*size),
        "xml:lang": t("language.tag"),
        "font-family": _FONTS,
    }
    parts = [
        Mark("title", "", {}, title),
        Mark("desc", "", {}, figure.drawings[0].description),
        Mark("rect", "", {"width": "100%", "height": "100%", "fill": "#ffffff"}),
        Mark("g", "drawing", {"transform": f"translate({_MARGIN} {_MARGIN})"}, "", marks + legend),
    ]
    svg = svg_element(Mark("svg", "", root, "", [one for part in parts for one in _painted(part)]))
    pixels = [round(side * DOTS_PER_INCH / _UNITS_PER_INCH) for side in size]
    text = _NOT_XML.sub("\ufffd", f'<?xml version="1.0" encoding="UTF-8"?>\n{svg}\n')
    return text, (pixels[0], pixels[1])


def _placed(drawing: Drawing, x: float, y: float) -> Mark:
    place = {"x": x, "y": y, "width": drawing.width, "height": drawing.height}
    return Mark("svg", drawing.style, {**place, "overflow": "visible"}, "", drawing.marks)


def _legend(keys: Sequence[Key], width: float, top: float) -> tuple[list[Mark], float]:
    """The keys side by side as far as they fit, and where the last line ends."""
    marks, left, bottom = [], 0.0, top
    for key in keys:
        text = f"{key.text} {key.value}".strip()
        needed = _SAMPLE + _width(text, _SMALL_SIZE)
        if left and left + needed > width:
            left, top = 0, bottom
        lines = [*_lines(text, "file-text", _SMALL_SIZE, width - _SAMPLE, left + _SAMPLE, top)]
        marks += lines if key.shape == "none" else [_placed(key.sample(), left, top + 2), *lines]
        left, bottom = left + needed + _GAP, top + len(lines) * _LINE
    return marks, bottom


def _lines(
    text: str, style: str, size: float, width: float, x: float, top: float
) -> Iterator[Mark]:
    """The text, wrapped. Words stay whole unless they are very long; Chinese breaks anywhere."""
    lines = [""]
    for piece in re.findall(r"[!-~]{1,24} ?|.", " ".join(text.split())):
        if lines[-1] and _width(lines[-1] + piece.rstrip(), size) > width:
            lines.append("")
        lines[-1] += piece
    for number, line in enumerate(filter(None, lines), 1):
        yield text_mark(round(x, 1), top + _LINE * number - 4, line.rstrip(), style)


def _width(text: str, size: float) -> float:
    """The estimated width of a text. The reader's font is not known."""
    return size * (0.52 * text_width(text) + 0.2 * sum(map(str.isupper, text)))


def _painted(mark: Mark, colour: str = "") -> list[Mark]:
    """The mark with its styles as attributes, which every SVG program reads."""
    names = {mark.tag, *(f".{name}" for name in mark.style.split())}
    paint = {name: value for needed, rule in _rules() if needed <= names for name, value in rule}
    colour = paint.pop("color", colour)
    paint = {name: value.replace("currentcolor", colour) for name, value in paint.items()}
    has_halo = paint.pop("paint-order", None)
    children = [one for child in mark.children for one in _painted(child, colour)]
    painted = Mark(mark.tag, "", {**mark.attributes, **paint}, mark.text, children)
    if has_halo:
        # Word and PDF converters ignore `paint-order`, and would paint the halo over the text.
        return [painted, painted._replace(attributes={**painted.attributes, "stroke": "none"})]
    return [painted]


@cache
def _rules() -> list[tuple[set[str], list[tuple[str, str]]]]:
    """The marks' style rules, the least specific first, in the light colours on white."""
    colours = dict(re.findall(r"(--[\w-]+): light-dark\((#\w+)", stylesheet("00-colours.css")))
    colours["--paper"] = "#ffffff"
    sheet = re.sub(r"var\((--[\w-]+)\)", lambda name: colours[name[1]], stylesheet("61-marks.css"))
    rules = [
        (set(re.findall(r"\.?[\w-]+", selector)), re.findall(r"([\w-]+): (.*?)(?:px)?;", body))
        for selector, body in re.findall(r"^(?:\.drawing )?(\S+) \{(.*)\}$", sheet, re.MULTILINE)
    ]
    return sorted(rules, key=lambda rule: (sum(name[0] == "." for name in rule[0]), len(rule[0])))
