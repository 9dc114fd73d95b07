"""What the problems on two classes share: small matrices, their settings, and the usual slips."""

from metrics_core.formula import Expression, Metric
from metrics_core.metrics.binary import confusion
from metrics_core.metrics.binary.confusion import FLAGGED, FN, FP, SAMPLES, TN, TP, Confusion
from metrics_core.practice.draws import Draws
from metrics_core.practice.problem import Slip, worked
from metrics_core.problems import Message

_STORIES = ("spam", "fraud", "bottles", "illness")

_SLIPS: dict[str, Metric | Expression] = {
    "precision": confusion.PRECISION,
    "recall": confusion.RECALL,
    "specificity": confusion.SPECIFICITY,
    "fpr": confusion.FPR,
    "npv": confusion.NPV,
    "accuracy": confusion.ACCURACY,
    "balanced_accuracy": confusion.BALANCED_ACCURACY,
    "prevalence": confusion.PREVALENCE,
    "error_rate": (FP + FN) / SAMPLES,
    "miss_rate": FN / confusion.POSITIVES,
    "false_share_of_alerts": FP / FLAGGED,
    "tp_of_all": TP / SAMPLES,
    "fp_of_all": FP / SAMPLES,
    "tn_of_all": TN / SAMPLES,
    "plain_mean": (confusion.PRECISION.symbol + confusion.RECALL.symbol) / 2,
    "single_tp": TP / (TP + FP + FN),
    "cleared_share": confusion.CLEARED / SAMPLES,
}


def slips(counts: Confusion, *names: str) -> list[Slip]:
    def slip(name: str) -> Slip:
        method, values = _SLIPS[name], counts.values()
        return Slip(
            name, method.of(values) if isinstance(method, Metric) else worked(method, values)
        )

    return list(map(slip, names))


def small_matrix(draws: Draws) -> Confusion:
    """No cell is empty, positives are the smaller class, and the total is a round number."""
    tp, fp, fn = draws.between(2, 12), draws.between(1, 9), draws.between(1, 9)
    total = draws.pick([n for n in (20, 25, 40, 50) if n > 2 * (tp + fn) and n > tp + fn + 2 * fp])
    return Confusion(tp, fp, fn, total - tp - fp - fn)


def nothing_flagged(counts: Confusion) -> Confusion:
    return Confusion(0, 0, counts.tp + counts.fn, counts.fp + counts.tn)


def no_positives(counts: Confusion) -> Confusion:
    return Confusion(0, counts.fp, 0, sum(counts) - counts.fp)


def story(draws: Draws) -> Message:
    return Message(f"practice.story.{draws.pick(_STORIES)}")
