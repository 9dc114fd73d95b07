"""Sums that come out the same in every Python."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import mul

EPSILON = sys.float_info.epsilon


def total(numbers: Iterable[float]) -> float:
    """Exact for whole numbers of any size; rounded once for doubles, and infinite on overflow."""
    terms = numbers if isinstance(numbers, list) else list(numbers)
    plain = sum(terms)
    return plain if isinstance(plain, int) or not math.isfinite(plain) else math.fsum(terms)


def weighted_sum(terms: Iterable[float], weights: Iterable[float] | None) -> float:
    return math.fsum(terms if weights is None else map(mul, terms, weights))


def class_sizes(truth: Sequence[int], weights: Sequence[float] | None) -> dict[int, float]:
    """In the order of the classes' codes."""
    if weights is None:
        return dict(sorted(Counter(truth).items()))
    terms: defaultdict[int, list[float]] = defaultdict(list)
    for code, weight in zip(truth, weights, strict=True):
        terms[code].append(weight)
    return {code: total(terms[code]) for code in sorted(terms)}
