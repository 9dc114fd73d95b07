"""Problems on a few scored samples: a threshold, a point of the ROC curve, and AUC."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from metrics_core.formula import Metric, Result
from metrics_core.metrics.binary import areas, confusion
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.practice.draws import Draws
from metrics_core.practice.kinds.counts import slips
from metrics_core.practice.problem import Kind, Problem, Rows, Slip, ask, label, numbered, step


class _Samples(NamedTuple):
    truth: bytes
    scores: Sequence[float]

    def sweep(self, *, lower_is_positive: bool = False) -> Sweep:
        return Sweep.of(self.truth, self.scores, lower_is_positive=lower_is_positive)

    def rows(self) -> Rows:
        return [
            numbered("sample", len(self.truth)),
            [label("score"), *self.scores],
            [label("truth"), *self.truth],
        ]


def _samples(draws: Draws, count: int, positives: int, *, ties: int = 0) -> _Samples:
    """Scores in tenths, from high to low."""
    tenths = draws.sample(range(1, 10), count - ties)
    tenths += draws.sample(tenths, ties)
    truth = bytes(draws.sample([1] * positives + [0] * (count - positives), count))
    return _Samples(truth, [tenth / 10 for tenth in sorted(tenths, reverse=True)])


def _at_a_score(draws: Draws, kind: str, metric: Metric, *mistaken: str) -> Problem | None:
    """The threshold is one of the scores, so that "at least" matters."""
    samples = _samples(draws, 8, draws.between(3, 5))
    threshold, sweep = draws.pick(samples.scores[2:7]), samples.sweep()
    counts, above = sweep.at(threshold), sweep.at(math.nextafter(threshold, math.inf))
    if counts.tp < counts.fp:
        return None
    return Problem(
        ask(kind, threshold=threshold),
        samples.rows(),
        metric.of(counts.values()),
        [*slips(counts, *mistaken), Slip("strictly_above", metric.of(above.values()))],
        step("threshold", threshold=threshold, flagged=counts.tp + counts.fp),
        counts,
    )


def _threshold(draws: Draws) -> Problem | None:
    return _at_a_score(draws, "threshold", confusion.PRECISION, "recall", "tp_of_all")


def _threshold_above_every_score(draws: Draws) -> Problem:
    samples, threshold = _samples(draws, 8, draws.between(3, 5)), 0.95
    counts = samples.sweep().at(threshold)
    answer = confusion.PRECISION.of(counts.values())
    return Problem(ask("threshold", threshold=threshold), samples.rows(), answer, (), None, counts)


def _roc_point(draws: Draws) -> Problem | None:
    return _at_a_score(
        draws, "roc_point", confusion.FPR, "recall", "specificity", "false_share_of_alerts"
    )


def _auc_of(sweep: Sweep) -> Result:
    return areas.auc_and_ap(sweep)[0]


def _pairs(samples: _Samples, *, with_ties: bool) -> Problem | None:
    answer = _auc_of(samples.sweep())
    assert answer.inputs is not None and answer.number is not None
    pairs, in_order, tied = answer.inputs, answer.inputs["in_order"], answer.inputs["tied"]
    assert isinstance(in_order, int | float) and isinstance(tied, int | float)
    if answer.number < 0.5:
        return None
    mistaken = [Slip("reversed", _auc_of(samples.sweep(lower_is_positive=True)))]
    if with_ties:
        mistaken += [
            Slip("ties_lost", areas.AUC.of({**pairs, "tied": 0})),
            Slip("ties_won", areas.AUC.of({**pairs, "in_order": in_order + tied, "tied": 0})),
        ]
    else:
        counts = samples.sweep().at(0.5)
        mistaken.append(Slip("one_threshold", confusion.ACCURACY.of(counts.values())))
    pairing = step("pairs", in_order=in_order, tied=tied)
    return Problem(ask("auc"), samples.rows(), answer, mistaken, pairing)


def _auc(draws: Draws) -> Problem | None:
    return _pairs(_samples(draws, draws.between(5, 7), draws.between(2, 3)), with_ties=False)


def _auc_with_ties(draws: Draws) -> Problem | None:
    samples = _samples(draws, draws.between(5, 6), draws.between(2, 3), ties=draws.between(1, 2))
    return _pairs(samples, with_ties=True)


def _auc_of_one_class(draws: Draws) -> Problem:
    count = draws.between(4, 5)
    samples = _samples(draws, count, draws.pick((0, count)))
    return Problem(ask("auc"), samples.rows(), _auc_of(samples.sweep()), ())


THRESHOLD = Kind("threshold", _threshold, _threshold_above_every_score)
ROC_POINT = Kind("roc_point", _roc_point)
AUC = Kind("auc", _auc, _auc_of_one_class)
AUC_WITH_TIES = Kind("auc_with_ties", _auc_with_ties)
