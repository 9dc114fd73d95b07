"""A metric in each resample comes from its own formula, and from nothing but the resamples."""

import math
from array import array

import pytest

from metrics_core.inference.bootstrap import replicates
from metrics_core.metrics.binary.confusion import FBETA, PRECISION, Confusion
from metrics_core.metrics.regression.definitions import PLAIN

COUNTS = Confusion(tp=6, fp=4, fn=2, tn=8).values(beta=3)
# Ordinary values come as an array and are put in as doubles. Extreme ones stay a list.
columns = pytest.mark.parametrize("column", [lambda x: array("d", x), list], ids=["array", "list"])


@columns
def test_each_resample_goes_through_the_formula(column):
    resamples = {"TP": column([1, 3, 0]), "FP": column([3, 1, 0])}
    values = replicates(PRECISION.of(COUNTS), resamples)
    assert values == pytest.approx([0.25, 0.75, math.nan], nan_ok=True)


@columns
def test_a_parameter_keeps_its_value(column):
    resamples = {"TP": column([1]), "FP": column([1]), "FN": column([2])}
    assert replicates(FBETA.of(COUNTS), resamples) == [10 / 29]


@columns
def test_an_input_that_was_not_resampled_is_an_error(column):
    with pytest.raises(LookupError, match="precision needs FP"):
        replicates(PRECISION.of(COUNTS), {"TP": column([1, 3])})
    with pytest.raises(LookupError, match="mae needs sizes"):
        replicates(PLAIN.mae.of({"sizes": 6, "n": 3}), {"n": column([3, 3])})
