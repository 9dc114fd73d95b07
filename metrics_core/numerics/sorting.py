"""Sorting a million doubles without leaving the processor's cache.

One `sorted` would chase float objects scattered over many megabytes. This is a sample sort: short
runs are sorted and packed, then cut at common values, and each band between two cuts is merged.
"""

from __future__ import annotations

import math
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from metrics_core.numerics.steps import Steps, batches

RUN = 16384
_SAMPLES_PER_RUN = 32


def sample_sort(
    values: Iterable[Any], typecode: str = "d", key: Callable[[Any], float] | None = None
) -> Steps[array[Any]]:
    """The values in ascending order, as an array. Equal ones keep their order."""
    runs = []
    for run in batches(values, RUN):
        runs.append(array(typecode, sorted(run, key=key)))
        yield None
    if len(runs) == 1:
        return runs[0]
    samples = chain.from_iterable(run[:: RUN // _SAMPLES_PER_RUN] for run in runs)
    cuts = sorted(map(key or float, samples))[::_SAMPLES_PER_RUN]
    ordered, starts = array(typecode), [0] * len(runs)
    for cut in [*cuts, math.inf]:
        band = array(typecode)
        for index, packed in enumerate(runs):
            start, starts[index] = starts[index], bisect_right(packed, cut, starts[index], key=key)
            band += packed[start : starts[index]]
        ordered.fromlist(sorted(band, key=key))
        yield None
    return ordered


def argsort(lines: Iterable[int], keys: Sequence[float]) -> Steps[array[int]]:
    """The lines in the order of their keys."""
    return sample_sort(lines, "i", keys.__getitem__)
