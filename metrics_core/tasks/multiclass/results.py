"""The matrix and the metrics of a multiclass input, whichever way it came."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from metrics_core import progress
from metrics_core.formula import Result, Undefined
from metrics_core.inference.summary import RowCount
from metrics_core.metrics.binary.areas import OVER_ALL_THRESHOLDS, auc_and_ap
from metrics_core.metrics.multiclass import definitions as multiclass
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.metrics.multiclass.probability import SUM_TOLERANCE, macro_auc
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import listed
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.study.columns import LABEL, PREDICTED, table
from metrics_core.study.facets import baseline_name
from metrics_core.study.probability import LOG_FLOOR, floor_note
from metrics_core.study.rows import COUNT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.split import SPLIT
from metrics_core.tasks.multiclass.matrix_table import MATRIX, given_matrix, looks_like_a_matrix
from metrics_core.tasks.multiclass.sample import (
    PROBABILITY,
    Probabilities,
    probabilities,
    roles,
    sample,
)
from metrics_core.tasks.multiclass.typed import INPUT, typed_matrix

COLUMNS: tuple[Setting[Any], ...] = (LABEL, PREDICTED, PROBABILITY, WEIGHT, COUNT, SPLIT)

_NO_COLUMN = Undefined(Message("multiclass.undefined.no_column"), rule=Rule.CLASS_PROBABILITIES)


class Noted(NamedTuple):
    results: Sequence[Result] = ()
    notes: Sequence[Message] = ()


@derived
def source(study: Study) -> Literal["typed", "matrix", "rows"]:
    if study[INPUT] == "typed":
        return "typed"
    chosen = [setting for setting in COLUMNS if study[setting]]
    if study[MATRIX] and chosen:
        raise Refusal(Message("multiclass.problem.matrix_has_no_roles", setting=chosen[0]))
    is_matrix = study[MATRIX] or (not chosen and looks_like_a_matrix(table(study)))
    return "matrix" if is_matrix else "rows"


@derived
def matrix(study: Study) -> Matrix:
    if source(study) == "rows":
        return sample(study).matrix(sample(study).rows.weights)
    given = typed_matrix(study) if source(study) == "typed" else given_matrix(study).matrix
    if baseline_name(study):
        # Imported here, so that a page starts without it.
        from metrics_core.tasks.multiclass.baselines import in_one_column

        return in_one_column(study, given)
    return given


@derived
def raw_matrix(study: Study) -> Matrix | None:
    """The rows in each cell, where `matrix` holds sums of weights."""
    if source(study) != "rows" or not sample(study).rows.has_weight_column:
        return None
    return sample(study).matrix(sample(study).rows.counts)


def tally(study: Study) -> RowCount | None:
    """None for a matrix of weights or shares, which does not say how many rows there were."""
    if source(study) == "rows":
        return sample(study).rows.tally
    sizes = matrix(study).cells.values()
    return RowCount(int(sum(sizes)), 0) if all(isinstance(n, int) for n in sizes) else None


def given_probabilities(study: Study) -> Probabilities | None:
    return probabilities(study) if source(study) == "rows" else None


@derived
def input_notes(study: Study) -> list[Message]:
    if source(study) != "rows":
        notes = [*given_matrix(study).notes] if source(study) == "matrix" else []
        return notes if tally(study) else [*notes, Message("multiclass.note.fractions")]
    notes = [*roles(study).notes, *sample(study).rows.notes]
    if not roles(study).predicted:
        notes.append(Message("multiclass.note.likeliest", rule=Rule.CLASS_PROBABILITIES))
    return notes


@derived
def overall(study: Study) -> list[Result]:
    return multiclass.overall(matrix(study))


@derived
def averages(study: Study) -> Noted:
    results, zeroed = multiclass.averages(matrix(study))
    notes = [
        Message(f"multiclass.note.zeroed_{of.key}", classes=listed(names), rule=Rule.CLASS_AVERAGES)
        for of, names in zeroed.items()
    ]
    return Noted(results, notes)


@derived
def per_class(study: Study) -> dict[str, list[Result]]:
    """Precision, recall, F1 and support; then AUC and AP if there are probabilities."""
    found, areas = matrix(study), _areas(study)
    lacking = [metric.undefined(_NO_COLUMN) for metric in OVER_ALL_THRESHOLDS] if areas else []
    return {
        name: [*multiclass.class_results(counts), *areas.get(name, lacking)]
        for name, counts in zip(found.names, found.classes, strict=True)
    }


@derived
def of_probabilities(study: Study) -> Noted:
    """Log loss, Brier and macro AUC, or nothing without probabilities."""
    given = given_probabilities(study)
    if given is None:
        return Noted()
    rows, forecast = given
    loss, floored = forecast.log_loss(rows.weights, study[LOG_FLOOR], rows.counts)
    others, notes = _whatever_the_floor(study)
    floor = [floor_note(study[LOG_FLOOR], floored)] if forecast.in_range else []
    return Noted([loss, *others], [*notes, *floor])


@derived
def _whatever_the_floor(study: Study) -> Noted:
    given = probabilities(study)
    assert given is not None
    rows, forecast = given
    notes = []
    if rows.indexes != sample(study).rows.indexes:
        notes.append(Message("multiclass.note.own_rows", count=rows.tally.used))
        notes += [note for note in rows.notes if note not in sample(study).rows.notes]
    if off := forecast.rows_not_summing(rows.counts):
        notes.append(
            Message(
                "multiclass.note.sums",
                count=off,
                within=SUM_TOLERANCE,
                rule=Rule.CLASS_PROBABILITIES,
            )
        )
    aucs = {name: auc for name, (auc, _) in _areas(study).items()}
    if lacking := [
        name
        for name in dict.fromkeys([*matrix(study).names, *aucs])
        if name not in aucs or isinstance(aucs[name].value, Undefined)
    ]:
        notes.append(
            Message(
                "multiclass.note.no_auc", classes=listed(lacking), rule=Rule.CLASS_PROBABILITIES
            )
        )
    return Noted([forecast.brier(rows.weights), macro_auc(list(aucs.values()))], notes)


@derived
def _areas(study: Study) -> dict[str, tuple[Result, Result]]:
    given = given_probabilities(study)
    if given is None:
        return {}
    rows, forecast = given
    areas = {}
    for index, name in enumerate(forecast.names):
        progress.report("areas", index / len(forecast.names))
        areas[name] = auc_and_ap(forecast.sweep(index, rows.weights))
    return areas
