"""The choice of a threshold in a resample, and how it does on the rows left out (rule 31).

The scores are sorted once. A resample only gives the ledger other totals, so the choice is made by
the same exact arithmetic as on the rows themselves.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import compress, count, repeat
from operator import floordiv, mul, ne, neg, not_, sub
from typing import Any, NamedTuple

from metrics_core.metrics.binary.choice import FLAG_NOTHING, Limit, best_corners, corners
from metrics_core.metrics.binary.ledger import Cuts, Ledger, RunningTotals
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.metrics.resampling import Inputs, Resampler, ResampleWeights
from metrics_core.numerics.sorting import argsort
from metrics_core.numerics.steps import Getter, Steps, getters, listed, packed, slices, summed

# The names under which a resample gives its signed threshold, and the left-out rows' counts.
SIGNED_SCORE, COUNTS = "signed_score", ("TP", "FN", "FP", "TN")


class _Class(NamedTuple):
    """One class's lines by ascending score, with the rows in each and one row's weight.

    Weights are in the ledger's whole units. None stands for 1 in every line.
    """

    picks: Sequence[Getter]
    counts: Sequence[int] | None
    weights: Sequence[int] | None

    def ordered(self, by_line: Sequence[Any]) -> Steps[list[int]]:
        values: list[int] = []
        for pick in self.picks:
            values += pick(by_line)
            yield None
        return values

    def left_out(self, times: Sequence[int], cut: int) -> Steps[tuple[float, float]]:
        """The weight of the rows that were not drawn, from the `cut` upwards and below it."""
        # Each of a line's rows escapes every draw from that line with the chance 1 − 1 / rows.
        rows: Iterable[float] = (
            map(not_, times)
            if self.counts is None
            else (n * (1 - 1 / n) ** drawn for n, drawn in zip(self.counts, times, strict=True))
        )
        weights = yield from listed(rows if self.weights is None else map(mul, rows, self.weights))
        return (yield from summed(weights[cut:])), (yield from summed(weights[:cut]))


def choice_inputs(
    ledger: Ledger,
    truth: bytes,
    scores: Sequence[float],
    counts: Sequence[int] | None,
    objective: str,
    limits: Sequence[Limit],
) -> Steps[Resampler]:
    """The resampler, which takes how often each line was drawn, without its weight."""
    sweep = ledger.sweep
    signed = (yield from packed(map(neg, scores))) if sweep.lower_is_positive else scores
    members, totals = (truth, truth.translate(OTHER_CLASS)), (ledger.positives, ledger.negatives)
    classes = []
    for own, weights in zip(members, totals, strict=True):
        order = yield from argsort(compress(count(), own), signed)
        rows = counts and (yield from listed(map(counts.__getitem__, order)))
        classes.append(
            _Class((yield from getters(order)), rows, (yield from _of_one_row(weights, rows)))
        )
    prices = []
    for charge in ledger.charges:
        rows = classes[not charge.of_positives].counts
        prices.append((yield from _of_one_row(charge.totals, rows)))
    candidates, sorted_scores = corners(sweep), (sweep.positives.scores, sweep.negatives.scores)

    def best(drawn: Ledger, cuts: Cuts) -> list[float]:
        return best_corners(drawn, cuts, objective, limits)[:1]

    def resampler(by_line: ResampleWeights) -> Steps[Inputs]:
        times = (yield from classes[0].ordered(by_line)), (yield from classes[1].ordered(by_line))
        drawn = yield from _resampled(ledger, classes, prices, times)
        signed_score = yield from _chosen(drawn, candidates, times, best)
        if math.isnan(signed_score):
            return dict.fromkeys((SIGNED_SCORE, *COUNTS), math.nan)
        left_out: list[float] = []
        for one, own, ascending in zip(classes, times, sorted_scores, strict=True):
            left_out += yield from one.left_out(own, bisect_left(ascending, signed_score))
        return {SIGNED_SCORE: signed_score, **dict(zip(COUNTS, left_out, strict=True))}

    return resampler


def _of_one_row(totals: RunningTotals, rows: Sequence[int] | None) -> Steps[list[int] | None]:
    if isinstance(totals.above, range):
        return None
    of_lines = map(sub, totals.above, totals.above[1:])
    return (yield from listed(map(floordiv, of_lines, rows or repeat(1))))


def _resampled(
    ledger: Ledger,
    classes: Sequence[_Class],
    prices: Sequence[Sequence[int] | None],
    times: Sequence[Sequence[int]],
) -> Steps[Ledger]:
    def running(
        totals: RunningTotals, each: Sequence[int] | None, side: int
    ) -> Steps[RunningTotals]:
        own = times[side] if each is None else (yield from listed(map(mul, times[side], each)))
        yield None
        return RunningTotals.of(own, totals.unit)

    positives = yield from running(ledger.positives, classes[0].weights, 0)
    negatives = yield from running(ledger.negatives, classes[1].weights, 1)
    charges = []
    for charge, each in zip(ledger.charges, prices, strict=True):
        totals = yield from running(charge.totals, each, not charge.of_positives)
        charges.append(charge._replace(totals=totals))
    return replace(ledger, positives=positives, negatives=negatives, charges=charges)


def _chosen(
    drawn: Ledger,
    candidates: Cuts,
    times: Sequence[Sequence[int]],
    best: Callable[[Ledger, Cuts], list[float]],
) -> Steps[float]:
    """The best of the resample's own corners, found a stretch at a time. NaN if none is allowed."""
    sweep, caught = drawn.sweep, drawn.positives.above
    tops = [
        next(compress(reversed(one.scores), reversed(own)), -math.inf)
        for one, own in zip((sweep.positives, sweep.negatives), times, strict=True)
    ]
    finalists, before = {FLAG_NOTHING, max(tops)}, 0
    for part in slices(len(candidates.missed)):
        cuts = Cuts(
            candidates.signed_scores[part], candidates.missed[part], candidates.cleared[part]
        )
        tps = [before, *map(caught.__getitem__, cuts.missed)]
        # A score whose positives were not drawn is no corner of this resample.
        finalists.update(best(drawn, cuts.where(list(map(ne, tps[1:], tps)))))
        before = tps[-1]
        yield None
    return next(iter(best(drawn, Cuts.at(sweep, sorted(finalists, reverse=True)))), math.nan)
