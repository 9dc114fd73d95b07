"""Where each line's score stands among the scores of the other class."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import count
from operator import add, getitem, neg
from typing import NamedTuple, TypeVar

from metrics_core.metrics.binary.sweep import SortedScores, Sweep
from metrics_core.numerics.steps import Steps, packed, slices

T = TypeVar("T")


class Placed(NamedTuple):
    """One class's distinct scores.

    `under` counts the other class's distinct scores below each, and `through` an equal one too.
    """

    distinct: SortedScores
    under: Sequence[int]
    through: Sequence[int]

    def twice_below(self, other: SortedScores) -> Iterator[float]:
        """Twice the other class's weight below each score, with a tie counting half."""
        if other.weights is None:
            return map(add, self.under, self.through)
        return map(add, *(map(other.below.__getitem__, at) for at in (self.under, self.through)))


class Ranks(NamedTuple):
    """`places` has each line's place in a list of the negatives' and then the positives' scores."""

    truth: bytes
    negatives: Placed
    positives: Placed
    places: Sequence[int]

    def placements(self) -> tuple[Iterator[float], Iterator[float]]:
        """`twice_below` for the negatives' scores, and for the positives'."""
        negatives, positives = self.negatives, self.positives
        return negatives.twice_below(positives.distinct), positives.twice_below(negatives.distinct)

    def by_line(self, by_place: Sequence[T]) -> Iterator[T]:
        return map(by_place.__getitem__, self.places)


def ranks(sweep: Sweep, truth: bytes, scores: Sequence[float]) -> Steps[Ranks]:
    """Ranks the lines, given in the table's order, that the sweep was made from."""
    negatives = sweep.negatives.distinct()
    yield None
    positives = sweep.positives.distinct()
    sides = (yield from _placed(negatives, positives)), (yield from _placed(positives, negatives))
    if len(negatives.scores) == len(positives.scores) == 1:
        return Ranks(truth, *sides, truth)
    # Looking a score up is several times quicker than bisecting for it.
    numbers, by_class = count(), [dict[float, int](), dict[float, int]()]
    for places, own in zip(by_class, (negatives, positives), strict=True):
        for part in slices(len(own.scores)):
            places.update(zip(own.scores[part], numbers, strict=False))
            yield None
    signed_scores = map(neg, scores) if sweep.lower_is_positive else scores
    lines = map(getitem, map(by_class.__getitem__, truth), signed_scores)
    return Ranks(truth, *sides, (yield from packed(lines, "i")))


def _placed(own: SortedScores, other: SortedScores) -> Steps[Placed]:
    under, through = array("i"), array("i")
    for part in slices(len(own.scores)):
        some = own.scores[part]
        within = slice(bisect_left(other.scores, some[0]), bisect_right(other.scores, some[-1]))
        counts, equal = other.place(some, within)
        under.fromlist(counts)
        for index in equal:
            counts[index] += 1
        through.fromlist(counts)
        yield None
    return Placed(own, under, through)
