"""A chart of the page as an SVG file with its title, marker and key.

The page sends each mark with its computed style as attributes, which every SVG program reads.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from markupsafe import Markup

from metrics_core.views.markup import Element, on_one_line, parse
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

DOTS_PER_INCH = 300
_UNITS_PER_INCH = 96
_MARGIN, _TITLE_SIZE, _SMALL_SIZE, _LINE, _SAMPLE, _GAP = 12, 13, 11, 16, 24, 14

_MARKS = ("svg", "g", "path", "circle", "rect", "line", "polyline", "polygon", "text", "tspan")
_GEOMETRY = (
    *("d", "points", "x", "y", "dx", "dy", "x1", "x2", "y1", "y2", "cx", "cy", "r", "rx"),
    *("width", "height", "transform", "viewBox", "preserveAspectRatio"),
)
# What each property is where no ancestor sets it.
_INITIAL = {
    **{"fill": "#000000", "fill-opacity": "1", "stroke": "none", "stroke-opacity": "1"},
    **{"stroke-width": "1", "stroke-dasharray": "none", "stroke-linecap": "butt"},
    **{"stroke-linejoin": "miter", "font-size": "", "font-weight": "400", "text-anchor": "start"},
    **{"dominant-baseline": "auto"},
}
# Characters that XML cannot hold, even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Figure(NamedTuple):
    """`pixels` is its size as a picture of `DOTS_PER_INCH`."""

    svg: str
    pixels: tuple[int, int]


class _Text(NamedTuple):
    text: str
    x: float
    y: float


def figure(shown: Mapping[str, Any], t: Translator) -> Figure:
    """`shown` has a `title`, an `aside`, a `description`, `panels` and a `key`.

    Panels are stacked, and each is a list of SVG layers. The key pairs an SVG with its meaning.
    """
    panels = [[_drawing(layer) for layer in layers] for layers in shown["panels"]]
    width = max(_size(layers[0])[0] for layers in panels)
    title, aside = on_one_line(shown["title"]), on_one_line(shown["aside"])
    titles = _lines(title, _TITLE_SIZE, width, 0)
    top: float = len(titles) * _LINE
    is_beside = len(titles) == 1 and _width(title + aside, _TITLE_SIZE) + _GAP < width
    asides = _lines(aside, _SMALL_SIZE, width, 0 if is_beside else top)
    top = max([top, *(line.y + 4 for line in asides)]) + 4
    drawings = []
    for layers in panels:
        drawings += [_placed(layer, 0, top) for layer in layers]
        top += _size(layers[0])[1]
    samples, meanings = _key(shown["key"], width, top + 4)
    height = max([top, *(line.y + 4 for line in meanings)])
    size = width + 2 * _MARGIN, height + 2 * _MARGIN
    svg = fragment(
        "export/figure",
        t,
        title=title,
        description=shown["description"],
        size=size,
        inches=[round(side / _UNITS_PER_INCH, 3) for side in size],
        margin=_MARGIN,
        titles=titles,
        asides=asides,
        aside_end=width if is_beside else None,
        drawings=[*drawings, *samples],
        meanings=meanings,
    )
    across, down = (round(side * DOTS_PER_INCH / _UNITS_PER_INCH) for side in size)
    return Figure(_NOT_XML.sub("\ufffd", str(svg)) + "\n", (across, down))


def _key(
    entries: Sequence[Sequence[str]], width: float, top: float
) -> tuple[list[Markup], list[_Text]]:
    """Side by side as far as they fit."""
    samples, meanings, left = [], list[_Text](), 0.0
    for html, meaning in entries:
        text, indent = on_one_line(meaning), _SAMPLE + 5
        needed = indent + _width(text, _SMALL_SIZE)
        if left and left + needed > width:
            left, top = 0, meanings[-1].y + 4
        sample = _drawing(html)
        across, down = _size(sample)
        samples.append(_placed(sample, left + (_SAMPLE - across) / 2, top + (_LINE - down) / 2))
        lines = _lines(text or " ", _SMALL_SIZE, width - indent, top)
        meanings += [line._replace(x=left + indent) for line in lines]
        left += needed + _GAP
    return samples, meanings


def _drawing(html: str) -> Element:
    return _portable(next(parse(html).find("svg")), _INITIAL)[0]


def _portable(mark: Element, inherited: Mapping[str, str]) -> list[Element]:
    """Only what draws, with only the styles that differ from its parent's."""
    given = mark.attributes
    style = {name: _value(given.get(name, was)) for name, was in inherited.items()}
    attributes = {name: given[name.lower()] for name in _GEOMETRY if name.lower() in given}
    attributes |= {name: value for name, value in style.items() if value != inherited[name]}
    if given.get("opacity", "1") != "1":
        attributes["opacity"] = given["opacity"]
    children: list[Element | str] = []
    for child in mark.children:
        if isinstance(child, str):
            children += [child] if mark.matches("text", "tspan") else []
        elif child.matches(*_MARKS):
            children += _portable(child, style)
    drawn = Element(mark.tag, attributes, children)
    if mark.tag == "text" and style["stroke"] != "none":
        # Word and PDF converters ignore `paint-order`, and would paint the halo over the text.
        return [drawn, Element("text", attributes | {"stroke": "none"}, children)]
    return [drawn]


def _value(computed: str) -> str:
    """
    >>> [_value(text) for text in ("rgb(15, 92, 168)", "color(srgb 1 0.5 0)", "4px, 4px")]
    ['#0f5ca8', '#ff8000', '4, 4']
    """
    if not computed.startswith(("rgb", "color(srgb")):
        return computed.replace("px", "")
    *channels, opacity = [*map(float, re.findall(r"[\d.]+(?:e-?\d+)?", computed)), 1][:4]
    scale = 1 if computed.startswith("rgb") else 255
    # Blended with the white page, since SVG 1.1 has no translucent colours.
    blended = (round(scale * channel * opacity + 255 * (1 - opacity)) for channel in channels)
    return "#" + bytes(blended).hex() if opacity else "none"


def _size(drawing: Element) -> tuple[float, float]:
    *_, width, height = map(float, drawing.attributes["viewBox"].split())
    return width, height


def _placed(drawing: Element, x: float, y: float) -> Markup:
    width, height = _size(drawing)
    place = {"x": x, "y": y, "width": width, "height": height}
    attributes = drawing.attributes | {name: f"{value:g}" for name, value in place.items()}
    return Markup(Element("svg", attributes | {"overflow": "visible"}, drawing.children).html())


def _lines(text: str, size: float, width: float, top: float) -> list[_Text]:
    lines = enumerate(_wrapped(text, size, width))
    return [_Text(line, 0, top + _LINE * index + _LINE - 4) for index, line in lines]


def _wrapped(text: str, size: float, width: float) -> Iterator[str]:
    line = ""
    # Translator stay whole unless they are very long. Chinese breaks anywhere.
    for piece in re.findall(r"[!-~]{1,24} ?|.", text):
        if line and _width(line + piece.rstrip(), size) > width:
            yield line.rstrip()
            line = ""
        line += piece
    if line:
        yield line


def _width(text: str, size: float) -> float:
    """An estimate, as the font is the reader's."""
    ems = (1 if east_asian_width(c) in "WF" else 0.72 if c.isupper() else 0.52 for c in text)
    return round(size * sum(ems), 1)
