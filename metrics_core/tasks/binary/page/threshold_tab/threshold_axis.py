"""The horizontal axis of the charts of cost and rates, and the thresholds drawn along it."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from metrics_core.metrics.binary.choice import FLAG_NOTHING
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.study import Study, attempt, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.decisions import choosing, records
from metrics_core.tasks.binary.page.ticks import log_ticks
from metrics_core.tasks.binary.sample import sweep
from metrics_core.tasks.binary.threshold import (
    positions_by,
    share_along,
    slider_steps,
)
from metrics_core.views.components.axes import Axis, exact_axis, tick_text
from metrics_core.views.components.charts import XY
from metrics_core.views.translator import Translator

_MOST_DRAWN = 300
_BY_RANK_TICKS = (0, 0.25, 0.5, 0.75, 1)
_READ_EVERY = 3


class ThresholdScale(NamedTuple):
    """The threshold axis. It follows the slider, so a log scale or ranks spread scores here too."""

    # Not the study itself, whose other settings would grow old while this is cached.
    sweep: Sweep
    axis: Axis
    positions: list[float]
    is_uneven: bool

    def place(self, signed_score: float) -> float:
        score = self.sweep.orient(signed_score)
        return share_along(self.positions, score) if self.is_uneven else score


class DrawnThresholds(NamedTuple):
    """Thresholds from strict to loose, and their places. A value holds until the next place."""

    signed_scores: list[float]
    places: list[float]

    def steps(self, values: Sequence[float | None], top: float = math.inf) -> list[XY | None]:
        line: list[XY | None] = []
        for value, start, stop in zip(values, self.places, self._ends, strict=True):
            line += [None] if value is None or value > top else [(start, value), (stop, value)]
        return line

    def bands(self, wanted: Sequence[bool]) -> list[tuple[float, float]]:
        runs = groupby(range(len(wanted)), key=wanted.__getitem__)
        bands = (list(run) for is_wanted, run in runs if is_wanted)
        return [(self.places[run[0]], self._ends[run[-1]]) for run in bands]

    @property
    def stride(self) -> int:
        """The step between the thresholds that get a reading under the pointer."""
        return _READ_EVERY if len(self.signed_scores) > _MOST_DRAWN / 2 else 1

    @property
    def _ends(self) -> list[float]:
        return [*self.places[1:], self.places[-1]]


@derived
def scale_of(study: Study, t: Translator) -> ThresholdScale:
    rows = records.first_part(study)
    steps = slider_steps(study) if positions_by(rows, slider_steps(study)) else "score"
    positions, title = positions_by(rows, steps), t("setting.threshold.label")
    if steps == "log":
        axis = Axis(t("decision.by_log"), 0, 1, log_ticks(sweep(rows), positions))
        return ThresholdScale(sweep(rows), axis, positions, True)
    if steps == "rank":
        scores = [positions[round(share * (len(positions) - 1))] for share in _BY_RANK_TICKS]
        texts = (tick_text(float(f"{score:.3g}")) for score in scores)
        ticks = {
            share_along(positions, score): text for score, text in zip(scores, texts, strict=True)
        }
        return ThresholdScale(
            sweep(rows), Axis(t("decision.by_rank"), 0, 1, [*ticks.items()]), positions, True
        )
    return ThresholdScale(
        sweep(rows), exact_axis(title, positions[0], positions[-1]), positions, False
    )


@derived
def drawn_scores(study: Study, t: Translator) -> DrawnThresholds:
    """The thresholds to draw, at most one to a pixel. The choice still considers them all."""
    scale = scale_of(study, t)
    ranked = scale.sweep
    scores = [*scale.positions[:: len(scale.positions) // _MOST_DRAWN + 1]]
    scores += [point.threshold for point in results.curve(records.first_part(study))[1:]]
    by_pixel = {
        round(scale.axis.share(scale.place(signed_score)) * _MOST_DRAWN): signed_score
        for signed_score in map(ranked.orient, scores)
    }
    ends = map(ranked.orient, (scale.positions[0], scale.positions[-1]))
    signed_scores = {*by_pixel.values(), *ranked.signed_range, *ends}
    if choice := attempt(choosing.chosen, study):
        signed_scores |= {choice.signed_score} - {FLAG_NOTHING}
    descending = [FLAG_NOTHING, *sorted(signed_scores, reverse=True)]
    return DrawnThresholds(descending, list(map(scale.place, descending)))
