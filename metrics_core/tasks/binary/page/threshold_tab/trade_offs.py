"""Cost and rates against the threshold, on the rows it is chosen on, with the limits shaded."""

from collections.abc import Callable, Sequence
from functools import partial

from metrics_core.formula import Undefined
from metrics_core.formula.numbers import money_text, result_text
from metrics_core.metrics.binary.choice import allowed
from metrics_core.study import Study, attempt, derived
from metrics_core.tasks.binary.decisions import choosing, outcomes, records
from metrics_core.tasks.binary.decisions.cheapest import PERCENT, cheapest
from metrics_core.tasks.binary.decisions.choosing import limits
from metrics_core.tasks.binary.decisions.ledgers import has_costs, ledger, weights
from metrics_core.tasks.binary.options import CHOOSE, COST_UNIT
from metrics_core.tasks.binary.page.mode import from_scores, slider_reading
from metrics_core.tasks.binary.page.threshold_tab.choice import part_title
from metrics_core.tasks.binary.page.threshold_tab.form import check_costs_and_limits
from metrics_core.tasks.binary.page.threshold_tab.threshold_axis import drawn_scores, scale_of
from metrics_core.tasks.binary.sample import has_probabilities, sweep
from metrics_core.tasks.binary.threshold import (
    signed_threshold,
)
from metrics_core.views.components import Caption, Content, Drawing, Figure, Key, Mark
from metrics_core.views.components.axes import linear_axis, tick_text, unit_axis
from metrics_core.views.components.charts import Chart
from metrics_core.views.page.layout import Layered
from metrics_core.views.translator import Translator

_WIDTH, _HEIGHT = 380, 250
# Flagging everything can cost so much that the dip would vanish, so the axis stops short of it.
_HEADROOM = 2.5


def _cost_figure(study: Study, t: Translator) -> Content:
    if not _can_draw(study) or not has_costs(study):
        return ""
    chart, scale, drawn = _cost_chart(study, t), scale_of(study, t), drawn_scores(study, t)
    lines, (nothing, everything) = _cost_lines(study, t), _extremes(study, t)
    marks, legend = _shading(study, t, chart)
    _mark_near_best(study, t, chart, marks, legend)
    for (name, costs), style in zip(lines.items(), ("curve", "curve second"), strict=False):
        marks.append(chart.line(drawn.steps(costs, chart.y.high), style))
        legend.append(Key(style, part_title(study, name, t) if name else t("metric.cost.name")))
    for name, cost in (("nothing", nothing), ("everything", everything)):
        if cost <= chart.y.high:
            marks.append(chart.horizontal(cost, f"reference {name}"))
        legend.append(Key(f"reference {name}", t(f"decision.key.{name}", cost=money_text(cost))))
    for result in outcomes.calibrated_threshold(study):
        if not isinstance(result.value, Undefined) and has_probabilities(study):
            score = outcomes.risk(study, result.value)
            if scale.positions[0] <= score <= scale.positions[-1]:
                place = scale.place(sweep(study).orient(score))
                marks.append(chart.vertical(place, "curve third thin"))
            legend.append(
                Key("curve third thin", t("decision.key.calibrated", at=result_text(score)))
            )
    _mark_today(study, t, chart, marks, legend)
    main = next(iter(lines.values()))
    _mark_choice(study, t, chart, main, marks, legend)
    readings = [
        (place, cost, f"{_reading(study, t, signed_score)}\n{chart.y.title} {money_text(cost)}")
        for signed_score, place, cost in list(zip(*drawn, main, strict=True))[:: drawn.stride]
    ]
    description = t(
        "decision.cost_description",
        least=money_text(min(main)),
        nothing=money_text(nothing),
        everything=money_text(everything),
    )
    drawing = chart.draw(description, marks, readings)
    aside = t("decision.judged_on_part", **choosing.sides(study)) if len(lines) > 1 else ""
    return Figure(Caption(t("decision.cost_title"), aside, level=3), [drawing], legend)


def _rates_figure(study: Study, t: Translator) -> Content:
    if not _can_draw(study):
        return ""
    chart, drawn, lines = _rates_chart(study, t), drawn_scores(study, t), _rate_lines(study, t)
    marks, legend = _shading(study, t, chart)
    styles = ("curve", "curve second", "curve third", "curve fourth")
    for (name, values), style in zip(lines.items(), styles, strict=False):
        marks.append(chart.line(drawn.steps(values), style))
        legend.append(Key(style, t(f"metric.{name}.name")))
    _mark_choice(study, t, chart, lines.get(study[CHOOSE] or "", lines["recall"]), marks, legend)
    readings = []
    for index in range(0, len(drawn.signed_scores), drawn.stride):
        here = {name: y for name, values in lines.items() if (y := values[index]) is not None}
        shown = (f"{t(f'metric.{name}.name')} {result_text(y)}" for name, y in here.items())
        text = "\n".join([_reading(study, t, drawn.signed_scores[index]), *shown])
        readings += [(drawn.places[index], y, text) for y in here.values()]
    drawing = chart.draw(t("decision.rates_description"), marks, readings)
    parts = list(records.parts(study))
    aside = part_title(study, parts[0], t) if len(parts) > 1 else ""
    return Figure(Caption(t("decision.rates_title"), aside, level=3), [drawing], legend)


def _can_draw(study: Study) -> bool:
    return bool(attempt(check_costs_and_limits, study)) and from_scores(study)


