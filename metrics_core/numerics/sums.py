"""Adding up, the same way in every Python."""

import math
from collections.abc import Iterable
from operator import mul


def total(numbers: Iterable[float]) -> float:
    """Exact for whole numbers of any size; rounded once for doubles, and infinite on overflow."""
    terms = numbers if isinstance(numbers, list) else list(numbers)
    plain = sum(terms)
    return plain if isinstance(plain, int) or not math.isfinite(plain) else math.fsum(terms)


def terms_shown(count: int) -> int:
    """How many terms of a sum to write out. An ellipsis never stands for a single one."""
    return count if count <= 4 else 3


def weighted_sum(terms: Iterable[float], weights: Iterable[float] | None) -> float:
    return math.fsum(terms if weights is None else map(mul, terms, weights))
