"""The binary confusion matrix, and the metrics of its four counts (rules 1 to 3)."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple, Self

from metrics_core.formula import Metric, Result, Symbol, Values, sqrt
from metrics_core.formula.metric import SIGNED_RANGE, UNIT_RANGE, WILSON
from metrics_core.numerics.sums import total
from metrics_core.problems import Rule

TP, FP, FN, TN = map(Symbol, ("TP", "FP", "FN", "TN"))
BETA = Symbol("β", parameter=True)
DEFAULT_BETA = 2

FLAGGED = (TP + FP).zero_means("zero.flagged")
CLEARED = (TN + FN).zero_means("zero.cleared")
POSITIVES = (TP + FN).zero_means("zero.positives")
NEGATIVES = (TN + FP).zero_means("zero.negatives")
SAMPLES = (TP + FP + FN + TN).zero_means("zero.samples")

ACCURACY = Metric("accuracy", (TP + TN) / SAMPLES, "proportion", interval=WILSON)
PRECISION = Metric("precision", TP / FLAGGED, "proportion", interval=WILSON)
RECALL = Metric("recall", TP / POSITIVES, "proportion", interval=WILSON)
F1 = Metric(
    "f1",
    2 * TP / (2 * TP + FP + FN).zero_means("zero.only_true_negatives"),
    rule=Rule.F_SCORES,
    limits=UNIT_RANGE,
)
_WEIGHTED_TP = (1 + BETA**2) * TP
FBETA = Metric(
    "fbeta",
    _WEIGHTED_TP / (_WEIGHTED_TP + BETA**2 * FN + FP).zero_means("zero.only_true_negatives"),
    rule=Rule.F_SCORES,
    limits=UNIT_RANGE,
)
SPECIFICITY = Metric("specificity", TN / NEGATIVES, "proportion", interval=WILSON)
FPR = Metric(
    "fpr",
    FP / (FP + TN).zero_means("zero.negatives"),
    "proportion",
    better="lower",
    interval=WILSON,
)
NPV = Metric("npv", TN / CLEARED, "proportion", interval=WILSON)
BALANCED_ACCURACY = Metric(
    "balanced_accuracy", (RECALL.symbol + SPECIFICITY.symbol) / 2, "proportion"
)
MCC = Metric(
    "mcc",
    (TP * TN - FP * FN) / sqrt(FLAGGED * POSITIVES * NEGATIVES * CLEARED),
    rule=Rule.MCC,
    limits=SIGNED_RANGE,
)
PREVALENCE = Metric(
    "prevalence",
    POSITIVES / Symbol("n", SAMPLES, if_zero="zero.samples"),
    "proportion",
    better=None,
    interval=WILSON,
    describes_data=True,
)

AT_A_THRESHOLD = (
    ACCURACY,
    PRECISION,
    RECALL,
    SPECIFICITY,
    FPR,
    NPV,
    F1,
    FBETA,
    BALANCED_ACCURACY,
    MCC,
)


class Confusion(NamedTuple):
    """The four cells of a binary confusion matrix: whole counts, or sums of weights."""

    tp: float
    fp: float
    fn: float
    tn: float

    @classmethod
    def of_decisions(
        cls, truth: bytes, flagged: bytes, weights: Sequence[float] | None = None
    ) -> Self:
        """Counts two columns that hold 1 for a positive and 0 for a negative."""
        # As big integers, the two columns combine into one code a row with no Python loop.
        codes = (2 * int.from_bytes(truth) + int.from_bytes(flagged)).to_bytes(len(truth))
        tp_fp_fn_tn = (3, 1, 2, 0)
        if weights is None:
            return cls(*map(codes.count, tp_fp_fn_tn))
        return cls(*(total(compress(weights, map(code.__eq__, codes))) for code in tp_fp_fn_tn))

    def values(self, beta: float = DEFAULT_BETA) -> Values:
        return {"TP": self.tp, "FP": self.fp, "FN": self.fn, "TN": self.tn, "β": beta}

    def results(self, beta: float = DEFAULT_BETA) -> list[Result]:
        values = self.values(beta)
        return [metric.of(values) for metric in AT_A_THRESHOLD]
