"""Problems on evidence: a baseline, the difference between two models, and groups."""

from metrics_core.formula import Symbol
from metrics_core.metrics.binary.confusion import ACCURACY, RECALL, Confusion
from metrics_core.practice.draws import Draws
from metrics_core.practice.kinds.counts import (
    no_positives,
    nothing_flagged,
    slips,
    small_matrix,
    story,
)
from metrics_core.practice.problem import Kind, Problem, Rows, Slip, ask, label, step, worked

_NEW, _OLD, _N = map(Symbol, ("new", "old", "n"))


def _majority(draws: Draws) -> Problem:
    counts = small_matrix(draws)
    baseline = nothing_flagged(counts)
    return Problem(
        ask("majority", story=story(draws)),
        counts,
        ACCURACY.of(baseline.values()),
        [
            Slip("models_own", ACCURACY.of(counts.values())),
            *slips(counts, "cleared_share", "prevalence"),
        ],
        step("majority"),
        baseline,
    )


def _paired_difference(draws: Draws) -> Problem:
    total, new, old = draws.pick((40, 50, 100)), draws.between(2, 12), draws.between(2, 9)
    neither = draws.between(2, 6)
    both, values = total - new - old - neither, {"new": new, "old": old, "n": total}
    return Problem(
        ask("paired_difference", total=total),
        [
            [label("patients"), label("old_right"), label("old_wrong")],
            [label("new_right"), both, new],
            [label("new_wrong"), old, neither],
        ],
        worked((_NEW - _OLD) / _N, values, "proportion"),
        [
            Slip("old_minus_new", worked((_OLD - _NEW) / _N, values)),
            Slip("gains_only", worked(_NEW / _N, values)),
            Slip("of_disagreements", worked((_NEW - _OLD) / (_NEW + _OLD), values)),
        ],
        step("paired_difference", new=both + new, old=both + old, total=total),
        cards=(),
    )


def _sites(draws: Draws) -> tuple[Confusion, Confusion]:
    """A large group that is served well, and a small one."""
    ill, missed = draws.pick((20, 30, 40)), draws.between(1, 6)
    city = Confusion(ill - missed, draws.between(2, 9), missed, draws.between(50, 70))
    tp, fp, fn = (draws.between(1, 5) for _ in range(3))
    return city, Confusion(tp, fp, fn, draws.between(10, 20))


def _rows(city: Confusion, village: Confusion) -> Rows:
    return [
        [label("site"), "TP", "FP", "FN", "TN"],
        [label("city"), *city],
        [label("village"), *village],
    ]


def _together(city: Confusion, village: Confusion) -> Confusion:
    return Confusion(*map(sum, zip(city, village, strict=True)))


def _group_recall(draws: Draws) -> Problem:
    city, village = _sites(draws)
    mistaken = [
        Slip("all_sites", RECALL.of(_together(city, village).values())),
        *slips(village, "precision", "accuracy"),
    ]
    return Problem(ask("group_recall"), _rows(city, village), RECALL.of(village.values()), mistaken)


def _group_without_positives(draws: Draws) -> Problem:
    city, village = _sites(draws)
    village = no_positives(village)
    return Problem(ask("group_recall"), _rows(city, village), RECALL.of(village.values()), ())


def _pooled_recall(draws: Draws) -> Problem:
    city, village = _sites(draws)
    counts = _together(city, village)
    recalls = {"city": RECALL.of(city.values()).value, "village": RECALL.of(village.values()).value}
    return Problem(
        ask("pooled_recall"),
        _rows(city, village),
        RECALL.of(counts.values()),
        [
            Slip("mean_of_groups", worked((Symbol("city") + Symbol("village")) / 2, recalls)),
            *slips(counts, "precision"),
        ],
        step("pooled_recall"),
        counts,
    )


MAJORITY = Kind("majority", _majority)
PAIRED_DIFFERENCE = Kind("paired_difference", _paired_difference)
GROUP_RECALL = Kind("group_recall", _group_recall, _group_without_positives)
POOLED_RECALL = Kind("pooled_recall", _pooled_recall)
