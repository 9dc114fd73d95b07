"""The histogram of the errors."""

from metrics_core.formula.numbers import count_text, percent_text
from metrics_core.metrics.regression.drawing import Bin, histogram
from metrics_core.study import Study, derived
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.page.figures import error_figure, measured_axis, number_text
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import Chart, Drawing, Figure, linear_axis
from metrics_core.views.translator import Translator

# Of the chart's height: one outlier among a million rows must still show.
_LOWEST_BAR = 0.01


def distribution(study: Study, t: Translator) -> Figure:
    chart, bins, whole = _chart(study, t), _bins(study), sample(study).errors.weight
    heights = [max(100 * held.weight / whole, _LOWEST_BAR * chart.y.high) for held in bins]
    bars = list(zip(bins, heights, strict=True))
    marks = [
        chart.boxes(((held.low, 0), (held.high, top)) for held, top in bars),
        chart.vertical(0),
    ]
    readings = [(held.low / 2 + held.high / 2, top, _reading(study, t, held)) for held, top in bars]
    fullest = _reading(study, t, max(bins, key=lambda held: held.weight)).replace("\n", t("comma"))
    description = t("regression.distribution.description", fullest=fullest)
    drawing = chart.draw(description, marks, readings)
    return error_figure(t, "distribution", results.averages(study).mae, drawing)


def distribution_band(study: Study, t: Translator) -> Drawing:
    chart, gap = _chart(study, t), study[results.TOLERANCE]
    edges = (
        [] if gap is None else [edge for edge in (-gap, gap) if chart.x.low <= edge <= chart.x.high]
    )
    return chart.overlay(chart.vertical(edge, "tolerance") for edge in edges)


@derived
def _bins(study: Study) -> list[Bin]:
    return [held for held in histogram(sample(study).errors) if held.weight]


@derived
def _chart(study: Study, t: Translator) -> Chart:
    bins = _bins(study)
    tallest = 100 * max(held.weight for held in bins) / sample(study).errors.weight
    return Chart(
        measured_axis(study, t, "error", min(bins[0].low, 0), max(bins[-1].high, 0)),
        linear_axis(t(f"regression.axis.share_of_{_counting(study)}"), 0, min(tallest, 100)),
    )


def _counting(study: Study) -> str:
    return "weight" if sample(study).rows.has_weight_column else "rows"


def _reading(study: Study, t: Translator, held: Bin) -> str:
    return t(
        f"regression.distribution.{_counting(study)}",
        low=number_text(held.low),
        high=number_text(held.high),
        amount=count_text(held.weight),
        share=percent_text(held.weight / sample(study).errors.weight),
    )
