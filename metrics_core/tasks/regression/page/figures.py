"""The three charts of regression: prediction against truth, residuals, and their histogram."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from metrics_core import progress
from metrics_core.formula.numbers import count_text, full_text, intermediate_text, percent_text
from metrics_core.metrics.regression.drawing import Bin, Cloud, clouds, histogram
from metrics_core.study import Study, derived
from metrics_core.study.columns import table
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.results import MEASURE, TOLERANCE
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import XY, Axis, Chart, Content, linear_axis
from metrics_core.views.components.axes import tick_text
from metrics_core.views.components.charts import PointerReading
from metrics_core.views.components.figure import Drawing, Figure, Key, Mark, result_figure
from metrics_core.views.result_text import percentage, value_text
from metrics_core.views.translator import Translator

_LONGEST_TICK = 6
_LONGEST_MEASURE = 20
# In a thinned cloud, one point answers the pointer in each square of this many pixels.
_READING_SQUARE = 10
_FEW_POINTS = 60
# Of the chart's height: one outlier among a million rows must still show.
_LOWEST_BAR = 0.01


def measure(study: Study) -> str:
    """The user's unit, cut to what a card has room for."""
    text = study[MEASURE] or ""
    return text if len(text) <= _LONGEST_MEASURE else text[: _LONGEST_MEASURE - 1] + "…"


def _number_text(value: float) -> str:
    return intermediate_text(value).replace("-", "−")


def tolerance_text(study: Study) -> str:
    return f"{full_text(study[TOLERANCE] or 0)} {measure(study)}".strip()


def _measured_axis(study: Study, t: Translator, name: str, low: float, high: float) -> Axis:
    """An axis in the user's unit. Ticks that differ only in their last digits become offsets."""
    axis = linear_axis(t(f"regression.axis.{name}"), low, high)
    title, ticks = axis.title, axis.ticks
    if max(len(text.lstrip("−")) for _, text in ticks) > _LONGEST_TICK and low * high > 0:
        origin = ticks[0][0]
        title += f" {'−' if origin > 0 else '+'} {tick_text(abs(origin))}"
        gaps = (float(Decimal(repr(value)) - Decimal(repr(origin))) for value, _ in ticks)
        ticks = [(value, tick_text(gap)) for (value, _), gap in zip(ticks, gaps, strict=True)]
    if unit := study[MEASURE]:
        title = t("regression.axis.measured", title=title, measure=unit)
    return axis._replace(title=title, ticks=ticks)


def fit(study: Study, t: Translator) -> Content:
    errors, chart, r2 = sample(study).errors, _fit_chart(study, t), results.averages(study).r2
    low, high = chart.x.low, chart.x.high
    marks = [
        chart.line([(low, low), (high, high)], "reference"),
        chart.label((low, high), t("regression.too_high"), dy=13),
        chart.label((high, low), t("regression.too_low"), "end"),
    ]
    dots, readings = _points(study, t, chart, _clouds(study)[0], errors.truth, errors.predicted)
    description = t("regression.fit.description", r2=value_text(r2, t))
    drawing = chart.draw(description, [*dots, *marks], readings)
    return result_figure(t, t("regression.fit.title"), drawing, r2)


def residuals(study: Study, t: Translator) -> Content:
    errors, chart = sample(study).errors, _residual_chart(study, t)
    bias = results.averages(study).bias
    dots, readings = _points(study, t, chart, _clouds(study)[1], errors.predicted, errors.values)
    low, high = (_number_text(errors.as_written(errors.ordered.values[end])) for end in (0, -1))
    description = t("regression.residuals.description", low=low, high=high)
    drawing = chart.draw(description, [*dots, chart.horizontal(0)], readings)
    return result_figure(t, t("regression.residuals.title"), drawing, bias)


def fit_band(study: Study, t: Translator) -> Drawing:
    chart, gap = _fit_chart(study, t), study[TOLERANCE]
    low, high = chart.x.low, chart.x.high
    if gap is None or gap >= high - low:
        return chart.overlay([])
    above: list[XY] = [(low, low + gap), (high - gap, high)]
    return chart.overlay([chart.line([*above, None, *((y, x) for x, y in above)], "tolerance")])


