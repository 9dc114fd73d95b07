"""The periods as a sentence, a line with its band, and a table (rule 33)."""

from collections.abc import Sequence

from metrics_core.inference.models import Evaluated, estimates, models, ranked
from metrics_core.inference.periods import (
    evaluated_periods,
    monitored,
    period_label,
    period_notes,
    period_studies,
    period_title,
)
from metrics_core.inference.summary import Summary
from metrics_core.problems import Rule
from metrics_core.study import Study
from metrics_core.study.periods import periods
from metrics_core.study.split import over_all_parts
from metrics_core.study.time_options import EVERY
from metrics_core.views.components import Box, Button, Cell, Content, Figure, Key, Remark
from metrics_core.views.components.axes import linear_axis
from metrics_core.views.components.pager import paged
from metrics_core.views.components.result_cells import value_cell
from metrics_core.views.evidence import setup, time_chart
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.time_chart import Point
from metrics_core.views.page.layout import PAUSED, PERIOD_PAGE
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

_PAGE_SIZE = 20
# A report lists a year of weeks, but not of days.
_MOST_IN_A_REPORT = 60


def shown_periods(study: Study, evidence: Evidence) -> list[Evaluated] | None:
    """The periods on the chosen metric. It is None while they are being computed."""
    keys = (setup.shown_key(study, evidence),)
    return evaluated_periods(study, evidence.evaluator, keys, setup.shows_intervals(study))


def sentence(study: Study, evidence: Evidence, t: Translator) -> str:
    """The range of the chosen metric over the periods."""
    key, count = setup.shown_key(study, evidence), len(period_studies(study, evidence.evaluator))
    about = {
        "metric": metric_name(setup.offered(study, evidence)[key], t),
        "periods": t(f"periods.count.{study[EVERY]}", count=count),
    }
    if (every := shown_periods(study, evidence)) is None:
        return t("periods.stopped" if study[PAUSED] else "periods.pending", **about)
    if not (defined := ranked(every, key)):
        return t("periods.undefined", **about)
    (least, first), (most, last) = defined[0], defined[-1]
    lowest, highest = period_title(study, first.name), period_title(study, last.name)
    low, high = (value_cell(one.summary.result(key), t).text for one in (first, last))
    if len(defined) == 1:
        said = t("periods.single", **about, value=low, period=lowest)
    elif least == most:
        said = t("periods.equal", **about, value=low)
    else:
        said = t("periods.range", **about, low=low, lowest=lowest, high=high, highest=highest)
    lacking = count - len(defined)
    return t.paragraph([said, t("periods.some_undefined", count=lacking) if lacking else ""])


def page_figures(study: Study, evidence: Evidence, t: Translator) -> Content:
    if (every := shown_periods(study, evidence)) is None:
        # Holds the page's height, so that it does not scroll while the slider moves.
        return Box("evidence-awaited", Remark(CellWriter(study, t).waiting, "unseen"))
    return Box("evidence-figures over-time", _line(study, evidence, every, t))


def page_monitoring(study: Study, evidence: Evidence, t: Translator) -> Content:
    return evidence.over_time(study, t, True) if shown_periods(study, evidence) else ""


def page_table(study: Study, evidence: Evidence, t: Translator) -> Content:
    if not (every := shown_periods(study, evidence)):
        return ""
    shown, pager = paged(study, t, PERIOD_PAGE, every, _PAGE_SIZE)
    save = Button(t("periods.export"), None, {"data-export": "periods"})
    return [_table(study, evidence, shown, t), Box("buttons pager", [pager, save])]


def report_section(study: Study, evidence: Evidence, t: Translator) -> Content:
    every = shown_periods(study, evidence) or []
    figures = [
        Box("evidence-figures over-time", _line(study, evidence, every, t)),
        evidence.over_time(study, t, False),
    ]
    cut_short = len(every) > _MOST_IN_A_REPORT
    return [
        Remark(sentence(study, evidence, t), "", Rule.PERIODS),
        Box("period-figures", Box("contents", figures)),
        Remark(t("periods.latest", count=_MOST_IN_A_REPORT), "hint") if cut_short else "",
        _table(study, evidence, every[-_MOST_IN_A_REPORT:], t),
    ]


