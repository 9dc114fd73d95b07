"""What the demonstrations share in showing results."""

from metrics_core.formula import Result, Undefined
from metrics_core.metrics.binary.confusion import FPR, PRECISION, RECALL, Confusion
from metrics_core.views.components import XY, Chart, Content, Mark, fragment
from metrics_core.views.components.cards import heading
from metrics_core.views.components.figure import text_mark
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.result_text import metric_name, steps_text, value_text
from metrics_core.views.translator import Translator


def centred_text(chart: Chart, point: XY, text: str, style: str) -> Mark:
    return text_mark(chart.left(point[0]), chart.top(point[1]), text, style, "middle")


def number(result: Result) -> float:
    """The value of a result that no position of the sliders leaves undefined."""
    assert not isinstance(result.value, Undefined)
    return result.value


def rates(counts: Confusion) -> dict[str, Result]:
    """The coordinates of a threshold's points on ROC and PR."""
    return {metric.key: metric.of(counts.values()) for metric in (RECALL, FPR, PRECISION)}


def rate_texts(counts: Confusion, t: Translator) -> dict[str, str]:
    return {key: value_text(result, t) for key, result in rates(counts).items()}


def matrix_and_rates(counts: Confusion, t: Translator) -> Content:
    lines = [
        {
            "key": key,
            "exact": repr(result.value),
            "name": metric_name(result.metric, t),
            "formula": t.text.write(result.metric.expression),
            "steps": steps_text(result, t),
            "cells": heading(result.metric, t).cells,
        }
        for key, result in rates(counts).items()
    ]
    return fragment("demos/rates", matrix=matrix_table(counts, t), lines=lines)
