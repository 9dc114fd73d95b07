"""The chart above the slider: the samples in score order, cut by the threshold."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from metrics_core.formula.numbers import count_text, full_text
from metrics_core.metrics.binary.sweep import SortedScores, Sweep
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.page.mode import needs_scores, slider_reading
from metrics_core.tasks.binary.results import counts
from metrics_core.tasks.binary.sample import sweep
from metrics_core.tasks.binary.threshold import (
    share_along,
    slider_positions,
    slider_steps,
    threshold,
)
from metrics_core.views.components import Caption, Content, Drawing, Figure, Mark
from metrics_core.views.components.axes import exact_axis, tick_text
from metrics_core.views.components.figure import FLUID_WIDTH, path_mark, scale_drawing, text_mark
from metrics_core.views.translator import Translator

_HEIGHT = 92
_MOST_DOTS = 60
_TALLEST_STACK = 3
# Dots closer than one of these many slots would overlap, so they are stacked.
_DOT_SLOTS = 60
_BARS = 100
# A bar this tall, in percent of its lane, is still seen: no sample may vanish.
_SHORTEST_BAR = 4


class Dot(NamedTuple):
    score: float
    text: str
    left: str
    # Its place in a stack, counted from the middle of the lane.
    offset: float


class Lane(NamedTuple):
    """One class, as dots or as the outline of a histogram in a box of 100 by 100."""

    dots: Sequence[Dot] = ()
    bars: str = ""


@needs_scores
def samples(study: Study, t: Translator) -> Content:
    ranked, cut = sweep(study), threshold(study)
    at = round(100 * share_along(slider_positions(study), cut), 2)
    sides = [(0, at), (at, round(100 - at, 2))]
    start, width = sides[not ranked.lower_is_positive]
    shown = {cell: count_text(count) for cell, count in counts(study)._asdict().items()}
    marks = [
        Mark("rect", "flagged", {"x": f"{start}%", "width": f"{width}%", "height": "100%"}),
        Mark("line", "cut", {"x1": f"{at}%", "x2": f"{at}%", "y2": "100%"}),
    ]
    classes = (0, "positive", "tp", "fn"), (50, "negative", "fp", "tn")
    for (top, truth, flagged, cleared), lane in zip(classes, _lanes(study), strict=True):
        left, right = (flagged, cleared) if ranked.lower_is_positive else (cleared, flagged)
        for cell, (start, width) in zip((left, right), sides, strict=True) if lane.bars else ():
            box = {"x": f"{start}%", "y": f"{top + 21}%", "width": f"{width}%", "height": "29%"}
            view = {"viewBox": f"{start} 0 {width or 1} 100", "preserveAspectRatio": "none"}
            marks.append(
                Mark("svg", f"histogram {cell}", box | view, "", [path_mark(lane.bars, "")])
            )
        for score, text, along, offset in lane.dots:
            cell = flagged if ranked.orient(score) >= ranked.orient(cut) else cleared
            place = {"cx": along, "cy": f"{top + 35 + 8 * offset}%", "r": 5}
            marks.append(Mark("circle", f"score {cell}", place, "", [Mark("title", "", {}, text)]))
        marks.append(
            Mark("line", "lane", {"x2": "100%", "y1": f"{top + 50}%", "y2": f"{top + 50}%"})
        )
        first, last = (
            Mark("tspan", f"tally {cell}", {"dx": gap}, f"{cell.upper()} {shown[cell]}")
            for cell, gap in ((left, 10), (right, -4))
        )
        name, y = t(f"matrix.actual_{truth}"), f"{top + 17}%"
        marks.append(text_mark(4, y, name, "haloed")._replace(children=[first]))
        marks.append(text_mark("100%", y, "", "haloed", "end")._replace(children=[last]))
    description = t("samples.description", threshold=cut, **shown)
    picture = Drawing(marks, FLUID_WIDTH, _HEIGHT, "samples", description, fluid=True)
    caption = Caption(t("export.samples"), slider_reading(study, t), level=0)
    return Figure(caption, [picture, _scale(study, t)])


@derived
def _scale(study: Study, t: Translator) -> Drawing:
    """The ticks under the picture: round scores, or shares from the top when stepping by rank."""
    ranked, positions = sweep(study), slider_positions(study)
    if slider_steps(study) == "log":
        # Imported only now, to keep the page's start short.
        from metrics_core.tasks.binary.page.ticks import log_ticks

        return scale_drawing(log_ticks(ranked, positions))
    if slider_steps(study) == "score":
        ticks = exact_axis("", positions[0], positions[-1]).ticks
    else:
        ticks = _rank_ticks(ranked, t)
    placed: list[tuple[float, str]] = []
    for share, text in sorted((share_along(positions, score), text) for score, text in ticks):
        if not placed or share - placed[-1][0] > 0.02 * len(text) + 0.04:
            placed.append((share, text))
    return scale_drawing(placed)


def _rank_ticks(ranked: Sweep, t: Translator) -> list[tuple[float, str]]:
    everything = ranked.positives.total + ranked.negatives.total
    ticks = {}
    for percent in (0.001, 0.01, 0.1, 1, 10, 50, 100):
        if everything * percent / 100 >= 1:
            signed_score = ranked.signed_score_flagging(everything * percent / 100)
            ticks[ranked.orient(signed_score)] = t("samples.top", percent=tick_text(percent))
    return list(ticks.items())


@derived
def _lanes(study: Study) -> list[Lane]:
    ranked, positions = sweep(study), slider_positions(study)
    classes = (ranked.positives, ranked.negatives)
    if len(ranked) <= _MOST_DOTS and ranked.positives.weights is None:
        lanes = [_dots(sorted(map(ranked.orient, one.scores)), positions) for one in classes]
        if all(2 * dot.offset < _TALLEST_STACK for lane in lanes for dot in lane.dots):
            return lanes
    return [_histogram(ranked, one, positions) for one in classes]


def _dots(scores: list[float], positions: list[float]) -> Lane:
    shares = [share_along(positions, score) for score in scores]
    slots = [round(share * _DOT_SLOTS) for share in shares]
    heights, placed = Counter(slots), Counter[int]()
    dots = []
    for score, share, slot in zip(scores, shares, slots, strict=True):
        offset = placed[slot] - (heights[slot] - 1) / 2
        placed[slot] += 1
        dots.append(Dot(score, full_text(score), f"{share:.2%}", offset))
    return Lane(dots)


def _histogram(ranked: Sweep, one: SortedScores, positions: list[float]) -> Lane:
    """Bars end on the slider's positions, and each class is scaled to its own tallest bar."""
    last = len(positions) - 1
    edges = [*range(0, last, max(last // _BARS, 1)), last]
    below = [one.below[bisect_left(one.scores, ranked.orient(positions[edge]))] for edge in edges]
    weights = [abs(after - before) for before, after in pairwise(below)]
    tallest = max(weights, default=0)
    bars = (
        f"M{100 * start / last:.2f} 100v-{max(100 * weight / tallest, _SHORTEST_BAR):.0f}"
        f"H{100 * stop / last:.2f}V100Z"
        for (start, stop), weight in zip(pairwise(edges), weights, strict=True)
        if weight
    )
    return Lane(bars="".join(bars))
