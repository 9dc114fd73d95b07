"""The matrix and the metrics of a multiclass input, whichever way it came."""

from collections.abc import Sequence
from typing import NamedTuple

from metrics_core import progress
from metrics_core.formula import Result, Undefined
from metrics_core.inference.cautions import almost_perfect, worse_than
from metrics_core.metrics.binary.areas import OVER_ALL_THRESHOLDS, auc_and_ap
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.multiclass.areas import macro_result
from metrics_core.metrics.multiclass.definitions import AVERAGED, class_results, matrix_results
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.metrics.multiclass.ordinal import weighted_kappas
from metrics_core.metrics.multiclass.probability import MACRO_AUC, SUM_TOLERANCE
from metrics_core.metrics.resampling import CellSizes
from metrics_core.problems import Message, Rule
from metrics_core.reading.values.cells import listed
from metrics_core.study import Study, derived
from metrics_core.study.facets import baseline_name
from metrics_core.study.probability import LOG_FLOOR, floor_note
from metrics_core.study.rows import RowCount
from metrics_core.tasks.multiclass import baselines, order
from metrics_core.tasks.multiclass.inputs import model_matrix, shape_notes, source
from metrics_core.tasks.multiclass.matrix_table import given_matrix
from metrics_core.tasks.multiclass.sample import (
    Probabilities,
    Sample,
    model_probabilities,
    model_sample,
    roles,
)
from metrics_core.tasks.one_vs_rest.results import ClassResults

CONFUSED_PAIRS = 10
_NO_COLUMN = Undefined(Message("multiclass.undefined.no_column"), rule=Rule.CLASS_PROBABILITIES)


class ResultsWithNotes(NamedTuple):
    """Some results, with the notes that belong beside them."""

    results: Sequence[Result] = ()
    notes: Sequence[Message] = ()


@derived
def sample(study: Study) -> Sample:
    return baselines.always_majority(study) if baseline_name(study) else model_sample(study)


@derived
def probabilities(study: Study) -> Probabilities | None:
    if source(study) != "rows":
        return None
    return (
        baselines.always_prevalence(study) if baseline_name(study) else model_probabilities(study)
    )


@derived
def matrix(study: Study) -> Matrix:
    return order.arranged(study, _unordered(study))


def _unordered(study: Study) -> Matrix:
    if not baseline_name(study):
        return model_matrix(study)
    if source(study) == "rows":
        return sample(study).matrix(sample(study).rows.weights)
    return baselines.majority_matrix(study, model_matrix(study))


@derived
def raw_matrix(study: Study) -> Matrix | None:
    """The number of rows in each cell. None unless `matrix` holds sums of weights."""
    if source(study) != "rows" or not sample(study).rows.has_weight_column:
        return None
    return order.arranged(study, sample(study).matrix(sample(study).rows.counts))


def tally(study: Study) -> RowCount | None:
    """The number of rows, or None for a matrix of weights or shares."""
    if source(study) == "rows":
        return sample(study).rows.tally
    sizes = matrix(study).cells.values()
    return RowCount(int(sum(sizes)), 0) if all(isinstance(n, int) for n in sizes) else None


@derived
def input_notes(study: Study) -> list[Message]:
    if source(study) != "rows":
        notes = (
            [*given_matrix(study).notes, *shape_notes(study)] if source(study) == "matrix" else []
        )
        return notes if tally(study) else [*notes, Message("multiclass.note.fractions")]
    notes = [*shape_notes(study), *roles(study).notes, *sample(study).rows.notes]
    if not roles(study).predicted:
        notes.append(Message("multiclass.note.likeliest", rule=Rule.CLASS_PROBABILITIES))
    return notes


def overall(study: Study) -> list[Result]:
    return _of_matrix(study)[0]


@derived
def averages(study: Study) -> ResultsWithNotes:
    """The averages, with a note on the classes whose undefined value counted as 0."""
    notes = []
    for metric in AVERAGED:
        named = zip(matrix(study).names, matrix(study).classes, strict=True)
        zeroed = [name for name, counts in named if metric.of(counts.values()).number is None]
        if zeroed and matrix(study).cells:
            key = f"multiclass.note.zeroed_{metric.key}"
            notes.append(Message(key, classes=listed(zeroed), rule=Rule.CLASS_AVERAGES))
    return ResultsWithNotes(_of_matrix(study)[1], notes)


