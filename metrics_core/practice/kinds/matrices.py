"""Problems that give a confusion matrix and ask for one of its metrics."""

from collections.abc import Callable, Sequence

from metrics_core.formula import Metric
from metrics_core.metrics.binary import confusion
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.practice.draws import Draws
from metrics_core.practice.kinds.counts import (
    no_positives,
    nothing_flagged,
    slips,
    small_matrix,
    story,
)
from metrics_core.practice.problem import Kind, Problem, ask


def _kind(
    metric: Metric, mistaken: Sequence[str], edges: Sequence[Callable[[Confusion], Confusion]] = ()
) -> Kind:
    def problem(draws: Draws, counts: Confusion, names: Sequence[str]) -> Problem:
        question = ask(metric.key, story=story(draws))
        return Problem(question, counts, metric.of(counts.values()), slips(counts, *names))

    def draw(draws: Draws) -> Problem:
        return problem(draws, small_matrix(draws), mistaken)

    def draw_edge(draws: Draws) -> Problem:
        return problem(draws, draws.pick(edges)(small_matrix(draws)), ())

    return Kind(metric.key, draw, draw_edge if edges else None)


SPECIFICITY = _kind(confusion.SPECIFICITY, ("npv", "fpr", "recall", "tn_of_all"))
ACCURACY = _kind(confusion.ACCURACY, ("error_rate", "tp_of_all", "recall", "balanced_accuracy"))
BALANCED_ACCURACY = _kind(
    confusion.BALANCED_ACCURACY, ("accuracy", "recall", "plain_mean"), [no_positives]
)
PRECISION = _kind(
    confusion.PRECISION,
    ("recall", "accuracy", "false_share_of_alerts", "tp_of_all"),
    [nothing_flagged],
)
RECALL = _kind(
    confusion.RECALL,
    ("precision", "specificity", "miss_rate", "tp_of_all"),
    [no_positives, nothing_flagged],
)
F1 = _kind(confusion.F1, ("plain_mean", "single_tp", "accuracy", "precision", "recall"))
