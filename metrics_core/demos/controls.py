"""Sliders whose whole-number positions are the settings, and lanes that show values on a scale."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.study import Study, settings
from metrics_core.views.components.axes import Axis
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


class Range:
    def __init__(self, name: str, *, first: int, last: int, start: int) -> None:
        self.name, self.first, self.last, self.start = name, first, last, start
        self._setting = settings.whole_number(name, start, first, last)

    def position(self, study: Study) -> int:
        return study[self._setting]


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

    @property
    def settings(self) -> dict[str, str]:
        return {slider.name: str(position) for slider, position in self.positions.items()}


def lanes_html(
    t: Translator,
    scale: Axis,
    lanes: Sequence[Lane],
    presets: Sequence[Preset],
    *,
    marked: Sequence[float] = (),
    origin: float | None = None,
) -> Markup:
    """A line crosses all lanes at each `marked` value, and bars run from `origin` to each value."""
    return fragment(
        "demos/lanes",
        t,
        scale=scale,
        along=lambda value: f"{100 * scale.share(value):.2f}%",
        lanes=lanes,
        presets=presets,
        marked=marked,
        origin=origin,
    )
