"""Four samples with two movable scores: the grid of pairs is the area under ROC."""

from collections import Counter
from typing import NamedTuple

from metrics_core.demos import pieces
from metrics_core.demos.controls import Lane, Preset, Range, slider_lanes
from metrics_core.formula import Result
from metrics_core.formula.numbers import full_text, result_text
from metrics_core.metrics.binary import curves
from metrics_core.metrics.binary.areas import auc_and_ap
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.study import Study, derived
from metrics_core.views.components import XY, Axis, Caption, Card, Cards, Chart, Content
from metrics_core.views.components.axes import tick_text
from metrics_core.views.components.curves import pointer_readings
from metrics_core.views.components.figure import Figure, Mark, result_figure
from metrics_core.views.page.layout import Page
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator

# Scores move in tenths, so that a tie is as easy to hit as any other place.
_STEPS = 10
POSITIVE = Range("positive_score", first=0, last=_STEPS, start=4)
NEGATIVE = Range("negative_score", first=0, last=_STEPS, start=8)
_FIXED_POSITIVE, _FIXED_NEGATIVE = 9, 3

# What a pair counts for, by the sign between its positive's score and its negative's.
_WORTH = {">": 1, "=": 0.5, "<": 0}
_SIDE = 0.5


class Sample(NamedTuple):
    name: str
    is_positive: bool
    position: int
    slider: Range | None = None

    @property
    def score(self) -> float:
        return self.position / _STEPS


class Pair(NamedTuple):
    """A positive and a negative. `corner` is the lower left of their cell in the unit square."""

    positive: Sample
    negative: Sample
    corner: XY

    @property
    def sign(self) -> str:
        lead = self.positive.position - self.negative.position
        return ">" if lead > 0 else "<" if lead else "="

    @property
    def relation(self) -> str:
        return f"{self.positive.name} {self.sign} {self.negative.name}"

    def at(self, across: float, up: float) -> XY:
        return self.corner[0] + across * _SIDE, self.corner[1] + up * _SIDE


def controls(study: Study, t: Translator) -> Content:
    lanes = [
        Lane(
            t(f"demo.pairs-and-area.{'positive' if is_positive else 'negative'}", name=name),
            position / _STEPS,
            result_text(position / _STEPS, 1),
            "positive" if is_positive else "negative",
            slider,
            position,
        )
        for name, is_positive, position, slider in _samples(study)
    ]
    presets = [
        Preset(t("demo.pairs-and-area.tie"), {POSITIVE: 6, NEGATIVE: 6}),
        Preset(t("demo.pairs-and-area.separate"), {POSITIVE: 7, NEGATIVE: 5}),
        Preset(t("demo.reset"), {POSITIVE: POSITIVE.start, NEGATIVE: NEGATIVE.start}),
    ]
    ties = sorted({pair.positive.score for pair in _pairs(study) if pair.sign == "="})
    return slider_lanes(_axis(t("demo.pairs-and-area.score"), _STEPS), lanes, presets, marked=ties)


def sentence(study: Study, t: Translator) -> Content:
    pairs = _pairs(study)
    tied = [pair for pair in pairs if pair.sign == "="]
    signs = Counter(pair.sign for pair in pairs)
    if not tied:
        case = "all" if signs[">"] == len(pairs) else "some"
    elif len(tied) == 1:
        case = "tied"
    else:
        # Three equal scores make one diagonal, which crosses two cells.
        case = "shared" if len({pair.positive.score for pair in tied}) == 1 else "tied_twice"
    auc = value_text(_auc(study), t)
    return t(
        f"demo.pairs-and-area.{case}",
        ordered=signs[">"],
        ties=[_unbroken(pair.relation) for pair in tied],
        equation=_unbroken(f"AUC = {_cells_won(pairs)} / {len(pairs)} = {auc}"),
        auc=auc,
    )


def figures(study: Study, t: Translator) -> Content:
    return [_grid(study, t), _roc(study, t)]


