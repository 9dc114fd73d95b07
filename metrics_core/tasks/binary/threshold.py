"""The sweep, the threshold in force, and where the slider stands for it."""

import math
from bisect import bisect_left
from dataclasses import replace

from metrics_core.metrics.binary import slider_positions as spacing
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.study import Study, attempt, derived, settings
from metrics_core.study.facets import MODEL, baseline_name, on_all_rows
from metrics_core.study.settings import Setting
from metrics_core.tasks.binary.sample import lower_is_positive, sample

_FINITE = settings.number("threshold", None)
# As the page shows "flag nothing". In a field as in a cell, `inf` is not a number.
_INFINITE = {"∞": math.inf, "+∞": math.inf, "-∞": -math.inf, "−∞": -math.inf}


def one_threshold(name: str) -> Setting[float | None]:
    return replace(
        _FINITE, name=name, parse=lambda text: _INFINITE.get(text.strip()) or _FINITE.parse(text)
    )


_ONE = one_threshold("threshold")
# Repeated, it gives each model its own. `THRESHOLD` reads the first model's.
THRESHOLDS = Setting[tuple[float | None, ...]](
    _ONE.name, lambda texts: tuple(map(_ONE.read, texts)), (), _ONE.expected, shape="many"
)
THRESHOLD = replace(_ONE, parse=lambda texts: THRESHOLDS.parse(texts)[0], shape="many")
CHOOSE = settings.choice("choose", ("cost", "youden", "f1", "recall", "precision"), None)
SLIDER_STEPS = settings.choice("slider_steps", ("score", "rank"), "score").for_page()


def has_scores(study: Study) -> bool:
    return sample(study).scores is not None


@derived
def sweep(study: Study) -> Sweep:
    rows = sample(study)
    assert rows.scores is not None
    return Sweep.of(
        rows.truth, rows.scores, rows.weights, lower_is_positive=lower_is_positive(study)
    )


@derived
def threshold(study: Study) -> float:
    """The one given, else the one chosen, else the default. Flagging nothing is infinite."""
    if (whole := on_all_rows(study)) is not study:
        return threshold(whole)
    if baseline_name(study):
        return sweep(study).default_threshold()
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


def _given(study: Study) -> float | None:
    if study[MODEL] is None:
        return study[THRESHOLD]
    from metrics_core.tasks.binary.model_thresholds import given_threshold

    return given_threshold(study)


@derived
def slider_positions(study: Study) -> list[float]:
    choose = spacing.by_rank if study[SLIDER_STEPS] == "rank" else spacing.by_score
    return choose(sweep(study))


def threshold_at(study: Study, share: float) -> float:
    """The threshold this far along the slider, from 0 to 1."""
    thresholds = slider_positions(study)
    return thresholds[round(share * (len(thresholds) - 1))]


def share_along(thresholds: list[float], score: float) -> float:
    """How far along the slider a score lies, from 0 to 1."""
    index = bisect_left(thresholds, score)
    if index in (0, len(thresholds)):
        return float(bool(index))
    before, after = thresholds[index - 1 : index + 1]
    return (index - (after - score) / (after - before)) / (len(thresholds) - 1)
