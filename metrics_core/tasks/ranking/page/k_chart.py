"""The chart of precision, recall and NDCG against K."""

from metrics_core.formula import Result
from metrics_core.metrics.ranking import definitions
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking import results
from metrics_core.tasks.ranking.cutoff import cutoff, depth
from metrics_core.tasks.ranking.sample import sample
from metrics_core.views.components import XY, Axis, Caption, Chart, linear_axis, unit_axis
from metrics_core.views.components.figure import Drawing, Figure, Key, Legend, series_style
from metrics_core.views.page.layout import Layered
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

# More lines than these would crowd the chart. Compare draws any one metric against K.
_CHARTED = (definitions.PRECISION_AT_K, definitions.RECALL_AT_K, definitions.NDCG_AT_K)
_WIDTH, _HEIGHT = 380, 270


def reach(study: Study) -> int:
    """The K at which the axis ends, unless the lists end sooner."""
    return depth(min(cutoff(study), sample(study).longest))


def k_axis(title: str, last: int) -> Axis:
    axis = linear_axis(title, 0, last)
    ticks = [(k, f"{int(k):,}") for k, _ in axis.ticks if k == int(k) and k <= last]
    return axis._replace(high=last, ticks=ticks[:: 2 if last > 100_000 and len(ticks) > 4 else 1])


def legend(study: Study, t: Translator) -> Legend:
    return Legend(
        [
            Key(_style(place), metric_name(result.metric, t), value=value_text(result, t))
            for place, result in enumerate(_at_cutoff(study))
        ]
    )


@derived
def _at_cutoff(study: Study) -> list[Result]:
    by_metric = dict(zip(definitions.QUERY_METRICS, results.overall(study), strict=True))
    return [by_metric[metric] for metric in _CHARTED]


def _marker(study: Study, t: Translator) -> Drawing:
    chart, k = _chart(study, t, reach(study)), cutoff(study)
    points = filter(None, (_point(k, result) for result in _at_cutoff(study)))
    marks = [chart.vertical(k), *(chart.dot(point, radius=4.5) for point in points)]
    return chart.overlay(marks if k <= chart.x.high else [])


def _file_legend(study: Study, t: Translator) -> list[Key]:
    return [*legend(study, t).keys, Key("marker", f"K = {cutoff(study)}", "dot")]


@derived
def _chart(study: Study, t: Translator, most: int) -> Chart:
    used = sample(study)
    last = min(most, used.longest)
    x = k_axis(t("ranking.k_chart.x" + ("_so_far" if last < used.longest else "")), last)
    y = unit_axis(t("ranking.k_chart.y" + ("_mean" if len(used.names) > 1 else "")))
    return Chart(x, y, _WIDTH, _HEIGHT)


@derived
def _figure(study: Study, t: Translator, most: int) -> Figure:
    chart, by_k = _chart(study, t, most), results.against_k(study, most, *_CHARTED)
    marks = [
        chart.line([_point(k, at_k[place]) for k, at_k in by_k.items()], _style(place))
        for place in range(len(_CHARTED))
    ]
    texts = {
        k: [f"{metric_name(result.metric, t)} {value_text(result, t)}" for result in at_k]
        for k, at_k in by_k.items()
    }
    readings = [
        (*point, "\n".join([f"K = {k:,}", *texts[k]]))
        for k, at_k in by_k.items()
        for result in at_k
        if (point := _point(k, result))
    ]
    last = max(by_k)
    description = t(
        "ranking.k_chart.description", last=last, at_first=texts[1], at_last=texts[last]
    )
    caption = Caption(t("ranking.k_chart.title"), level=0)
    return Figure(caption, [chart.draw(description, marks, readings)])


def _style(place: int) -> str:
    return f"curve {series_style(place)}"


def _point(k: int, result: Result) -> XY | None:
    return None if result.number is None else (k, result.number)


CHART = Layered(lambda study, t: _figure(study, t, reach(study)), _marker, _file_legend)
