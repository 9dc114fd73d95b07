"""The sweep, the threshold in force, and where the slider stands for it."""

from bisect import bisect_left

from metrics_core.evaluation import settings
from metrics_core.evaluation.binary.sample import lower_is_positive, sample
from metrics_core.evaluation.study import Study, derived
from metrics_core.metrics import stops
from metrics_core.metrics.sweep import Sweep

THRESHOLD = settings.number("threshold", None)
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
    given = study[THRESHOLD]
    return sweep(study).default_threshold() if given is None else given


@derived
def slider_stops(study: Study) -> list[float]:
    choose = stops.by_rank if study[SLIDER_STEPS] == "rank" else stops.by_score
    return choose(sweep(study))


def threshold_at(study: Study, share: float) -> float:
    """The threshold this far along the slider, from 0 to 1."""
    thresholds = slider_stops(study)
    return thresholds[round(share * (len(thresholds) - 1))]


def share_along(thresholds: list[float], score: float) -> float:
    """How far along the slider a score lies, from 0 to 1."""
    index = bisect_left(thresholds, score)
    if index in (0, len(thresholds)):
        return float(bool(index))
    before, after = thresholds[index - 1 : index + 1]
    return (index - (after - score) / (after - before)) / (len(thresholds) - 1)
