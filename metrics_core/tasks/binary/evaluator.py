"""The evaluator of a binary table: its summary, and how each of its metrics is resampled."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress, repeat
from operator import ge, le

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference.cautions import worse_than
from metrics_core.inference.evaluator import Baseline, Cells, Evaluator, MetricGroup
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary import decision, partial_auc
from metrics_core.metrics.binary.areas import GINI, OVER_ALL_THRESHOLDS
from metrics_core.metrics.binary.confusion import AT_A_THRESHOLD, PREVALENCE, Confusion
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
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.study.cache import reused
from metrics_core.study.facets import MODEL, baseline_name
from metrics_core.study.jobs import Job
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.tasks.binary import calibration, counts_evaluator, partial, results
from metrics_core.tasks.binary.combination import model as combined
from metrics_core.tasks.binary.combination.chance import against_intercept
from metrics_core.tasks.binary.combination.findings import describe_fit
from metrics_core.tasks.binary.daily import daily
from metrics_core.tasks.binary.deciles import deciles
from metrics_core.tasks.binary.decisions import outcomes, stability
from metrics_core.tasks.binary.decisions import summary as decisions
from metrics_core.tasks.binary.decisions.cost_terms import amount_inputs, cost_inputs
from metrics_core.tasks.binary.decisions.ledgers import has_row_costs
from metrics_core.tasks.binary.model_thresholds import check_count, threshold_notes
from metrics_core.tasks.binary.options import AMOUNT, BETA, CURRENT_THRESHOLD, SAME_ALERTS
from metrics_core.tasks.binary.own_prevalence import own_prevalence_notes
from metrics_core.tasks.binary.plan import plan
from metrics_core.tasks.binary.quartiles import quartiles
from metrics_core.tasks.binary.results import cautions
from metrics_core.tasks.binary.same_alerts import alert_notes
from metrics_core.tasks.binary.sample import (
    column_roles,
    has_probabilities,
    has_scores,
    labels,
    lower_is_positive,
    model_columns,
    positive_share,
    prevalence,
    sample,
    sweep,
)
from metrics_core.tasks.binary.threshold import signed_threshold, threshold


def _summarise(study: Study) -> Summary:
    check_count(study)
    matrix = results.counts(study)
    facts: dict[str, object] = {"positive": labels(study)[0].positive}
    if has_scores(study):
        facts |= {"threshold": threshold(study), "lower_is_positive": lower_is_positive(study)}
        facts |= {"quartiles": quartiles(study), "deciles": deciles(study)}
    if reweighting := sample(study).reweighting:
        facts["reweighting"] = reweighting.target
    if by_day := daily(study):
        facts["daily"] = by_day
    summary = Summary(
        [
            *matrix.results(study[BETA]),
            PREVALENCE.of(matrix.values()),
            *results.areas_with_gini(study),
        ],
        rows=sample(study).tally,
        facts=facts,
        counts=matrix,
        raw_counts=results.raw_counts(study),
        notes=[*results.notes(study), *own_prevalence_notes(study), *_threshold_notes(study)],
    )
    summary = summary.joined(partial.summarise(study)).joined(combined.optimism(study))
    summary = summary.joined(decisions.summarise(study)).joined(stability.summarise(study))
    return summary.joined(calibration.summarise(study))


def _describe(study: Study) -> Summary:
    matrix, raw = results.counts(study), results.raw_counts(study)
    facts: dict[str, object] = {"positives": (raw or matrix).tp + (raw or matrix).fn}
    if has_scores(study):
        facts["threshold"] = None if math.isinf(cut := threshold(study)) else cut + 0.0
    summary = Summary([], sample(study).tally, facts, matrix, raw, notes=_threshold_notes(study))
    return summary.joined(combined.optimism(study))


@derived
def _sizes(study: Study) -> Summary:
    data = sample(study)
    counts = None if data.units else data.rows.counts
    positives = data.truth.count(1) if counts is None else sum(compress(counts, data.truth))
    return Summary([], data.tally, {"positives": positives})


def _threshold_notes(study: Study) -> list[Message]:
    return alert_notes(study) if study[SAME_ALERTS] else threshold_notes(study)


@derived
def _metric_groups(study: Study) -> list[MetricGroup]:
    groups = [_MATRIX, _ROW_COSTS] if has_row_costs(study) else [_MATRIX]
    if study[AMOUNT] is not None:
        groups.append(_AMOUNTS)
    if study[CURRENT_THRESHOLD] is not None and study[MODEL] is None:
        groups.append(_AGAINST_TODAY)
    if has_scores(study):
        groups += [_AREAS, _PARTIAL, _KS] if partial.partial_range(study) else [_AREAS, _KS]
    if has_probabilities(study):
        groups += [_LOSSES, _ECE, _FIT]
    return groups


def _baselines(study: Study) -> list[Baseline]:
    share = positive_share(study)
    shown = intermediate_text(share.value)
    return [
        counts_evaluator.majority(share),
        Baseline.constant("prevalence", share, shown, _AREAS, _PARTIAL, _LOSSES),
    ]


def _cautions(study: Study) -> list[Message]:
    if (warnings := cautions(study)) or not has_probabilities(study):
        return warnings
    share = prevalence(study)
    if not 0 < share < 1:
        return []
    return worse_than(calibration.brier(study), share * (1 - share), "note.worse_than_prevalence")


def _monitor(study: Study, periods: Mapping[str, Study]) -> Mapping[str, Summary]:
    # Imported here, so that only a table with periods loads it.
    from metrics_core.tasks.binary.monitoring import monitor

    return monitor(study, periods)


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
_ROW_COSTS = MetricGroup(decision.COSTS, _costs, plan, _row_cost_inputs, strata=_CELLS)
_AMOUNTS = MetricGroup(
    [decision.AMOUNT_RECALL],
    lambda study: outcomes.amount_recall(study, signed_threshold(study)),
    plan,
    lambda study: amount_inputs(study, lambda: _cells(study)[1]),
    is_fixed=True,
    strata=_CELLS,
)
_AGAINST_TODAY = MetricGroup(
    decision.AGAINST_TODAY, _against_today, plan, _todays_inputs, strata=_CELLS
)
_AREAS = MetricGroup(
    (*OVER_ALL_THRESHOLDS, GINI),
    results.areas_with_gini,
    plan,
    lambda study: area_inputs(*_ranked(study)),
    _ranks,
    influence=_area_influence,
    strata=_truth,
    sweep=sweep,
)
_PARTIAL = MetricGroup(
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
_LOSSES = MetricGroup(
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

EVALUATOR = Evaluator(
    summarise=_summarise,
    describe=_describe,
    metric_groups=_metric_groups,
    headline=(
        "auc",
        "partial_auc",
        "partial_auc_standardised",
        "ap",
        *counts_evaluator.HEADLINE,
        "brier",
        "log_loss",
    ),
    baselines=_baselines,
    cautions=_cautions,
    rows=lambda study: sample(study).rows,
    column_roles=column_roles,
    model_columns=model_columns,
    sizes=_sizes,
    fitted_models=combined.fitted_models,
    describe_fits=describe_fit,
    why_untested=combined.why_untested,
    test_of_fit=against_intercept,
    monitor=_monitor,
)
