"""The groups of binary metrics, and how each group is resampled or linearised."""

import math
from collections.abc import Sequence
from itertools import repeat
from operator import ge, le

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.inference.evaluator import Cells, MetricGroup
from metrics_core.metrics.binary import decision, partial_auc
from metrics_core.metrics.binary.areas import GINI, OVER_ALL_THRESHOLDS
from metrics_core.metrics.binary.confusion import AT_A_THRESHOLD, Confusion
from metrics_core.metrics.binary.influence import area_influence
from metrics_core.metrics.binary.ranks import Ranks, ranks
from metrics_core.metrics.binary.resampling import area_inputs, cell_sizes, four_counts, ks_inputs
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability.calibration import BRIER, loss_terms
from metrics_core.metrics.probability.calibration_fit import INTERCEPT, SLOPE
from metrics_core.metrics.probability.fit_influence import fit_influence
from metrics_core.metrics.probability.log_loss import LOG_LOSS
from metrics_core.metrics.probability.reliability import ECE
from metrics_core.metrics.probability.resampled_fit import fit_values
from metrics_core.metrics.resampling import (
    CellColumns,
    Influence,
    Inputs,
    Resampler,
    row_sums,
)
from metrics_core.numerics.steps import Steps
from metrics_core.numerics.sums import weighted_sum
from metrics_core.study import Study, derived
from metrics_core.study.cache import reused
from metrics_core.study.facets import MODEL, baseline_name
from metrics_core.study.jobs import Job
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks.binary import calibration, counts_evaluator, partial, results
from metrics_core.tasks.binary.decisions import outcomes
from metrics_core.tasks.binary.decisions.cost_terms import amount_inputs, cost_inputs
from metrics_core.tasks.binary.decisions.effective_amounts import effective_amounts
from metrics_core.tasks.binary.decisions.ledgers import costs_given, has_row_costs
from metrics_core.tasks.binary.options import AMOUNT, BETA, CURRENT_THRESHOLD
from metrics_core.tasks.binary.plan import plan
from metrics_core.tasks.binary.sample import (
    has_probabilities,
    has_scores,
    lower_is_positive,
    sample,
    sweep,
)
from metrics_core.tasks.binary.threshold import signed_threshold, threshold


@derived
def metric_groups(study: Study) -> list[MetricGroup]:
    """The groups that this table and these settings have results for."""
    groups = [_MATRIX, _ROW_COSTS] if has_row_costs(study) else [_MATRIX]
    if study[AMOUNT] is not None:
        groups.append(_AMOUNTS)
    if study[CURRENT_THRESHOLD] is not None and study[MODEL] is None:
        groups.append(_AGAINST_TODAY)
    if has_scores(study):
        groups += [AREAS, PARTIAL, _KS] if partial.partial_range(study) else [AREAS, _KS]
    if has_probabilities(study):
        groups += [LOSSES, _ECE, _FIT]
    return groups


@derived
def _ranks(study: Study) -> Job[Ranks]:
    return reused(study, _ranking, sweep(study), *_ranked(study)[:2])


def _ranking(ordered: Sweep, truth: bytes, scores: Sequence[float]) -> Job[Ranks]:
    return Job(ranks(ordered, truth, scores))


def _truth(study: Study) -> bytes:
    return sample(study).truth


def _ranked(study: Study) -> tuple[bytes, Sequence[float], bool]:
    return sample(study).truth, sample(study).scores or (), lower_is_positive(study)


def _cells(study: Study) -> CellColumns:
    data = sample(study)
    if data.decisions is not None:
        return data.truth, data.decisions
    return _cells_at(study, threshold(study))


def _cells_at(study: Study, cut: float) -> CellColumns:
    truth, scores, lower = _ranked(study)
    return truth, map(le if lower else ge, scores, repeat(cut))


def _widest(study: Study) -> float:
    """The threshold at which KS is reached."""
    return sweep(study).orient(outcomes.ks(study)[1])


def _area_influence(study: Study, area: Result) -> Steps[Influence]:
    return area_influence(_ranks(study).awaited(), area)


def _range(study: Study) -> partial_auc.PartialRange:
    part = partial.partial_range(study)
    assert part is not None
    return part


def _partial_influence(study: Study, area: Result) -> Steps[Influence]:
    return partial_auc.partial_influence(_ranks(study).awaited(), area, _range(study))


def _costs(study: Study) -> list[Result]:
    return outcomes.costs_at(study, signed_threshold(study))


@derived
def _at_threshold(study: Study) -> list[Result]:
    computed = counts_evaluator.results_without_costs(study, results.counts(study))
    if not has_row_costs(study):
        computed += _costs(study)
    return (
        [*computed, outcomes.net_benefit(study, threshold(study))]
        if has_scores(study)
        else computed
    )


@derived
def _named_at_threshold(study: Study, keys: tuple[str, ...]) -> list[Result]:
    """A table of twenty groups shows a few of the twenty metrics, at each step of the slider."""
    wanted = [metric for metric in _MATRIX.metrics if metric.key in keys]
    if not _OF_COUNTS_ALONE.issuperset(wanted):
        return _at_threshold(study)
    values = results.counts(study).values(study[BETA])
    return [metric.of(values) for metric in wanted]


