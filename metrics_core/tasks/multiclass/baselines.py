"""Classes predicted with no model: the commonest, or each with its share (rule 25)."""

from collections.abc import Sequence
from dataclasses import replace

from metrics_core.inference.options import BASELINE_CLASS
from metrics_core.metrics.multiclass.matrix import Matrix, rounded
from metrics_core.numerics.sums import class_sizes
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.classes import class_name
from metrics_core.study import Study, derived, facets
from metrics_core.study.columns import table
from metrics_core.study.learning import Learned, learn
from metrics_core.study.rows import select
from metrics_core.tasks.multiclass import sample
from metrics_core.tasks.multiclass.inputs import model_matrix, source
from metrics_core.tasks.multiclass.sample import Probabilities, Sample


@derived
def shares(study: Study) -> Learned[dict[str, float]]:
    """Each class's share of the training rows, or without a split of the evaluated ones."""
    if source(study) != "rows":
        return Learned(_in_matrix(facets.first_model(study)), "evaluated")
    return learn(study, None, _in_training, _in_matrix)


@derived
def majority_class(study: Study) -> Learned[str]:
    """The class that was typed, or else the largest. Of several of one size, the first."""
    (by_class, origin), typed = shares(study), study[BASELINE_CLASS]
    if typed is None:
        return Learned(max(by_class, key=by_class.__getitem__, default=""), origin)
    names = list(dict.fromkeys([*model_matrix(facets.first_model(study)).names, *by_class]))
    if (name := typed if typed in names else class_name(typed) or typed) not in names:
        message = Message("problem.no_such_class", name=shorten(typed), classes=listed(names))
        raise Refusal(message, setting=BASELINE_CLASS.name, choices=names[:30])
    return Learned(name, "typed")


def always_majority(study: Study) -> Sample:
    data = sample.model_sample(facets.of_model(study, facets.FIRST))
    name = majority_class(study).value
    names = data.names if name in data.names else (*data.names, name)
    return replace(data, names=names, predicted=[names.index(name)] * len(data.truth))


def always_prevalence(study: Study) -> Probabilities | None:
    given = sample.model_probabilities(facets.of_model(study, facets.FIRST))
    if given is None or facets.baseline_name(study) != "prevalence":
        return None
    (rows, forecast), learned = given, shares(study).value
    # A class that only the training rows have keeps its share, which the Brier score counts.
    names = tuple(dict.fromkeys([*forecast.names, *learned]))
    columns = [[learned.get(name, 0.0)] * len(forecast.truth) for name in names]
    return Probabilities(rows, replace(forecast, names=names, columns=columns))


def majority_matrix(study: Study, matrix: Matrix) -> Matrix:
    """The majority baseline's matrix, where there are no rows: every count moves to one column."""
    name = majority_class(study).value
    column = matrix.names.index(name) if name else 0
    sizes = enumerate(rounded(counts.support) for counts in matrix.classes)
    return Matrix(matrix.names, {(row, column): size for row, size in sizes if size})


def _in_training(study: Study) -> dict[str, float]:
    truth = table(study).classes(sample.roles(study).label)
    rows = select(study, truth)
    sizes = class_sizes(rows.keep(truth.codes), rows.weights)
    return _as_shares([truth.names[code] for code in sizes], list(sizes.values()))


def _in_matrix(study: Study) -> dict[str, float]:
    matrix = model_matrix(study)
    return _as_shares(matrix.names, [rounded(counts.support) for counts in matrix.classes])


def _as_shares(names: Sequence[str], sizes: Sequence[float]) -> dict[str, float]:
    whole = sum(sizes)
    return {name: size / whole for name, size in zip(names, sizes, strict=True) if size}
