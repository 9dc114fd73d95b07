"""Where a model's confusion matrix comes from: rows, a table that is a matrix, or typed cells."""

from typing import Any, Literal

from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study, derived
from metrics_core.study.columns import LABEL, PREDICTED, ColumnRoles, table
from metrics_core.study.rows import COUNT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.split import SPLITTING
from metrics_core.tasks.multiclass.matrix_table import MATRIX, given_matrix, looks_like_a_matrix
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
    is_matrix = study[MATRIX] or (not chosen and looks_like_a_matrix(table(study)))
    return "matrix" if is_matrix else "rows"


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
