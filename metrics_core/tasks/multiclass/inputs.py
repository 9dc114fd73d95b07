"""Where a model's confusion matrix comes from: rows, a table that is a matrix, or typed cells."""

from typing import Any, Literal

from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study, derived
from metrics_core.study.columns import LABEL, PREDICTED, ColumnRoles
from metrics_core.study.rows import COUNT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.special_inputs import (
    as_rows,
    is_said_to_be_rows,
    recognised_matrix,
    refuse_lists,
)
from metrics_core.study.split import SPLITTING
from metrics_core.tasks.multiclass.matrix_table import MATRIX, given_matrix
from metrics_core.tasks.multiclass.sample import PROBABILITY, model_sample, roles
from metrics_core.tasks.multiclass.typed import INPUT, typed_matrix

COLUMNS: tuple[Setting[Any], ...] = (LABEL, PREDICTED, PROBABILITY, WEIGHT, COUNT, *SPLITTING)


@derived
def source(study: Study) -> Literal["typed", "matrix", "rows"]:
    if study[INPUT] == "typed":
        return "typed"
    chosen = [setting for setting in COLUMNS if study[setting]]
    if study[MATRIX] and chosen:
        raise Refusal(Message("multiclass.problem.matrix_has_no_roles", setting=chosen[0]))
    if study[MATRIX]:
        return "matrix"
    recognised = None if chosen or is_said_to_be_rows(study) else recognised_matrix(study)
    if recognised is None or recognised.certainty == "shares":
        refuse_lists(study)
        return "rows"
    if recognised.certainty == "certain" or (
        recognised.certainty == "likely" and recognised.classes > 2
    ):
        return "matrix"
    as_matrix = Message("multiclass.problem.as_matrix", remedy={MATRIX.name: True})
    raise Refusal(
        Message("multiclass.problem.matrix_or_rows"), details=[as_matrix, *as_rows(recognised)]
    )


def shape_notes(study: Study) -> list[Message]:
    """Offers the other reading of a table that could be a matrix as well as rows."""
    recognised = None if study[MATRIX] or source(study) == "typed" else recognised_matrix(study)
    if recognised and source(study) == "matrix":
        return as_rows(recognised)
    if recognised and not (is_said_to_be_rows(study) or any(study[one] for one in COLUMNS)):
        return [Message("multiclass.note.maybe_shares", remedy={MATRIX.name: True})]
    return []


def column_roles(study: Study) -> ColumnRoles:
    if source(study) != "rows":
        return {}
    assigned = roles(study)
    outputs = {PREDICTED: assigned.predicted, PROBABILITY: assigned.probabilities}
    return {LABEL: [assigned.label], **outputs}


@derived
def model_matrix(study: Study) -> Matrix:
    if source(study) == "rows":
        return model_sample(study).matrix(model_sample(study).rows.weights)
    return typed_matrix(study) if source(study) == "typed" else given_matrix(study).matrix
