"""A figure's one legend: its lines, and a place inside the plot where it covers no data."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from metrics_core.views.components import XY, Mark
from metrics_core.views.components.figure import line_marks
from metrics_core.views.exports.figures.geometry import Rectangle, points_along
from metrics_core.views.exports.figures.plot import TYPE, Panel
from metrics_core.views.text_width import em_width, wrapped

# How far across and how far down the plot, in the order of preference.
_PLACES = {
    "lower-right": (1, 1),
    "upper-right": (1, 0),
    "upper-left": (0, 0),
    "lower-left": (0, 1),
    "right": (1, 0.5),
    "left": (0, 0.5),
    "lower": (0.5, 1),
    "upper": (0.5, 0),
}
_SAMPLE, _GAP, _PADDING, _INSET, _CLEARANCE = 29, 8, 5, 6, 4
# Sizes of type, and shares of the plot's width, to try in turn.
_SHAPES = [(10, 1), (9, 1), (10, 0.65), (9, 0.65), (9, 0.45)]
# A legend may lie over these, though it had better not.
_BACKGROUND = {"reference", "barred", "area", "cut"}


class LegendEntry(NamedTuple):
    sample: Sequence[Mark]
    name: str
    value: str = ""


class _Block(NamedTuple):
    """A legend's marks, measured from its own corner."""

    marks: Sequence[Mark]
    width: float
    height: float


class PrintedLegend(NamedTuple):
    """`heading` stands over the values, which are a column if several entries have one."""

    entries: Sequence[LegendEntry]
    heading: str = ""

    def inside(self, panel: Panel, place: str) -> Mark | None:
        """The legend at that place in the plot, or at a free one. None if it has no room."""
        if panel.box is None or place not in (*_PLACES, "auto"):
            return None
        candidates = list(
            self._candidates(panel.box, list(_PLACES) if place == "auto" else [place])
        )
        data = _ink([mark for mark in panel.marks if not _BACKGROUND & set(mark.style.split())])
        for ink in (_ink(panel.marks), data, *([[]] if place != "auto" else [])):
            for block, box in candidates:
                if not any(box.holds(point, _CLEARANCE) for point in ink):
                    return _placed(block, box.left, box.top, framed=True)
        return None

    def below(self, left: float, top: float, width: float) -> tuple[Mark, float]:
        """The legend under the figure, from `left` if it has room there, and where it ends."""
        block = self._block(TYPE - 1, width)
        return _placed(block, min(left, width - block.width), top), top + block.height

    def _candidates(
        self, plot: Rectangle, places: Sequence[str]
    ) -> Iterator[tuple[_Block, Rectangle]]:
        room = Rectangle(
            plot.left + _INSET, plot.top + _INSET, plot.right - _INSET, plot.foot - _INSET
        )
        blocks = [self._block(size, share * room.width) for size, share in _SHAPES]
        for block, place in product(blocks, places):
            across, down = _PLACES[place]
            left = room.left + across * (room.width - block.width)
            top = room.top + down * (room.height - block.height)
            if block.height <= room.height and block.width <= room.width:
                yield block, Rectangle(left, top, left + block.width, top + block.height)

    def _block(self, size: float, most: float) -> _Block:
        leading, start = size + 3, _PADDING + _SAMPLE * any(one.sample for one in self.entries)
        room = (most - start - _PADDING) / size
        values = [one.value for one in self.entries if one.value]
        names = max((em_width(one.name) for one in self.entries if one.value), default=0)
        values_room = max(map(em_width, [self.heading, *values]))
        names_room = min(names, room - values_room - _GAP / size)
        has_columns = len(values) > 1 and names_room >= min(names, 7)
        is_inline = names + em_width(" ") + max(map(em_width, ["", *values])) <= room
        column = names_room + _GAP / size if has_columns else 0
        # Each row is a sample, and the lines that start at each distance from it.
        rows: list[tuple[Sequence[Mark], dict[float, list[str]]]] = []
        if self.heading:
            rows.append(([], {column: wrapped(self.heading, room - column + 0.01)}))
        for sample, name, value in self.entries:
            if has_columns and value:
                rows.append((sample, {0: wrapped(name, names_room + 0.01), column: [value]}))
            elif value and is_inline:
                rows.append((sample, {0: [f"{name} {value}".strip()]}))
            else:
                rows.append((sample, {0: wrapped(name, room) + wrapped(value, room)}))
        marks, y, width = [], float(_PADDING), 0.0
        for sample, columns in rows:
            moved = {"transform": f"translate({_PADDING} {y + leading / 2 - 6:g})"}
            marks += [Mark("g", "", moved, "", sample)] if sample else []
            for ems, lines in columns.items():
                for mark in line_marks(start + ems * size, y + size, lines, leading, "file-text"):
                    marks.append(mark._replace(attributes={**mark.attributes, "font-size": size}))
                    width = max(width, (ems + em_width(mark.text)) * size)
            y += leading * max(map(len, columns.values()))
        return _Block(marks, start + width + _PADDING - 0.2, y + _PADDING)


def _placed(block: _Block, left: float, top: float, *, framed: bool = False) -> Mark:
    size = {"width": round(block.width, 1), "height": block.height}
    frame = Mark("rect", "", {**size, "fill": "#ffffff", "stroke": "#000000", "stroke-width": 0.5})
    place = {"id": "legend", "transform": f"translate({left:.1f} {top:.1f})"}
    return Mark("g", "", place, "", [*[frame] * framed, *block.marks])


def _ink(marks: Sequence[Mark]) -> list[XY]:
    """Points on everything that these marks draw."""
    points = []
    for mark in marks:
        at = {name: value for name, value in mark.attributes.items() if isinstance(value, float)}
        if mark.tag == "circle":
            points.append((at["cx"], at["cy"]))
        elif mark.tag == "text" and mark.text and "x" in at:
            width = em_width(mark.text) * TYPE
            before = {"middle": 0.5, "end": 1}.get(str(mark.attributes.get("text-anchor")), 0)
            steps = product(range(0, round(width) + 1, 4), (0, TYPE - 3))
            points += [(at["x"] - before * width + x, at["y"] - y) for x, y in steps]
        else:
            points += points_along(mark, 3)
    return list({(round(x / 2) * 2, round(y / 2) * 2) for x, y in points})
