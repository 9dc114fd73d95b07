import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.metrics.wilson import Z_95, wilson, wilson_results


@given(st.integers(0, 500), st.integers(1, 500))
def test_each_bound_is_z_of_its_own_standard_errors_from_the_share(successes, trials):
    successes = min(successes, trials)
    results = wilson_results(successes, trials)
    assert [result.value for result in results] == pytest.approx(wilson(successes, trials))
    for result, side in zip(results, (-1, 1), strict=True):
        bound = result.value
        error = math.sqrt(bound * (1 - bound) / trials)
        assert bound - successes / trials == pytest.approx(side * Z_95 * error, abs=1e-12)
        check_working(result)


def test_wilson_reaches_the_ends_exactly():
    assert wilson(0, 7)[0] == wilson_results(0, 7)[0].value == 0
    assert wilson(7, 7)[1] == wilson_results(7, 7)[1].value == 1
    assert isinstance(wilson_results(0, 0)[0].value, Undefined)
