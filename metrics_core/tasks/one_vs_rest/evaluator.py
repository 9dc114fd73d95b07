"""One class's summary, and how its metrics are resampled."""

from collections.abc import Callable, Sequence

from metrics_core.formula import Result
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Cells, MetricGroup
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.areas import OVER_ALL_THRESHOLDS
from metrics_core.metrics.binary.influence import area_influence
from metrics_core.metrics.binary.ranks import Ranks
from metrics_core.metrics.binary.resampling import area_inputs, cell_sizes, four_counts
from metrics_core.metrics.multiclass.areas import class_ranks
from metrics_core.metrics.multiclass.definitions import AVERAGED
from metrics_core.metrics.resampling import CellColumns
from metrics_core.study import Study, derived
from metrics_core.study.jobs import Job
from metrics_core.tasks.one_vs_rest.results import ClassResults

# Which lines are of the class, their scores for it, and their weights.
ClassScores = tuple[bytes, Sequence[float], Sequence[float] | None]


def class_summary(own: ClassResults) -> Summary:
    raw_counts = own.raw_counts.confusion() if own.raw_counts else None
    return Summary(own.results, counts=own.counts.confusion(), raw_counts=raw_counts)


def group_of_counts(
    of_class: Callable[[Study], ClassResults],
    plan: Callable[[Study], Plan],
    lines: Callable[[Study], CellColumns],
) -> MetricGroup:
    """Precision, recall and F1. The functions take the facet of one class."""
    cells = Cells(lambda study: cell_sizes(of_class(study).counts.confusion()), lines, four_counts)
    return MetricGroup(
        AVERAGED,
        lambda study: of_class(study).of_counts[: len(AVERAGED)],
        plan,
        cells,
        strata=cells,
    )


def group_of_areas(
    areas: Callable[[Study], Sequence[Result]],
    plan: Callable[[Study], Plan],
    scores: Callable[[Study], ClassScores],
) -> MetricGroup:
    """AUC and AP. The functions take the facet of one class."""

    @derived
    def ranks(study: Study) -> Job[Ranks]:
        return Job(class_ranks(*scores(study)))

    return MetricGroup(
        OVER_ALL_THRESHOLDS,
        areas,
        plan,
        lambda study: area_inputs(*scores(study)[:2]),
        ranks,
        influence=lambda study, area: area_influence(ranks(study).awaited(), area),
        strata=lambda study: scores(study)[0],
    )
