"""Lays a figure out as a journal prints it: a square plot, one legend inside it, and no grid."""

from typing import NamedTuple

from metrics_core.views.components import Chart, Drawing, Figure, Mark
from metrics_core.views.components.figure import line_marks
from metrics_core.views.components.forest import Forest
from metrics_core.views.exports.figures import plot
from metrics_core.views.exports.figures.forest import forest_panel
from metrics_core.views.exports.figures.keys import gathered_legend
from metrics_core.views.exports.figures.plot import Panel
from metrics_core.views.exports.options import Options, Texts
from metrics_core.views.text_width import wrapped
from metrics_core.views.translator import Translator

# One column of a journal, and one and a half.
COLUMN_MILLIMETRES, _WIDE_MILLIMETRES = 85, 140
# In one column, the type is then of about 8 points. It grows more slowly than the figure does.
_COLUMN_UNITS, _GROWTH = 340, 0.75
_MARGIN, _TITLE_EM, _TITLE_LINE = 5, 14, 17
_MILLIMETRES_PER_INCH = 25.4


class Sheet(NamedTuple):
    """Marks in a box of `width` by `height`, printed this many `millimetres` wide."""

    marks: list[Mark]
    width: float
    height: float
    millimetres: float
    title: str

    @property
    def size(self) -> tuple[float, float]:
        """In millimetres."""
        return self.millimetres, self.millimetres * self.height / self.width

    def pixels(self, dots_per_inch: int) -> tuple[int, int]:
        across, down = (round(side * dots_per_inch / _MILLIMETRES_PER_INCH) for side in self.size)
        return across, down


def journal_sheet(figure: Figure, options: Options, texts: Texts, t: Translator) -> Sheet:
    first = figure.drawings[0]
    is_chart = isinstance(first.source, Chart)
    millimetres = options.millimetres(COLUMN_MILLIMETRES if is_chart else _WIDE_MILLIMETRES)
    whole = round(_COLUMN_UNITS * (millimetres / COLUMN_MILLIMETRES) ** _GROWTH)
    width = whole - 2 * _MARGIN
    title = texts("title", figure.title, shown=_needs_title(figure))
    lines = wrapped(title, width / _TITLE_EM)
    marks = line_marks(width / 2, 13, lines, _TITLE_LINE, "file-title", "middle")
    top = len(lines) * _TITLE_LINE + 6
    has_overlay = shows_overlay(figure, options)
    overlay = [figure.overlay] if figure.overlay and has_overlay else []
    charts = [
        plot.printed_chart(one.source, texts)
        for one in figure.drawings
        if isinstance(one.source, Chart)
    ]
    legend, series = gathered_legend(
        figure, texts, t, is_black=options.colours == "black", has_overlay=has_overlay
    )
    sides, panels = plot.margins(charts, width) if charts else (0, width), list[Panel]()
    for place, drawing in enumerate(figure.drawings):
        layers = [drawing] if place else [drawing, *overlay]
        if isinstance(drawing.source, Chart):
            chart = charts.pop(0)
            box = plot.plot_box(chart, sides, top + 4 * bool(place) + plot.headroom(drawing), place)
            panels.append(plot.plot_panel(layers, chart, box, width, texts))
        elif isinstance(drawing.source, Forest):
            panels.append(forest_panel(drawing.source, legend.heading, width, top, texts, t))
            legend = legend._replace(heading="")
        else:
            panels.append(_as_drawn(layers, width, top))
        marks += [*panels[-1].frame, *series.styled(panels[-1].marks)]
        top = round(panels[-1].foot)
    if (legend.entries or legend.heading) and options.legend != "none":
        placed = legend.inside(panels[0], options.legend)
        if placed is None:
            placed, foot = legend.below(sides[0], top, width)
            top = round(foot)
        marks.append(placed)
    inner = Mark("g", "drawing", {"transform": f"translate({_MARGIN} {_MARGIN})"}, "", marks)
    return Sheet([inner], whole, top + 2 * _MARGIN, millimetres, title or figure.title)


def shows_overlay(figure: Figure, options: Options) -> bool:
    """Dots on the curves of several models would crowd them, so they must be asked for."""
    marks = figure.overlay.marks if figure.overlay else ()
    is_crowded = len({mark.style for mark in marks if mark.tag == "circle"}) > 1
    return not is_crowded if options.overlay is None else options.overlay


def _needs_title(figure: Figure) -> bool:
    """A journal sets the title under the figure, so it is drawn only if the axes say too little."""
    chart = figure.drawings[0].source
    if not isinstance(chart, Chart):
        return True
    return bool(figure.subject) and figure.caption.title not in chart.y.title


def _as_drawn(layers: list[Drawing], width: float, top: float) -> Panel:
    """A drawing that has no axes of ours, stretched or scaled to the width."""
    drawing = layers[0]
    height = drawing.height if drawing.fluid else drawing.height * width / drawing.width
    place: dict[str, object] = {"y": top, "width": width, "height": height, "overflow": "visible"}
    if not drawing.fluid:
        place["viewBox"] = f"0 0 {drawing.width:g} {drawing.height:g}"
    marks = [mark for layer in layers for mark in layer.marks if mark.style != "grid"]
    return Panel([], [Mark("svg", drawing.style, place, "", marks)], top + height)
