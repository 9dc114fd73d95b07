"""Exact random draws that come out the same in every Python.

They use only the generator's raw output: its own samplers have changed between versions.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, islice
from random import Random

from metrics_core.numerics.steps import STEP, Steps, listed, slices

_INVERTED_BELOW = 24
_DRAWN_SINGLY = 64
_AMBIGUOUS = 255
# Up to this many rows a line, drawing every row is quicker than one binomial a line.
_ROWS_PER_LINE = 16


def binomial(random: Random, trials: int, p: float) -> int:
    """A binomial draw: how many of `trials` uniform numbers fall below `p`.

    One of them, chosen by its rank, has a beta distribution and settles all on one side of it
    (Devroye 1986, Non-Uniform Random Variate Generation, X.4), so a few rounds do for any size.
    """
    if p > 0.5:
        return trials - binomial(random, trials, 1 - p)
    if trials * p < _INVERTED_BELOW:
        return _by_inversion(random, trials, p)
    rank = int(trials * p)
    below = _gamma(random, rank)
    value = below / (below + _gamma(random, trials + 1 - rank))
    if value <= p:
        return rank + binomial(random, trials - rank, (p - value) / (1 - value))
    return binomial(random, rank - 1, p / value)


def multinomial(random: Random, counts: Sequence[int], rows: int) -> Steps[list[int]]:
    """How often each line is drawn in a resample. Line i has `counts[i]` of the `rows`."""
    drawn: list[int] = []
    if len(counts) > _DRAWN_SINGLY and rows <= _ROWS_PER_LINE * len(counts):
        return (yield from by_line((yield from uniform(random, rows)), counts))
    left = rows
    for count in counts:
        drawn.append(binomial(random, left, count / rows) if count < rows else left)
        left, rows = left - drawn[-1], rows - count
        if not len(drawn) % (STEP // 16):
            yield None
    return drawn


def by_line(by_row: Sequence[int], counts: Sequence[int]) -> Steps[list[int]]:
    """The total over each line's rows."""
    rows, totals = iter(by_row), []
    for part in slices(len(counts)):
        totals += [sum(islice(rows, count)) for count in counts[part]]
        yield None
    return totals


def uniform(random: Random, size: int) -> Steps[bytearray]:
    """How often each of `size` rows comes up in `size` draws with replacement.

    Independent Poisson counts are multinomial given their total, and can be read off random bytes.
    Their mean is set a little low, and the few draws that are then lacking are made one by one.
    """
    times, drawn, draw = bytearray(size), 0, random.random
    while size > _DRAWN_SINGLY:
        drawn = 0
        for part in slices(size):
            times[part] = counts = _poisson(random, part.stop - part.start, 1 - 2 / math.sqrt(size))
            drawn += sum(counts)
            yield None
        if drawn <= size:
            break
    for _ in range(size - drawn):
        times[int(draw() * size)] += 1
    return times


def blocks(random: Random, size: int, length: int) -> Steps[list[int]]:
    """How often each row is drawn in a moving block bootstrap (Künsch 1989)."""
    changes, starts, draw = [0] * (size + 1), size - length + 1, random.random
    for number, filled in enumerate(range(0, size, length), 1):
        start = int(draw() * starts)
        changes[start] += 1
        changes[start + min(length, size - filled)] -= 1
        if not number % STEP:
            yield None
    return (yield from listed(accumulate(islice(changes, size))))


def _poisson(random: Random, size: int, mean: float) -> bytearray:
    cdf, table = _poisson_table(mean)
    raw = random.randbytes(size)
    counts, place = bytearray(raw.translate(table)), -1
    while (place := counts.find(_AMBIGUOUS, place + 1)) >= 0:
        counts[place] = bisect_right(cdf, raw[place] + random.random())
    return counts


@lru_cache(maxsize=8)
def _poisson_table(mean: float) -> tuple[list[float], bytes]:
    """The distribution function times 256, and the count for each byte that determines one."""
    chances = accumulate(range(1, 20), lambda chance, k: chance * mean / k, initial=math.exp(-mean))
    cdf = [256 * p for p in accumulate(chances)]
    counts = [bisect_right(cdf, byte) for byte in range(257)]
    return cdf, bytes(k if k == counts[b + 1] else _AMBIGUOUS for b, k in enumerate(counts[:-1]))


def _by_inversion(random: Random, trials: int, p: float) -> int:
    odds, chance = p / (1 - p), math.exp(trials * math.log1p(-p))
    left, count = random.random(), 0
    while left >= chance > 0 and count < trials:
        left -= chance
        count += 1
        chance *= odds * (trials - count + 1) / count
    return count


def _gamma(random: Random, shape: int) -> float:
    """A gamma draw (Marsaglia and Tsang 2000, ACM Trans. Math. Software 26)."""
    draw, d = random.random, shape - 1 / 3
    while True:
        normal = math.sqrt(-2 * math.log(1 - draw())) * math.cos(math.tau * draw())
        root = 1 + normal / math.sqrt(9 * d)
        cube, square, u = root * root * root, normal * normal, 1 - draw()
        if cube > 0 and (
            u < 1 - 0.0331 * square * square
            or math.log(u) < square / 2 + d * (1 - cube + math.log(cube))
        ):
            return d * cube
