"""How far rounding can have moved AUC.

Rounding never reverses two scores; it can only tie them. A tied pair counts ½ where it counted
0, ½ or 1, so AUC moves by at most half the share of the positive and negative pairs that now tie.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat

from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.groups import named_members
from metrics_core.inference.models import models
from metrics_core.inference.periods import period_studies
from metrics_core.study import Study, attempt
from metrics_core.study.facets import FOLD, GROUP, of_member
from metrics_core.tasks.binary.sample import sample
from metrics_core.tasks.multiclass.sample import model_probabilities


def auc_bound(
    truth: Sequence[int], scores: Sequence[float], weights: Sequence[float] | None
) -> float | None:
    """None without both classes.

    >>> auc_bound([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1], None)
    0.125
    """
    negatives, positives = classes = defaultdict[float, float](int), defaultdict[float, float](int)
    for flag, score, weight in zip(truth, scores, weights or repeat(1), strict=False):
        classes[flag][score] += weight
    if not negatives or not positives:
        return None
    tied = math.fsum(weight * negatives.get(score, 0) for score, weight in positives.items())
    return tied / math.fsum(positives.values()) / math.fsum(negatives.values()) / 2


def bounds(calculator: str, study: Study, evaluator: Evaluator) -> tuple[float | None, ...]:
    """The largest bound of any model or class, and the largest in any group, fold or period."""
    of_one = _of_binary if calculator == "binary" else _of_classes
    whole = [model.study for model in models(study, evaluator)]
    each_bound = (
        [bound for one in studies for bound in attempt(of_one, one) or () if bound is not None]
        for studies in (whole, [part for one in whole for part in _parts(one, evaluator)])
    )
    return tuple(max(each, default=None) for each in each_bound)


def _parts(study: Study, evaluator: Evaluator) -> Iterator[Study]:
    for role in (GROUP, FOLD):
        yield from (of_member(study, role, at) for at in named_members(study, evaluator, role)[0])
    yield from period_studies(study, evaluator).values()


def _of_binary(study: Study) -> list[float | None]:
    data = sample(study)
    return [] if data.scores is None else [auc_bound(data.truth, data.scores, data.weights)]


def _of_classes(study: Study) -> list[float | None]:
    if (given := model_probabilities(study)) is None:
        return []
    rows, forecast = given
    columns = enumerate(forecast.columns)
    return [auc_bound(forecast.members(at), scores, rows.weights) for at, scores in columns]
