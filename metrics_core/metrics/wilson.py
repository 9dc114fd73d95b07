"""Wilson's score interval for k successes in n independent trials (Wilson 1927, JASA 22)."""

import math

from metrics_core.formula import Metric, Result, Symbol, sqrt
from metrics_core.problems import Rule

# The standard normal quantile that leaves 2.5% in each tail.
Z_95 = 1.959963984540054

_K, _N, _Z = Symbol("k"), Symbol("n", if_zero="zero.samples"), Symbol("z")
_CENTRE = _K + _Z**2 / 2
_REACH = _Z * sqrt(_K * (_N - _K) / _N + _Z**2 / 4)

WILSON_LOW = Metric(
    "wilson_low", (_CENTRE - _REACH) / (_N + _Z**2), "proportion", Rule.CALIBRATION, None
)
WILSON_HIGH = Metric(
    "wilson_high", (_CENTRE + _REACH) / (_N + _Z**2), "proportion", Rule.CALIBRATION, None
)


def wilson_results(successes: float, trials: float, z: float = Z_95) -> tuple[Result, Result]:
    """Both bounds with their working. Undefined without trials."""
    values = {"k": successes, "n": trials, "z": z}
    return WILSON_LOW.of(values), WILSON_HIGH.of(values)


def wilson(successes: float, trials: float, z: float = Z_95) -> tuple[float, float]:
    """The same bounds in plain doubles, where many are needed. `trials` must be above zero.

    >>> [round(bound, 4) for bound in wilson(6, 10)]
    [0.3127, 0.8318]
    """
    share, rest, widening = successes / trials, (trials - successes) / trials, z * z * (1 / trials)
    upper = share + widening / 2 + math.sqrt(widening) * math.sqrt(share * rest + widening / 4)
    # From the product of the two roots, since subtracting would cancel the digits of a low bound.
    low = share * (share / upper) if share else 0.0
    return low, min(upper / (1 + widening), 1.0) if rest else 1.0
