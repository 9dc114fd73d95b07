"""A regression table under other tools' conventions."""

from metrics_core.inference.other_tools import NOT_AVAILABLE, Discrepancy, discrepancy, line
from metrics_core.metrics.regression.other_tools import floored_mape, squared_correlation
from metrics_core.numerics.sums import EPSILON
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.sample import sample

# Up to 2²⁷ copies of a number with this many bits add up in doubles without rounding.
_EXACT_BITS = 26


@derived
def of_table(study: Study) -> list[Discrepancy]:
    return [*_mape(study), *_constant_truth(study), *_squared_correlation(study)]


def _mape(study: Study) -> list[Discrepancy]:
    errors = sample(study).errors
    lines = [line(results.averages(study).mape, floored_mape(errors))]
    if min(map(abs, errors.truth)) >= EPSILON:
        return discrepancy("mape_ratio", Rule.MAPE, ("sklearn",), lines)
    zeros = results.mape_skipped(study)
    remarks = [Message("differences.zero_truths", count=zeros)] if zeros else []
    return discrepancy("mape_zero", Rule.MAPE, ("sklearn",), lines, *remarks)


def _constant_truth(study: Study) -> list[Discrepancy]:
    errors = sample(study).errors
    low, high = errors.ranges[0]
    # For a single row scikit-learn has no R² either.
    if low != high or (errors.weight if errors.counted else len(errors.truth)) < 2:
        return []
    lines = [line(results.averages(study).r2, 0.0 if errors.largest else 1.0)]
    has_exact_mean = low.as_integer_ratio()[0].bit_length() <= _EXACT_BITS and (
        errors.counted or errors.weights is None
    )
    remarks = [Message("differences.inexact_mean")] if errors.largest and not has_exact_mean else []
    return discrepancy("constant_truth", Rule.R2, ("sklearn",), lines, *remarks)


def _squared_correlation(study: Study) -> list[Discrepancy]:
    rsq = squared_correlation(sample(study).errors)
    lines = [line(results.averages(study).r2, NOT_AVAILABLE if rsq is None else rsq)]
    return discrepancy("squared_correlation", None, ("yardstick",), lines)
