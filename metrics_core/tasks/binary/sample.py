"""The binary sample: the truth and the scores or predicted labels of the rows in use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from metrics_core import reading
from metrics_core.formula.numbers import full_text
from metrics_core.inference.options import BASELINE_PREVALENCE
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability.forecasts import are_probabilities
from metrics_core.metrics.units import Units
from metrics_core.numerics.sums import class_sizes
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Classes, Column, Labels, Numbers, Roles, TypedColumn
from metrics_core.reading.roles.profile import Profile
from metrics_core.study import Study, derived
from metrics_core.study.advice import suggests_calculator
from metrics_core.study.cache import reused
from metrics_core.study.columns import (
    COMPLEMENT,
    LABEL,
    LOWER_IS_POSITIVE,
    PAIR_CLASSES,
    PREDICTED,
    SCORE,
    ColumnRoles,
    chosen_column,
    chosen_columns,
    reference,
    references,
    table,
)
from metrics_core.study.dates import dates, dates_for
from metrics_core.study.facets import (
    baseline_name,
    is_combined,
    model_column,
    of_all_groups,
    of_model,
    shared_with,
)
from metrics_core.study.learning import Learned, learn
from metrics_core.study.rows import UNIT, WEIGHT, RowCount, Rows, select, taken_columns
from metrics_core.tasks.binary.options import (
    AGGREGATE,
    CONFIDENCE_IN,
    DAILY_CAPACITY,
    DETECTION_LIMITS,
    POSITIVE,
    REWEIGHT,
    TARGET_PREVALENCE,
)
from metrics_core.tasks.binary.scores import detection_limits, read_scores

if TYPE_CHECKING:
    from metrics_core.tasks.binary.reweighting import Reweighting, Target


@dataclass(frozen=True, eq=False)
class Sample:
    """The truth with either scores or decisions. A 1 stands for the positive class.

    There is one value for each of the `rows`, or for each of the `units` they were merged into.
    """

    rows: Rows
    truth: bytes
    scores: Sequence[float] | None
    decisions: bytes | None
    units: Units | None = None
    reweighting: Reweighting | None = None

    @property
    def weights(self) -> Sequence[float] | None:
        if self.reweighting:
            return self.reweighting.weights
        return None if self.units else self.rows.weights

    @property
    def tally(self) -> RowCount:
        return RowCount(self.units.count, self.rows.left_out) if self.units else self.rows.tally


@derived
@suggests_calculator("binary")
def all_roles(study: Study) -> Roles:
    chosen = reference(study, LABEL), references(study, SCORE), references(study, PREDICTED)
    taken = [*taken_columns(study), *chosen_columns(study, CONFIDENCE_IN)]
    # Once the user has said what the scores mean, no conversion is guessed.
    is_told = study[CONFIDENCE_IN] or study[COMPLEMENT] or study[LOWER_IS_POSITIVE]
    return reading.binary_roles(table(study), *chosen, taken, study[POSITIVE], convert=not is_told)


def model_columns(study: Study) -> Sequence[reading.Column]:
    return all_roles(study).scores or all_roles(study).predicted


def column_roles(study: Study) -> ColumnRoles:
    assigned = all_roles(study)
    return {
        LABEL: [assigned.label],
        SCORE: assigned.scores,
        PREDICTED: assigned.predicted,
        CONFIDENCE_IN: list(filter(None, [assigned.confidence_in])),
    }


@derived
def roles(study: Study) -> Roles:
    """The roles of the columns, with this study's model first."""
    assigned, column = all_roles(study), model_column(study)
    if column is None:
        return assigned
    holds_labels = column in assigned.predicted
    if column not in (*assigned.scores, *assigned.predicted):
        # The system in use may give yes and no where the model gives scores, or the reverse.
        own, truth = (Profile(table(study), one) for one in (column, assigned.label))
        holds_labels = own.holds_labels_like(truth) or not own.is_numeric
    return (
        Roles(assigned.label, predicted=(column,))
        if holds_labels
        else Roles(assigned.label, (column,))
    )


@derived
@suggests_calculator("binary")
def labels(study: Study) -> tuple[Labels, ...]:
    """The truth, then the predicted labels if those are in use."""
    columns = [roles(study).label, *roles(study).predicted[:1]]
    return reading.binary_labels(table(study), columns, study[POSITIVE], study[PAIR_CLASSES])


