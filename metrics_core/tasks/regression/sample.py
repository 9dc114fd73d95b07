"""From the table to the columns that regression metrics take."""

import math
from dataclasses import dataclass

from metrics_core import reading
from metrics_core.metrics.regression.errors import Errors
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Numbers, Roles, TypedColumn
from metrics_core.study import Study, derived
from metrics_core.study.columns import LABEL, PREDICTED, numbers, table
from metrics_core.study.facets import baseline_name, model_column, shared_with
from metrics_core.study.rows import Rows, select, taken_columns


@dataclass(frozen=True, eq=False)
class Sample:
    """`errors` has one entry for each of the `rows`."""

    rows: Rows
    errors: Errors


@derived
def roles(study: Study) -> Roles:
    chosen = study[LABEL], study[PREDICTED]
    return reading.regression_roles(table(study), *chosen, taken_columns(study))


@derived
def sample(study: Study) -> Sample:
    return sample_having(study)


def sample_having(study: Study, *also_needed: TypedColumn) -> Sample:
    """The sample on the rows that have these cells too."""
    truth = numbers(study, roles(study).label)
    (predicted,) = _outputs(study)
    rows = select(study, truth, predicted, *also_needed, *shared_with(study, _outputs))
    counted = rows.counts is not None and not rows.has_weight_column
    errors = Errors(rows.keep(truth.values), rows.keep(predicted.values), rows.weights, counted)
    if math.isinf(errors.largest):
        line = table(study).line_of(rows.indexes[errors.sizes.index(math.inf)])
        detail = Message("problem.error_overflows_on", line=line)
        raise Refusal(Message("problem.error_overflows"), details=[detail])
    return Sample(rows, errors)


def _outputs(study: Study) -> list[Numbers]:
    if baseline_name(study) is None:
        return [numbers(study, model_column(study) or roles(study).predicted[0])]
    # Imported here, so that a page starts without it.
    from metrics_core.tasks.regression.baselines import predictions

    return [predictions(study)]
