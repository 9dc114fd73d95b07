"""Cost and rates against the threshold, on the rows it is chosen on, with the limits shaded."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.evaluation.binary import results
from metrics_core.evaluation.binary.counts import COST_UNIT
from metrics_core.evaluation.binary.decisions import choosing, figures, records
from metrics_core.evaluation.binary.decisions.ledgers import (
    has_costs,
    ledger,
    level_in_force,
    weights,
)
from metrics_core.evaluation.binary.decisions.limits import limits
from metrics_core.evaluation.binary.threshold import (
    CHOOSE,
    SLIDER_STEPS,
    share_along,
    slider_stops,
    sweep,
)
from metrics_core.evaluation.study import Study, attempt, derived
from metrics_core.formula import Undefined
from metrics_core.formula.numbers import count_text, result_text
from metrics_core.metrics.choice import FLAG_NOTHING, allowed
from metrics_core.views.axes import Axis, linear_axis, tick_text, unit_axis
from metrics_core.views.binary.mode import from_scores
from metrics_core.views.binary.threshold_tab.figure import figure
from metrics_core.views.charts import XY, Chart
from metrics_core.views.templating import fragment
from metrics_core.views.words import Words

_WIDTH, _HEIGHT = 380, 250
_DRAWN = 300
_READ_EVERY = 3
# Flagging everything can cost so much that the dip would vanish, so the axis stops short of it.
_HEADROOM = 2.5
_BY_RANK_TICKS = (0, 0.25, 0.5, 0.75, 1)

Key = list[tuple[str, str]]


class Scale(NamedTuple):
    """The slider's own scale, so that stepping by rank spreads out crowded scores here too."""

    rows: Study
    axis: Axis
    stops: list[float]
    by_rank: bool

    def place(self, level: float) -> float:
        score = sweep(self.rows).turn(level)
        return share_along(self.stops, score) if self.by_rank else score


class Drawn(NamedTuple):
    """Levels from strict to loose. What holds at each holds down to the next one's place."""

    levels: list[float]
    places: list[float]

    def steps(self, values: Sequence[float | None], top: float = math.inf) -> list[XY | None]:
        line: list[XY | None] = []
        for value, start, stop in zip(values, self.places, self._ends, strict=True):
            line += [None] if value is None or value > top else [(start, value), (stop, value)]
        return line

    def bands(self, wanted: Sequence[bool]) -> list[tuple[float, float]]:
        runs = groupby(range(len(wanted)), key=wanted.__getitem__)
        found = (list(run) for is_wanted, run in runs if is_wanted)
        return [(self.places[run[0]], self._ends[run[-1]]) for run in found]

    @property
    def _ends(self) -> list[float]:
        return [*self.places[1:], self.places[-1]]


@derived
def cost_figure(study: Study, t: Words) -> str:
    if not from_scores(study):
        return ""
    if not has_costs(study):
        return fragment("threshold/no_costs", t)
    chart, scale, drawn = _cost_chart(study, t), _scale(study, t), _drawn(study, t)
    lines, (nothing, everything) = _cost_lines(study, t), _extremes(study, t)
    marks, key = _shading(study, t, chart)
    for (name, costs), style in zip(lines.items(), ("curve", "curve second"), strict=False):
        marks.append(chart.line(drawn.steps(costs, chart.y.high), style))
        key.append((style, t(f"decision.part.{name}") if name else t("metric.cost.name")))
    for name, cost in (("nothing", nothing), ("everything", everything)):
        if cost <= chart.y.high:
            marks.append(chart.horizontal(cost, f"reference {name}"))
        key.append((f"reference {name}", t(f"decision.key.{name}", cost=count_text(cost))))
    for result in figures.calibrated_threshold(study):
        if not isinstance(result.value, Undefined) and figures.has_probabilities(study):
            score = figures.risk(study, result.value)
            if scale.stops[0] <= score <= scale.stops[-1]:
                place = scale.place(sweep(study).turn(score))
                marks.append(chart.vertical(place, "curve third thin"))
            key.append(("curve third thin", t("decision.key.calibrated", at=result_text(score))))
    main = next(iter(lines.values()))
    _mark_choice(study, t, chart, main, marks, key)
    readings = [
        (place, cost, f"{_reading(study, t, level)}\n{chart.y.title} {count_text(cost)}")
        for level, place, cost in list(zip(*drawn, main, strict=True))[:: _stride(drawn)]
    ]
    description = t(
        "decision.cost_description",
        least=count_text(min(main)),
        nothing=count_text(nothing),
        everything=count_text(everything),
    )
    svg = chart.draw(t, description, marks, readings)
    return figure(t, t("decision.cost_title"), svg, key)