def _listed_at_threshold(study: Study) -> list[Metric]:
    """The metrics of `_at_threshold`, which are the same for any counts."""
    counts = Confusion(1, 1, 1, 1)
    listed = counts_evaluator.results_without_costs(study, counts)
    if not has_row_costs(study):
        listed += outcomes.costs_at(study, math.inf)
    return [*(one.metric for one in listed), *[decision.NET_BENEFIT] * has_scores(study)]


def _loss_inputs(study: Study) -> Steps[Resampler]:
    (truth, scores, lower), floor = _ranked(study), study[LOG_FLOOR]
    if baseline_name(study) is None:
        return row_sums(loss_terms(truth, scores, lower, floor))
    # A constant's terms depend on the class alone, so only the positives need adding up.
    terms = loss_terms(bytes([0, 1]), [scores[0]] * 2, lower, floor)
    by_class = {name: list(two) for name, two in terms.items()}

    def inputs(sums: Inputs) -> Inputs:
        sizes = sums["n"] - sums["n_+"], sums["n_+"]
        return {**sums, **{name: weighted_sum(two, sizes) for name, two in by_class.items()}}

    return row_sums({"n_+": truth}, inputs)


def _fitted(study: Study) -> list[Result]:
    return list(calibration.fit(study)[:2])


def _fit_influence(study: Study, result: Result) -> Steps[Influence]:
    return fit_influence(calibration.fit(study), result.metric is SLOPE, *_ranked(study))


def _fit(study: Study) -> Steps[Resampler]:
    truth, scores, lower = _ranked(study)
    sign = -1 if lower else 1
    logits = (sign * math.log(p / (1 - p)) if 0 < p < 1 else math.nan for p in scores)
    whole = {
        one.metric.key: math.nan if isinstance(one.value, Undefined) else one.value
        for one in _fitted(study)
    }
    return fit_values(truth, logits, sample(study).weights, whole)


def _row_cost_inputs(study: Study) -> Steps[Resampler]:
    return cost_inputs(study, _costs(study), lambda: _cells(study)[1])


def _effective_costs(study: Study) -> float:
    return effective_amounts(study, costs_given(study))


def _against_today(study: Study) -> list[Result]:
    return outcomes.against_today(study, signed_threshold(study))


def _todays_inputs(study: Study) -> Steps[Resampler]:
    today = study[CURRENT_THRESHOLD]
    assert today is not None
    return cost_inputs(
        study, _against_today(study), lambda: _cells(study)[1], lambda: _cells_at(study, today)[1]
    )


_OF_COUNTS_ALONE = frozenset((*AT_A_THRESHOLD, *decision.OF_THE_COUNTS))
_CELLS = Cells(lambda study: cell_sizes(results.counts(study)), _cells, four_counts)
_WIDEST_CELLS = Cells(
    lambda study: cell_sizes(sweep(study).at(_widest(study))),
    lambda study: _cells_at(study, _widest(study)),
    four_counts,
)
_MATRIX = MetricGroup(
    (*counts_evaluator.MATRIX_METRICS, decision.NET_BENEFIT),
    _at_threshold,
    plan,
    _CELLS,
    strata=_CELLS,
    listed=_listed_at_threshold,
    named=_named_at_threshold,
)
_ROW_COSTS = MetricGroup(
    decision.COSTS, _costs, plan, _row_cost_inputs, strata=_CELLS, amounts=_effective_costs
)
_AMOUNTS = MetricGroup(
    [decision.AMOUNT_RECALL],
    lambda study: outcomes.amount_recall(study, signed_threshold(study)),
    plan,
    lambda study: amount_inputs(study, lambda: _cells(study)[1]),
    is_fixed=True,
    strata=_CELLS,
    amounts=lambda study: effective_amounts(study, [AMOUNT]),
)
_AGAINST_TODAY = MetricGroup(
    decision.AGAINST_TODAY,
    _against_today,
    plan,
    _todays_inputs,
    strata=_CELLS,
    amounts=_effective_costs,
)
AREAS = MetricGroup(
    (*OVER_ALL_THRESHOLDS, GINI),
    results.areas_with_gini,
    plan,
    lambda study: area_inputs(*_ranked(study)),
    _ranks,
    influence=_area_influence,
    strata=_truth,
    sweep=sweep,
)
PARTIAL = MetricGroup(
    (partial_auc.PARTIAL_AUC, partial_auc.STANDARDISED),
    partial.areas,
    plan,
    lambda study: partial_auc.partial_inputs(*_ranked(study), _range(study)),
    influence=_partial_influence,
    strata=_truth,
)
_KS = MetricGroup(
    [decision.KS],
    lambda study: [outcomes.ks(study)[0]],
    plan,
    lambda study: ks_inputs(*_ranked(study)),
    is_fixed=True,
    influence=_WIDEST_CELLS,
    strata=_truth,
)
LOSSES = MetricGroup(
    (LOG_LOSS, BRIER),
    lambda study: [calibration.log_loss(study), calibration.brier(study)],
    plan,
    _loss_inputs,
    is_fixed=True,
    strata=_truth,
)
_ECE = MetricGroup([ECE], lambda study: [calibration.ece(study)], plan, None, is_fixed=True)
_FIT = MetricGroup(
    (INTERCEPT, SLOPE),
    _fitted,
    plan,
    _fit,
    costly=True,
    is_fixed=True,
    influence=_fit_influence,
    strata=_truth,
)
