import random

import pytest

from metrics_core.numerics.sorting import RUN, packed_in_order


@pytest.mark.parametrize("size", [0, 1, RUN, RUN + 1, 3 * RUN + 7])
@pytest.mark.parametrize("distinct", [1, 5, 10**9])
def test_it_agrees_with_sorted(size, distinct):
    draw = random.Random(size).random
    values = [int(draw() * distinct) - 2.5 for _ in range(size)]
    assert list(packed_in_order(values)) == sorted(values)
