"""The evidence of four typed counts, and what any binary matrix shares with them."""

from collections.abc import Sequence

from metrics_core.formula import Result
from metrics_core.inference import plans
from metrics_core.inference.cautions import of_decisions
from metrics_core.inference.evaluator import Adapter, Baseline, Cells, Family
from metrics_core.inference.learning import Learned, constant
from metrics_core.inference.options import BASELINE_PREVALENCE
from metrics_core.inference.summary import RowCount, Summary
from metrics_core.metrics.binary import confusion, decision
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.metrics.resampled_sums import Tally, four_counts
from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.study import Study
from metrics_core.study.facets import baseline_name
from metrics_core.tasks.binary.counts import BETA, typed_counts
from metrics_core.tasks.binary.decisions import results as figures

_METRICS = (*confusion.AT_A_THRESHOLD, confusion.PREVALENCE, decision.ALERTS)
KEYS = {one.key for one in (*_METRICS, *decision.OF_THE_COUNTS, *decision.AT_A_PREVALENCE)}
COST_KEYS = {metric.key for metric in decision.COSTS}
_FRACTIONS = ("accuracy", "precision", "recall", "specificity", "fpr", "npv")
PROPORTIONS = {key: key for key in (*_FRACTIONS, "prevalence", "alert_rate")}
HEADLINE = ("accuracy", "precision", "recall", "specificity", "f1", "mcc")


def matrix_results(study: Study, counts: Confusion) -> list[Result]:
    return [
        *(metric.of(counts.values(study[BETA])) for metric in _METRICS),
        *figures.at_prevalence(study, counts),
        *figures.of_counts(counts),
    ]


def tally_of(counts: Confusion) -> Tally:
    return {(1, 1): counts.tp, (0, 1): counts.fp, (1, 0): counts.fn, (0, 0): counts.tn}


def majority(share: Learned[float]) -> Baseline:
    """Of two classes of one size it takes the negative, which raises no alert."""
    side = "positive" if share.value > 0.5 else "negative"
    return constant("majority", side, Message(f"baseline_class.{side}"), share.source)


def _positive_share(study: Study) -> Learned[float]:
    counts, typed = typed_counts(study), study[BASELINE_PREVALENCE]
    if typed is not None:
        return Learned(typed, "typed")
    return Learned((counts.tp + counts.fn) / (sum(counts) or 1), "evaluated")


def _counts(study: Study) -> Confusion:
    tp, fp, fn, tn = counts = typed_counts(study)
    if baseline_name(study) is None:
        return counts
    flags_all = _positive_share(study).value > 0.5
    return Confusion(tp + fn, fp + tn, 0, 0) if flags_all else Confusion(0, 0, tp + fn, fp + tn)


def _results(study: Study) -> list[Result]:
    counts = _counts(study)
    return [*matrix_results(study, counts), *figures.costs_of_counts(study, counts)]


_MATRIX = Family(
    KEYS | COST_KEYS,
    _results,
    lambda study: plans.of_matrix(RowCount(int(sum(typed_counts(study))), 0)),
    Cells(lambda study: tally_of(_counts(study)), lambda _: None, four_counts),
    proportions=PROPORTIONS,
)


class _Counts(Adapter):
    headline = HEADLINE

    def families(self, study: Study) -> Sequence[Family]:
        return [_MATRIX]

    def rows(self, study: Study) -> None:
        return None

    def models(self, study: Study) -> Sequence[Column]:
        return ()

    def describe(self, study: Study) -> Summary:
        return Summary([], counts=_counts(study))

    def baselines(self, study: Study) -> Sequence[Baseline]:
        return [majority(_positive_share(study))]

    def cautions(self, study: Study) -> list[Message]:
        return of_decisions(_counts(study), sum(_counts(study)))


ADAPTER = _Counts()
