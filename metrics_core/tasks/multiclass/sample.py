"""From the table to the columns that multiclass metrics take.

A row is left out only of the results that need its missing cell, so the predicted classes and the
probabilities each come with their own rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from metrics_core import reading
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.metrics.multiclass.probability import ClassProbabilities
from metrics_core.reading import Classes, Column, Numbers, Roles, TypedColumn
from metrics_core.reading.roles import misreadings
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.classes import class_name, recode
from metrics_core.reading.values.conversions import from_percent
from metrics_core.reading.values.pairing import paired
from metrics_core.study import Study, derived, settings
from metrics_core.study.advice import advice, suggests_calculator
from metrics_core.study.columns import (
    LABEL,
    PAIR_CLASSES,
    PERCENT,
    PREDICTED,
    numbers,
    reference,
    references,
    table,
)
from metrics_core.study.facets import model_column, shared_with
from metrics_core.study.rows import Rows, select, taken_columns

PROBABILITY = settings.roles("probability")


@dataclass(frozen=True, eq=False)
class Sample:
    """`truth` and `predicted` index `names`, with one value for each of the `rows`."""

    rows: Rows
    names: tuple[str, ...]
    truth: Sequence[int]
    predicted: Sequence[int]

    def matrix(self, weights: Sequence[float] | None) -> Matrix:
        return Matrix.of(self.names, self.truth, self.predicted, weights)


class Probabilities(NamedTuple):
    rows: Rows
    forecast: ClassProbabilities


@derived
@suggests_calculator("multiclass")
def roles(study: Study) -> Roles:
    chosen = reference(study, LABEL), references(study, PREDICTED), references(study, PROBABILITY)
    read = table(study)
    assigned = reading.multiclass_roles(read, *chosen, taken_columns(study), percent=study[PERCENT])
    if column := model_column(study):
        # The probabilities are the first model's.
        assigned = Roles(assigned.label, predicted=(column,))
    truth, *predicted = (Profile(read, one) for one in (assigned.label, *assigned.predicted[:1]))
    notes = [*assigned.notes, *misreadings.of_several_labels(truth, *predicted)]
    if predicted and not study[PAIR_CLASSES]:
        notes += misreadings.of_predicted_classes(truth, *predicted)
    advised = advice(study, "multiclass", truth.column, assigned.predicted + assigned.probabilities)
    # `of_several_labels` above has already suggested the multilabel calculator.
    notes += [note for note in advised if note.params.get("calculator") != "multilabel"]
    return replace(assigned, notes=tuple(notes))


@derived
def model_sample(study: Study) -> Sample:
    if not roles(study).predicted:
        given = model_probabilities(study)
        assert given is not None
        rows, forecast = given
        return Sample(rows, forecast.names, forecast.truth, forecast.likeliest())
    truth, predicted = _classes(study)
    rows = select(study, truth, predicted, *_shared(study))
    return Sample(rows, truth.names, rows.keep(truth.codes), rows.keep(predicted.codes))


@derived
def model_probabilities(study: Study) -> Probabilities | None:
    # In the table's order, however they were chosen, since the first column wins a tie.
    columns = sorted(roles(study).probabilities, key=attrgetter("index"))
    if not columns:
        return None
    truth = table(study).classes(roles(study).label)
    matched = reading.match_probabilities(truth.names, columns)
    names = tuple(class_name(name) or name for name in matched)
    chances = [_chances(study, column) for column in columns]
    rows = select(study, truth, *chances, *_shared(study))
    codes = recode(rows.keep(truth.codes), list(map(matched.index, truth.names)))
    return Probabilities(
        rows, ClassProbabilities(names, codes, [rows.keep(c.values) for c in chances])
    )


def _chances(study: Study, column: Column) -> Numbers:
    chances = numbers(study, column)
    return from_percent(table(study), chances) if study[PERCENT] else chances


@derived
@suggests_calculator("multiclass")
def _classes(study: Study) -> tuple[Classes, Classes]:
    assigned = roles(study)
    truth, predicted = map(table(study).classes, (assigned.label, assigned.predicted[0]))
    return reading.merge_classes(truth, paired(truth, predicted, study[PAIR_CLASSES]))


def _shared(study: Study) -> Sequence[TypedColumn]:
    return shared_with(study, _outputs, lambda first: roles(first).predicted)


def _outputs(study: Study) -> Sequence[TypedColumn]:
    assigned = roles(study)
    return (
        _classes(study)[1:]
        if assigned.predicted
        else [numbers(study, c) for c in assigned.probabilities]
    )
