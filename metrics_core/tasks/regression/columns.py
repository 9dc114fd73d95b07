"""The columns of a regression table."""

from metrics_core import reading
from metrics_core.reading import Numbers, Roles
from metrics_core.study import Study, derived
from metrics_core.study.advice import suggests_calculator
from metrics_core.study.columns import (
    LABEL,
    PREDICTED,
    ColumnRoles,
    numbers,
    reference,
    references,
    table,
)
from metrics_core.study.facets import model_column
from metrics_core.study.rows import taken_columns


@derived
@suggests_calculator("regression")
def roles(study: Study) -> Roles:
    # A reshaped table lists its models' columns as scores if the truth has only two values.
    scores = table(study).layout.roles.get("score", ())
    chosen = reference(study, LABEL), references(study, PREDICTED) or scores
    return reading.regression_roles(table(study), *chosen, taken_columns(study))


def column_roles(study: Study) -> ColumnRoles:
    return {LABEL: [roles(study).label], PREDICTED: roles(study).predicted}


def true_values(study: Study) -> Numbers:
    return numbers(study, roles(study).label)


def model_predictions(study: Study) -> Numbers:
    return numbers(study, model_column(study) or roles(study).predicted[0])