def working(study: Study, t: Translator) -> Content:
    return Cards([Card(_auc(study))])


def _samples(study: Study) -> list[Sample]:
    return [
        Sample("A", True, _FIXED_POSITIVE),
        Sample("B", True, POSITIVE.position(study), POSITIVE),
        Sample("C", False, NEGATIVE.position(study), NEGATIVE),
        Sample("D", False, _FIXED_NEGATIVE),
    ]


@derived
def _pairs(study: Study) -> list[Pair]:
    """Every pair, with the highest scores at the origin, so that the cells match ROC's."""
    ranked = sorted(_samples(study), key=lambda sample: -sample.position)
    return [
        Pair(positive, negative, (column * _SIDE, row * _SIDE))
        for row, positive in enumerate(sample for sample in ranked if sample.is_positive)
        for column, negative in enumerate(sample for sample in ranked if not sample.is_positive)
    ]


@derived
def _sweep(study: Study) -> Sweep:
    samples = _samples(study)
    return Sweep.of(bytes(one.is_positive for one in samples), [one.score for one in samples])


def _auc(study: Study) -> Result:
    return auc_and_ap(_sweep(study))[0]


def _cells_won(pairs: list[Pair]) -> str:
    return full_text(sum(_WORTH[pair.sign] for pair in pairs))


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _axis(title: str, steps: int) -> Axis:
    return Axis(title, 0, 1, [(step / steps, tick_text(step / steps)) for step in range(steps + 1)])


def _grid(study: Study, t: Translator) -> Content:
    pairs = _pairs(study)
    columns = {pair.at(0.5, 0.5)[0]: pair.negative.name for pair in pairs}
    rows = {pair.at(0.5, 0.5)[1]: pair.positive.name for pair in pairs}
    chart = Chart(
        Axis(t("demo.pairs-and-area.negatives"), 0, 1, list(columns.items())),
        Axis(t("demo.pairs-and-area.positives"), 0, 1, list(rows.items())),
    )
    marks = []
    for pair in pairs:
        if pair.sign != "<":
            top_left = pair.at(0, 1 if pair.sign == ">" else 0)
            outline = [pair.at(0, 0), top_left, pair.at(1, 1), pair.at(1, 0), pair.at(0, 0)]
            marks.append(chart.line(outline, "won"))
        worth = {">": "1", "=": "½", "<": "0"}[pair.sign]
        marks.append(pieces.centred_text(chart, pair.at(0.72, 0.14), worth, "worth"))
    description = t("demo.pairs-and-area.grid_description", pairs=[p.relation for p in pairs])
    drawing = chart.draw(description, [*marks, *_cells(chart, pairs)])
    won = f"{_cells_won(pairs)} / {len(pairs)}"
    return Figure(
        Caption(t("demo.pairs-and-area.grid"), t("demo.pairs-and-area.won"), won), [drawing]
    )


def _roc(study: Study, t: Translator) -> Content:
    curve, auc = curves.points(_sweep(study)), _auc(study)
    chart, points = Chart(_axis(t("roc.x"), 2), _axis(t("roc.y"), 2)), curves.roc(curve)
    marks = [chart.area(points, "won"), *_cells(chart, _pairs(study)), chart.line(points)]
    description = t("roc.description", auc=value_text(auc, t))
    readings = pointer_readings(curve, points, "roc.reading", t)
    drawing = chart.draw(description, marks, readings)
    return result_figure(t, t("roc.title"), drawing, auc)


def _cells(chart: Chart, pairs: list[Pair]) -> list[Mark]:
    """The pairs' cells, the same on both charts. Pointing at one highlights it on both."""
    marks = []
    for place, pair in enumerate(pairs):
        marks.append(pieces.centred_text(chart, pair.at(0.33, 0.7), pair.relation, "relation"))
        marks.append(chart.boxes([(pair.at(0, 0), pair.at(1, 1))], f"pair pair-{place}"))
    return marks


PAGE = Page({"controls": controls, "sentence": sentence, "figures": figures, "working": working})