@derived
def rates_figure(study: Study, t: Words) -> str:
    if not from_scores(study):
        return ""
    chart, drawn, lines = _rates_chart(study, t), _drawn(study, t), _rate_lines(study, t)
    marks, key = _shading(study, t, chart)
    styles = ("curve", "curve second", "curve third", "curve fourth")
    for (name, values), style in zip(lines.items(), styles, strict=False):
        marks.append(chart.line(drawn.steps(values), style))
        key.append((style, t(f"metric.{name}.name")))
    _mark_choice(study, t, chart, lines.get(study[CHOOSE] or "", lines["recall"]), marks, key)
    readings = []
    for index in range(0, len(drawn.levels), _stride(drawn)):
        here = {name: y for name, values in lines.items() if (y := values[index]) is not None}
        shown = (f"{t(f'metric.{name}.name')} {result_text(y)}" for name, y in here.items())
        text = "\n".join([_reading(study, t, drawn.levels[index]), *shown])
        readings += [(drawn.places[index], y, text) for y in here.values()]
    svg = chart.draw(t, t("decision.rates_description"), marks, readings)
    aside = t("decision.part.validation") if "validation" in records.parts(study) else ""
    return figure(t, t("decision.rates_title"), svg, key, aside)


@derived
def cost_marker(study: Study, t: Words) -> str:
    if not from_scores(study) or not has_costs(study):
        return ""
    return _marker(study, t, _cost_chart(study, t))


@derived
def rates_marker(study: Study, t: Words) -> str:
    return _marker(study, t, _rates_chart(study, t)) if from_scores(study) else ""


def _marker(study: Study, t: Words, chart: Chart) -> Markup:
    return chart.overlay([chart.vertical(_scale(study, t).place(level_in_force(study)), "cut")])


@derived
def _scale(study: Study, t: Words) -> Scale:
    rows = records.parts(study).get("validation", study)
    stops, title = slider_stops(rows), t("setting.threshold.label")
    if study[SLIDER_STEPS] == "rank":
        scores = [stops[round(share * (len(stops) - 1))] for share in _BY_RANK_TICKS]
        texts = (tick_text(float(f"{score:.3g}")) for score in scores)
        ticks = {share_along(stops, score): text for score, text in zip(scores, texts, strict=True)}
        return Scale(rows, Axis(t("decision.by_rank"), 0, 1, [*ticks.items()]), stops, True)
    marks = linear_axis("", stops[0], stops[-1]).ticks
    ticks_within = [tick for tick in marks if stops[0] <= tick[0] <= stops[-1]]
    return Scale(rows, Axis(title, stops[0], stops[-1], ticks_within), stops, False)


