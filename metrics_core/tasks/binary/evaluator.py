"""The evaluator of a binary table: its summary, its baselines and its cautions."""

import math
from collections.abc import Mapping
from itertools import compress

from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference.cautions import worse_than
from metrics_core.inference.evaluator import Baseline, Evaluator
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.confusion import PREVALENCE
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.binary import calibration, counts_evaluator, partial, results
from metrics_core.tasks.binary.combination import model as combined
from metrics_core.tasks.binary.combination.chance import against_intercept
from metrics_core.tasks.binary.combination.findings import describe_fit
from metrics_core.tasks.binary.daily import daily
from metrics_core.tasks.binary.deciles import deciles
from metrics_core.tasks.binary.decisions import stability
from metrics_core.tasks.binary.decisions import summary as decisions
from metrics_core.tasks.binary.metric_groups import AREAS, LOSSES, PARTIAL, metric_groups
from metrics_core.tasks.binary.model_thresholds import check_count, threshold_notes
from metrics_core.tasks.binary.options import BETA, SAME_ALERTS
from metrics_core.tasks.binary.own_prevalence import own_prevalence_notes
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
)
from metrics_core.tasks.binary.threshold import threshold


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


def _baselines(study: Study) -> list[Baseline]:
    share = positive_share(study)
    shown = intermediate_text(share.value)
    return [
        counts_evaluator.majority(share),
        Baseline.constant("prevalence", share, shown, AREAS, PARTIAL, LOSSES),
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
    from metrics_core.tasks.binary.periods import period_summaries

    return period_summaries(study, periods)


EVALUATOR = Evaluator(
    summarise=_summarise,
    describe=_describe,
    metric_groups=metric_groups,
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
