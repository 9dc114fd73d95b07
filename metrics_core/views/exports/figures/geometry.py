"""Where marks lie: moving them into another box, and walking along their outlines."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from metrics_core.views.components import XY, Mark

_COMMAND = re.compile(r"([MLHVZ])([^MLHVZ]*)", re.IGNORECASE)
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?")
# The attributes that hold a place, and those that hold a length, by their direction.
_PLACES = {"x": 0, "cx": 0, "x1": 0, "x2": 0, "y": 1, "cy": 1, "y1": 1, "y2": 1}
_LENGTHS = {"width": 0, "height": 1}


class Rectangle(NamedTuple):
    left: float
    top: float
    right: float
    foot: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.foot - self.top

    def holds(self, point: XY, margin: float = 0) -> bool:
        x, y = point
        is_across = self.left - margin <= x <= self.right + margin
        return is_across and self.top - margin <= y <= self.foot + margin


def moved(mark: Mark, old: Rectangle, new: Rectangle) -> Mark:
    """The mark at the same place in another box. Its lines and its type keep their sizes."""
    scales = new.width / old.width, new.height / old.height

    def place(value: float, direction: int, *, is_length: bool = False) -> float:
        if is_length:
            return round(value * scales[direction], 2)
        return round(new[direction] + (value - old[direction]) * scales[direction], 2)

    def command(match: re.Match[str]) -> str:
        letter = match[1]
        return letter + " ".join(
            f"{place(value, direction, is_length=letter.islower()):g}"
            for direction, value in _arguments(letter, match[2])
        )

    attributes = dict(mark.attributes)
    for name, value in mark.attributes.items():
        if name == "d":
            attributes[name] = _COMMAND.sub(command, str(value))
        elif name in _PLACES | _LENGTHS and isinstance(value, int | float):
            attributes[name] = place(value, (_PLACES | _LENGTHS)[name], is_length=name in _LENGTHS)
    children = [moved(child, old, new) for child in mark.children]
    return mark._replace(attributes=attributes, children=children)


def points_along(mark: Mark, step: float) -> list[XY]:
    """Points on a path, about a `step` apart, with one for each of its dots."""
    points = []
    for run in _runs(str(mark.attributes.get("d", ""))):
        points.append(run[0])
        ahead = step
        for (x0, y0), (x1, y1) in pairwise(run):
            length = math.hypot(x1 - x0, y1 - y0)
            while ahead <= length:
                points.append((x0 + (x1 - x0) * ahead / length, y0 + (y1 - y0) * ahead / length))
                ahead += step
            ahead -= length
    return points


def _runs(outline: str) -> list[list[XY]]:
    """The corners of each unbroken part of a path."""
    runs: list[list[XY]] = []
    pen = [0.0, 0.0]
    for letter, numbers in _COMMAND.findall(outline):
        if letter in "Mm":
            runs.append([])
        for direction, value in _arguments(letter, numbers):
            pen[direction] = value + pen[direction] * letter.islower()
            if direction or letter in "Hh":
                runs[-1].append((pen[0], pen[1]))
    return runs


def _arguments(letter: str, numbers: str) -> Iterator[tuple[int, float]]:
    """A command's numbers, each after its direction: 0 is across, and 1 is down."""
    for place, number in enumerate(_NUMBER.findall(numbers)):
        yield {"H": 0, "V": 1}.get(letter.upper(), place % 2), float(number)
