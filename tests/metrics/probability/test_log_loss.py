import math

import pytest
from substitution import check_working

from metrics_core.metrics.multiclass.probability import ClassProbabilities


def test_log_loss_floors_and_counts_rows():
    forecast = ClassProbabilities(("a", "b"), [0, 0, 0], [[0.5, 0.0, 0.01], [0.5, 1.0, 0.99]])
    loss, floored = forecast.log_loss([1, 3, 2], 0.01, counts=[1, 3, 2])
    assert loss.value == pytest.approx((math.log(2) + 5 * math.log(100)) / 6)
    assert floored == 3
    check_working(loss)
