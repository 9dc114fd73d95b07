"""A regression table under other tools' conventions."""

from metrics_core.inference.other_tools import Discrepancy, discrepancy, line
from metrics_core.metrics.regression.results import floored_mape
from metrics_core.numerics.sums import EPSILON
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.sample import sample


@derived
def of_table(study: Study) -> list[Discrepancy]:
    errors = sample(study).errors
    lines = [line(results.averages(study).mape, floored_mape(errors))]
    if min(map(abs, errors.truth)) >= EPSILON:
        return discrepancy("mape_ratio", Rule.MAPE, ("sklearn",), lines)
    zeros = results.mape_skipped(study)
    remarks = [Message("differences.zero_truths", count=zeros)] if zeros else []
    return discrepancy("mape_zero", Rule.MAPE, ("sklearn",), lines, *remarks)
