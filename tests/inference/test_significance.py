import math
from fractions import Fraction

import pytest

from metrics_core.inference.significance import critical_z, holm, mcnemar


def exact_mcnemar(b, c):
    n, ways, tail = b + c, 1, 0
    for k in range(min(b, c) + 1):
        tail, ways = tail + ways, ways * (n - k) // (k + 1)
    return min(float(Fraction(2 * tail, 2**n)), 1)


@pytest.mark.parametrize(
    ("b", "c"),
    [(0, 0), (0, 1), (0, 6), (5, 5), (32, 27), (1000, 1002), (900, 1200), (5, 3000), (4000, 6000)],
)
def test_mcnemar_is_the_exact_binomial_test(b, c):
    assert mcnemar(b, c) == mcnemar(c, b) == pytest.approx(exact_mcnemar(b, c), rel=1e-11, abs=0)


@pytest.mark.parametrize("n", [10**6, 10**8, 10**12, 10**40])
def test_mcnemar_nears_the_normal_tail_on_many_rows(n):
    root = math.isqrt(n)
    wanted = math.erfc((2 - 1 / root) / math.sqrt(2))
    assert mcnemar(n // 2 - root, n // 2 + root) == pytest.approx(wanted, rel=1e-5)


def test_holm_steps_down_and_never_reorders():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []


def test_the_normal_quantile():
    assert critical_z(0.9) == pytest.approx(1.6448536269514722, rel=1e-14)
