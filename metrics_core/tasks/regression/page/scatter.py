"""Prediction against truth, and error against prediction, each with the tolerance drawn over it."""

from collections.abc import Iterator, Sequence

from metrics_core import progress
from metrics_core.metrics.regression import drawing as regression_drawing
from metrics_core.metrics.regression.drawing import Cloud
from metrics_core.study import Study, derived
from metrics_core.study.columns import table
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.page import figures
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import XY, Chart, Content, Drawing, Key, Mark
from metrics_core.views.components.charts import PointerReading
from metrics_core.views.result_text import percentage, value_text
from metrics_core.views.translator import Translator

# In a thinned cloud, one point answers the pointer in each square of this many pixels.
_READING_SQUARE = 10
_FEW_POINTS = 60


def fit(study: Study, t: Translator) -> Content:
    errors, chart, r2 = sample(study).errors, _fit_chart(study, t), results.averages(study).r2
    low, high = chart.x.low, chart.x.high
    marks = [
        chart.line([(low, low), (high, high)], "reference"),
        chart.label((low, high), t("regression.too_high"), dy=13),
        chart.label((high, low), t("regression.too_low"), "end"),
    ]
    dots, readings = _points(study, t, chart, clouds(study)[0], errors.truth, errors.predicted)
    description = t("regression.fit.description", r2=value_text(r2, t))
    return figures.error_figure(t, "fit", r2, chart.draw(description, [*dots, *marks], readings))


def residuals(study: Study, t: Translator) -> Content:
    errors, chart = sample(study).errors, _residual_chart(study, t)
    bias = results.averages(study).bias
    dots, readings = _points(study, t, chart, clouds(study)[1], errors.predicted, errors.values)
    low, high = (
        figures.number_text(errors.as_written(errors.ordered.values[end])) for end in (0, -1)
    )
    description = t("regression.residuals.description", low=low, high=high)
    drawing = chart.draw(description, [*dots, chart.horizontal(0)], readings)
    return figures.error_figure(t, "residuals", bias, drawing)


def fit_band(study: Study, t: Translator) -> Drawing:
    chart, gap = _fit_chart(study, t), study[results.TOLERANCE]
    low, high = chart.x.low, chart.x.high
    if gap is None or gap >= high - low:
        return chart.overlay([])
    above: list[XY] = [(low, low + gap), (high - gap, high)]
    return chart.overlay([chart.line([*above, None, *((y, x) for x, y in above)], "tolerance")])


def residuals_band(study: Study, t: Translator) -> Drawing:
    chart, gap = _residual_chart(study, t), study[results.TOLERANCE]
    edges = (
        [] if gap is None else [edge for edge in (-gap, gap) if chart.y.low <= edge <= chart.y.high]
    )
    return chart.overlay(chart.horizontal(edge, "tolerance") for edge in edges)


def shared_legend(study: Study, t: Translator) -> list[Key]:
    legend, size = [Key("reference", t("regression.key.exact"))], figures.tolerance_text(study)
    for result in results.beyond_tolerance(study):
        legend.append(
            Key("tolerance", t("regression.key.beyond", size=size, share=percentage(result)))
        )
    if clouds(study)[0].dense:
        legend.append(Key("", t("regression.key.thinned"), "none"))
    return legend


@derived
def clouds(study: Study) -> tuple[Cloud, Cloud]:
    results.quantiles(study)  # Sorts the errors, and says so while it does.
    progress.report("drawing_errors", 0.7)
    return regression_drawing.clouds(sample(study).errors)


@derived
def _fit_chart(study: Study, t: Translator) -> Chart:
    lows, highs = zip(*sample(study).errors.ranges, strict=True)
    x, y = (
        figures.measured_axis(study, t, name, min(lows), max(highs))
        for name in ("truth", "predicted")
    )
    return Chart(x, y)


@derived
def _residual_chart(study: Study, t: Translator) -> Chart:
    errors = sample(study).errors
    reach = errors.as_written(errors.largest)
    return Chart(
        figures.measured_axis(study, t, "predicted", *errors.ranges[1]),
        figures.measured_axis(study, t, "error", -reach, reach),
    )


def _points(
    study: Study,
    t: Translator,
    chart: Chart,
    cloud: Cloud,
    xs: Sequence[float],
    ys: Sequence[float],
) -> tuple[list[Mark], Iterator[PointerReading]]:
    def places(rows: Sequence[int]) -> list[XY]:
        return [(xs[row], ys[row]) for row in rows]

    style = "dots sparse" if cloud.dense else "dots few" if len(xs) <= _FEW_POINTS else "dots many"
    marks = [chart.dots(places(cloud.rows), style), chart.dots(places(cloud.dense), "dots dense")]
    read = cloud.rows
    if cloud.dense:
        squares = (
            (chart.left(x) // _READING_SQUARE, chart.top(y) // _READING_SQUARE)
            for x, y in places(read)
        )
        read = list(dict(zip(squares, read, strict=True)).values())
    # Of readings that coincide the last one is kept, which should be the largest error.
    read = [*read, *(error.row for error in reversed(results.largest(study)))]
    return marks, ((xs[row], ys[row], _reading(study, t, row)) for row in read)


def _reading(study: Study, t: Translator, row: int) -> str:
    found = sample(study)
    errors = found.errors
    return t(
        "regression.point",
        line=table(study).line_of(found.rows.indexes[row]),
        truth=figures.number_text(errors.truth[row]),
        predicted=figures.number_text(errors.predicted[row]),
        error=figures.number_text(errors.as_written(errors.values[row])),
    )
