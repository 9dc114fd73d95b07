"""Sums that come out the same in every Python."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import mul
from typing import TypeVar

Key = TypeVar("Key")
EPSILON = sys.float_info.epsilon


def total(numbers: Iterable[float]) -> float:
    """Exact for whole numbers of any size; rounded once for doubles, and infinite on overflow."""
    terms = numbers if isinstance(numbers, list) else list(numbers)
    plain = sum(terms)
    return plain if isinstance(plain, int) or not math.isfinite(plain) else math.fsum(terms)


def weighted_sum(terms: Iterable[float], weights: Iterable[float] | None) -> float:
    return math.fsum(terms if weights is None else map(mul, terms, weights))


def totals_by(keys: Iterable[Key], weights: Iterable[float] | None) -> Mapping[Key, float]:
    """The total weight of each key, or without weights how often it occurs."""
    if weights is None:
        return Counter(keys)
    terms: defaultdict[Key, list[float]] = defaultdict(list)
    for key, weight in zip(keys, weights, strict=True):
        terms[key].append(weight)
    return {key: total(each) for key, each in terms.items()}


def class_sizes(truth: Sequence[int], weights: Sequence[float] | None) -> dict[int, float]:
    """The size of each class, in the order of their codes."""
    return dict(sorted(totals_by(truth, weights).items()))
