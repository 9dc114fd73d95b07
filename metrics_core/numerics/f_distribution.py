"""Quantiles of the F distribution with even degrees of freedom, which may have any size."""

import math

# From here on the expansion is right to about nine digits, and the sums would be slow.
_EXPANDED_FROM = 10_000
_NEGLIGIBLE = 1e-18
_CONVERGED = 1e-9


def f_quantile(a: int, b: int, z: float) -> float:
    """The value that F(2b, 2a) exceeds as often as a standard normal exceeds `z`, for z ≥ 0.

    >>> round(f_quantile(5, 2, 1.959963984540054), 4)
    4.4683
    """
    if min(a, b) >= _EXPANDED_FROM:
        return math.exp(_expanded(1 / a, 1 / b, z))
    wanted, longest_step = math.log(math.erfc(z / math.sqrt(2)) / 2), math.sqrt(1 / a + 1 / b)
    # The logarithm of the tail is concave in ln F, so Newton's method cannot go astray.
    logarithm, step = 0.0, math.inf
    while abs(step) > _CONVERGED:
        f = math.exp(logarithm)
        tail, rest = 1 + _terms(b, a, 1 / f, 1), _terms(a, b, f, 0)
        step = (math.log(tail / (tail + rest)) - wanted) * tail * (1 / a + 1 / b / f)
        logarithm += min(step, longest_step)
    return math.exp(logarithm)


def _terms(falling: int, rising: int, factor: float, first: int) -> float:
    """A sum of binomial probabilities in a + b − 1 trials, relative to that of a successes.

    It runs over the counts on one side of a. F's tail is the chance of a or more. Each term is a
    multiple of its neighbour, so no factorial is needed.
    """
    term, terms = 1.0, 0.0
    for index in range(first, falling):
        term *= factor * (1 - index / falling) / (1 + index / rising)
        terms += term
        if term <= _NEGLIGIBLE * terms:
            break
    return terms


def _expanded(x: float, y: float, z: float) -> float:
    """ln F by the Cornish-Fisher expansion, where `x` is 1/a and `y` is 1/b.

    ln F is a difference of the logarithms of two gamma variables, whose cumulants are polygammas.
    """
    if not x + y:
        return 0.0
    mean = (x - y) / 2 + (x * x - y * y) / 12
    variance = x + y + (x * x + y * y) / 2
    third, fourth = (x * x - y * y + x**3 - y**3) / variance, 2 * (x**3 + y**3) / variance
    second_order = fourth * (z**3 - 3 * z) / 24 - third * third * (2 * z**3 - 5 * z) / 36
    deviation = math.sqrt(variance)
    return mean + deviation * z + third * (z * z - 1) / 6 + second_order / deviation
