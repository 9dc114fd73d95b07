"""A regression table under other tools' conventions."""

from metrics_core.inference.other_tools import Difference, difference, line
from metrics_core.metrics import other_tools as elsewhere
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.sample import sample


@derived
def of_table(study: Study) -> list[Difference]:
    errors = sample(study).errors
    lines = [line(results.averages(study).mape, elsewhere.floored_mape(errors))]
    if min(map(abs, errors.truth)) >= elsewhere.EPSILON:
        return difference("mape_ratio", Rule.MAPE, ("sklearn",), lines)
    zeros = results.mape_skipped(study)
    remarks = [Message("differences.zero_truths", count=zeros)] if zeros else []
    return difference("mape_zero", Rule.MAPE, ("sklearn",), lines, *remarks)
