"""The picture above the slider: the samples in score order, cut by the threshold."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from metrics_core.formula.numbers import count_text, full_text
from metrics_core.metrics.binary.sweep import Ranked, Sweep
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.page.mode import from_scores
from metrics_core.tasks.binary.results import counts
from metrics_core.tasks.binary.threshold import (
    SLIDER_STEPS,
    share_along,
    slider_positions,
    sweep,
    threshold,
)
from metrics_core.views.components.axes import linear_axis, tick_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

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


@derived
def samples(study: Study, t: Translator) -> str:
    if not from_scores(study):
        return ""
    ranked, cut = sweep(study), threshold(study)
    share = share_along(slider_positions(study), cut)
    shown = {cell: count_text(count) for cell, count in counts(study)._asdict().items()}
    positives, negatives = _lanes(study)
    side = (lambda s: s <= cut) if ranked.lower_is_positive else (lambda s: s >= cut)
    return fragment(
        "binary/samples",
        t,
        lanes=[("positive", "tp", "fn", positives), ("negative", "fp", "tn", negatives)],
        is_flagged=side,
        flagged_on_left=ranked.lower_is_positive,
        cut=round(100 * share, 2),
        rest=round(100 - 100 * share, 2),
        shown=shown,
        description=t("samples.description", threshold=cut, **shown),
    )


@derived
def scale(study: Study, t: Translator) -> str:
    """The ticks under the picture: round scores, or shares from the top when stepping by rank."""
    if not from_scores(study):
        return ""
    ranked, positions = sweep(study), slider_positions(study)
    if study[SLIDER_STEPS] == "score":
        marks = linear_axis("", positions[0], positions[-1]).ticks
        ticks = [(score, text) for score, text in marks if positions[0] <= score <= positions[-1]]
    else:
        ticks = _rank_ticks(ranked, t)
    placed: list[tuple[float, str]] = []
    for share, text in sorted((share_along(positions, score), text) for score, text in ticks):
        if not placed or share - placed[-1][0] > 0.02 * len(text) + 0.04:
            placed.append((share, text))
    return fragment("binary/scale", t, ticks=[(_percent(share), text) for share, text in placed])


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
        dots.append(Dot(score, full_text(score), _percent(share), offset))
    return Lane(dots)


def _histogram(ranked: Sweep, one: Ranked, positions: list[float]) -> Lane:
    """Bars end on the slider's stops, and each class is scaled to its own tallest bar."""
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


def _percent(share: float) -> str:
    return f"{100 * share:.2f}%"