def residuals_band(study: Study, t: Translator) -> Drawing:
    chart = _residual_chart(study, t)
    return chart.overlay(chart.horizontal(y, "tolerance") for y in _tolerances(study, chart.y))


def _tolerances(study: Study, axis: Axis) -> list[float]:
    """The two ends of the tolerated range of errors, as far as they lie on the axis."""
    gap = study[TOLERANCE]
    return [] if gap is None else [edge for edge in (-gap, gap) if axis.low <= edge <= axis.high]


def shared_legend(study: Study, t: Translator) -> list[Key]:
    legend, size = [Key("reference", t("regression.key.exact"))], tolerance_text(study)
    for result in results.beyond_tolerance(study):
        legend.append(
            Key("tolerance", t("regression.key.beyond", size=size, share=percentage(result)))
        )
    if _clouds(study)[0].dense:
        legend.append(Key("", t("regression.key.thinned"), "none"))
    return legend


@derived
def _clouds(study: Study) -> tuple[Cloud, Cloud]:
    results.quantiles(study)  # Sorts the errors, and says so while it does.
    progress.report("drawing_errors", 0.7)
    return clouds(sample(study).errors)


@derived
def _fit_chart(study: Study, t: Translator) -> Chart:
    lows, highs = zip(*sample(study).errors.ranges, strict=True)
    x, y = (
        _measured_axis(study, t, name, min(lows), max(highs)) for name in ("truth", "predicted")
    )
    return Chart(x, y)


@derived
def _residual_chart(study: Study, t: Translator) -> Chart:
    errors = sample(study).errors
    reach = errors.as_written(errors.largest)
    return Chart(
        _measured_axis(study, t, "predicted", *errors.ranges[1]),
        _measured_axis(study, t, "error", -reach, reach),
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
    data = sample(study)
    errors = data.errors
    return t(
        "regression.point",
        line=table(study).line_of(data.rows.indexes[row]),
        truth=_number_text(errors.truth[row]),
        predicted=_number_text(errors.predicted[row]),
        error=_number_text(errors.as_written(errors.values[row])),
    )


def distribution(study: Study, t: Translator) -> Figure:
    chart, bins, whole = _histogram_chart(study, t), _bins(study), sample(study).errors.weight
    heights = [max(100 * one.weight / whole, _LOWEST_BAR * chart.y.high) for one in bins]
    bars = list(zip(bins, heights, strict=True))
    marks = [
        chart.boxes(((one.low, 0), (one.high, top)) for one, top in bars),
        chart.vertical(0),
    ]
    readings = [
        (one.low / 2 + one.high / 2, top, _histogram_reading(study, t, one)) for one, top in bars
    ]
    fullest = _histogram_reading(study, t, max(bins, key=lambda one: one.weight)).replace(
        "\n", t("comma")
    )
    description = t("regression.distribution.description", fullest=fullest)
    drawing = chart.draw(description, marks, readings)
    return result_figure(
        t, t("regression.distribution.title"), drawing, results.averages(study).mae
    )


def distribution_band(study: Study, t: Translator) -> Drawing:
    chart = _histogram_chart(study, t)
    return chart.overlay(chart.vertical(x, "tolerance") for x in _tolerances(study, chart.x))


@derived
def _bins(study: Study) -> list[Bin]:
    return [one for one in histogram(sample(study).errors) if one.weight]


@derived
def _histogram_chart(study: Study, t: Translator) -> Chart:
    bins = _bins(study)
    tallest = 100 * max(one.weight for one in bins) / sample(study).errors.weight
    return Chart(
        _measured_axis(study, t, "error", min(bins[0].low, 0), max(bins[-1].high, 0)),
        linear_axis(t(f"regression.axis.share_of_{_counting(study)}"), 0, min(tallest, 100)),
    )


def _counting(study: Study) -> str:
    return "weight" if sample(study).rows.has_weight_column else "rows"


def _histogram_reading(study: Study, t: Translator, one: Bin) -> str:
    return t(
        f"regression.distribution.{_counting(study)}",
        low=_number_text(one.low),
        high=_number_text(one.high),
        amount=count_text(one.weight),
        share=percent_text(one.weight / sample(study).errors.weight),
    )
