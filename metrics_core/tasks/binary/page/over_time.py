"""The binary figures under the periods' line: alerts a day, PSI and the two distributions."""

from collections.abc import Mapping

from metrics_core.formula.numbers import full_text, intermediate_text, percent_text
from metrics_core.inference.periods import period_label, period_studies, period_title
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.drift import PSI, PSI_BY_CHANCE
from metrics_core.problems import Rule
from metrics_core.study import Study, derived, settings
from metrics_core.study.periods import periods
from metrics_core.study.split import over_all_parts
from metrics_core.study.time_options import EVERY
from metrics_core.tasks.binary.daily import Daily, alerts_by_day, rate_text
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.options import DAILY_CAPACITY
from metrics_core.tasks.binary.periods import Drift, Reference, drift_of, reference
from metrics_core.tasks.binary.sample import has_scores
from metrics_core.views.components import (
    Axis,
    Box,
    Caption,
    Card,
    Cards,
    Chart,
    Content,
    Field,
    Figure,
    Key,
    Remark,
    linear_axis,
)
from metrics_core.views.components.axes import tick_text
from metrics_core.views.evidence import time_chart
from metrics_core.views.evidence.periods import point_of
from metrics_core.views.evidence.time_chart import Point
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

PSI_PERIOD = settings.text("psi_period").for_data()

# Each bar's share of its bin's width.
_BAR = 0.4


def over_time(study: Study, t: Translator, has_controls: bool) -> Content:
    alerts = Box("evidence-figures over-time", _alerts(study, t))
    return [alerts, _drift(study, t, has_controls) if has_scores(study) else ""]


def _alerts(study: Study, t: Translator) -> Figure:
    """Every day's alerts, since a week's mean would hide the days that run over."""
    by_day, capacity = alerts_by_day(over_all_parts(study)), study[DAILY_CAPACITY]
    points = [
        Point(day, str(day), alerts, f"{day} · {rate_text(alerts)}")
        for day, alerts in by_day.items()
    ]
    vertical = linear_axis(t("metric.alerts.name"), *time_chart.extent(points, 0, capacity))
    chart = time_chart.time_chart(points, t("periods.axis.day"), vertical)
    marks, legend = time_chart.split_line(study, chart, t)
    if capacity is not None:
        marks.append(chart.horizontal(capacity, "curve thin second"))
        legend.insert(0, Key("curve thin second", t("periods.capacity"), value=full_text(capacity)))
    said = t.say(Daily.of(by_day, capacity).sentence)
    marks = [*time_chart.series(chart, points), *marks]
    drawing = chart.draw(said, marks, time_chart.readings(points))
    caption = Caption(t("periods.alerts"), level=3)
    return Figure(caption, [drawing], legend, Remark(said, "hint", Rule.TIME))


@derived
def _drift(study: Study, t: Translator, has_controls: bool) -> Content:
    studies = period_studies(study, EVALUATOR)
    against = reference(study, studies)
    drifts = {
        name: drift_of(rows, against.study)
        for name, rows in studies.items()
        if name != against.period
    }
    if not drifts:
        return Remark(t("periods.no_drift"), "hint", Rule.PERIODS)
    whole = [name for name in drifts if not periods(study)[name].is_incomplete]
    chosen = study[PSI_PERIOD] or ""
    name = chosen if chosen in drifts else (whole or list(drifts))[-1]
    options = [(one, period_label(study, one)) for one in drifts]
    menu = Field(PSI_PERIOD.name, t("setting.psi_period.label"), "menu", name, options)
    shown = _distributions(study, name, drifts[name], against, t)
    figures = [
        _psi(study, drifts, against, t),
        shown._replace(options=menu if has_controls else ""),
    ]
    cards = [
        Card(one, lights=False, lesson="baselines-intervals-groups")
        for one in (drifts[name].psi, drifts[name].by_chance)
    ]
    about = {"period": period_title(study, name), "reference": against.title}
    return [
        Box("evidence-figures over-time", figures),
        Box(
            "evidence-working",
            [Remark(t("periods.working", **about), "hint"), Box("cards", Cards(cards))],
        ),
    ]


def _psi(study: Study, drifts: Mapping[str, Drift], against: Reference, t: Translator) -> Figure:
    own, chance = (
        [
            point_of(study, name, Summary([one.psi, one.by_chance]), metric.key, t)
            for name, one in drifts.items()
        ]
        for metric in (PSI, PSI_BY_CHANCE)
    )
    vertical = linear_axis(metric_name(PSI, t), *time_chart.extent([*own, *chance], 0))
    chart = time_chart.time_chart(own, t(f"periods.axis.{study[EVERY]}"), vertical)
    marks, legend = time_chart.split_line(study, chart, t)
    by_chance = [(one.x, one.value or 0) for one in chance]
    marks.append(
        chart.line(by_chance, "reference") if chance[1:] else chart.horizontal(by_chance[0][1])
    )
    title = t("periods.psi", reference=against.title)
    described = t("periods.described", title=title, values=[one.text for one in own[-12:]])
    drawing = chart.draw(
        described, [*marks, *time_chart.series(chart, own)], time_chart.readings(own)
    )
    keys = [Key("reference", metric_name(PSI_BY_CHANCE, t)), *legend]
    return Figure(Caption(title, level=3), [drawing], [*keys, *time_chart.incomplete_key(own, t)])


def _distributions(
    study: Study, name: str, drift: Drift, against: Reference, t: Translator
) -> Figure:
    """The two sets of shares side by side, in bins that are drawn equally wide."""
    edges, period = drift.edges, t.say(period_title(study, name))
    ticks = [(place, _edge_text(edge)) for place, edge in enumerate(edges, 1)]
    bins = Axis(t("periods.bins"), 0, len(edges) + 1, ticks[:: 2 if len(ticks) > 5 else 1])
    shares = linear_axis(t("periods.share"), 0, max(*drift.actual, *drift.expected))
    chart = Chart(bins, shares, time_chart.WIDTH, time_chart.HEIGHT)
    sides = (
        (drift.expected, 0.5 - _BAR, "negatives", t.say(against.title)),
        (drift.actual, 0.5, "positives", period),
    )
    marks = [
        chart.boxes(
            (((at + left, 0), (at + left + _BAR, share)) for at, share in enumerate(own)), style
        )
        for own, left, style, _ in sides
    ]
    ends = ["−∞", *map(intermediate_text, edges), "∞"]
    readings = [
        (
            at + left + _BAR / 2,
            share,
            f"[{ends[at]}, {ends[at + 1]}) · {text} · {percent_text(share)}",
        )
        for own, left, _, text in sides
        for at, share in enumerate(own)
    ]
    title = t("periods.distributions")
    described = t("periods.described", title=title, values=[text for *_, text in readings])
    legend = [Key(style, text, "box") for *_, style, text in sides]
    return Figure(Caption(title, level=3), [chart.draw(described, marks, readings)], legend)


def _edge_text(edge: float) -> str:
    return tick_text(float(f"{edge:.3g}"))
