"""The matrix, the areas and the curves of a binary table."""

from metrics_core.formula import Result, Undefined
from metrics_core.metrics.binary import curves
from metrics_core.metrics.binary.areas import auc_and_ap
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.sample import AGGREGATE, lower_is_positive, roles, sample
from metrics_core.tasks.binary.threshold import has_scores, sweep, threshold


@derived
def counts(study: Study) -> Confusion:
    found = sample(study)
    if found.decisions is not None:
        return Confusion.of_decisions(found.truth, found.decisions, found.weights)
    return sweep(study).at(threshold(study))


def raw_counts(study: Study) -> Confusion | None:
    """The rows in each cell, where `counts` holds sums of weights."""
    if not sample(study).rows.has_weight_column:
        return None
    rows = unweighted(study)
    return rows.at(threshold(study)) if isinstance(rows, Sweep) else rows


@derived
def areas(study: Study) -> tuple[Result, ...]:
    """AUC and AP, or nothing without scores."""
    return auc_and_ap(sweep(study)) if has_scores(study) else ()


@derived
def curve(study: Study) -> list[curves.Point]:
    return curves.drawn_points(sweep(study))


@derived
def notes(study: Study) -> list[Message]:
    found = sample(study)
    listed = [*roles(study).notes, *found.rows.notes]
    if found.units:
        how = study[AGGREGATE] if has_scores(study) else "any"
        how = "min" if how == "max" and lower_is_positive(study) else how
        rows, units = found.rows.tally.used, found.units.count
        by = Message(f"aggregated.{how}")
        listed.append(Message("note.aggregated", rows=rows, units=units, by=by, rule=Rule.WEIGHTS))
    for auc in areas(study)[:1]:
        if not isinstance(auc.value, Undefined) and auc.value < 0.5:
            declared = lower_is_positive(study)
            listed.append(
                Message("note.reversed_twice" if declared else "note.reversed", rule=Rule.AUC)
            )
    return listed


@derived
def unweighted(study: Study) -> Sweep | Confusion:
    found = sample(study)
    if found.decisions is not None:
        return Confusion.of_decisions(found.truth, found.decisions, found.rows.counts)
    assert found.scores is not None
    lower = lower_is_positive(study)
    return Sweep.of(found.truth, found.scores, found.rows.counts, lower_is_positive=lower)
