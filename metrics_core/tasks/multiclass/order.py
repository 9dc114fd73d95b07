"""The order of the classes, if they have one: as it was given, or else by value (rule 37)."""

import csv
from collections import Counter
from collections.abc import Iterable
from functools import partial

from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import any_number, listed, shorten, trim
from metrics_core.reading.values.classes import class_name
from metrics_core.study import Study, attempt, derived, settings
from metrics_core.study.columns import chosen_columns
from metrics_core.study.facets import BASELINE_COLUMN, first_model, of_model
from metrics_core.tasks.multiclass.inputs import model_matrix, source
from metrics_core.tasks.multiclass.sample import roles

ORDER = settings.text("order").for_data()


def given_order(study: Study, names: Iterable[str]) -> list[str] | None:
    """The classes as they were listed, which must include all these `names`."""
    if (text := study[ORDER]) is None:
        return None
    known = dict.fromkeys(names)
    mark = next((mark for mark in ",，、" if mark in text), ",")
    typed = next(csv.reader([text.replace("\n", " ")], delimiter=mark, skipinitialspace=True))
    order = [one if one in known else class_name(one) or one for one in map(trim, typed) if one]
    if repeated := [name for name, times in Counter(order).items() if times > 1]:
        message = Message("multiclass.problem.twice_in_order", name=shorten(repeated[0]))
        raise Refusal(message, setting=ORDER.name)
    if lacking := [name for name in known if name not in order]:
        message = Message("multiclass.problem.not_in_order", classes=listed(lacking))
        raise Refusal(message, setting=ORDER.name)
    return order


def arranged(study: Study, matrix: Matrix) -> Matrix:
    """The matrix with its classes in the order that was given, if one was."""
    order = given_order(study, matrix.names)
    if order is None:
        return matrix
    names = tuple(filter(set(matrix.names).__contains__, order))
    new = list(map(names.index, matrix.names))
    return Matrix(names, {(new[row], new[column]): n for (row, column), n in matrix.cells.items()})


def places(study: Study, own: Iterable[str]) -> dict[str, int] | None:
    """Each class's place, or None if they have no order. Models and groups share one scale."""
    if study[ORDER] is None and any(any_number(name) is None for name in own):
        return None
    names = dict.fromkeys([*own, *_of_every_model(first_model(study))])
    order = given_order(study, own)
    if order is None:
        values = {name: value for name in names if (value := any_number(name)) is not None}
        order = sorted(values, key=values.__getitem__)
    return {name: place for place, name in enumerate(order)}


@derived
def _of_every_model(first: Study) -> list[str]:
    columns = []
    if source(first) == "rows":
        columns = [*roles(first).predicted[1:], *chosen_columns(first, BASELINE_COLUMN)]
    studies = [first, *(of_model(first, str(column.index)) for column in columns)]
    matrices = filter(None, map(partial(attempt, model_matrix), studies))
    return [name for matrix in matrices for name in matrix.names]
