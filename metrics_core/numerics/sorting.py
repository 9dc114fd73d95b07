"""Sorting a million doubles without leaving the processor's cache.

One `sorted` would chase float objects scattered over many megabytes. This is a sample sort: short
runs are sorted and packed, then cut at common values, and each band between two cuts is merged.
"""

import math
from array import array
from bisect import bisect_right
from collections.abc import Iterable
from itertools import chain, islice

RUN = 16384
_SAMPLES_PER_RUN = 32


def packed_in_order(values: Iterable[float]) -> "array[float]":
    pending, runs = iter(values), []
    while run := sorted(islice(pending, RUN)):
        runs.append(array("d", run))
    if len(runs) == 1:
        return runs[0]
    samples = sorted(chain.from_iterable(run[:: RUN // _SAMPLES_PER_RUN] for run in runs))
    ordered, starts = array("d"), [0] * len(runs)
    for cut in [*samples[::_SAMPLES_PER_RUN], math.inf]:
        band = array("d")
        for index, packed in enumerate(runs):
            start, starts[index] = starts[index], bisect_right(packed, cut, starts[index])
            band += packed[start : starts[index]]
        ordered.fromlist(sorted(band))
    return ordered
