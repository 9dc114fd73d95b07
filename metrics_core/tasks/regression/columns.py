"""The columns of a regression table, and the rows on which they all have a value."""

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
    # A shape takes the outputs for scores if the truth happens to have only two values.
    scores = table(study).layout.roles.get("score", ())
    chosen = reference(study, LABEL), references(study, PREDICTED) or scores
    return reading.regression_roles(table(study), *chosen, taken_columns(study))


def column_roles(study: Study) -> ColumnRoles:
    return {LABEL: [roles(study).label], PREDICTED: roles(study).predicted}


def true_values(study: Study) -> Numbers:
    return numbers(study, roles(study).label)


def model_predictions(study: Study) -> Numbers:
    return numbers(study, model_column(study) or roles(study).predicted[0])
