"""The threshold in force, and where the slider stands for it."""

import math
from bisect import bisect_left

from metrics_core.formula.numbers import full_text
from metrics_core.metrics.binary import slider_positions as spacing
from metrics_core.metrics.binary.sweep import SUMMING_ERROR
from metrics_core.numerics.sums import class_sizes
from metrics_core.study import Study, attempt, derived
from metrics_core.study.facets import MODEL, baseline_name, first_model, on_all_rows
from metrics_core.tasks.binary.options import CHOOSE, SAME_ALERTS, SLIDER_STEPS, THRESHOLD
from metrics_core.tasks.binary.sample import (
    has_scores,
    lower_is_positive,
    sample,
    score_text,
    sweep,
)


@derived
def threshold(study: Study) -> float:
    """The threshold given, else the one chosen, else the default. Flagging nothing is infinite."""
    if (whole := on_all_rows(study)) is not study:
        return threshold(whole)
    if baseline_name(study):
        return sweep(study).default_threshold()
    if study[SAME_ALERTS] and study[MODEL] is not None:
        allowed = alerts(first_model(study))
        allowed += 0 if isinstance(allowed, int) else allowed * SUMMING_ERROR
        return sweep(study).orient(sweep(study).signed_score_within(allowed))
    if (given := _given(study)) is not None:
        # The other infinity would flag everything, and must not be reported as flagging nothing.
        orient = sweep(study).orient
        return orient(sweep(study).signed_range[0]) if orient(given) == -math.inf else given
    if study[CHOOSE] is not None:
        # Imported here, so that a page starts without it.
        from metrics_core.tasks.binary.decisions.choosing import chosen

        # Why nothing could be chosen is for the summary and the Threshold tab to say.
        if choice := attempt(chosen, study):
            return sweep(study).orient(choice.signed_score)
    return sweep(study).default_threshold()


@derived
def alerts(study: Study) -> float:
    """How many rows the model flags, or their weight."""
    data = sample(study)
    if data.decisions is not None:
        return class_sizes(data.decisions, data.weights).get(1, 0)
    counts = sweep(study).at(threshold(study))
    return counts.tp + counts.fp


def _given(study: Study) -> float | None:
    if study[MODEL] is None:
        return study[THRESHOLD]
    from metrics_core.tasks.binary.model_thresholds import given_threshold

    return given_threshold(study)


@derived
def slider_steps(study: Study) -> str:
    """How the slider is spaced: as chosen, else by the first scale that spreads the scores."""
    if (chosen := study[SLIDER_STEPS]) is not None:
        return chosen if positions_by(study, chosen) else "score"
    ranked = sweep(study)
    if not spacing.has_many_scores(ranked):
        return "score"
    for steps in ("score", "log"):
        if (positions := positions_by(study, steps)) and not spacing.is_crowded(ranked, positions):
            return steps
    return "rank"


@derived
def positions_by(study: Study, steps: str) -> list[float]:
    """The slider's positions under one spacing. There are none on a log scale for some scores."""
    if steps != "log":
        return (spacing.by_rank if steps == "rank" else spacing.by_score)(sweep(study))
    # Imported here, so that a page starts without it.
    from metrics_core.metrics.binary.log_positions import by_log

    return by_log(sweep(study)) or []


def slider_positions(study: Study) -> list[float]:
    return positions_by(study, slider_steps(study))


def share_along(thresholds: list[float], score: float) -> float:
    """How far along the slider a score lies, from 0 to 1."""
    index = bisect_left(thresholds, score)
    if index in (0, len(thresholds)):
        return float(bool(index))
    before, after = thresholds[index - 1 : index + 1]
    return (index - (after - score) / (after - before)) / (len(thresholds) - 1)


def signed_threshold(study: Study) -> float:
    """The threshold in force as a signed score. Predicted labels are cut at 1."""
    return sweep(study).orient(threshold(study)) if has_scores(study) else 1


def threshold_text(study: Study) -> str:
    """The threshold in force as a number, which can be typed again."""
    return full_text(threshold(study)).replace("inf", "∞")


def comparison(study: Study, cut: float) -> tuple[str, str]:
    """The sign and the number of the rule at a threshold, such as "≥" and "0.5".

    A rule that flags only what lies past a detection limit is strict, as in "< 0.03".
    """
    text = score_text(study, cut)
    if text.startswith("<" if lower_is_positive(study) else ">"):
        return text[0], text[1:]
    return flagging_sign(study), text


def flagging_sign(study: Study) -> str:
    return "≤" if lower_is_positive(study) else "≥"
