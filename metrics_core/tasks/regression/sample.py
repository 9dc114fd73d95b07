"""The rows of a regression table that are in use, with their errors."""

import math
from dataclasses import dataclass

from metrics_core.metrics.regression.errors import Errors
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Numbers
from metrics_core.study import Study, derived
from metrics_core.study.advice import suggests_calculator
from metrics_core.study.columns import table
from metrics_core.study.facets import baseline_name, shared_with
from metrics_core.study.rows import Rows, select
from metrics_core.tasks.regression.baselines import predictions
from metrics_core.tasks.regression.columns import model_predictions, roles, true_values


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows in use, and their errors."""

    rows: Rows
    errors: Errors


@derived
@suggests_calculator("regression")
def sample(study: Study) -> Sample:
    truth, (predicted,) = true_values(study), _outputs(study)
    shared = shared_with(study, _outputs, lambda first: roles(first).predicted)
    rows = select(study, truth, predicted, *shared)
    counted = rows.counts is not None and not rows.has_weight_column
    errors = Errors(rows.keep(truth.values), rows.keep(predicted.values), rows.weights, counted)
    if math.isinf(errors.largest):
        line = table(study).line_of(rows.indexes[errors.sizes.index(math.inf)])
        detail = Message("problem.error_overflows_on", line=line)
        raise Refusal(Message("problem.error_overflows"), details=[detail])
    return Sample(rows, errors)


def _outputs(study: Study) -> list[Numbers]:
    return [predictions(study) if baseline_name(study) else model_predictions(study)]
