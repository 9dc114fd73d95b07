"""The ticks of a threshold axis that is not linear."""

from collections.abc import Iterable

from metrics_core.metrics.binary.log_positions import LogScale
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.tasks.binary.threshold import share_along
from metrics_core.views.components.axes import Tick, exact_axis, tick_text

# As shares of the narrowest axis: the width of a character, and the gap between two labels.
_CHARACTER, _GAP = 0.021, 0.035
_FEWEST = 3


def log_ticks(ranked: Sweep, positions: list[float]) -> list[Tick]:
    """Round scores at their shares of the way along. Of two that collide, the rounder stays."""
    scale, low, high = LogScale.of(ranked), positions[1], positions[-2]
    assert scale is not None
    scores = list(scale.round_scores(low, high))
    ticks = _spaced(positions, scores)
    if len(ticks) < _FEWEST:
        ticks = _spaced(positions, [*scores, *(at for at, _ in exact_axis("", low, high).ticks)])
    return ticks


def _spaced(positions: list[float], scores: Iterable[float]) -> list[Tick]:
    placed: list[Tick] = []
    for score in scores:
        share, text = share_along(positions, score), tick_text(score)
        room = (abs(share - at) - _CHARACTER * len(text + other) / 2 for at, other in placed)
        fits = min(share, 1 - share) + _GAP > _CHARACTER * len(text) / 2
        if fits and min(room, default=1) > _GAP:
            placed.append((share, text))
    return sorted(placed)
