"""The matrix, the areas and the curves of a binary table, with the notes on them."""

from metrics_core.formula import Result, Undefined
from metrics_core.inference.cautions import almost_perfect, of_decisions, worse_than
from metrics_core.metrics.binary import curves
from metrics_core.metrics.binary.areas import GINI, auc_and_ap
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.study.cache import reused
from metrics_core.study.columns import LOWER_IS_POSITIVE
from metrics_core.study.facets import is_combined
from metrics_core.study.rows import WEIGHT
from metrics_core.tasks.binary.options import CELLS, THRESHOLD
from metrics_core.tasks.binary.reading_notes import about_the_columns, about_the_threshold
from metrics_core.tasks.binary.sample import (
    aggregation,
    has_scores,
    lower_is_positive,
    roles,
    sample,
    sweep,
    sweep_as_read,
)
from metrics_core.tasks.binary.threshold import threshold


@derived
def counts(study: Study) -> Confusion:
    data = sample(study)
    if data.decisions is not None:
        return Confusion.of_decisions(data.truth, data.decisions, data.weights)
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
    return reused(study, auc_and_ap, sweep(study)) if has_scores(study) else ()


@derived
def areas_with_gini(study: Study) -> tuple[Result, ...]:
    computed = areas(study)
    return (*computed, GINI.of(computed[0].inputs or {})) if computed else ()


@derived
def curve(study: Study) -> list[curves.Point]:
    return curves.drawn_points(sweep(study))


@derived
def unweighted(study: Study) -> Sweep | Confusion:
    data = sample(study)
    if data.decisions is not None:
        counts = None if data.units else data.rows.counts
        return Confusion.of_decisions(data.truth, data.decisions, counts)
    if study[WEIGHT] is None:
        return sweep_as_read(study)
    assert data.scores is not None
    lower = lower_is_positive(study)
    return Sweep.of(data.truth, data.scores, data.rows.counts, lower_is_positive=lower)


def typed_counts(study: Study) -> Confusion:
    counts = []
    for cell in CELLS:
        if (count := study[cell]) is None:
            raise Refusal(Message("problem.missing_count", setting=cell), setting=cell.name)
        counts.append(count)
    return Confusion(*counts)


def unweighted_sweep(study: Study) -> Sweep:
    """The sweep that counts rows, whatever their weights."""
    rows = unweighted(study) if sample(study).rows.has_weight_column else sweep(study)
    assert isinstance(rows, Sweep)
    return rows


def notes(study: Study) -> list[Message]:
    return [*_at_any_threshold(study), *about_the_threshold(study)]


@derived
def _at_any_threshold(study: Study) -> list[Message]:
    data = sample(study)
    listed = [*about_the_columns(study), *data.rows.notes]
    if data.units:
        how = aggregation(study) if has_scores(study) else "any"
        rows, units = data.rows.tally.used, data.units.count
        by = Message(f"aggregated.{how}")
        listed.append(Message("note.aggregated", rows=rows, units=units, by=by, rule=Rule.WEIGHTS))
    for auc in areas(study)[:1]:
        if not isinstance(auc.value, Undefined) and auc.value < 0.5 and not is_combined(study):
            listed.append(_reversed_note(study))
    return listed


def _reversed_note(study: Study) -> Message:
    if lower_is_positive(study):
        return Message("note.reversed_twice", rule=Rule.AUC)
    declared = (*study[LOWER_IS_POSITIVE], *(one.reference for one in roles(study).scores[:1]))
    remedy = {LOWER_IS_POSITIVE.name: declared, THRESHOLD.name: ""}
    return Message("note.reversed", rule=Rule.AUC, remedy=remedy)


@derived
def cautions(study: Study) -> list[Message]:
    """Warns of a model that is worse than a constant or suspiciously good, at any threshold."""
    rows = sample(study).tally.used
    if not has_scores(study):
        return of_decisions(counts(study), rows)
    auc = areas(study)[0]
    return worse_than(auc, 0.5, "note.worse_than_constant") or almost_perfect(auc, rows)
