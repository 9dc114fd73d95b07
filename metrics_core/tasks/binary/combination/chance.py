"""Tests the combined model against one that has no marker (rule 27)."""

import math

from metrics_core.inference.findings import ChanceTest
from metrics_core.inference.significance import chi_square_p
from metrics_core.study import Study
from metrics_core.study.facets import ALONGSIDE, MEMBER
from metrics_core.tasks.binary.combination.equation import Equation
from metrics_core.tasks.binary.combination.model import equation
from metrics_core.tasks.binary.sample import sweep


def against_intercept(study: Study) -> ChanceTest | None:
    """The likelihood-ratio test, if the study's rows are all those that it was fitted on."""
    fitted = equation(study)
    if not isinstance(fitted, Equation) or study[MEMBER] or study[ALONGSIDE]:
        return None
    sizes = sweep(study).positives.total, sweep(study).negatives.total
    without_markers = sum(size * math.log(size / sum(sizes)) for size in sizes)
    chi2 = max(2 * (fitted.fit.log_likelihood - without_markers), 0.0)
    return ChanceTest("likelihood_ratio", chi2, chi_square_p(chi2, len(fitted.names)))
