"""Five predictions with one movable error: RMSE against MAE and MAPE."""

from dataclasses import replace
from functools import cache

from metrics_core.demos import pieces
from metrics_core.demos.controls import Lane, Preset, Range, slider_lanes
from metrics_core.formula import Result, Series
from metrics_core.formula.numbers import result_text
from metrics_core.metrics.regression.errors import Errors
from metrics_core.metrics.regression.results import Averages, averages
from metrics_core.study import Study
from metrics_core.views.components import Caption, Card, Cards, Chart, Content, Remark
from metrics_core.views.components.axes import Axis, linear_axis
from metrics_core.views.components.figure import Drawing, Figure
from metrics_core.views.page.layout import Page
from metrics_core.views.result_text import metric_name, steps_text, value_text
from metrics_core.views.translator import Translator

TRUTH = 100
FIXED = (101, 99, 102, 98)
FIFTH = Range("fifth", first=40, last=160, start=150)

_TICKS = [(value, str(value)) for value in range(FIFTH.first, FIFTH.last + 1, 20)]
# The lines bend only near the truth, so few points draw them, and the page starts sooner.
_DRAWN_AT = sorted({*range(FIFTH.first, FIFTH.last + 1, 10), *range(TRUTH - 6, TRUTH + 7, 2)})


def controls(study: Study, t: Translator) -> Content:
    fifth = FIFTH.position(study)
    lanes = [
        Lane(
            t("demo.one-error.prediction", number=number),
            value,
            str(value),
            slider=FIFTH if number > len(FIXED) else None,
            position=value,
        )
        for number, value in enumerate((*FIXED, fifth), 1)
    ]
    presets = [
        Preset(t("demo.one-error.preset", size=size), {FIFTH: TRUTH + size})
        for size in (2, 10, FIFTH.start - TRUTH)
    ]
    scale = Axis(t("demo.one-error.truth", truth=TRUTH), FIFTH.first, FIFTH.last, _TICKS)
    return slider_lanes(scale, lanes, presets, marked=[TRUTH], origin=TRUTH)


def sentence(study: Study, t: Translator) -> Content:
    fifth = FIFTH.position(study)
    results, size = _averages(fifth), abs(fifth - TRUTH)
    stands_out = size > max(abs(value - TRUTH) for value in FIXED)
    return t(
        f"demo.one-error.{'far' if stands_out else 'near'}",
        size=size,
        square=f"{size**2:,}",
        times=_ratio_text(results),
    )


def figures(study: Study, t: Translator) -> Content:
    fifth, chart = FIFTH.position(study), _chart(t)
    results = _averages(fifth)
    low, high = (fifth, pieces.number(results.mae)), (fifth, pieces.number(results.rmse))
    gap = chart.overlay([chart.line([low, high], "gap"), *map(chart.dot, (low, high))])
    title, ratio = t("demo.one-error.chart"), t("demo.one-error.ratio")
    return Figure(Caption(title, ratio, _ratio_text(results)), [_lines(t)], overlay=gap)


def working(study: Study, t: Translator) -> Content:
    fifth = FIFTH.position(study)
    results = Averages(*(_with_every_term(result, fifth) for result in _averages(fifth)))
    mse = f"{metric_name(results.mse.metric, t)} = {steps_text(results.mse, t)}"
    cards = [
        Card(results.mae),
        Card(results.rmse, foot=[Remark(mse)]),
        Card(results.mape, foot=[Remark(t("demo.one-error.mape", truth=TRUTH))]),
    ]
    return Cards(cards)


def _with_every_term(result: Result, fifth: int) -> Result:
    """The result with all five terms in its working, which would otherwise omit the fifth."""
    rows = [{"y": TRUTH, "e": value - TRUTH} for value in (*FIXED, fifth)]
    inputs = {
        name: replace(given, first=rows) if isinstance(given, Series) else given
        for name, given in (result.inputs or {}).items()
    }
    return replace(result, inputs=inputs)


def _ratio_text(results: Averages) -> str:
    return result_text(pieces.number(results.rmse) / pieces.number(results.mae), 2)


@cache
def _averages(fifth: int) -> Averages:
    predicted = [*FIXED, fifth]
    return averages(Errors([TRUTH] * len(predicted), predicted))


@cache
def _chart(t: Translator) -> Chart:
    highest = pieces.number(_averages(FIFTH.last).rmse)
    return Chart(
        Axis(t("demo.one-error.x"), FIFTH.first, FIFTH.last, _TICKS),
        linear_axis(t("demo.one-error.y"), 0, highest),
        width=420,
        height=270,
    )


@cache
def _lines(t: Translator) -> Drawing:
    """Both metrics at every place of the fifth prediction."""
    chart, results = _chart(t), {fifth: _averages(fifth) for fifth in _DRAWN_AT}
    mae = {fifth: pieces.number(one.mae) for fifth, one in results.items()}
    rmse = {fifth: pieces.number(one.rmse) for fifth, one in results.items()}
    named_at = FIFTH.first + 10
    marks = [
        chart.line(mae.items()),
        chart.line(rmse.items(), "curve second"),
        chart.label((named_at, rmse[named_at]), t("metric.rmse.name")),
        chart.label((named_at, mae[named_at]), t("metric.mae.name")),
    ]
    texts = {
        fifth: t(
            "demo.one-error.reading",
            fifth=fifth,
            mae=value_text(one.mae, t),
            rmse=value_text(one.rmse, t),
        )
        for fifth, one in results.items()
    }
    readings = [(fifth, line[fifth], texts[fifth]) for line in (mae, rmse) for fifth in results]
    return chart.draw(t("demo.one-error.chart_description"), marks, readings)


PAGE = Page(
    {"controls": controls, "sentence": sentence, "figures": figures, "working": working},
    slider=FIFTH.as_only_slider(),
)
