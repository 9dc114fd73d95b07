"""Deals rows into the folds of a seeded, stratified cross-validation (rule 30)."""

from collections.abc import Iterator, Sequence
from itertools import compress, cycle
from operator import add, mul, sub
from random import Random

from metrics_core.inference.bootstrap import Plan
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.metrics.units import Units
from metrics_core.numerics import draws
from metrics_core.numerics.masks import mask_of
from metrics_core.numerics.sorting import argsort
from metrics_core.numerics.steps import Steps, batches, listed, packed

FOLDS = 10
# The counted lines of a class with more rows than this are divided by chance, not row by row.
_MOST_DEALT = 200_000

# For each fold, how many of each line's rows it holds.
Folds = list[Sequence[int]]


def stratified_folds(plan: Plan, truth: bytes, seed: int) -> Steps[Folds]:
    """Ten folds, or fewer if one would lack a class. A unit or a block stays in one fold."""
    random, counts = Random(seed), plan.counts
    if plan.drawn == "rows" and counts is not None:
        return (yield from _of_counted_lines(random, truth, counts))
    classes = [truth, truth.translate(OTHER_CLASS)]
    units = None if plan.drawn == "rows" else Units.of(plan.units or list(plan.blocks()))
    yield None
    classes = list(map(units.any, classes)) if units else classes
    size = min(FOLDS, *(members.count(1) for members in classes))
    folds = yield from _dealt(random, size, *classes)
    if units:
        folds = bytes((yield from listed(map(folds.__getitem__, units.members))))
    return [
        mask if counts is None else list(map(mul, mask, counts)) for mask in _masks(folds, size)
    ]


def _dealt(random: Random, size: int, has_positive: bytes, has_negative: bytes) -> Steps[bytes]:
    """Each draw's fold. Negative, mixed and positive draws are shuffled apart and dealt in turn."""
    kinds = zip(has_positive, has_negative, strict=True)
    keys = yield from packed(positive - negative + random.random() for positive, negative in kinds)
    folds, turns = bytearray(len(keys)), cycle(range(size))
    for batch in batches((yield from argsort(range(len(keys)), keys))):
        for draw, fold in zip(batch, turns, strict=False):
            folds[draw] = fold
        yield None
    return bytes(folds)


def _of_counted_lines(random: Random, truth: bytes, counts: Sequence[int]) -> Steps[Folds]:
    """The folds of the same table with each row written out."""
    positives = sum(compress(counts, truth))
    sizes, held = (sum(counts) - positives, positives), Folds()
    dealt = [n if sizes[flag] <= _MOST_DEALT else 0 for flag, n in zip(truth, counts, strict=True)]
    rows, size = b"".join(truth[i : i + 1] * n for i, n in enumerate(dealt)), min(FOLDS, *sizes)
    folds = yield from _dealt(random, size, rows, rows.translate(OTHER_CLASS))
    left = list(map(sub, counts, dealt))
    for fold, mask in enumerate(_masks(folds, size)):
        drawn = yield from listed(n and draws.binomial(random, n, 1 / (size - fold)) for n in left)
        left = list(map(sub, left, drawn))
        held.append(list(map(add, (yield from draws.by_line(mask, dealt)), drawn)))
    return held


def _masks(folds: bytes, size: int) -> Iterator[bytes]:
    return (mask_of(folds, {fold}) for fold in range(size))
