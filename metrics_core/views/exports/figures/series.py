"""Tells a figure's curves apart on paper: by colour, or else by dashes and markers."""

from collections.abc import Iterator, Sequence

from metrics_core.views.components import XY, Key, Mark
from metrics_core.views.exports.figures.geometry import points_along

_DASHES = ("none", "7 3", "1.5 2.5", "9 3 1.5 3", "13 4", "4 2")
_COLOURS = 6
# Outlines around the pen: a circle, a square, a triangle, a diamond and a triangle on its tip.
_SHAPES = (
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0z",
    "m-2.7 -2.7h5.4v5.4h-5.4z",
    "m0 -3.7l3.4 6h-6.8z",
    "m0 -3.8l3.4 3.8l-3.4 3.8l-3.4 -3.8z",
    "m0 3.7l3.4 -6h-6.8z",
)
_MARKER_GAP = 56


class Series:
    """The curves that a legend names, in its order."""

    def __init__(self, keys: Sequence[Key], *, is_black: bool) -> None:
        curves = (key.style for key in keys if key.shape == "line" and "curve" in key.style.split())
        self._styles = list(dict.fromkeys(curves))
        self._is_black = is_black

    def styled(self, marks: Sequence[Mark]) -> list[Mark]:
        """The marks with their curves' dashes, then the markers, and on top any dots."""
        markers: list[Mark] = []
        for mark in marks:
            if mark.tag == "path" and mark.style in self._styles:
                # Staggered, so that curves which run together show each one's markers.
                start = (self._styles.index(mark.style) + 0.5) / len(self._styles)
                points = points_along(mark, 2)[round(start * _MARKER_GAP / 2) :: _MARKER_GAP // 2]
                markers += self._markers(mark.style, points)
        dots = [mark for mark in marks if mark.tag == "circle"] if markers else []
        return [*(self._dashed(mark) for mark in marks if mark not in dots), *markers, *dots]

    def sample(self, key: Key) -> list[Mark]:
        """A key's sample, in a box of 24 by 12."""
        if key.shape == "none":
            return []
        marks = list(map(self._dashed, key.sample().marks))
        return [*marks, *self._markers(key.style, [(12, 6)])] if key.shape == "line" else marks

    def _dashed(self, mark: Mark) -> Mark:
        if mark.style not in self._styles:
            return mark
        place = self._styles.index(mark.style)
        dashes = _DASHES[(place if self._is_black else place // _COLOURS) % len(_DASHES)]
        return mark._replace(attributes={**mark.attributes, "stroke-dasharray": dashes})

    def _markers(self, style: str, points: Sequence[XY]) -> Iterator[Mark]:
        if self._is_black and self._styles[1:] and style in self._styles and points:
            lap, shape = divmod(self._styles.index(style), len(_SHAPES))
            outline = "".join(f"M{x:.1f} {y:.1f}{_SHAPES[shape]}" for x, y in points)
            fill = "#000000" if lap % 2 else "#ffffff"
            yield Mark("path", "", {"d": outline, "fill": fill, "stroke": "#000000"})
