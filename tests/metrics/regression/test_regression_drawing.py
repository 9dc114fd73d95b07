import random

from hypothesis import given
from hypothesis import strategies as st

from metrics_core.metrics.regression.drawing import clouds, histogram
from metrics_core.metrics.regression.errors import Errors

TENTHS = st.integers(-40, 40)


@given(st.lists(st.tuples(TENTHS, TENTHS, st.integers(1, 5)), min_size=1, max_size=30))
def test_each_bin_holds_the_errors_between_its_edges(rows):
    truth, predicted, counts = zip(*rows, strict=True)
    errors = Errors([y / 10 for y in truth], [p / 10 for p in predicted], counts, counted=True)
    bins = histogram(errors)
    assert sum(held.weight for held in bins) == sum(counts)
    for low, high, weight in bins:
        assert weight == sum(count for y, p, count in rows if low <= (p - y) / 10 < high)


def test_thinning_keeps_points_that_stand_alone():
    draw = random.Random(0)
    truth = [draw.gauss(50, 5) for _ in range(20_000)]
    predicted = [y + draw.gauss(0, 1) for y in truth]
    truth[7], predicted[7], predicted[12_345] = 100.0, 100.0, 0.0
    for cloud in clouds(Errors(truth, predicted)):
        assert {7, 12_345} <= set(cloud.rows) - set(cloud.dense)
        assert 0 < len(cloud.dense) < len(cloud.rows) < 1000
