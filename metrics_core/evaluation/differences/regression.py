"""A regression table under other tools' conventions."""

from metrics_core.evaluation.differences import Difference, difference, line
from metrics_core.evaluation.regression import results
from metrics_core.evaluation.regression.sample import sample
from metrics_core.evaluation.study import Study, derived
from metrics_core.metrics import elsewhere
from metrics_core.problems import Message


@derived
def of_table(study: Study) -> list[Difference]:
    errors = sample(study).errors
    lines = [line(results.averages(study).mape, elsewhere.floored_mape(errors))]
    if min(map(abs, errors.truth)) >= elsewhere.EPSILON:
        return difference("mape_ratio", 11, ("sklearn",), lines)
    zeros = results.mape_skipped(study)
    remarks = [Message("differences.zero_truths", count=zeros)] if zeros else []
    return difference("mape_zero", 11, ("sklearn",), lines, *remarks)
