"""Each model's scores among the positives and the negatives: quartiles and dot plots (rule 27)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from metrics_core.formula.numbers import count_text, intermediate_text, result_text
from metrics_core.inference.models import Model, models
from metrics_core.study import Study
from metrics_core.study.rows import WEIGHT
from metrics_core.tasks.binary.evaluator import EVALUATOR
from metrics_core.tasks.binary.quartiles import CLASSES, ClassScores, class_scores, quartiles
from metrics_core.tasks.binary.sample import has_scores, labels
from metrics_core.views.components import (
    XY,
    Axis,
    Box,
    Caption,
    Cell,
    Chart,
    Content,
    Figure,
    Key,
    Mark,
    Table,
)
from metrics_core.views.components.axes import linear_axis, log_axis
from metrics_core.views.evidence.cells import titled
from metrics_core.views.formats.evidence_text import quartile_texts, shared_decimals
from metrics_core.views.translator import Translator

MOST_DOTS = 200
_WIDTH, _HEIGHT = 230, 250
# The classes stand at 1 and 2 on an axis from 0.5 to 2.5. These are in its units.
_HALF_WIDTH, _DOT_STEP = 0.42, 0.06
# Dots that fall into the same one of so many layers are set side by side.
_LAYERS = 40
# Scores whose largest is so many times their upper quartile would be a heap at the plot's foot.
_LONG_TAIL = 5
_LEAST_LOGGED = 1e-100


def distributions(study: Study, t: Translator) -> Content:
    scored = _scored(study)
    plots = Box("evidence-figures dot-plots", [_dot_plot(model, t) for model in scored])
    return [titled(quartile_table(study, t)), plots] if scored else ""


def quartile_table(study: Study, t: Translator) -> Table:
    head = [Cell(t("part.models"))]
    for name in CLASSES:
        head += [
            Cell(t(f"quartiles.{name}_count")),
            Cell(t(f"quartiles.{name}"), t("quartiles.unit")),
        ]
    rows = []
    for model in _scored(study):
        row, texts = [Cell(t.name(model.title))], quartile_texts(quartiles(model.study), t)
        for name, size in zip(CLASSES, _sizes(model.study), strict=True):
            own = quartiles(model.study).get(name, {})
            numbers = {t(f"quartiles.{key}"): intermediate_text(x) for key, x in own.items()}
            row += [Cell(count_text(size)), Cell(texts.get(name, "—"), numbers=numbers)]
        rows.append(row)
    kind = "plain" if study[WEIGHT] is None else "weighted"
    note = t(f"quartiles.{kind}", name=labels(study)[0].positive)
    return Table(t("quartiles.title"), [head], rows, notes=[note])


def _scored(study: Study) -> list[Model]:
    return [model for model in models(study, EVALUATOR) if has_scores(model.study)]


def _sizes(study: Study) -> tuple[int, int]:
    sized = EVALUATOR.sized(study)
    positives = sized.facts["positives"]
    assert isinstance(positives, int) and sized.rows is not None
    return positives, sized.rows.used - positives


def _dot_plot(model: Model, t: Translator) -> Figure:
    name, summaries = t.name(model.title), quartiles(model.study)
    dots = {side: _dots(own) for side, own in class_scores(model.study).items()}
    places = {side: place for place, side in enumerate(CLASSES, 1)}
    sides = Axis("", 0.5, 2.5, [(place, t(f"quartiles.{side}")) for side, place in places.items()])
    upper = max(own["q3"] for own in summaries.values())
    chart = Chart(
        sides, _axis(name, [x for own in dots.values() for x in own], upper, t), _WIDTH, _HEIGHT
    )
    marks, readings = [], []
    decimals = shared_decimals([y for own in summaries.values() for y in own.values()])
    for side, scores in dots.items():
        place, own = places[side], summaries[side]
        style = "dots swarm" if side == "positives" else "dots swarm negative"
        marks += [chart.dots(_swarm(chart.y, scores, place), style), *_bars(chart, place, own)]
        readings += [
            (place, y, f"{t(f'quartiles.{key}')} {result_text(y, decimals)}")
            for key, y in own.items()
        ]
    legend = [Key("cut", t("quartiles.key"))]
    if not all(map(_has_a_dot_each, class_scores(model.study).values())):
        legend.append(Key("", t("quartiles.thinned", count=MOST_DOTS), "none"))
    texts = dict.fromkeys(CLASSES, "—") | quartile_texts(summaries, t)
    drawing = chart.draw(t("quartiles.description", name=name, **texts), marks, readings)
    return Figure(Caption(name, level=3), [drawing], legend, subject=t("quartiles.title"))


def _has_a_dot_each(scores: ClassScores) -> bool:
    return scores.ordered.interpolates and scores.ordered.weight <= MOST_DOTS


def _dots(scores: ClassScores) -> list[float]:
    """Every row's score or, of too many, evenly spaced quantiles from the least to the greatest."""
    last = int(scores.ordered.weight if _has_a_dot_each(scores) else MOST_DOTS) - 1
    return scores.quantiles(Fraction(step, last or 1) for step in range(last + 1))


def _axis(name: str, scores: Sequence[float], upper_quartile: float, t: Translator) -> Axis:
    low, high = min(scores), max(scores)
    if low > _LEAST_LOGGED and _LONG_TAIL * upper_quartile < high < 1 / _LEAST_LOGGED:
        return log_axis(t("quartiles.logarithmic", name=name), low, high)
    return linear_axis(name, low, high)


def _swarm(axis: Axis, scores: Sequence[float], place: int) -> Iterator[XY]:
    """The dots of one class. Those that would hide one another spread out from its middle."""
    layers = [int(share * _LAYERS) for share in axis.shares(scores)]
    sizes, placed = Counter(layers), Counter[int]()
    step = min(_DOT_STEP, 2 * _HALF_WIDTH / max(sizes.values()))
    for score, layer in zip(scores, layers, strict=True):
        # Alternating sides keep a layer's rising scores from drawing a slope.
        turn = placed[layer]
        offset = (turn + 1) // 2 * (-1) ** turn + (sizes[layer] + 1) % 2 / 2
        placed[layer] += 1
        yield place + offset * step, score


def _bars(chart: Chart, place: int, own: dict[str, float]) -> Iterator[Mark]:
    """A long bar at the median, and short ones at the quartiles with a line between them."""
    yield chart.line([(place, own["q1"]), (place, own["q3"])], "cut")
    for key, score in own.items():
        half = _HALF_WIDTH * (0.8 if key == "median" else 0.4)
        yield chart.line([(place - half, score), (place + half, score)], "cut")
