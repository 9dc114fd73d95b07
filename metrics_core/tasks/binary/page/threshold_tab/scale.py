"""The threshold axis, and the levels that are drawn along it."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from metrics_core.metrics.binary.choice import FLAG_NOTHING
from metrics_core.study import Study, attempt, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.decisions import choosing, records
from metrics_core.tasks.binary.options import SLIDER_STEPS
from metrics_core.tasks.binary.sample import sweep
from metrics_core.tasks.binary.threshold import share_along, slider_positions
from metrics_core.views.components import XY, Axis, linear_axis
from metrics_core.views.components.axes import tick_text
from metrics_core.views.translator import Translator

MOST_DRAWN = 300
_BY_RANK_TICKS = (0, 0.25, 0.5, 0.75, 1)


class Scale(NamedTuple):
    """The slider's own scale, so that stepping by rank spreads out crowded scores here too."""

    rows: Study
    axis: Axis
    positions: list[float]
    by_rank: bool

    def place(self, signed_score: float) -> float:
        score = sweep(self.rows).orient(signed_score)
        return share_along(self.positions, score) if self.by_rank else score


class Drawn(NamedTuple):
    """Levels from strict to loose. What holds at each holds down to the next one's place."""

    signed_scores: list[float]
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
def scale_of(study: Study, t: Translator) -> Scale:
    rows = records.parts(study).get("validation", study)
    positions, title = slider_positions(rows), t("setting.threshold.label")
    if study[SLIDER_STEPS] == "rank":
        scores = [positions[round(share * (len(positions) - 1))] for share in _BY_RANK_TICKS]
        texts = (tick_text(float(f"{score:.3g}")) for score in scores)
        ticks = {
            share_along(positions, score): text for score, text in zip(scores, texts, strict=True)
        }
        return Scale(rows, Axis(t("decision.by_rank"), 0, 1, [*ticks.items()]), positions, True)
    marks = linear_axis("", positions[0], positions[-1]).ticks
    ticks_within = [tick for tick in marks if positions[0] <= tick[0] <= positions[-1]]
    return Scale(rows, Axis(title, positions[0], positions[-1], ticks_within), positions, False)


@derived
def drawn_scores(study: Study, t: Translator) -> Drawn:
    """At most one level to a pixel. Only the drawing is thinned."""
    scale = scale_of(study, t)
    ranked = sweep(scale.rows)
    scores = [*scale.positions[:: len(scale.positions) // MOST_DRAWN + 1]]
    scores += [point.threshold for point in results.curve(scale.rows)[1:]]
    apart = {
        round(scale.axis.share(scale.place(signed_score)) * MOST_DRAWN): signed_score
        for signed_score in map(ranked.orient, scores)
    }
    ends = map(ranked.orient, (scale.positions[0], scale.positions[-1]))
    signed_scores = {*apart.values(), *ranked.signed_range, *ends}
    if choice := attempt(choosing.chosen, study):
        signed_scores |= {choice.signed_score} - {FLAG_NOTHING}
    descending = [FLAG_NOTHING, *sorted(signed_scores, reverse=True)]
    return Drawn(descending, list(map(scale.place, descending)))
