import random

import pytest

from metrics_core.numerics.sorting import RUN, argsort, sample_sort
from metrics_core.numerics.steps import finished


@pytest.mark.parametrize("size", [0, 1, RUN, RUN + 1, 3 * RUN + 7])
@pytest.mark.parametrize("distinct", [1, 5, 10**9])
def test_it_agrees_with_sorted(size, distinct):
    draw = random.Random(size).random
    values = [int(draw() * distinct) - 2.5 for _ in range(size)]
    assert list(finished(sample_sort(values))) == sorted(values)


@pytest.mark.parametrize("distinct", [1, 3, 10**9])
def test_sorting_in_steps_is_stable(distinct):
    draw = random.Random(8).random
    keys = [float(int(draw() * distinct)) for _ in range(2 * RUN)]
    lines = range(len(keys))
    assert list(finished(argsort(lines, keys))) == sorted(lines, key=keys.__getitem__)