@derived
def places(study: Study) -> dict[str, int] | None:
    """Each class's place in the order, if the classes have one."""
    return order.places(study, matrix(study).names) if matrix(study).cells else None


@derived
def ordered_cells(study: Study) -> CellSizes:
    """The matrix's cells, by the places of their classes."""
    at = list(map((places(study) or {}).__getitem__, matrix(study).names))
    return {(at[row], at[column]): size for (row, column), size in matrix(study).cells.items()}


@derived
def of_order(study: Study) -> list[Result]:
    """The weighted kappas, or nothing for classes without an order."""
    return weighted_kappas(ordered_cells(study)) if places(study) else []


@derived
def _of_matrix(study: Study) -> tuple[list[Result], list[Result]]:
    return matrix_results(matrix(study))


@derived
def classes(study: Study) -> dict[str, ClassResults]:
    """Each class against the rest, in the order of the matrix."""
    whole, raw, areas = matrix(study), raw_matrix(study), _areas(study)
    lacking = [metric.undefined(_NO_COLUMN) for metric in OVER_ALL_THRESHOLDS] if areas else []
    return {
        name: ClassResults(
            counts,
            raw.classes[at] if raw else None,
            class_results(counts),
            areas.get(name, lacking),
        )
        for at, (name, counts) in enumerate(zip(whole.names, whole.classes, strict=True))
    }


def sweep(study: Study, name: str) -> Sweep | None:
    """One class against the rest, ranked by its probability. None if it has no such column."""
    given = probabilities(study)
    if given is None or name not in given.forecast.names:
        return None
    return given.forecast.sweep(given.forecast.names.index(name), given.rows.weights)


@derived
def of_probabilities(study: Study) -> ResultsWithNotes:
    """Log loss, Brier and macro AUC, or nothing without probabilities."""
    given = probabilities(study)
    if given is None:
        return ResultsWithNotes()
    rows, forecast = given
    loss, floored = forecast.log_loss(rows.weights, study[LOG_FLOOR], rows.counts)
    others, notes = _brier_and_auc(study)
    floor = [floor_note(study[LOG_FLOOR], floored)] if forecast.in_range else []
    return ResultsWithNotes([loss, *others], [*notes, *floor])


@derived
def _brier_and_auc(study: Study) -> ResultsWithNotes:
    given = probabilities(study)
    assert given is not None
    rows, forecast = given
    notes, rule = [], Rule.CLASS_PROBABILITIES
    if rows.indexes != sample(study).rows.indexes:
        notes.append(Message("multiclass.note.own_rows", count=rows.tally.used))
        notes += [note for note in rows.notes if note not in sample(study).rows.notes]
    if off := forecast.rows_not_summing(rows.counts):
        notes.append(Message("multiclass.note.sums", count=off, within=SUM_TOLERANCE, rule=rule))
    aucs = {name: auc for name, (auc, _) in _areas(study).items()}
    names = dict.fromkeys([*matrix(study).names, *aucs])
    if lacking := [name for name in names if name not in aucs or aucs[name].number is None]:
        notes.append(Message("multiclass.note.no_auc", classes=listed(lacking), rule=rule))
    mean = macro_result(MACRO_AUC, (aucs[name] for name in names if name in aucs))
    return ResultsWithNotes([forecast.brier(rows.weights), mean], notes)


@derived
def _areas(study: Study) -> dict[str, tuple[Result, Result]]:
    given = probabilities(study)
    if given is None:
        return {}
    rows, forecast = given
    areas = {}
    for index, name in enumerate(forecast.names):
        progress.report("areas", index / len(forecast.names))
        areas[name] = auc_and_ap(forecast.sweep(index, rows.weights))
    return areas


@derived
def cautions(study: Study) -> list[Message]:
    """Warns of a poor or suspiciously good model, by kappa, which is 0 for every constant."""
    counted, (accuracy, _, kappa, _) = matrix(study), overall(study)
    if not (size := counted.pooled.support):
        return []
    largest = float(max(counts.support for counts in counted.classes) / size)
    rows = tally(study)
    return (
        worse_than(kappa, 0, "note.worse_than_chance")
        or almost_perfect(kappa, rows.used if rows else 0)
        or worse_than(accuracy, largest, "note.below_majority")
    )
