"""Every threshold at once: each class's scores, sorted once (rules 4 and 5)."""

import math
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, compress, islice, repeat
from operator import mul, ne, neg, sub
from typing import Self

from metrics_core import progress
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.numerics.primitives import sorted_doubles

OTHER_CLASS = bytes.maketrans(b"\x00\x01", b"\x01\x00")
# The same weights, summed in another order, may differ by this share of their total.
SUMMING_ERROR = 1e-12


class SortedScores:
    """One class's scores in ascending order.

    `below[i]` is the weight of `scores[:i]` and `above[i]` that of `scores[i:]`.
    With no weights they are ranges, which cost no memory.
    """

    def __init__(self, scores: Iterable[float], weights: Iterable[float] | None = None) -> None:
        self.below: Sequence[float]
        self.above: Sequence[float]
        self.weights: list[float] | None = None
        if weights is None:
            self.scores: array[float] = sorted_doubles(scores)
            self.below = range(len(self.scores) + 1)
            self.above = self.below[::-1]
            return
        listed = list(scores)
        order = sorted(range(len(listed)), key=listed.__getitem__)
        self.scores = array("d", map(listed.__getitem__, order))
        self.weights = list(map(list(weights).__getitem__, order))
        # Summed from each end, since a difference would lose a light tail beside a heavy head.
        self.below = list(accumulate(self.weights, initial=0))
        self.above = list(accumulate(reversed(self.weights), initial=0))[::-1]

    @property
    def total(self) -> float:
        return self.above[0]

    def tie_starts(self) -> Sequence[int]:
        """The index at which each distinct score first occurs."""
        everywhere = range(len(self.scores))
        if all(map(ne, islice(self.scores, 1, None), self.scores)):
            return everywhere
        return list(compress(everywhere, map(ne, self.scores, chain([math.inf], self.scores))))

    def distinct(self) -> Self:
        """The same scores, with each tie merged into one that has the tie's weight."""
        starts = self.tie_starts()
        if len(starts) == len(self.scores):
            return self
        merged, edges = type(self)(()), [*starts, len(self.scores)]
        merged.scores = array("d", map(self.scores.__getitem__, starts))
        merged.below = list(map(self.below.__getitem__, edges))
        merged.above = list(map(self.above.__getitem__, edges))
        merged.weights = list(map(sub, merged.above, merged.above[1:]))
        return merged

    def scaled(self, factor: float) -> Self:
        """The same scores, with every weight multiplied by a factor."""

        def times(weights: Iterable[float]) -> list[float]:
            return list(map(mul, weights, repeat(factor)))

        scaled = type(self)(())
        scaled.scores, scaled.below = self.scores, times(self.below)
        if self.weights is None:
            scaled.weights, scaled.above = [factor] * len(self.scores), scaled.below[::-1]
        else:
            scaled.weights, scaled.above = times(self.weights), times(self.above)
        return scaled

    def weighted(self, values: Iterable[float]) -> Iterable[float]:
        """One value for each score, times that score's weight."""
        return values if self.weights is None else map(mul, values, self.weights)

    def place(
        self, ascending: Iterable[float], within: slice | None = None
    ) -> tuple[list[int], list[int]]:
        """`bisect_left` for each value, and the positions of the values that equal a score.

        One merging pass is several times quicker than bisecting. It looks only `within` a slice.
        """
        counts: list[int] = []
        equal = []
        scores, start = (self.scores[within], within.start) if within else (self.scores, 0)
        following = enumerate(chain(scores, [math.inf]), start)
        count, score = next(following)
        for value in ascending:
            if score < value:
                for count, score in following:  # noqa: B007
                    if score >= value:
                        break
            if score == value:
                equal.append(len(counts))
            counts.append(count)
        return counts, equal


