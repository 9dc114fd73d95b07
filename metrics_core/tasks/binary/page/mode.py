"""Tells what the page was given: four counts, predicted labels, scores or probabilities."""

from collections.abc import Callable
from typing import TypeVar

from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.options import INPUT
from metrics_core.tasks.binary.results import typed_counts
from metrics_core.tasks.binary.sample import has_probabilities, has_scores
from metrics_core.tasks.binary.threshold import comparison, threshold
from metrics_core.views.components import Key
from metrics_core.views.translator import Translator

T = TypeVar("T")


@derived
def from_table(study: Study) -> bool:
    return study[INPUT] == "table"


@derived
def from_scores(study: Study) -> bool:
    return from_table(study) and has_scores(study)


@derived
def from_probabilities(study: Study) -> bool:
    return from_table(study) and has_probabilities(study)


def counts(study: Study) -> Confusion:
    return results.counts(study) if from_table(study) else typed_counts(study)


def slider_reading(study: Study, t: Translator) -> str:
    """Such as "Threshold ≥ 0.5", for an exported figure, which has no slider beside it."""
    return " ".join([t("setting.threshold.label"), *comparison(study, threshold(study))])


def marker_legend(study: Study, t: Translator) -> list[Key]:
    return [Key("marker", slider_reading(study, t), "dot")]


def needs_scores(draw: Callable[[Study, Translator], T]) -> Callable[[Study, Translator], T | str]:
    """Leaves a region empty where the input has no scores."""
    return lambda study, t: draw(study, t) if from_scores(study) else ""
