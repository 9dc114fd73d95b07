"""A figure as data, from which the page's SVG and an exported file are both printed."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from metrics_core.formula import Result
from metrics_core.views.components.content import Caption, Content
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

# The width of a fluid drawing in an exported file.
FLUID_WIDTH = 720


class Mark(NamedTuple):
    """One SVG element, placed in its drawing's pixels. `style` names classes of `61-marks.css`."""

    tag: str
    style: str
    attributes: Mapping[str, object]
    text: str = ""
    children: Sequence[Any] = ()


class Drawing(NamedTuple):
    """Marks on a canvas. `description` is its text alternative, and `readings` are for the pointer.

    A `fluid` one places its marks in percent, and takes its size from the page. `source` is the
    `Chart` or `Forest` that drew it, from which an export lays it out again for print.
    """

    marks: Sequence[Mark]
    width: float
    height: float
    style: str = "chart"
    description: str = ""
    readings: str = ""
    fluid: bool = False
    source: object = None


class Key(NamedTuple):
    """One entry of a legend: a sample of the mark in that `style`, and what it stands for.

    An export lets the user rewrite the `text`, so a series' numbers belong in `value`.
    """

    style: str
    text: str
    shape: Literal["line", "upright", "dot", "whisker", "box", "none"] = "line"
    value: str = ""
    of_slider: bool = False

    def sample(self) -> Drawing:
        dot = Mark("circle", self.style, {"cx": 12, "cy": 6, "r": 4})
        paths = {"line": "M0 6H24", "upright": "M12 0V12", "box": "M1 1H23V11H1Z"}
        if self.shape in paths:
            return Drawing([Mark("path", self.style, {"d": paths[self.shape]})], 24, 12, "sample")
        whisker = [Mark("path", "whisker", {"d": "M12 -1V13"})] if self.shape == "whisker" else []
        return Drawing([*whisker, dot], 24, 12, "sample")


class Legend(NamedTuple):
    keys: Sequence[Key]


class Figure(NamedTuple):
    """Drawings, one under another, between a caption and a legend.

    `overlay` lies over the first drawing. `file_legend` explains in an exported file what the page
    explains outside the figure, such as the marker that follows the slider.
    """

    caption: Caption
    drawings: Sequence[Drawing]
    legend: Sequence[Key] = ()
    below: Content = ""
    overlay: Drawing | None = None
    file_legend: Sequence[Key] = ()
    # What it is a figure of, such as one class, where the caption leaves that to the page.
    subject: str = ""
    # A checkbox or two that change how it is drawn. They stand with its actions.
    options: Content = ""

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (self.caption.title, self.subject)))


def result_figure(t: Translator, title: str, drawing: Drawing, result: Result) -> Figure:
    """A chart under its title, with the one result that it shows best."""
    return Figure(Caption(title, metric_name(result.metric, t), value_text(result, t)), [drawing])


def path_mark(outline: str, style: str) -> Mark:
    return Mark("path", style, {"d": outline})


def text_mark(x: object, y: object, text: str, style: str = "", anchor: str = "start") -> Mark:
    return Mark("text", style, {"x": x, "y": y, "text-anchor": anchor}, text)


def line_marks(
    x: float, y: float, lines: Iterable[str], leading: float, style: str = "", anchor: str = "start"
) -> list[Mark]:
    """Lines of text, the first of which stands on `y`."""
    return [
        text_mark(round(x, 1), round(y + leading * place, 1), line, style, anchor)
        for place, line in enumerate(lines)
    ]


def pointer_json(readings: Iterable[Sequence[object]]) -> str:
    """The pointer's readings as JSON: each is a place in pixels and the text shown there."""
    return json.dumps(list(readings), ensure_ascii=False, separators=(",", ":"))


def scale_drawing(ticks: Iterable[tuple[float, str]]) -> Drawing:
    """The labels above a slider, each at its share of the way along."""
    anchors = {0.0: "start", 1.0: "end"}
    marks = [
        text_mark(f"{share:.2%}", 11, text, anchor=anchors.get(round(share, 4), "middle"))
        for share, text in ticks
    ]
    return Drawing(marks, FLUID_WIDTH, 14, "scale", fluid=True)


def series_style(place: int) -> str:
    """The colour and dash of the line in this place among several. No two styles are equal."""
    lap, turn = divmod(place, 6)
    style = ("first", "second", "third", "fourth", "fifth", "sixth")[turn]
    return f"{style} again lap-{lap}" if lap else style
