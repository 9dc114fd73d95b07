"""From the table to the sets and scores that multilabel metrics take.

A row is left out only of the results that need its missing cell, so the sets and the scores each
come with their own rows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from metrics_core.metrics.multilabel.sets import having
from metrics_core.reading import Column, TypedColumn
from metrics_core.study import Study, derived
from metrics_core.study.facets import baseline_name, shared_with
from metrics_core.study.rows import Rows, select
from metrics_core.tasks.multilabel.roles import outputs, roles
from metrics_core.tasks.multilabel.sources import LabelSets, read_scores, read_sets
from metrics_core.tasks.multilabel.threshold import cut_scores, sets_at_threshold


@dataclass(frozen=True, eq=False)
class Sample:
    """A true and a predicted set for each of the `rows`. Their bits index `names`."""

    rows: Rows
    names: tuple[str, ...]
    truth: Sequence[int]
    predicted: Sequence[int]
    # The labels that count even if no row has them.
    declared: int


@dataclass(frozen=True, eq=False)
class Scored:
    """For each label that has scores, by its name: which of the `rows` have it, and the scores."""

    rows: Rows
    labels: Mapping[str, tuple[bytes, Sequence[float]]]


def true_sets(study: Study) -> LabelSets:
    return read_sets(study, roles(study).truth, None)


def model_columns(study: Study) -> list[Column]:
    """The first column of each model, which stands for that model."""
    return [one.main.columns[0] for one in roles(study).models]


@derived
def rows(study: Study) -> Rows:
    return _select(study, _prediction_columns(study))


@derived
def true_lines(study: Study) -> Sequence[int]:
    return rows(study).keep(true_sets(study).sets)


@derived
def model_sample(study: Study) -> Sample:
    truth, own, used = true_sets(study), outputs(study), rows(study)
    if scores := cut_scores(study, own):
        predicted = sets_at_threshold(study, scores)
    else:
        predicted = read_sets(study, own.main, roles(study).truth)
    declared = truth.declared | predicted.declared
    return Sample(used, predicted.names, true_lines(study), used.keep(predicted.sets), declared)


def has_scores(study: Study) -> bool:
    return not baseline_name(study) and outputs(study).scores is not None


@derived
def scored(study: Study) -> Scored:
    source = outputs(study).scores
    assert source is not None
    scores = read_scores(study, source, roles(study).truth)
    used = _select(study, scores.typed)
    truth = used.keep(true_sets(study).sets)
    columns = sorted(scores.columns.items())
    return Scored(used, {scores.names[k]: (having(truth, k), used.keep(x)) for k, x in columns})


def _select(study: Study, needed: Sequence[TypedColumn]) -> Rows:
    shared = shared_with(study, _prediction_columns, model_columns)
    return select(study, *true_sets(study).typed, *needed, *shared)


def _prediction_columns(study: Study) -> Sequence[TypedColumn]:
    """The columns that a model's predicted sets come from."""
    own, truth = outputs(study), roles(study).truth
    if scores := cut_scores(study, own):
        return read_scores(study, scores, truth).typed
    return read_sets(study, own.main, truth).typed
