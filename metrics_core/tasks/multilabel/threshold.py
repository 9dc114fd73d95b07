"""The one threshold that turns every label's score into a decision (rule 38)."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from decimal import Decimal
from itertools import filterfalse, repeat
from operator import ge

from metrics_core.metrics.binary.slider_positions import round_step
from metrics_core.metrics.multilabel.sets import from_masks, set_of
from metrics_core.numerics.masks import mask_of
from metrics_core.study import Study, derived
from metrics_core.study.columns import table
from metrics_core.tasks.multilabel.options import THRESHOLD
from metrics_core.tasks.multilabel.roles import Outputs, roles
from metrics_core.tasks.multilabel.sources import LabelSets, Source, read_scores

_STEPS = 100


def cut_scores(study: Study, outputs: Outputs) -> Source | None:
    """The scores that decide a model's labels, if any do.

    A model with both predicted sets and scores is judged on its sets unless a threshold is typed.
    """
    if outputs.scores and outputs.sets and study[THRESHOLD] is None:
        return None
    return outputs.scores


def slider_scores(study: Study) -> Source | None:
    """The first scores that the threshold applies to."""
    return next(filter(None, (cut_scores(study, one) for one in roles(study).models)), None)


def threshold(study: Study, scores: Source) -> float:
    """The threshold that was typed, or else a default.

    That is ½ for probabilities, 0 for scores of both signs, and otherwise the middle of the range.
    """
    if (typed := study[THRESHOLD]) is not None:
        return typed
    low, high = score_range(study, scores)
    if are_probabilities(study, scores):
        return 0.5
    return 0.0 if low < 0 < high else float((Decimal(repr(low)) + Decimal(repr(high))) / 2)


def are_probabilities(study: Study, scores: Source) -> bool:
    low, high = score_range(study, scores)
    return low >= 0 and high <= 1


@derived
def score_range(study: Study, scores: Source) -> tuple[float, float]:
    ends = []
    for column in read_scores(study, scores, roles(study).truth).columns.values():
        values = list(filterfalse(math.isnan, column))
        ends += [min(values), max(values)] if values else []
    return min(ends, default=0), max(ends, default=1)


def slider_positions(study: Study) -> list[float]:
    scores = slider_scores(study)
    return _positions(study, scores) if scores else []


@derived
def _positions(study: Study, scores: Source) -> list[float]:
    ends = (0, 1) if are_probabilities(study, scores) else score_range(study, scores)
    # Decimals, because 35 × 0.01 is more than 0.35 in doubles.
    low, high = (Decimal(repr(end)) for end in ends)
    step = round_step((high - low or abs(low)) / _STEPS)
    steps = range(math.floor(low / step), math.ceil(high / step) + 1)
    return sorted(set(filter(math.isfinite, (float(at * step) for at in steps))))


@derived
def sets_at_threshold(study: Study, scores: Source) -> LabelSets:
    """The labels whose score is at or above the threshold, on every line of the table."""
    read, cut = read_scores(study, scores, roles(study).truth), threshold(study, scores)
    positions = _positions(study, scores)
    if study[THRESHOLD] is not None and cut in positions:
        above = range(positions.index(cut) + 1, len(positions) + 1)
        masks = {
            label: mask_of(one, above) for label, one in _positions_reached(study, scores).items()
        }
    else:
        masks = {label: bytes(map(ge, one, repeat(cut))) for label, one in read.columns.items()}
    sets = from_masks(masks.items(), table(study).row_count)
    return LabelSets(read.names, sets, set_of(masks), read.typed)


@derived
def _positions_reached(study: Study, scores: Source) -> Mapping[int, bytes]:
    """How many of the slider's positions each score reaches, so that a step compares no doubles."""
    read, positions = read_scores(study, scores, roles(study).truth), _positions(study, scores)
    columns = read.columns.items()
    return {label: bytes(map(bisect_right, repeat(positions), one)) for label, one in columns}
