"""What the demonstrations share in showing results."""

from markupsafe import Markup

from metrics_core.formula import Result, Undefined
from metrics_core.metrics.binary.confusion import FPR, PRECISION, RECALL, Confusion
from metrics_core.views.components.cards import heading
from metrics_core.views.components.charts import XY, Chart
from metrics_core.views.components.matrix import matrix_html
from metrics_core.views.formats.result_text import metric_name, steps_text, value_text
from metrics_core.views.page.calculator import Calculator, Region
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


def demonstration(name: str, **regions: Region) -> Calculator:
    return Calculator(name, regions)


def figure(t: Translator, title: str, svg: Markup, name: str, value: str) -> Markup:
    """A chart under its title and the one named value to watch."""
    return fragment("demos/figure", t, title=title, svg=svg, name=name, value=value)


def result_figure(t: Translator, title: str, svg: Markup, result: Result) -> Markup:
    return figure(t, title, svg, metric_name(result.metric, t), value_text(result, t))


def text_mark(chart: Chart, point: XY, text: str, style: str) -> Markup:
    return Markup('<text class="{}" x="{:g}" y="{:g}" text-anchor="middle">{}</text>').format(
        style, chart.left(point[0]), chart.top(point[1]), text
    )


def number(result: Result) -> float:
    """For a result that no position of the sliders leaves undefined."""
    assert not isinstance(result.value, Undefined)
    return result.value


def rates(counts: Confusion) -> dict[str, Result]:
    """The coordinates of a threshold's points on ROC and PR."""
    return {metric.key: metric.of(counts.values()) for metric in (RECALL, FPR, PRECISION)}


def rate_texts(counts: Confusion, t: Translator) -> dict[str, str]:
    return {key: value_text(result, t) for key, result in rates(counts).items()}


def matrix_and_rates(counts: Confusion, t: Translator) -> Markup:
    lines = [
        {
            "key": key,
            "exact": "undefined" if isinstance(result.value, Undefined) else repr(result.value),
            "name": metric_name(result.metric, t),
            "formula": t.text.write(result.metric.expression),
            "steps": steps_text(result, t),
            "cells": heading(result.metric, t).cells,
        }
        for key, result in rates(counts).items()
    ]
    return fragment("demos/rates", t, matrix=matrix_html(counts, t), lines=lines)