@derived
def lower_is_positive(study: Study) -> bool:
    if baseline_name(study) or is_combined(study):
        return False
    declared = chosen_columns(study, LOWER_IS_POSITIVE)
    return any(column in declared for column in roles(study).scores[:1])


@derived
@suggests_calculator("binary")
def sample(study: Study) -> Sample:
    data = sample_having(study)
    if baseline_name(study) is None:
        return data
    share, lines = positive_share(study).value, len(data.truth)
    if baseline_name(study) == "majority":
        return replace(data, scores=None, decisions=bytes([share > 0.5]) * lines)
    return replace(data, scores=[share] * lines, decisions=None)


def sample_having(study: Study, *also_needed: TypedColumn) -> Sample:
    """The sample on the rows that have these cells too."""
    first, *others = _samples(study, *also_needed)
    if not is_combined(study):
        return first
    # Imported here, so that a page starts without it.
    from metrics_core.tasks.binary.combination.fitting import combined_scores

    return replace(first, scores=combined_scores(study, markers, [first, *others]))


def markers(study: Study) -> dict[Column, Sample]:
    """The sample of each column that the combined model rests on, on their complete rows."""
    return dict(zip(all_roles(study).scores, _samples(study), strict=True))


def _samples(study: Study, *also_needed: TypedColumn) -> list[Sample]:
    """One sample for each of the model's columns. Only the combined model has several."""
    each = _samples_as_read(study, *also_needed)
    if not study[REWEIGHT]:
        return each
    # Imported here, so that a page starts without it.
    from metrics_core.tasks.binary.reweighting import Reweighting

    # A group keeps the factor of all the rows, so that groups still differ in prevalence.
    first, target = each[0], _target(of_all_groups(study))
    truth, units = first.truth, first.units
    lines = bytes(map(truth.__getitem__, units.members)) if units else truth
    reweighting = Reweighting(target, target.weights(truth, first.weights), first.weights, lines)
    rows = reweighting.applied_to(first.rows)
    return [replace(one, rows=rows, reweighting=reweighting) for one in each]


@derived
def _target(study: Study) -> Target:
    from metrics_core.tasks.binary.reweighting import Target

    data = _samples_as_read(study)[0]
    return Target.of(study, data.truth, data.weights)


def _samples_as_read(study: Study, *also_needed: TypedColumn) -> list[Sample]:
    truth, *decisions = labels(study)
    scores = _scores(study)
    units = _units_to_merge(study)
    shared = shared_with(study, _outputs, model_columns)
    rows = select(study, truth, *decisions, *scores, *units, *also_needed, *shared)
    flags = rows.keep(decisions[0].flags) if decisions else None
    data = Sample(rows, rows.keep(truth.flags), None, flags)
    each = [replace(data, scores=rows.keep(column.values)) for column in scores] or [data]
    if not units:
        return each
    merged = Units.of(rows.keep(units[0].codes))
    owners = [of_model(study, str(one.column.index)) for one in scores] if scores[1:] else [study]
    return [_merged(owner, one, merged) for owner, one in zip(owners, each, strict=True)]


@derived
def positive_share(study: Study) -> Learned[float]:
    """The share of positives that the constant baselines predict."""

    def share(truth: bytes, weights: Sequence[float] | None) -> float:
        if study[REWEIGHT] and (target := study[TARGET_PREVALENCE]):
            return target
        sizes = class_sizes(truth, weights)
        return sizes.get(1, 0) / sum(sizes.values())

    return learn(
        study,
        study[BASELINE_PREVALENCE],
        lambda rows: share(*_truth_only(rows)),
        lambda rows: share(sample(rows).truth, sample(rows).weights),
    )


def _truth_only(study: Study) -> tuple[bytes, Sequence[float] | None]:
    """The labels and weights of the rows that have a label, with or without a prediction."""
    truth, units = labels(study)[0], _units_to_merge(study)
    rows = select(study, truth, *units)
    flags = rows.keep(truth.flags)
    return (
        (Units.of(rows.keep(units[0].codes)).any(flags), None) if units else (flags, rows.weights)
    )


@derived
def _scores(study: Study) -> list[Numbers]:
    if is_combined(study):
        models = {one: of_model(study, str(one.index)) for one in all_roles(study).scores}
        return [_read(at_limits(model), column) for column, model in models.items()]
    return [_read(study, column) for column in roles(study).scores[:1]]


