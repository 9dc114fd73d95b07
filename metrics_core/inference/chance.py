"""Tests whether an AUC differs from the 0.5 of guessing (rule 27)."""

from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.findings import ChanceTest
from metrics_core.inference.significance import two_sided_p
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.areas import AUC
from metrics_core.study import Study


def chance_tests(study: Study, evaluator: Evaluator, summary: Summary) -> dict[str, ChanceTest]:
    """The test takes the standard error of DeLong's interval, so that the two always agree."""
    tests: dict[str, ChanceTest] = {}
    for key, interval in summary.intervals.items():
        if key != AUC.key or interval.method != "delong" or not interval.working:
            continue
        result, error = summary.result(key), interval.working[0].number
        if evaluator.why_untested(study):
            # A model's AUC on the rows that it was fitted on lies above 0.5 even for noise.
            if of_fit := evaluator.test_of_fit(study):
                tests[key] = of_fit
        elif result is not None and result.number is not None and error:
            z = (result.number - 0.5) / error
            tests[key] = ChanceTest("delong", z, two_sided_p(z))
    return tests
