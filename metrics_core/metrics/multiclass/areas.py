"""The mean of AUC, or of AP, over the classes or labels that have one (rules 10 and 39)."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import add, mul

from metrics_core.formula import Metric, Result, Series, Sum, Symbol
from metrics_core.formula.doubles import one_double
from metrics_core.formula.expression import inputs_of
from metrics_core.formula.metric import UNIT_RANGE
from metrics_core.metrics.binary.areas import AP, AUC
from metrics_core.metrics.binary.ranks import Ranks, ranks
from metrics_core.metrics.binary.resampling import area_inputs
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.resampling import Influence, Inputs, Resampler, ResampleWeights
from metrics_core.numerics.steps import Steps, packed
from metrics_core.problems import Rule

# By the key of each mean: the area that it averages, and that area's symbol for one class.
_AREAS = {"macro_auc": (AUC, "AUC_k"), "macro_ap": (AP, "AP_k")}


def macro_metric(key: str, count: Symbol, rule: Rule, wording: str | None = None) -> Metric:
    """Defines "macro_auc" or "macro_ap". `count` stands for the number of classes averaged."""
    expression = Sum(f"sum of {key}", Symbol(_AREAS[key][1])) / count
    return Metric(key, expression, rule=rule, wording=wording, limits=UNIT_RANGE)


def is_averaged_in(mean: Metric, area: Result) -> bool:
    return area.metric is _AREAS[mean.key][0] and area.number is not None


def macro_result(mean: Metric, areas: Iterable[Result]) -> Result:
    """The mean of those `areas` that are of its kind and are defined."""
    values = [one.number or 0.0 for one in areas if is_averaged_in(mean, one)]
    terms = ({_AREAS[mean.key][1]: value} for value in values)
    total, count = inputs_of(mean.expression)
    summed = Series.of(math.fsum(values), len(values), terms)
    return mean.of({total.name: summed, count.name: len(values)})


def macro_inputs(
    means: Sequence[Metric], classes: Iterable[tuple[bytes, Sequence[float]]]
) -> Steps[Resampler]:
    """The resampler for the means, given each class's members and scores."""
    by_class = []
    for members, scores in classes:
        by_class.append((yield from area_inputs(members, scores)))

    def resampler(weights: ResampleWeights) -> Steps[Inputs]:
        drawn, inputs = [], dict[str, float]()
        for of_class in by_class:
            drawn.append((yield from of_class(weights)))
        for mean in means:
            areas = (one_double(_AREAS[mean.key][0].expression, one) for one in drawn)
            defined = list(filter(math.isfinite, areas))
            total, count = inputs_of(mean.expression)
            inputs |= {total.name: math.fsum(defined), count.name: len(defined)}
        return inputs

    return resampler


def class_ranks(
    members: bytes, scores: Sequence[float], weights: Sequence[float] | None
) -> Steps[Ranks]:
    """One class's ranks against the rest. Nothing is sorted before the first step."""
    return (yield from ranks(Sweep.of(members, scores, weights), members, scores))


def mean_influence(each: Sequence[Steps[Influence]]) -> Steps[Influence]:
    """A line's influence on the mean of several areas."""
    sums: Iterable[float] = repeat(0.0)
    for of_class in each:
        own = yield from of_class
        sums = yield from packed(map(add, sums, own.values))
    return Influence(map(mul, sums, repeat(1 / len(each))))
