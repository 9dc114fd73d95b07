from itertools import islice
from random import Random

import pytest

from metrics_core.numerics.partial_sort import Bands, KeyOrder, Order

LINES = 9000
VALUES = {
    "distinct": lambda draw: draw.random(),
    "few": lambda draw: draw.choice([0.0, -0.0, 0.5, 1.0]),
    "one": lambda draw: 0.5,
    "infinite": lambda draw: draw.choice([draw.random(), float("inf"), -float("inf")]),
}


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("kind", VALUES)
def test_any_page_is_that_of_a_full_stable_sort(kind, descending):
    draw = Random(1)
    first = [VALUES[kind](draw) for _ in range(LINES)]
    second = [draw.randrange(3) for _ in range(LINES)]
    wanted = bytes(draw.random() < 0.4 for _ in range(LINES))
    chosen = [line for line in range(LINES) if wanted[line]]
    expected = sorted(chosen, key=lambda line: (first[line], second[line]), reverse=descending)
    order = KeyOrder(first, second.__getitem__, descending=descending)
    for skip in (len(expected) - 5, 0, 1777, len(expected)):
        assert list(islice(order.lines(wanted, skip), 20)) == expected[skip : skip + 20]
    assert list(order.lines(wanted)) == expected
    unchanged = Order.unchanged(LINES, descending=descending)
    assert list(unchanged.lines(wanted, 2500)) == sorted(chosen, reverse=descending)[2500:]


@pytest.mark.parametrize("kind", VALUES)
def test_a_cut_takes_exactly_the_values_that_reach_it(kind):
    draw = Random(2)
    values = [VALUES[kind](draw) for _ in range(LINES)]
    bands = Bands(values)
    for least in (*values[:60], -1, 0.25, 2, float("inf"), -float("inf")):
        assert bands.at_least(least) == bytes(value >= least for value in values)


def test_the_first_page_sorts_only_a_small_part():
    class Watched(list):
        reads = 0

        def __getitem__(self, line):
            self.reads += 1
            return super().__getitem__(line)

    draw = Random(3)
    values = Watched(draw.random() for _ in range(40_000))
    next(KeyOrder(values).lines(b"\1" * len(values)))
    assert 0 < values.reads < len(values) / 10
