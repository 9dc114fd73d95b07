"""Prints a sheet as an SVG file that needs no stylesheet."""

import re
from functools import cache

from metrics_core.views.components.figure import Mark
from metrics_core.views.exports.figures.journal import Sheet
from metrics_core.views.exports.typography import xml_safe
from metrics_core.views.formats.html import svg_element
from metrics_core.views.resources import stylesheet
from metrics_core.views.translator import Translator

_FONTS = (
    "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', "
    "sans-serif"
)
# Print has black ink on white, and colours that are stronger than the page's.
_INKS = {"--paper": "#ffffff", "--ink": "#000000", "--soft": "#555555", "--tint": "#eeeeee"}
_INKS |= {"--accent": "#0b5cad", "--fn": "#d55e00", "--tn": "#009e73", "--fp": "#a3319f"}
_IN_BLACK = ("--accent", "--tp", "--fn", "--fp", "--tn")
_PRINT_RULES = """
.axis { stroke: var(--ink); stroke-width: 0.8; }
.curve { stroke-width: 1.6; }
.thin { stroke-width: 1.1; }
.marker { stroke-width: 0.8; }
.reference { stroke: #888888; stroke-width: 0.8; }
"""
_COLOUR_RULES = ".sixth { color: #e69f00; }"
_BLACK_RULES = """
.curve { color: var(--ink); stroke-width: 1.3; }
.thin { stroke-width: 0.9; }
.bars { fill-opacity: 0.45; }
"""

_Rule = tuple[set[str], list[tuple[str, str]]]


def svg_file(sheet: Sheet, description: str, t: Translator, *, is_black: bool) -> str:
    across, down = (f"{round(side, 2):g}mm" for side in sheet.size)
    root = {"xmlns": "http://www.w3.org/2000/svg", "width": across, "height": down, "role": "img"}
    root |= {
        "viewBox": f"0 0 {sheet.width:g} {sheet.height:g}",
        "xml:lang": t("language.tag"),
        "font-family": _FONTS,
    }
    # Larger than the sheet, so that rounding to whole pixels leaves no clear edge.
    paper = {"x": -1, "y": -1, "width": sheet.width + 2, "height": sheet.height + 2}
    parts = [
        Mark("title", "", {}, sheet.title),
        Mark("desc", "", {}, description),
        Mark("rect", "", {**paper, "fill": "#ffffff"}),
        *(one for mark in sheet.marks for one in _painted(mark, _rules(is_black))),
    ]
    svg = svg_element(Mark("svg", "", root, "", parts))
    return xml_safe(f'<?xml version="1.0" encoding="UTF-8"?>\n{svg}\n')


def _painted(mark: Mark, rules: list[_Rule], colour: str = "") -> list[Mark]:
    """The mark with its styles as attributes, which every SVG program reads."""
    names = {mark.tag, *(f".{name}" for name in mark.style.split())}
    paint = {name: value for needed, rule in rules if needed <= names for name, value in rule}
    colour = paint.pop("color", colour)
    paint = {name: value.replace("currentcolor", colour) for name, value in paint.items()}
    has_halo = paint.pop("paint-order", None)
    children = [one for child in mark.children for one in _painted(child, rules, colour)]
    painted = Mark(mark.tag, "", {**paint, **mark.attributes}, mark.text, children)
    if has_halo:
        # Word and PDF converters ignore `paint-order`, and would paint the halo over the text.
        return [painted, painted._replace(attributes={**painted.attributes, "stroke": "none"})]
    return [painted]


@cache
def _rules(is_black: bool) -> list[_Rule]:
    """The marks' style rules in the inks of print, the least specific first."""
    colours = dict(re.findall(r"(--[\w-]+): light-dark\((#\w+)", stylesheet("00-colours.css")))
    colours |= _INKS
    if is_black:
        colours = {name: _grey(colour) for name, colour in colours.items()}
        colours |= dict.fromkeys(_IN_BLACK, "#000000")
    sheet = (
        stylesheet("61-marks.css") + _PRINT_RULES + (_BLACK_RULES if is_black else _COLOUR_RULES)
    )
    sheet = re.sub(r"var\((--[\w-]+)\)", lambda name: colours[name[1]], sheet)
    rules = [
        (set(re.findall(r"\.?[\w-]+", selector)), re.findall(r"([\w-]+): (.*?)(?:px)?;", body))
        for selector, body in re.findall(r"^(?:\.drawing )?(\S+) \{(.*)\}$", sheet, re.MULTILINE)
    ]
    return sorted(rules, key=lambda rule: (sum(name[0] == "." for name in rule[0]), len(rule[0])))


def _grey(colour: str) -> str:
    """The grey of the same lightness, by the weights of Rec. 601."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3
