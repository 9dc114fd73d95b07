"""The evidence of a binary table."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import ge, le

from metrics_core.formula import Result, Undefined
from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Figures, Measure, Plan, ratio
from metrics_core.inference.cautions import worse_than
from metrics_core.inference.delong import Scored
from metrics_core.inference.evaluator import Adapter, Baseline, Cells, Family
from metrics_core.inference.learning import Learned, constant, learn
from metrics_core.inference.options import BASELINE_PREVALENCE
from metrics_core.inference.summary import Summary
from metrics_core.metrics import resampled_ranks, resampled_sums
from metrics_core.metrics.baselines import class_sizes
from metrics_core.metrics.multiclass.matrix import Cell
from metrics_core.metrics.probability import resampled_fit
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.study import Study, derived
from metrics_core.study.columns import numbers, table
from metrics_core.study.probability import LOG_FLOOR
from metrics_core.study.rows import Rows
from metrics_core.tasks.binary import calibration, results
from metrics_core.tasks.binary import counts_evaluator as counts
from metrics_core.tasks.binary.cautions import cautions
from metrics_core.tasks.binary.counts import is_cost
from metrics_core.tasks.binary.decisions import results as figures
from metrics_core.tasks.binary.decisions.ledgers import COSTS, has_costs, signed_threshold
from metrics_core.tasks.binary.model_thresholds import threshold_notes
from metrics_core.tasks.binary.sample import (
    all_roles,
    labels,
    lower_is_positive,
    sample,
    truth_only,
)
from metrics_core.tasks.binary.threshold import has_scores, sweep, threshold


@derived
def positive_share(study: Study) -> Learned[float]:
    def share(truth: bytes, weights: Sequence[float] | None) -> float:
        sizes = class_sizes(truth, weights)
        return sizes.get(1, 0) / sum(sizes.values())

    return learn(
        study,
        study[BASELINE_PREVALENCE],
        lambda rows: share(*truth_only(rows)),
        lambda rows: share(sample(rows).truth, sample(rows).weights),
    )


@derived
def _plan(study: Study) -> Plan:
    found = sample(study)
    if found.units:
        return plans.of_lines(study, "rows", found.units.count)
    return plans.of_rows(study, found.rows)


def _scored(study: Study) -> Scored:
    found = sample(study)
    return Scored(found.truth, found.scores or (), _plan(study).counts, sweep(study))


def _ranked(study: Study) -> tuple[bytes, Sequence[float], bool]:
    return sample(study).truth, sample(study).scores or (), lower_is_positive(study)


def _cells(study: Study) -> Iterable[Cell]:
    found = sample(study)
    flagged: Iterable[int] = found.decisions or ()
    if found.scores is not None:
        reaches = le if lower_is_positive(study) else ge
        flagged = map(reaches, found.scores, repeat(threshold(study)))
    return zip(found.truth, flagged, strict=True)


def _has_row_costs(study: Study) -> bool:
    return has_costs(study) and any(isinstance(study[cost], str) for cost in COSTS)


def _costs(study: Study) -> list[Result]:
    return figures.costs_at(study, signed_threshold(study))


@derived
def _at_threshold(study: Study) -> list[Result]:
    found = counts.matrix_results(study, results.counts(study))
    if not _has_row_costs(study):
        found += _costs(study)
    return [*found, figures.net_benefit(study, threshold(study))] if has_scores(study) else found


def _row_costs(study: Study) -> Steps[Measure]:
    found = sample(study)

    def of_lines(given: float | str | None, setting: str, of_misses: bool) -> Iterable[float]:
        """NaN where the cost is unknown."""
        if not isinstance(given, str):
            return [given or 0.0] * len(found.truth)
        values = found.rows.keep(numbers(study, table(study).find(given, setting)).values)
        amounts = (amount if is_cost(amount) else math.nan for amount in values)
        if found.units is None:
            return amounts
        flags = found.rows.keep(labels(study)[0].flags)
        each = zip(amounts, flags, found.rows.counts or repeat(1), strict=False)
        return found.units.sum([cost * n if flag == of_misses else 0.0 for cost, flag, n in each])

    def terms(cell: Cell, miss: float, false_alarm: float) -> tuple[float, ...]:
        truth, flagged = cell
        if math.isnan(cost := miss if truth else false_alarm):
            return 0, 0, 0, 0
        return cost * (truth != flagged), cost * truth, cost * (1 - truth), 1

    def totals(sums: Figures) -> Figures:
        return {**sums, "cost_per_1000": 1000 * ratio(sums["cost"], sums["priced"])}

    costs = (of_lines(study[cost], cost.name, cost is COSTS[0]) for cost in COSTS)
    names = ("cost", "cost_flagging_nothing", "cost_flagging_everything", "priced")
    return resampled_sums.sums_by_line(names, map(terms, _cells(study), *costs), totals)


def _losses(study: Study) -> Steps[Measure]:
    (truth, scores, lower), floor = _ranked(study), study[LOG_FLOOR]

    def terms(outcome: int, score: float) -> tuple[float, float]:
        given, miss = (score, 1 - score) if outcome != lower else (1 - score, score)
        return -math.log(max(given, floor)), miss * miss

    names = ("log_loss", "brier")
    return resampled_sums.sums_by_line(names, map(terms, truth, scores), resampled_sums.per_row)


def _fitted(study: Study) -> list[Result]:
    return list(calibration.fit(study)[:2])


def _fit(study: Study) -> Steps[Measure]:
    truth, scores, lower = _ranked(study)
    sign = -1 if lower else 1
    logits = (sign * math.log(p / (1 - p)) if 0 < p < 1 else math.nan for p in scores)
    whole = {
        one.metric.key: math.nan if isinstance(one.value, Undefined) else one.value
        for one in _fitted(study)
    }
    return resampled_fit.fit(truth, logits, sample(study).weights, whole)


_MATRIX = Family(
    {*counts.KEYS, *counts.COST_KEYS, "net_benefit"},
    _at_threshold,
    _plan,
    Cells(lambda study: counts.tally_of(results.counts(study)), _cells, resampled_sums.four_counts),
    proportions=counts.PROPORTIONS,
)
_ROW_COSTS = Family(counts.COST_KEYS, _costs, _plan, _row_costs)
_AREAS = Family(
    {"auc", "ap"},
    results.areas,
    _plan,
    lambda study: resampled_ranks.areas(*_ranked(study)),
    scored=_scored,
)
_KS = Family(
    {"ks"},
    lambda study: [figures.ks(study)[0]],
    _plan,
    lambda study: resampled_ranks.separation(*_ranked(study)),
)
_LOSSES = Family(
    {"log_loss", "brier"},
    lambda study: [calibration.log_loss(study), calibration.brier(study)],
    _plan,
    _losses,
)
_ECE = Family(
    {"ece"}, lambda study: [calibration.ece(study)], _plan, None, Message("no_interval.ece")
)
_FIT = Family({"calibration_intercept", "calibration_slope"}, _fitted, _plan, _fit, costly=True)


class _Binary(Adapter):
    headline = ("auc", "ap", *counts.HEADLINE, "brier", "log_loss")

    def families(self, study: Study) -> Sequence[Family]:
        found = [_MATRIX, _ROW_COSTS] if _has_row_costs(study) else [_MATRIX]
        if has_scores(study):
            found += [_AREAS, _KS]
        if calibration.has_probabilities(study):
            found += [_LOSSES, _ECE, _FIT]
        return found

    def rows(self, study: Study) -> Rows:
        return sample(study).rows

    def models(self, study: Study) -> Sequence[Column]:
        return all_roles(study).scores or all_roles(study).predicted

    def describe(self, study: Study) -> Summary:
        matrix, raw = results.counts(study), results.raw_counts(study)
        facts: dict[str, object] = {"positives": (raw or matrix).tp + (raw or matrix).fn}
        if has_scores(study):
            facts["threshold"] = None if math.isinf(cut := threshold(study)) else cut + 0.0
        return Summary([], sample(study).tally, facts, matrix, raw, notes=threshold_notes(study))

    def baselines(self, study: Study) -> Sequence[Baseline]:
        share, source = learned = positive_share(study)
        on = [_AREAS, _LOSSES]
        return [
            counts.majority(learned),
            constant("prevalence", share, intermediate_text(share), source, on),
        ]

    def cautions(self, study: Study) -> list[Message]:
        found = cautions(study)
        if found or not calibration.has_probabilities(study):
            return found
        positives, negatives = sweep(study).positives.total, sweep(study).negatives.total
        share = positives / (positives + negatives)
        if not 0 < share < 1:
            return []
        return worse_than(
            calibration.brier(study), share * (1 - share), "note.worse_than_prevalence"
        )


ADAPTER = _Binary()
