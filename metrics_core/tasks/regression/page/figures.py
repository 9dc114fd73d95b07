"""What the three charts of regression share."""

from decimal import Decimal

from metrics_core.formula import Result
from metrics_core.formula.numbers import full_text, intermediate_text
from metrics_core.study import Study
from metrics_core.tasks.regression.results import MEASURE, TOLERANCE
from metrics_core.views.components import Axis, Caption, Drawing, Figure, linear_axis
from metrics_core.views.components.axes import tick_text
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

_LONGEST_TICK = 6
_LONGEST_MEASURE = 20


def measure(study: Study) -> str:
    """The user's unit, cut to what an axis or a card has room for."""
    text = study[MEASURE] or ""
    return text if len(text) <= _LONGEST_MEASURE else text[: _LONGEST_MEASURE - 1] + "…"


def number_text(value: float) -> str:
    return intermediate_text(value).replace("-", "−")


def tolerance_text(study: Study) -> str:
    return f"{full_text(study[TOLERANCE] or 0)} {measure(study)}".strip()


def measured_axis(study: Study, t: Translator, name: str, low: float, high: float) -> Axis:
    """Where the ticks differ only in their last digits, they count from the first of them."""
    axis = linear_axis(t(f"regression.axis.{name}"), low, high)
    title, ticks = axis.title, axis.ticks
    if max(len(text.lstrip("−")) for _, text in ticks) > _LONGEST_TICK and low * high > 0:
        origin = ticks[0][0]
        title += f" {'−' if origin > 0 else '+'} {tick_text(abs(origin))}"
        gaps = (float(Decimal(repr(value)) - Decimal(repr(origin))) for value, _ in ticks)
        ticks = [(value, tick_text(gap)) for (value, _), gap in zip(ticks, gaps, strict=True)]
    if unit := measure(study):
        title = t("regression.axis.measured", title=title, measure=unit)
    return axis._replace(title=title, ticks=ticks)


def error_figure(t: Translator, name: str, result: Result, drawing: Drawing) -> Figure:
    """A chart under its title, and the one metric that it shows best."""
    title = t(f"regression.{name}.title")
    return Figure(Caption(title, metric_name(result.metric, t), value_text(result, t)), [drawing])
