"""The evaluator of four typed counts, and what any binary matrix shares with it."""

from metrics_core.formula import Result
from metrics_core.inference import plans
from metrics_core.inference.cautions import of_decisions
from metrics_core.inference.evaluator import Baseline, Cells, Evaluator, MetricGroup
from metrics_core.inference.options import BASELINE_PREVALENCE
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary import decision
from metrics_core.metrics.binary.confusion import AT_A_THRESHOLD, PREVALENCE, Confusion
from metrics_core.metrics.binary.resampling import cell_sizes, four_counts
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.facets import baseline_name
from metrics_core.study.learning import Learned
from metrics_core.study.rows import RowCount
from metrics_core.tasks.binary.decisions import outcomes
from metrics_core.tasks.binary.decisions.summary import summarise_counts
from metrics_core.tasks.binary.options import BETA
from metrics_core.tasks.binary.results import typed_counts

_OF_ANY_MATRIX = (*AT_A_THRESHOLD, PREVALENCE, decision.ALERTS)
MATRIX_METRICS = (
    *_OF_ANY_MATRIX,
    *decision.AT_A_PREVALENCE,
    *decision.OF_THE_COUNTS,
    *decision.COSTS,
)
HEADLINE = ("accuracy", "precision", "recall", "specificity", "npv", "f1", "mcc")


def results_without_costs(study: Study, counts: Confusion) -> list[Result]:
    return [
        *(metric.of(counts.values(study[BETA])) for metric in _OF_ANY_MATRIX),
        *outcomes.at_prevalence(study, counts),
        *outcomes.of_counts(counts),
    ]


def majority(share: Learned[float]) -> Baseline:
    """The baseline that predicts the larger class, or the negative one if they are equal."""
    side = "positive" if share.value > 0.5 else "negative"
    shown = Message(f"baseline_class.{side}")
    return Baseline.constant("majority", Learned(side, share.source), shown)


def _summarise(study: Study) -> Summary:
    counts = typed_counts(study)
    results = [*counts.results(study[BETA]), PREVALENCE.of(counts.values())]
    return Summary(results, counts=counts).joined(summarise_counts(study, counts))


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
    return [*results_without_costs(study, counts), *outcomes.costs_of_counts(study, counts)]


_CELLS = Cells(lambda study: cell_sizes(_counts(study)), lambda _: None, four_counts)
_MATRIX = MetricGroup(
    MATRIX_METRICS,
    _results,
    lambda study: plans.of_matrix(RowCount(int(sum(typed_counts(study))), 0)),
    _CELLS,
    strata=_CELLS,
)
EVALUATOR = Evaluator(
    summarise=_summarise,
    describe=lambda study: Summary([], counts=_counts(study)),
    metric_groups=lambda _: [_MATRIX],
    headline=HEADLINE,
    baselines=lambda study: [majority(_positive_share(study))],
    cautions=lambda study: of_decisions(_counts(study), sum(_counts(study))),
)