def point_of(study: Study, name: str, summary: Summary, key: str, t: Translator) -> Point:
    """One period's result as a point of a line."""
    period, label = periods(study)[name], period_label(study, name)
    own = CellWriter(study, t).plotted(label, summary, key)
    mark = t("periods.incomplete") if period.is_incomplete else ""
    text = " · ".join(filter(None, [label, own.text, mark]))
    return Point(period.first, label, own.value, text, own.bounds, period.is_incomplete)


def _line(study: Study, evidence: Evidence, every: Sequence[Evaluated], t: Translator) -> Figure:
    write, key = CellWriter(study, t), setup.shown_key(study, evidence)
    overall = estimates(over_all_parts(study), evidence.evaluator, (key,), ()).result(key)
    assert overall is not None
    name = metric_name(overall.metric, t)
    points = [point_of(study, one.name, one.summary, key, t) for one in every]
    vertical = linear_axis(name, *time_chart.extent(points, overall.number))
    chart = time_chart.time_chart(points, t(f"periods.axis.{study[EVERY]}"), vertical)
    marks, legend = time_chart.split_line(study, chart, t)
    if overall.number is not None:
        marks.append(chart.horizontal(overall.number))
        legend.insert(0, Key("reference", t("periods.overall"), value=value_text(overall, t)))
    if bands := list(time_chart.band(chart, points)):
        legend.insert(0, Key("area wide", write.interval_title, "box"))
    drawing = chart.draw(
        sentence(study, evidence, t),
        [*bands, *marks, *time_chart.series(chart, points)],
        time_chart.readings(points),
    )
    caption = write.caption(t(f"periods.plot.{study[EVERY]}", metric=name))
    return Figure(
        caption._replace(aside=""), [drawing], [*legend, *time_chart.incomplete_key(points, t)]
    )


def _table(study: Study, evidence: Evidence, shown: Sequence[Evaluated], t: Translator) -> Content:
    write, key = CellWriter(study, t), setup.shown_key(study, evidence)
    more = monitored(study, evidence.evaluator)
    summaries = {one.name: one.summary.joined(more[one.name]) for one in shown}
    first = next(iter(summaries.values()))
    metrics = [
        setup.offered(study, evidence)[key],
        *(r.metric for r in more[shown[0].name].results),
    ]
    names = {metric.key: metric_name(metric, t) for metric in metrics}
    bounded = write.interval_title if setup.shows_intervals(study) else ""
    head = [
        *map(Cell, (t(f"periods.axis.{study[EVERY]}"), *write.sizes(first))),
        *(Cell(name, bounded if own == key else "") for own, name in names.items()),
    ]
    rows = [
        [
            Cell(
                period_label(study, name), t("periods.incomplete") * bool(own.facts["incomplete"])
            ),
            *write.sizes(own).values(),
            *(write.estimate(own, one) for one in names),
        ]
        for name, own in summaries.items()
    ]
    remarks = [*map(t.say, period_notes(study, evidence.evaluator))]
    if setting := evidence.setting_text(study, t):
        remarks.insert(0, t("periods.setting", name=t(evidence.setting_name), value=setting))
    remarks += write.methods((names[key], own.intervals.get(key)) for own in summaries.values())
    for one, name in names.items():
        by_period = (
            (period_label(study, period), own.result(one), own.intervals.get(one))
            for period, own in summaries.items()
        )
        remarks += (
            t("periods.remark", metric=name, note=note)
            for note in write.warnings(by_period, t("evidence.every_period"))
        )
    title = t("periods.table", name=models(study, evidence.evaluator)[0].title)
    return write.table(title, head, rows, remarks)