def _cut_legend(study: Study, t: Translator) -> list[Key]:
    return [Key("cut", slider_reading(study, t), "upright")]


def _marker(chart_of: Callable[[Study, Translator], Chart], study: Study, t: Translator) -> Drawing:
    chart = chart_of(study, t)
    return chart.overlay([chart.vertical(scale_of(study, t).place(signed_threshold(study)), "cut")])


@derived
def _cost_lines(study: Study, t: Translator) -> dict[str, list[float]]:
    """The cost at each drawn threshold: per 1,000 rows if two parts of a split are compared."""
    parts, lines = records.parts(study), {}
    for name, rows in (parts if len(parts) > 1 else {"": study}).items():
        size = float(outcomes.priced_size(rows) / 1000) if name else 1
        costs = ledger(rows).at(drawn_scores(study, t).signed_scores).values("cost")
        lines[name] = [(cost or 0) / (size or 1) for cost in costs]
    return lines


def _extremes(study: Study, t: Translator) -> tuple[float, float]:
    costs = next(iter(_cost_lines(study, t).values()))
    return costs[0], costs[-1]


@derived
def _cost_chart(study: Study, t: Translator) -> Chart:
    lines = _cost_lines(study, t)
    highest, cheaper = max(map(max, lines.values())), min(_extremes(study, t))
    needed = [_HEADROOM * cheaper or highest]
    if choice := attempt(choosing.chosen, study):
        index = drawn_scores(study, t).signed_scores.index(choice.signed_score)
        needed += [costs[index] for costs in lines.values()]
    title = t("metric.cost_per_1000.name" if len(lines) > 1 else "metric.cost.name")
    if unit := study[COST_UNIT]:
        title = t("decision.with_unit", title=title, unit=unit)
    y = linear_axis(title, 0, min(highest, max(needed)) or 1)
    y = y._replace(ticks=[(value, _short(value)) for value, _ in y.ticks])
    return Chart(scale_of(study, t).axis, y, _WIDTH, _HEIGHT)


@derived
def _rate_lines(study: Study, t: Translator) -> dict[str, list[float | None]]:
    tallies = weights(records.first_part(study)).at(drawn_scores(study, t).signed_scores)
    aim = [name for name in ("f1", "youden") if name == study[CHOOSE]]
    return {name: tallies.values(name) for name in ("recall", "precision", "fpr", *aim)}


@derived
def _rates_chart(study: Study, t: Translator) -> Chart:
    lowest = min(filter(None, _rate_lines(study, t).get("youden", ())), default=0)
    y = unit_axis(t("decision.rate"))
    if lowest < -0.02:
        y = linear_axis(y.title, lowest, 1)
    return Chart(scale_of(study, t).axis, y, _WIDTH, _HEIGHT)


def _shading(study: Study, t: Translator, chart: Chart) -> tuple[list[Mark], list[Key]]:
    drawn = drawn_scores(study, t)
    rows = records.first_part(study)
    fits = allowed(weights(rows).at(drawn.signed_scores), limits(rows))
    bands = drawn.bands([not fit for fit in fits])
    if not bands:
        return [], []
    boxes = [((start, chart.y.low), (stop, chart.y.high)) for start, stop in bands]
    return [chart.boxes(boxes, "barred")], [Key("barred", t("decision.key.barred"), "box")]


def _mark_near_best(
    study: Study, t: Translator, chart: Chart, marks: list[Mark], legend: list[Key]
) -> None:
    if (near := cheapest(study)) is None:
        return
    start, stop = (_on_chart(study, t, chart, end) for end in (near.strictest, near.loosest))
    marks.append(chart.boxes([((start, chart.y.low), (stop, chart.y.high))], "near-best"))
    legend.append(Key("near-best", t("near_best.key", percent=PERCENT), "box"))


def _mark_today(
    study: Study, t: Translator, chart: Chart, marks: list[Mark], legend: list[Key]
) -> None:
    if (today := outcomes.todays_signed_score(study)) is not None:
        marks.append(chart.vertical(_on_chart(study, t, chart, today), "curve fourth thin"))
        legend.append(Key("curve fourth thin", t("setting.current_threshold.label"), "upright"))


def _on_chart(study: Study, t: Translator, chart: Chart, signed_score: float) -> float:
    return min(max(scale_of(study, t).place(signed_score), chart.x.low), chart.x.high)


def _mark_choice(
    study: Study,
    t: Translator,
    chart: Chart,
    values: Sequence[float | None],
    marks: list[Mark],
    legend: list[Key],
) -> None:
    if choice := attempt(choosing.chosen, study):
        drawn = drawn_scores(study, t)
        index = drawn.signed_scores.index(choice.signed_score)
        marks.append(chart.dot((drawn.places[index], values[index] or 0), "chosen"))
        legend.append(Key("chosen", t("decision.key.chosen"), "dot"))
    legend.append(Key("cut", t("decision.key.slider"), "upright", of_slider=True))


def _short(cost: float) -> str:
    """A tick such as "20k", since a long one would run into the axis's title."""
    for size, prefix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if size <= cost < 1000 * size:
            return tick_text(cost / size) + prefix
    return tick_text(cost)


def _reading(study: Study, t: Translator, signed_score: float) -> str:
    cut = choosing.threshold_of(study, signed_score)
    return t("curve.nothing") if cut is None else t("curve.threshold", value=cut)


COST = Layered(_cost_figure, partial(_marker, _cost_chart), _cut_legend)
RATES = Layered(_rates_figure, partial(_marker, _rates_chart), _cut_legend)
