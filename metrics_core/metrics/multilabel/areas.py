"""AUC and AP, averaged over the labels that have a score (rule 39)."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from operator import add, mul

from metrics_core.formula import Metric, Result, Series, Sum, Symbol
from metrics_core.formula.doubles import one_double
from metrics_core.formula.metric import UNIT_RANGE
from metrics_core.metrics.binary.areas import AP, AUC
from metrics_core.metrics.binary.resampling import area_inputs
from metrics_core.metrics.resampling import Influence, Inputs, Resampler, ResampleWeights
from metrics_core.numerics.steps import Steps, packed
from metrics_core.problems import Rule

MACRO_AUC = Metric(
    "macro_auc",
    Sum("auc sum", Symbol("AUC_k")) / Symbol("K", if_zero="multilabel.zero.no_auc"),
    rule=Rule.LABEL_AVERAGES,
    wording="multilabel_macro_auc",
    limits=UNIT_RANGE,
)
MACRO_AP = replace(
    MACRO_AUC,
    key="macro_ap",
    expression=Sum("ap sum", Symbol("AP_k")) / Symbol("K_+", if_zero="multilabel.zero.no_ap"),
    wording=None,
)
MACRO_AREAS = (MACRO_AUC, MACRO_AP)

# Each mean, with the area that it averages and the symbol for the number of those.
_MEANS = {MACRO_AUC: (AUC, "K"), MACRO_AP: (AP, "K_+")}


def macro_areas(areas: Iterable[Result]) -> list[Result]:
    """The means of the labels' AUCs and APs, leaving out those that are undefined."""
    means, given = [], list(areas)
    for mean, (area, count) in _MEANS.items():
        values = [one.number for one in given if one.metric is area and one.number is not None]
        terms = ({f"{area.key.upper()}_k": value} for value in values)
        summed = Series.of(math.fsum(values), len(values), terms)
        means.append(mean.of({f"{area.key} sum": summed, count: len(values)}))
    return means


def is_averaged_in(mean: Metric, area: Result) -> bool:
    return area.metric is _MEANS[mean][0] and area.number is not None


def macro_inputs(labels: Iterable[tuple[bytes, Sequence[float]]]) -> Steps[Resampler]:
    """The resampler for both means, given each label's truth and scores."""
    by_label = []
    for truth, scores in labels:
        by_label.append((yield from area_inputs(truth, scores)))

    def resampler(weights: ResampleWeights) -> Steps[Inputs]:
        drawn, inputs = [], dict[str, float]()
        for of_label in by_label:
            drawn.append((yield from of_label(weights)))
        for area, count in _MEANS.values():
            values = [x for one in drawn if math.isfinite(x := one_double(area.expression, one))]
            inputs |= {f"{area.key} sum": math.fsum(values), count: len(values)}
        return inputs

    return resampler


def mean_influence(each: Sequence[Steps[Influence]]) -> Steps[Influence]:
    """A line's influence on the mean of several areas."""
    sums: Iterable[float] = repeat(0.0)
    for of_label in each:
        own = yield from of_label
        sums = yield from packed(map(add, sums, own.values))
    return Influence(map(mul, sums, repeat(1 / len(each))))
