"""The chart of the three metrics against K."""

from metrics_core.formula import Result, Undefined
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking import results
from metrics_core.tasks.ranking.cutoff import cutoff, depth
from metrics_core.tasks.ranking.sample import sample
from metrics_core.views.components.axes import linear_axis, unit_axis
from metrics_core.views.components.charts import XY, Chart
from metrics_core.views.formats.result_text import metric_name, value_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_STYLES = ("curve", "curve second", "curve third")
_WIDTH, _HEIGHT = 380, 270


def chart(study: Study, t: Translator) -> str:
    return _drawn(study, t, _reach(study))


@derived
def marker(study: Study, t: Translator) -> str:
    frame, k = _frame(study, t, _reach(study)), cutoff(study)
    if k > frame.x.high:
        return frame.overlay([])
    points = filter(None, (_point(k, result) for result in results.headline(study)))
    return frame.overlay([frame.vertical(k), *(frame.dot(point, radius=4.5) for point in points)])


@derived
def key(study: Study, t: Translator) -> str:
    lines = [
        (style, metric_name(result.metric, t), value_text(result, t))
        for style, result in zip(_STYLES, results.headline(study), strict=True)
    ]
    return fragment("ranking/key", t, lines=lines)


def _reach(study: Study) -> int:
    return depth(min(cutoff(study), sample(study).longest))


@derived
def _frame(study: Study, t: Translator, reach: int) -> Chart:
    found = sample(study)
    last = min(reach, found.longest)
    axis = linear_axis(t("ranking.course.x" + ("_so_far" if last < found.longest else "")), 0, last)
    ticks = [(k, f"{int(k):,}") for k, _ in axis.ticks if k == int(k) and k <= last]
    axis = axis._replace(high=last, ticks=ticks[:: 2 if last > 100_000 and len(ticks) > 4 else 1])
    values = unit_axis(t("ranking.course.y" + ("_mean" if len(found.names) > 1 else "")))
    return Chart(axis, values, _WIDTH, _HEIGHT)


@derived
def _drawn(study: Study, t: Translator, reach: int) -> str:
    frame, course = _frame(study, t, reach), results.course(study, reach)
    marks, readings = [], []
    for index, style in enumerate(_STYLES):
        marks.append(frame.line([_point(k, found[index]) for k, found in course.items()], style))
    for k, found in course.items():
        text = "\n".join([f"K = {k:,}", *_readings(found, t)])
        readings += [(*point, text) for result in found if (point := _point(k, result))]
    last = max(course)
    description = t(
        "ranking.course.description",
        last=last,
        at_first=_readings(course[1], t),
        at_last=_readings(course[last], t),
    )
    return frame.draw(t, description, marks, readings)


def _readings(found: list[Result], t: Translator) -> list[str]:
    return [f"{metric_name(result.metric, t)} {value_text(result, t)}" for result in found]


def _point(k: int, result: Result) -> XY | None:
    return None if isinstance(result.value, Undefined) else (k, result.value)
