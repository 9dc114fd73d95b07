"""Sliders whose whole-number positions are the settings, and lanes that show values on a scale."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from metrics_core.study import Study, settings
from metrics_core.views.components import Axis, Button, Content, fragment
from metrics_core.views.page.layout import Slider


class Range:
    def __init__(self, name: str, *, first: int, last: int, start: int) -> None:
        self.name, self.first, self.last, self.start = name, first, last, start
        self._setting = settings.whole_number(name, start, first, last)

    def position(self, study: Study) -> int:
        return study[self._setting]

    def as_only_slider(self) -> Slider:
        """For a page that has no other, so that the build can store each of its states."""
        return Slider(self._setting, lambda _: range(self.first, self.last + 1))


class Lane(NamedTuple):
    """One value on the shared scale: a dot, or the thumb of a `slider` at its `position`."""

    label: str
    value: float
    text: str
    style: str = ""
    slider: Range | None = None
    position: int = 0


class Preset(NamedTuple):
    """A button that moves sliders to these positions."""

    text: str
    positions: Mapping[Range, int]

    def button(self) -> Button:
        return Button(
            self.text, {one.name: str(position) for one, position in self.positions.items()}
        )


def slider_lanes(
    scale: Axis,
    lanes: Sequence[Lane],
    presets: Sequence[Preset],
    *,
    marked: Sequence[float] = (),
    origin: float | None = None,
) -> Content:
    """A line crosses all lanes at each `marked` value, and bars run from `origin` to each value."""
    return fragment(
        "demos/lanes",
        scale=scale,
        along=lambda value: f"{100 * scale.share(value):.2f}%",
        lanes=lanes,
        presets=[preset.button() for preset in presets],
        marked=marked,
        origin=origin,
    )
