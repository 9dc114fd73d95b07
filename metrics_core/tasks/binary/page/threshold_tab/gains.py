"""The gains, lift and net-benefit curves."""

from metrics_core.formula import Undefined
from metrics_core.formula.numbers import percent_text, result_text
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.decision import NET_BENEFIT
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.decisions import outcomes
from metrics_core.tasks.binary.page.mode import from_scores, marker_legend
from metrics_core.tasks.binary.sample import has_probabilities, prevalence, sweep
from metrics_core.tasks.binary.threshold import threshold
from metrics_core.views.components import XY, Caption, Chart, Content, Drawing, Figure, Key
from metrics_core.views.components.axes import linear_axis, unit_axis
from metrics_core.views.page.layout import Layered
from metrics_core.views.translator import Translator

_MOST_READINGS = 120
_RISKS = [percent / 100 for percent in range(100)]
# As is usual, the axis goes only a little below 0: a harmful rule is harmful at any depth.
_DEPTH = 0.25


def _gains_figure(study: Study, t: Translator) -> Content:
    if not _has_positives(study):
        return ""
    chart, points = _gains_chart(t), [_gain(point.counts) for point in results.curve(study)]
    marks = [
        chart.line([(0, 0), (1, 1)], "reference"),
        chart.line([(0, 0), (prevalence(study), 1), (1, 1)], "curve third thin"),
        chart.line(points),
    ]
    readings = [
        (x, y, t("decision.gains_reading", share=percent_text(x), found=percent_text(y)))
        for x, y in _thinned(points)
    ]
    legend = [
        Key("curve", t("decision.key.model")),
        Key("curve third thin", t("decision.key.perfect")),
        Key("reference", t("decision.key.random")),
    ]
    drawing = chart.draw(t("decision.gains_description"), marks, readings)
    return Figure(Caption(t("decision.gains_title"), level=3), [drawing], legend)


def _gains_marker(study: Study, t: Translator) -> Drawing:
    return _gains_chart(t).marker([_gain(results.counts(study))])


def _lift_figure(study: Study, t: Translator) -> Content:
    if not _has_positives(study):
        return ""
    chart, points = _lift_chart(study, t), _lifts(study)
    marks = [chart.horizontal(1), chart.line([(0, points[0][1]), *points])]
    readings = [
        (x, y, t("decision.lift_reading", share=percent_text(x), lift=result_text(y)))
        for x, y in _thinned(points)
    ]
    legend = [Key("curve", t("decision.key.model")), Key("reference", t("decision.key.random"))]
    drawing = chart.draw(t("decision.lift_description"), marks, readings)
    return Figure(Caption(t("decision.lift_title"), level=3), [drawing], legend)


def _lift_marker(study: Study, t: Translator) -> Drawing:
    chart, (share, recall) = _lift_chart(study, t), _gain(results.counts(study))
    return chart.marker([(share, recall / share)] if share else [])


def _benefit_figure(study: Study, t: Translator) -> Content:
    if not _has_positives(study) or not has_probabilities(study):
        return ""
    chart, ranked = _benefit_chart(study, t), sweep(study)
    everything = Confusion(ranked.positives.total, ranked.negatives.total, 0, 0)
    model = [_benefit(ranked.at(outcomes.risk(study, risk)), risk) for risk in _RISKS]
    flagging_all = [_benefit(everything, risk) for risk in _RISKS]
    # Where flagging everything, p − (1 − p)·t / (1 − t), leaves the foot of the chart.
    leaves = (prevalence(study) - chart.y.low) / (1 - chart.y.low)
    in_view = [(x, y) for x, y in flagging_all if x < leaves]
    if leaves < _RISKS[-1]:
        in_view.append((leaves, chart.y.low))
    marks = [
        chart.horizontal(0),
        chart.line(in_view, "curve second"),
        chart.line([(x, y) if y >= chart.y.low else None for x, y in model]),
    ]
    readings = [
        (x, y, t("decision.benefit_reading", risk=x, model=result_text(y), all=result_text(other)))
        for (x, y), (_, other) in zip(model, flagging_all, strict=True)
    ]
    legend = [
        Key("curve", t("decision.key.model")),
        Key("curve second", t("decision.flag_everything")),
        Key("reference", t("decision.flag_nothing")),
    ]
    drawing = chart.draw(t("decision.benefit_description"), marks, readings)
    return Figure(Caption(t("decision.benefit_title"), level=3), [drawing], legend)


def _benefit_marker(study: Study, t: Translator) -> Drawing:
    chart, value = _benefit_chart(study, t), outcomes.net_benefit(study, threshold(study)).value
    if isinstance(value, Undefined) or value < chart.y.low:
        return chart.overlay([])
    return chart.marker([(outcomes.risk(study, threshold(study)), value)])


def _has_positives(study: Study) -> bool:
    return from_scores(study) and sweep(study).positives.total > 0


def _gain(counts: Confusion) -> XY:
    return (counts.tp + counts.fp) / sum(counts), counts.tp / (counts.tp + counts.fn)


def _lifts(study: Study) -> list[XY]:
    gains = (_gain(point.counts) for point in results.curve(study)[1:])
    return [(share, recall / share) for share, recall in gains]


def _benefit(counts: Confusion, risk: float) -> XY:
    value = NET_BENEFIT.of({**counts.values(), "t": risk}).value
    assert not isinstance(value, Undefined)
    return risk, value


def _thinned(points: list[XY]) -> list[XY]:
    return points[:: 1 + len(points) // _MOST_READINGS]


def _gains_chart(t: Translator) -> Chart:
    return Chart(unit_axis(t("metric.alert_rate.name")), unit_axis(t("decision.gains_y")))


@derived
def _lift_chart(study: Study, t: Translator) -> Chart:
    highest = max(lift for _, lift in _lifts(study))
    y = linear_axis(t("metric.lift.name"), 0, highest)
    return Chart(unit_axis(t("metric.alert_rate.name")), y)


@derived
def _benefit_chart(study: Study, t: Translator) -> Chart:
    most = prevalence(study)
    y = linear_axis(t("metric.net_benefit.name"), -_DEPTH * most, most)
    return Chart(unit_axis(t("decision.benefit_x")), y)


GAINS = Layered(_gains_figure, _gains_marker, marker_legend)
LIFT = Layered(_lift_figure, _lift_marker, marker_legend)
BENEFIT = Layered(_benefit_figure, _benefit_marker, marker_legend)
