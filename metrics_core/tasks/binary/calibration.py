"""The calibration part of a binary summary (rules 16 to 18)."""

import math

from metrics_core.formula import Result
from metrics_core.formula.evaluate import decimal_fraction
from metrics_core.formula.numbers import full_text, result_text
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability import calibration, reliability
from metrics_core.metrics.probability.calibration import Probabilities
from metrics_core.metrics.probability.calibration_fit import INTERCEPT, SLOPE, Fit
from metrics_core.metrics.probability.forecasts import probability
from metrics_core.metrics.probability.log_loss import LOG_LOSS, NOT_PROBABILITIES
from metrics_core.metrics.probability.reliability import ECE, Bin, Edge
from metrics_core.metrics.wilson import wilson_results
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.study.probability import LOG_FLOOR, floor_note
from metrics_core.study.rows import UNIT
from metrics_core.tasks.binary.options import BINNING, BINS
from metrics_core.tasks.binary.results import unweighted_sweep
from metrics_core.tasks.binary.sample import (
    at_limits,
    has_probabilities,
    has_scores,
    lower_is_positive,
    sample,
    sweep,
)

METRICS = (LOG_LOSS, calibration.BRIER, ECE, INTERCEPT, SLOPE)


def has_weight_column(study: Study) -> bool:
    return sample(study).rows.has_weight_column


@derived
def log_loss(study: Study) -> Result:
    return _probabilities(study).log_loss(study[LOG_FLOOR])


def floored_rows(study: Study) -> int:
    return calibration.rows_floored(_unweighted(study), study[LOG_FLOOR])


@derived
def brier(study: Study) -> Result:
    return _probabilities(study).brier()


@derived
def fit(study: Study) -> Fit:
    return _probabilities(study).fit()


@derived
def bins(study: Study) -> list[Bin]:
    cut = reliability.equal_count if study[BINNING] == "count" else reliability.equal_width
    edges = cut(sweep(at_limits(study)), study[BINS])
    return reliability.bins(_probabilities(study), edges, _unweighted(study))


@derived
def ece(study: Study) -> Result:
    return reliability.ece(bins(study))


def bin_name(study: Study, one: Bin) -> str:
    low, high = _edge_text(study, one.low), _edge_text(study, one.high)
    return f"[{low}, {high}{']' if one.last else ')'}"


def _edge_text(study: Study, edge: Edge) -> str:
    """A bin's edge: a third shows as 0.3333, but a score shows in full, as a threshold does."""
    if study[BINNING] == "width" or math.isinf(edge.signed_score):
        return full_text(float(result_text(edge.p)))
    lower = lower_is_positive(study)
    if decimal_fraction(edge.p) != probability(edge.signed_score, lower_is_positive=lower):
        return f"1 - {full_text(-edge.signed_score)}"
    return full_text(edge.p)


def reading_notes(study: Study) -> list[Message]:
    note = Message("note.turned_probability", rule=Rule.PROBABILITIES)
    return [note] if lower_is_positive(study) else []


def fit_notes(study: Study) -> list[Message]:
    certain = calibration.rows_certain(_unweighted(study))
    return [Message("note.certain", count=certain, rule=Rule.CALIBRATION)] if certain else []


def bin_notes(study: Study) -> list[Message]:
    notes = []
    if (made := len(bins(study))) < study[BINS]:
        notes.append(
            Message("note.fewer_bins", count=made, asked=study[BINS], rule=Rule.CALIBRATION)
        )
    if has_weight_column(study):
        notes.append(Message("note.weighted_bins", rule=Rule.CALIBRATION))
    elif study[UNIT] is not None and sample(study).units is None:
        notes.append(Message("note.dependent_bins", rule=Rule.CALIBRATION))
    return notes


def summarise(study: Study) -> Summary:
    if not has_scores(study):
        return Summary([])
    if not has_probabilities(study):
        return Summary([metric.undefined(NOT_PROBABILITIES) for metric in METRICS])
    return _summary(study)


@derived
def _summary(study: Study) -> Summary:
    floor, floored = study[LOG_FLOOR], floored_rows(study)
    return Summary(
        [log_loss(study), brier(study), ece(study), fit(study).intercept, fit(study).slope],
        facts={
            "log_floor": floor,
            "floored_rows": floored,
            "certain_rows": calibration.rows_certain(_unweighted(study)),
            "binning": study[BINNING],
        },
        parts={"bins": {bin_name(study, one): _bin_summary(study, one) for one in bins(study)}},
        notes=[
            *reading_notes(study),
            *([floor_note(floor, floored)] if floored else []),
            *fit_notes(study),
            *bin_notes(study),
        ],
    )


def _bin_summary(study: Study, one: Bin) -> Summary:
    interval = () if has_weight_column(study) else wilson_results(one.positives, one.size)
    facts = {"low": one.low.p, "high": one.high.p, "count": one.rows}
    return Summary([*one.results(), *interval], facts=facts)


@derived
def _probabilities(study: Study) -> Probabilities:
    study = at_limits(study)
    data = sample(study)
    assert data.scores is not None
    return Probabilities(sweep(study), data.truth, data.scores, data.weights)


@derived
def _unweighted(study: Study) -> Sweep:
    return unweighted_sweep(at_limits(study))