@derived
def _drawn(study: Study, t: Words) -> Drawn:
    """At most one level to a pixel. Only the drawing is thinned."""
    scale = _scale(study, t)
    ranked = sweep(scale.rows)
    scores = [*scale.stops[:: len(scale.stops) // _DRAWN + 1]]
    scores += [point.threshold for point in results.curve(scale.rows)[1:]]
    apart = {
        round(scale.axis.share(scale.place(level)) * _DRAWN): level
        for level in map(ranked.turn, scores)
    }
    ends = map(ranked.turn, (scale.stops[0], scale.stops[-1]))
    levels = {*apart.values(), *ranked.level_range, *ends}
    if choice := attempt(choosing.chosen, study):
        levels |= {choice.level} - {FLAG_NOTHING}
    descending = [FLAG_NOTHING, *sorted(levels, reverse=True)]
    return Drawn(descending, list(map(scale.place, descending)))


@derived
def _cost_lines(study: Study, t: Words) -> dict[str, list[float]]:
    """Per 1,000 rows where there are two parts, since those differ in size."""
    parts, lines = records.parts(study), {}
    for name, rows in (parts if len(parts) > 1 else {"": study}).items():
        size = float(figures.priced_size(rows) / 1000) if name else 1
        costs = ledger(rows).at(_drawn(study, t).levels).values("cost")
        lines[name] = [(cost or 0) / (size or 1) for cost in costs]
    return lines


def _extremes(study: Study, t: Words) -> tuple[float, float]:
    costs = next(iter(_cost_lines(study, t).values()))
    return costs[0], costs[-1]


@derived
def _cost_chart(study: Study, t: Words) -> Chart:
    lines = _cost_lines(study, t)
    highest, cheaper = max(map(max, lines.values())), min(_extremes(study, t))
    needed = [_HEADROOM * cheaper or highest]
    if choice := attempt(choosing.chosen, study):
        index = _drawn(study, t).levels.index(choice.level)
        needed += [costs[index] for costs in lines.values()]
    title = t("metric.cost_per_1000.name" if len(lines) > 1 else "metric.cost.name")
    if unit := study[COST_UNIT]:
        title = t("decision.with_unit", title=title, unit=unit[:16])
    y = linear_axis(title, 0, min(highest, max(needed)) or 1)
    return Chart(_scale(study, t).axis, y, _WIDTH, _HEIGHT)


@derived
def _rate_lines(study: Study, t: Words) -> dict[str, list[float | None]]:
    tallies = weights(_scale(study, t).rows).at(_drawn(study, t).levels)
    aim = [name for name in ("f1", "youden") if name == study[CHOOSE]]
    return {name: tallies.values(name) for name in ("recall", "precision", "fpr", *aim)}


@derived
def _rates_chart(study: Study, t: Words) -> Chart:
    lowest = min(filter(None, _rate_lines(study, t).get("youden", ())), default=0)
    y = unit_axis(t("decision.rate"))
    if lowest < -0.02:
        y = linear_axis(y.title, lowest, 1)
    return Chart(_scale(study, t).axis, y, _WIDTH, _HEIGHT)


def _shading(study: Study, t: Words, chart: Chart) -> tuple[list[Markup], Key]:
    drawn = _drawn(study, t)
    fits = allowed(weights(_scale(study, t).rows).at(drawn.levels), limits(study))
    bands = drawn.bands([not fit for fit in fits])
    if not bands:
        return [], []
    boxes = [((start, chart.y.low), (stop, chart.y.high)) for start, stop in bands]
    return [chart.boxes(boxes, "barred")], [("barred", t("decision.key.barred"))]


def _mark_choice(
    study: Study,
    t: Words,
    chart: Chart,
    values: Sequence[float | None],
    marks: list[Markup],
    key: Key,
) -> None:
    if choice := attempt(choosing.chosen, study):
        drawn = _drawn(study, t)
        index = drawn.levels.index(choice.level)
        marks.append(chart.dot((drawn.places[index], values[index] or 0), "chosen"))
        key.append(("chosen", t("decision.key.chosen")))
    key.append(("cut", t("decision.key.slider")))


def _stride(drawn: Drawn) -> int:
    return _READ_EVERY if len(drawn.levels) > _DRAWN / 2 else 1


def _reading(study: Study, t: Words, level: float) -> str:
    cut = choosing.threshold_of(study, level)
    return t("curve.nothing") if cut is None else t("curve.threshold", value=cut)
