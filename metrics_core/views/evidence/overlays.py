"""A figure of several models' curves, laid over one another."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from metrics_core.views.components import XY, Axis, Caption, Chart, Figure, Key, Mark
from metrics_core.views.components.charts import PointerReading
from metrics_core.views.components.figure import series_style
from metrics_core.views.translator import Translator

_WIDTH, _HEIGHT = 296, 288


class ModelCurve(NamedTuple):
    """`value` stands after the model's name in the legend."""

    name: str
    points: Sequence[XY]
    readings: Iterable[PointerReading]
    value: str = ""


def model_chart(x: Axis, y: Axis) -> Chart:
    return Chart(x, y, _WIDTH, _HEIGHT)


def overlaid(
    title: str,
    chart: Chart,
    curves: Sequence[ModelCurve],
    t: Translator,
    under: Sequence[Mark] = (),
) -> Figure:
    names = [" · ".join(filter(None, (curve.name, curve.value))) for curve in curves]
    legend = [
        Key(f"curve {series_style(place)}", curve.name, value=curve.value)
        for place, curve in enumerate(curves)
    ]
    marks = [chart.line(curve.points, key.style) for curve, key in zip(curves, legend, strict=True)]
    readings = [(x, y, f"{one.name}\n{text}") for one in curves for x, y, text in one.readings]
    description = t("compare.curves_description", title=title, models=names)
    return Figure(
        Caption(title, level=3), [chart.draw(description, [*under, *marks], readings)], legend
    )