@derived
def _read(study: Study, column: Column) -> Numbers:
    return read_scores(study, all_roles(study), column)


def at_limits(study: Study) -> Study:
    """The study in which a score such as `<0.03` is its limit itself, as sums and fits need."""
    columns = () if is_combined(study) else roles(study).scores[:1]
    if any(detection_limits(study, column) for column in columns):
        return study.facet(**{DETECTION_LIMITS.name: "limit"})
    return study


@derived
def limits_by_score(study: Study) -> dict[float, float]:
    """The detection limit behind each score that stands for cells such as `<0.03`."""
    if baseline_name(study) or is_combined(study) or not roles(study).scores:
        return {}
    column = roles(study).scores[0]
    scores, limits = (_read(one, column).values for one in (study, at_limits(study)))
    rows = detection_limits(study, column)
    return {scores[row]: limits[row] for row in rows if abs(scores[row] - limits[row]) > 0}


def score_text(study: Study, score: float) -> str:
    """A score in full. One that stands for cells such as `<0.03` is written as they are."""
    limit = limits_by_score(study).get(score)
    if limit is None:
        return full_text(score).replace("inf", "∞")
    return ("<" if score < limit else ">") + full_text(limit)


def _outputs(study: Study) -> list[TypedColumn]:
    return [*labels(study)[1:], *_scores(study)]


def _units_to_merge(study: Study) -> list[Classes]:
    if study[AGGREGATE] is None:
        return []
    column = chosen_column(study, UNIT)
    if column is None:
        raise Refusal(Message("problem.aggregate_needs_unit"), setting=UNIT.name)
    if study[WEIGHT] is not None:
        raise Refusal(Message("problem.aggregate_with_weight"))
    if study[AGGREGATE] == "mean" and not roles(study).scores:
        raise Refusal(Message("problem.needs_scores"), setting=AGGREGATE.name)
    return [table(study).classes(column, limit=None)]


def _merged(study: Study, data: Sample, units: Units) -> Sample:
    scores = data.scores
    if scores is not None and study[AGGREGATE] == "mean":
        scores = units.mean(scores, data.rows.counts)
    elif scores is not None:
        # "Max" means the row that looks most positive, whichever way the score runs.
        scores = units.extreme(scores, lowest=lower_is_positive(study))
    decisions = data.decisions and units.any(data.decisions)
    return Sample(data.rows, units.any(data.truth), scores, decisions, units)


def aggregation(study: Study) -> str | None:
    """How a unit's scores are merged. "max" becomes "min" where lower scores mean positive."""
    return "min" if study[AGGREGATE] == "max" and lower_is_positive(study) else study[AGGREGATE]


def has_scores(study: Study) -> bool:
    return sample(study).scores is not None


@derived
def sweep(study: Study) -> Sweep:
    ranked, reweighting = sweep_as_read(study), sample(study).reweighting
    return ranked.reweighted(float(reweighting.target.factor)) if reweighting else ranked


@derived
def sweep_as_read(study: Study) -> Sweep:
    """The sweep before any reweighting, so that another target sorts nothing again."""
    rows = sample(study)
    weights = rows.reweighting.before if rows.reweighting else rows.weights
    return reused(study, _sweep, rows.truth, rows.scores, weights, lower_is_positive(study))


def _sweep(
    truth: bytes, scores: Sequence[float], weights: Sequence[float] | None, lower: bool
) -> Sweep:
    return Sweep.of(truth, scores, weights, lower_is_positive=lower)


def prevalence(study: Study) -> float:
    positives, negatives = sweep(study).positives.total, sweep(study).negatives.total
    return positives / (positives + negatives)


def has_probabilities(study: Study) -> bool:
    return has_scores(study) and are_probabilities(sweep(study))


def day_count(study: Study) -> int:
    """How many days have rows. It refuses a table without a time column."""
    dates_for(study, DAILY_CAPACITY)
    return len(day_codes(study)[1])


@derived
def day_codes(study: Study) -> tuple[Sequence[int], list[int]]:
    """Each line's day, and the days that occur."""
    read = dates(study)
    assert read is not None
    codes = sample(study).rows.keep(read.codes)
    return codes, sorted(set(codes))
