"""Tests whether an AUC differs from the 0.5 of guessing (rule 27)."""

from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.findings import ChanceTest
from metrics_core.inference.significance import two_sided_p
from metrics_core.inference.summary import Summary
from metrics_core.study import Study


def chance_tests(study: Study, evaluator: Evaluator, summary: Summary) -> dict[str, ChanceTest]:
    """The test takes the standard error of DeLong's interval, so that the two always agree."""
    tests: dict[str, ChanceTest] = {}
    if not summary.intervals or evaluator.why_untested(study):
        return tests
    for key, interval in summary.intervals.items():
        if interval.method == "delong" and interval.working:
            result, error = summary.result(key), interval.working[0].number
            if result is not None and result.number is not None and error:
                z = (result.number - 0.5) / error
                tests[key] = ChanceTest(z, two_sided_p(z))
    return tests
