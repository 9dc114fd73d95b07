"""The variances and covariances of totals over a table's lines, given what is independent."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress, repeat
from operator import mul, sub, truediv
from weakref import WeakKeyDictionary

from metrics_core.inference.bootstrap import FixedClasses, Plan
from metrics_core.numerics.steps import Steps, batches, packed, summed

# Beyond this share of a column's norm, taking off its mean afterwards would cancel digits.
_MOSTLY_MEAN = 0.99


@dataclass(frozen=True, eq=False)
class Total:
    """A total over the lines, and what each independent draw adds to it.

    `norm` is that of the `draws` less their mean, and `offset` that of the mean itself.
    """

    value: float
    draws: Sequence[float]
    norm: float
    offset: float = 0.0
    correlations: WeakKeyDictionary[Total, float] = field(default_factory=WeakKeyDictionary)


def total(plan: Plan, terms: Iterable[float]) -> Steps[Total]:
    """Adds up the lines' terms, within each unit or consecutive block and then over all.

    Terms that are given as bytes must be 0 or 1.
    """
    if plan.fixed_classes:
        return (yield from _within_classes(plan, plan.fixed_classes, terms))
    counts, terms = plan.counts, plan.in_order(plan.weighted(terms))
    if plan.drawn == "blocks" and counts is not None:
        terms = chain.from_iterable(map(repeat, terms, plan.in_order(counts)))
        counts = None
    if plan.units is not None:
        terms = yield from sums_by(plan.units, plan.size, terms)
    draws: Sequence[float]
    if counts is None:
        raw = yield from _about_zero(terms)
        value, draws, offset = raw.value, raw.draws, raw.value / math.sqrt(plan.size)
        if plan.block == 1 and abs(offset) < _MOSTLY_MEAN * raw.norm:
            norm = math.sqrt(raw.norm - offset) * math.sqrt(raw.norm + offset)
            return Total(value, draws, norm, offset)
    else:
        draws = yield from packed(terms)
        value = yield from summed(map(mul, draws, counts))
    centred: Iterable[float] = map(sub, draws, repeat(value / plan.size))
    if counts is not None:
        # A line with a count is that many draws, whose squares add up.
        centred = map(mul, centred, map(math.sqrt, counts))
    if plan.block > 1:
        rows = yield from packed(centred)
        centred = (sum(rows[at : at + plan.block]) for at in range(0, plan.size, plan.block))
    return replace((yield from _about_zero(centred)), value=value)


def total_weight(plan: Plan) -> Steps[Total]:
    if plan.weights is None and plan.units is None:
        return Total(plan.size, (), 0.0)
    return (yield from total(plan, repeat(1.0, plan.lines)))


def correlation(one: Total, other: Total) -> Steps[float]:
    """The correlation of two totals that vary, over the same draws. It is found only once."""
    if one is other:
        return 1.0
    if other not in one.correlations:
        ours, theirs = sorted((one.draws, other.draws), key=lambda draws: isinstance(draws, bytes))
        products: float
        if isinstance(ours, bytes) and isinstance(theirs, bytes):
            products = (int.from_bytes(ours) & int.from_bytes(theirs)).bit_count()
        else:
            is_mask = isinstance(theirs, bytes)
            products = yield from summed(
                compress(ours, theirs) if is_mask else map(mul, ours, theirs)
            )
        centred = (products - one.offset * other.offset) / one.norm / other.norm
        one.correlations[other] = other.correlations[one] = centred
    return one.correlations[other]


def sums_by(codes: Sequence[int], size: int, terms: Iterable[float]) -> Steps[list[float]]:
    """The sum of the terms for each code below `size`."""
    sums, lines = [0.0] * size, iter(terms)
    for some in batches(codes):
        for code, term in zip(some, lines, strict=False):
            sums[code] += term
        yield None
    return sums


def _within_classes(plan: Plan, classes: FixedClasses, terms: Iterable[float]) -> Steps[Total]:
    """A total whose classes keep their weight. Only the gaps to each class's mean move it."""
    each = yield from packed(iter(terms))
    weighted = plan.weighted(each if plan.counts is None else map(mul, each, plan.counts))
    parts, sums = (yield from packed(weighted)), []
    for members in classes.members:
        sums.append((yield from summed(compress(parts, members))))
    means = list(map(truediv, sums, classes.totals))
    gaps = map(sub, each, map(means.__getitem__, classes.members[1]))
    return replace((yield from total(replace(plan, fixed_classes=None), gaps)), value=sum(sums))


def _about_zero(terms: Iterable[float]) -> Steps[Total]:
    if isinstance(terms, bytes):
        return Total(ones := terms.count(1), terms, math.sqrt(ones))
    draws, sums, norms = array("d"), [], []
    for batch in batches(terms):
        draws.fromlist(batch)
        sums.append(sum(batch))
        norms.append(math.hypot(*batch))
        yield None
    return Total(sum(sums), draws, math.hypot(*norms))
