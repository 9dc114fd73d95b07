"""Normal quantiles, the tail of χ², McNemar's exact test and Holm's adjustment (rule 24)."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from metrics_core.metrics.wilson import Z_95

_EXACT_UP_TO = 2000
# From here on the normal curve gives a fair coin's tail to some nine digits.
_NORMAL_FROM = 10**9


def critical_z(level: float) -> float:
    return Z_95 if level == 0.95 else -NormalDist().inv_cdf((1 - level) / 2)


def alpha_of(level: float) -> float:
    """The significance level that goes with a confidence level, free of rounding error.

    >>> alpha_of(0.95), 1 - 0.95
    (0.05, 0.050000000000000044)
    """
    return round(1 - level, 15)


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


def chi_square_p(chi2: float, df: int) -> float:
    """The upper tail of χ², which for whole degrees of freedom is a finite sum.

    >>> round(chi_square_p(3.841459, 1), 6), round(chi_square_p(11.0705, 5), 6)
    (0.05, 0.05)
    """
    if chi2 <= 0:
        return 1.0
    half, odd = chi2 / 2, df % 2
    powers = (index + odd / 2 for index in range(df // 2))
    terms = (math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return min(math.fsum(terms) + odd * math.erfc(math.sqrt(half)), 1.0)


def mcnemar(only_first: int, only_second: int) -> float:
    """Twice the chance that a fair coin splits the disagreements at least this unevenly.

    >>> mcnemar(1, 5), mcnemar(0, 0)
    (0.21875, 1.0)
    """
    k, n = min(only_first, only_second), only_first + only_second
    if n - 2 * k <= 1:
        return 1.0
    if n <= _EXACT_UP_TO:
        ways = tail = 1
        for taken in range(k):
            ways = ways * (n - taken) // (taken + 1)
            tail += ways
        return tail / (1 << (n - 1))
    if (n - 2 * k) ** 2 > 1600 * n:
        return 0.0
    if n >= _NORMAL_FROM:
        return two_sided_p(math.sqrt((n - 2 * k - 1) ** 2 / n))
    # Stirling's series, arranged so that nothing large cancels (Loader 2000).
    gap = (n - 2 * k) / n
    logarithm = _stirling_rest(n) - _stirling_rest(k) - _stirling_rest(n - k)
    logarithm -= k * math.log1p(-gap) + (n - k) * math.log1p(gap)
    term = terms = 1.0
    for taken in range(k, 0, -1):
        term *= taken / (n - taken + 1)
        terms += term
        if term < 1e-18:
            break
    return min(2 * terms * math.sqrt(n / (math.tau * k * (n - k))) * math.exp(logarithm), 1.0)


def holm(ps: Sequence[float]) -> list[float]:
    """Adjusts p-values for multiple tests (Holm 1979, Scandinavian Journal of Statistics 6).

    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    adjusted, highest = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        adjusted[index] = highest = min(max(highest, (len(ps) - rank) * ps[index]), 1.0)
    return adjusted


def _stirling_rest(n: int) -> float:
    return (1 / 12 - (1 / 360 - 1 / (1260 * n * n)) / (n * n)) / n
