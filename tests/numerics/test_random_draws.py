"""The draws have the distributions that they claim."""

import math
from collections import Counter
from random import Random

import pytest

from metrics_core.numerics import draws
from metrics_core.numerics.steps import STEP, finished


def assert_follows(counts, chance):
    """Pearson's χ² over the likely values lies within five standard deviations of its mean."""
    total = counts.total()
    likely = [k for k in range(min(counts), max(counts) + 1) if chance(k) * total > 10]
    misfit = sum((counts[k] - total * chance(k)) ** 2 / (total * chance(k)) for k in likely)
    assert len(likely) > 2
    assert misfit < len(likely) + 5 * math.sqrt(2 * len(likely))


def binomial_chance(n, p):
    return lambda k: math.comb(n, k) * p**k * (1 - p) ** (n - k)


@pytest.mark.parametrize(("n", "p"), [(5, 0.3), (60, 0.45), (200, 0.5), (900, 0.9), (1000, 0.004)])
def test_binomial(n, p):
    random = Random(3)
    assert_follows(
        Counter(draws.binomial(random, n, p) for _ in range(5000)), binomial_chance(n, p)
    )


@pytest.mark.parametrize("n", [10**9, 10**15, 10**24])
def test_a_huge_binomial_has_the_right_mean_and_spread(n):
    random = Random(4)
    z = [(draws.binomial(random, n, 0.25) - n // 4) / math.sqrt(n * 3 / 16) for _ in range(1500)]
    assert abs(sum(z) / len(z)) < 0.1
    assert sum(x * x for x in z) / len(z) == pytest.approx(1, abs=0.13)


@pytest.mark.parametrize("size", [7, 65, 400])
def test_rows_are_drawn_with_replacement(size):
    random, each, in_a_third = Random(5), Counter(), Counter()
    for _ in range(1500):
        times = finished(draws.uniform(random, size))
        assert sum(times) == size
        each.update(times)
        in_a_third[sum(times[: size // 3])] += 1
    assert_follows(each, binomial_chance(size, 1 / size))
    assert_follows(in_a_third, binomial_chance(size, size // 3 / size))


@pytest.mark.parametrize("counts", [[3, 0, 50, 7, 0], [2] * 80 + [0, 40]])
def test_counted_lines_come_up_as_their_rows_would(counts):
    random, rows, largest = Random(6), sum(counts), Counter()
    for _ in range(1500):
        times = finished(draws.multinomial(random, counts, rows))
        assert sum(times) == rows
        assert not any(drawn for drawn, count in zip(times, counts, strict=True) if not count)
        largest[times[counts.index(max(counts))]] += 1
    assert_follows(largest, binomial_chance(rows, max(counts) / rows))


@pytest.mark.parametrize(("size", "length"), [(10, 3), (10, 9), (STEP + 5, 700)])
def test_blocks_are_runs_of_rows_laid_end_to_end(size, length):
    random, rows = Random(7), []
    while len(rows) < size:
        start = int(random.random() * (size - length + 1))
        rows += range(start, start + length)
    wanted = Counter(rows[:size])
    assert finished(draws.blocks(Random(7), size, length)) == [wanted[row] for row in range(size)]
