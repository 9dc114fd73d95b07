"""The threshold axis, and the levels that are drawn along it."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from metrics_core.evaluation.binary import results
from metrics_core.evaluation.binary.decisions import choosing, records
from metrics_core.evaluation.binary.threshold import (
    SLIDER_STEPS,
    share_along,
    slider_stops,
    sweep,
)
from metrics_core.evaluation.study import Study, attempt, derived
from metrics_core.metrics.choice import FLAG_NOTHING
from metrics_core.views.axes import Axis, linear_axis, tick_text
from metrics_core.views.charts import XY
from metrics_core.views.words import Words

MOST_DRAWN = 300
_BY_RANK_TICKS = (0, 0.25, 0.5, 0.75, 1)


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
def scale_of(study: Study, t: Words) -> Scale:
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
def drawn_levels(study: Study, t: Words) -> Drawn:
    """At most one level to a pixel. Only the drawing is thinned."""
    scale = scale_of(study, t)
    ranked = sweep(scale.rows)
    scores = [*scale.stops[:: len(scale.stops) // MOST_DRAWN + 1]]
    scores += [point.threshold for point in results.curve(scale.rows)[1:]]
    apart = {
        round(scale.axis.share(scale.place(level)) * MOST_DRAWN): level
        for level in map(ranked.turn, scores)
    }
    ends = map(ranked.turn, (scale.stops[0], scale.stops[-1]))
    levels = {*apart.values(), *ranked.level_range, *ends}
    if choice := attempt(choosing.chosen, study):
        levels |= {choice.level} - {FLAG_NOTHING}
    descending = [FLAG_NOTHING, *sorted(levels, reverse=True)]
    return Drawn(descending, list(map(scale.place, descending)))