@dataclass(frozen=True, eq=False)
class Sweep:
    """Both classes' sorted scores, from which the counts at any threshold are read.

    They are held as *signed scores*: negated where lower means positive, so that higher is always
    more positive. A *threshold* is in the user's own units.
    """

    positives: SortedScores
    negatives: SortedScores
    lower_is_positive: bool = False

    @classmethod
    def of(
        cls,
        truth: bytes,
        scores: Sequence[float],
        weights: Sequence[float] | None = None,
        *,
        lower_is_positive: bool = False,
    ) -> Self:
        """Sorts the scores. `truth` is 1 for a positive, else 0. Weights must be above zero."""

        def ranked(members: bytes, done: float) -> SortedScores:
            progress.report("sorting", done)
            signed_scores = compress(scores, members)
            return SortedScores(
                map(neg, signed_scores) if lower_is_positive else signed_scores,
                None if weights is None else compress(weights, members),
            )

        share = truth.count(1) / max(len(truth), 1)
        return cls(ranked(truth, 0), ranked(truth.translate(OTHER_CLASS), share), lower_is_positive)

    def reweighted(self, factor: float) -> Self:
        """With each negative's weight multiplied by a factor. Both classes then have weights."""
        classes = self.positives.scaled(1.0), self.negatives.scaled(factor)
        return type(self)(*classes, self.lower_is_positive)

    def __len__(self) -> int:
        return len(self.positives.scores) + len(self.negatives.scores)

    @property
    def total(self) -> float:
        return self.positives.total + self.negatives.total

    def orient(self, number: float) -> float:
        """Converts a threshold to a signed score, or back."""
        return 0.0 - number if self.lower_is_positive else number

    def at(self, threshold: float) -> Confusion:
        return self.at_signed_score(self.orient(threshold))

    def at_signed_score(self, signed_score: float) -> Confusion:
        positives, negatives = self.positives, self.negatives
        missed = bisect_left(positives.scores, signed_score)
        cleared = bisect_left(negatives.scores, signed_score)
        return Confusion(
            positives.above[missed],
            negatives.above[cleared],
            positives.below[missed],
            negatives.below[cleared],
        )

    def signed_scores(self) -> list[float]:
        """The distinct ones, from high to low."""
        merged = sorted(self.positives.scores + self.negatives.scores, reverse=True)
        return list(compress(merged, map(ne, merged, chain([math.inf], merged))))

    @cached_property
    def signed_range(self) -> tuple[float, float]:
        classes = self.positives.scores, self.negatives.scores
        ends = [scores[end] for scores in classes if scores for end in (0, -1)]
        return min(ends), max(ends)

    @property
    def score_range(self) -> tuple[float, float]:
        low, high = sorted(map(self.orient, self.signed_range))
        return low, high

    def signed_score_flagging(self, weight: float | Fraction) -> float:
        """The highest signed score that flags at least this much."""

        def falls_short(signed_score: float) -> bool:
            counts = self.at_signed_score(signed_score)
            return counts.tp + counts.fp < weight

        candidates = [self.signed_range[0]]
        for scores in (self.positives.scores, self.negatives.scores):
            if enough := bisect_left(scores, True, key=falls_short):
                candidates.append(scores[enough - 1])
        return max(candidates)

    def signed_score_within(self, weight: float | Fraction) -> float:
        """The lowest signed score that flags no more than this. Infinite if each flags more."""

        def is_within(signed_score: float) -> bool:
            counts = self.at_signed_score(signed_score)
            return counts.tp + counts.fp <= weight

        return min(
            (
                scores[first]
                for scores in (self.positives.scores, self.negatives.scores)
                if (first := bisect_left(scores, True, key=is_within)) < len(scores)
            ),
            default=math.inf,
        )

    def default_threshold(self) -> float:
        low, high = self.score_range
        if low >= 0 and high <= 1:
            return 0.5
        if low < 0 < high:
            return 0.0
        return self._lower_median()

    def _lower_median(self) -> float:
        signed_score = self.signed_score_flagging(self.total / 2)
        if self.lower_is_positive:
            return self.orient(signed_score)
        counts = self.at_signed_score(signed_score)
        if counts.fn + counts.tn < counts.tp + counts.fp:
            return signed_score
        # Exactly half lies below: the lower median is the highest score of that half.
        return max(
            scores[index - 1]
            for scores in (self.positives.scores, self.negatives.scores)
            if (index := bisect_left(scores, signed_score))
        )
