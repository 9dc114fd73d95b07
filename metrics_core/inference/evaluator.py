"""What inference needs to know about a task."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from metrics_core.formula import Metric, Result
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.findings import ChanceTest
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.ranks import Ranks
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.resampling import (
    CellColumns,
    CellSizes,
    Influence,
    Inputs,
    MatrixCell,
    Resampler,
)
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message, Rule
from metrics_core.reading import Column
from metrics_core.study import Study
from metrics_core.study.columns import ColumnRoles
from metrics_core.study.jobs import Job
from metrics_core.study.learning import Learned, Origin
from metrics_core.study.rows import Rows

# The keys of the metrics that are wanted. None asks for all of them.
Keys = tuple[str, ...] | None


class Cells(NamedTuple):
    """How to resample the metrics of a confusion matrix.

    Independent rows are drawn by the matrix's cells, so their number costs nothing. `lines` gives
    each line's true and predicted class, or None where only the matrix is known. A matrix of
    more than two classes names the `parts` that a cell adds to, which are fewer and serve `inputs`
    as well as the cells do.
    """

    sizes: Callable[[Study], CellSizes]
    lines: Callable[[Study], CellColumns | None]
    inputs: Callable[[CellSizes], Inputs]
    parts: Callable[[MatrixCell], Sequence[MatrixCell]] | None = None

    def of_lines(self, study: Study) -> Iterable[MatrixCell]:
        return zip(*self.lines(study) or (), strict=True)


@dataclass(frozen=True, eq=False)
class MetricGroup:
    """Metrics whose inputs come from one pass over a resample.

    `results` gives those of the `metrics` that the settings ask for, which is all of them if it
    `is_fixed`. `resampler` must read the
    study before it returns its steps. `ranks` are what DeLong's method needs. A `costly` group is
    resampled for groups of rows and for baselines only when one of its metrics is named.

    Cells and sums of per-line terms are linearised through the formulas. Any other group gives the
    `influence` on each of its results, or the cells to linearise. Its `strata` are a matrix
    or a mask of two classes, each of whose parts needs enough rows for the normal curve to serve.
    With more classes, `rarest_share` is that of the smallest, which decides only a warning.
    """

    metrics: Collection[Metric]
    results: Callable[[Study], Sequence[Result]]
    plan: Callable[[Study], Plan]
    resampler: Cells | Callable[[Study], Steps[Resampler]] | None
    ranks: Callable[[Study], Job[Ranks]] | None = None
    costly: bool = False
    is_fixed: bool = False
    influence: Cells | Callable[[Study, Result], Steps[Influence]] | None = None
    strata: Cells | Callable[[Study], bytes] | None = None
    rarest_share: Callable[[Study], float] | None = None
    # For sums of money: how many equal amounts would tell as much. It too decides only a warning.
    amounts: Callable[[Study], float] | None = None
    # The metrics that have results, told without reading the slider.
    listed: Callable[[Study], Iterable[Metric]] | None = None
    # The results for some keys, where that is quicker than computing all of them.
    named: Callable[[Study, tuple[str, ...]], list[Result]] | None = None
    # The sorted scores, which are enough for DeLong's method on a single model.
    sweep: Callable[[Study], Sweep] | None = None

    @property
    def cells(self) -> Cells | None:
        """The matrix that the metrics are read from, if any."""
        cells = self.influence or self.resampler
        return cells if isinstance(cells, Cells) else None

    def has_any(self, keys: Keys) -> bool:
        return keys is None or not self._keys.isdisjoint(keys)

    @cached_property
    def _keys(self) -> frozenset[str]:
        return frozenset(metric.key for metric in self.metrics)

    def offered(self, study: Study) -> Iterable[Metric]:
        """The metrics that have results, if possible without computing those."""
        if self.listed is not None:
            return self.listed(study)
        return self.metrics if self.is_fixed else (one.metric for one in self.results(study))

    def results_for(self, study: Study, keys: Keys) -> list[Result]:
        if not self.has_any(keys):
            return []
        results = self.named(study, keys) if self.named and keys else self.results(study)
        return [result for result in results if keys is None or result.metric.key in keys]


class Baseline(NamedTuple):
    """A prediction that needs no model. It is compared on `metric_groups`, or else on all."""

    name: str
    source: Origin
    description: Message
    facts: Mapping[str, object]
    metric_groups: Collection[MetricGroup] | None = None

    @classmethod
    def constant(
        cls, name: str, learned: Learned[Any], shown: object, *metric_groups: MetricGroup
    ) -> Self:
        value, source = learned
        origin = Message(f"baseline_source.{source}")
        about = Message(f"baseline_is.{name}", value=shown, source=origin, rule=Rule.BASELINES)
        return cls(name, source, about, {"predicts": value}, metric_groups)


@dataclass(frozen=True, eq=False)
class Evaluator:
    """One task's answers to the questions that inference asks, each about one model's study."""

    # Everything that the command prints for one model, without intervals.
    summarise: Callable[[Study], Summary]
    # The rows, the counts and facts such as the threshold, without results.
    describe: Callable[[Study], Summary]
    metric_groups: Callable[[Study], Sequence[MetricGroup]]
    # The keys of the metrics to show first, the most telling first.
    headline: tuple[str, ...]
    baselines: Callable[[Study], Sequence[Baseline]]
    # Warnings that the model is worse than a constant, or too good to be true.
    cautions: Callable[[Study], list[Message]]
    # The rows in use, or None where only a matrix is known.
    rows: Callable[[Study], Rows | None] = lambda _: None
    # Only the sizes in `describe`, where they do not follow the slider as the rest of it does.
    sizes: Callable[[Study], Summary] | None = None
    # The columns in the roles that may have been guessed, such as the truth.
    column_roles: Callable[[Study], ColumnRoles] = lambda _: {}
    # Each model's column. Empty where the only model has no column of its own.
    model_columns: Callable[[Study], Sequence[Column]] = lambda _: ()
    # The name of a model that has several columns, given the first of them.
    model_name: Callable[[Study, Column], str | None] = lambda *_: None
    # The titles, by name, of further models that were fitted to those columns.
    fitted_models: Callable[[Study], Mapping[str, Message]] = lambda _: {}
    # The facts and notes on those fits, which belong to no one model.
    describe_fits: Callable[[Study], Summary] = lambda _: Summary([])
    # Why no test or interval holds for a difference from this model, if none does.
    why_untested: Callable[[Study], Message | None] = lambda _: None
    # The test against guessing for a model that was fitted on these rows.
    test_of_fit: Callable[[Study], ChanceTest | None] = lambda _: None
    # The study of each class against the rest, with the metrics that have intervals there.
    classes: Callable[[Study], Mapping[str, tuple[Study, Sequence[MetricGroup]]]] = lambda _: {}
    # The part of the summary that lists those.
    class_part: str = "classes"
    # Given each period's study by its name, what the task follows over time beside its metrics.
    monitor: Callable[[Study, Mapping[str, Study]], Mapping[str, Summary]] = lambda *_: {}

    def sized(self, study: Study) -> Summary:
        return (self.sizes or self.describe)(study)
