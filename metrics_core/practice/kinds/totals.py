"""Problems in which the student must first find the cells of the matrix."""

from metrics_core.formula import Expression
from metrics_core.metrics.binary import confusion
from metrics_core.metrics.binary.confusion import FLAGGED, FN, FP, POSITIVES, SAMPLES, TN, Confusion
from metrics_core.practice.draws import Draws
from metrics_core.practice.kinds.counts import nothing_flagged, slips, small_matrix, story
from metrics_core.practice.problem import Kind, Problem, Slip, ask, label, numbered, step, worked

_CELLS = {"fp": FP, "fn": FN, "tn": TN}
_MISTAKEN_FOR: dict[str, dict[str, Expression]] = {
    "fp": {"cell_fn": FN, "all_flagged": FLAGGED, "cell_tn": TN},
    "fn": {"cell_fp": FP, "all_positives": POSITIVES, "cell_tn": TN},
    "tn": {
        "all_negatives": confusion.NEGATIVES,
        "all_cleared": confusion.CLEARED,
        "tp_taken_twice": SAMPLES - POSITIVES - FLAGGED,
    },
}
_PAYMENTS = 8


def _totals(counts: Confusion) -> dict[str, float]:
    tp, fp, fn, _ = counts
    return {"total": sum(counts), "positives": tp + fn, "flagged": tp + fp, "tp": tp}


def _cell(draws: Draws) -> Problem:
    counts, wanted = small_matrix(draws), draws.pick(list(_CELLS))
    values, mistaken = counts.values(), _MISTAKEN_FOR[wanted]
    return Problem(
        ask("cell", story=story(draws), cell=label(wanted), **_totals(counts)),
        None,
        worked(_CELLS[wanted], values, "count"),
        [Slip(name, worked(method, values, "count")) for name, method in mistaken.items()],
        step("cells", fp=counts.fp, fn=counts.fn, tn=counts.tn, **_totals(counts)),
        counts,
        cards=(),
    )


def _false_positive_rate(draws: Draws) -> Problem:
    counts = small_matrix(draws)
    return Problem(
        ask("fpr", story=story(draws), **_totals(counts)),
        None,
        confusion.FPR.of(counts.values()),
        slips(counts, "false_share_of_alerts", "fp_of_all", "specificity", "miss_rate"),
        step("cells", fp=counts.fp, fn=counts.fn, tn=counts.tn, **_totals(counts)),
        counts,
    )


def _unit(draws: Draws) -> Problem | None:
    """Recall by customer, from a table of payments."""
    customers = sorted([*"ABCDE", *(draws.pick("ABCDE") for _ in range(_PAYMENTS - 5))])
    fraud, flagged = (bytes(draws.between(0, 1) for _ in customers) for _ in range(2))

    def by_customer(marks: bytes) -> bytes:
        marked = {name for name, mark in zip(customers, marks, strict=True) if mark}
        return bytes(name in marked for name in sorted(set(customers)))

    counts = Confusion.of_decisions(by_customer(fraud), by_customer(flagged))
    payments = Confusion.of_decisions(fraud, flagged)
    if not counts.tp:
        return None
    return Problem(
        ask("unit"),
        [
            numbered("payment", _PAYMENTS),
            [label("customer"), *customers],
            [label("fraud"), *fraud],
            [label("flagged"), *flagged],
        ],
        confusion.RECALL.of(counts.values()),
        [Slip("by_payment", confusion.RECALL.of(payments.values())), *slips(counts, "precision")],
        step("unit"),
        counts,
    )


def _flag_nothing(draws: Draws) -> Problem:
    total, positives = draws.pick((50, 100, 200)), draws.between(3, 20)
    counts = nothing_flagged(Confusion(positives, 0, 0, total - positives))
    return Problem(
        ask("flag_nothing", story=story(draws), total=total, positives=positives),
        None,
        confusion.ACCURACY.of(counts.values()),
        slips(counts, "error_rate", "balanced_accuracy", "recall"),
        step("flag_nothing"),
        counts,
    )


CELL = Kind("cell", _cell)
FALSE_POSITIVE_RATE = Kind("fpr", _false_positive_rate)
UNIT = Kind("unit", _unit)
FLAG_NOTHING = Kind("flag_nothing", _flag_nothing)
