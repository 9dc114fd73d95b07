"""What inference needs to know about a task."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from metrics_core.formula import Metric, Result
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.delong import Scored
from metrics_core.inference.summary import Summary
from metrics_core.metrics.resampling import CellSizes, Inputs, MatrixCell, Resampler
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message, Rule
from metrics_core.reading import Column
from metrics_core.study import Study
from metrics_core.study.columns import ColumnRoles
from metrics_core.study.learning import Learned, Origin
from metrics_core.study.rows import Rows

# The keys of the metrics that are wanted. None asks for all of them.
Keys = tuple[str, ...] | None


class Cells(NamedTuple):
    """How to resample the metrics of a confusion matrix.

    Independent rows are drawn by the matrix's cells, so their number costs nothing. `lines` gives
    each line's true and predicted class, or None where only the matrix is known.
    """

    sizes: Callable[[Study], CellSizes]
    lines: Callable[[Study], Iterable[MatrixCell] | None]
    inputs: Callable[[CellSizes], Inputs]


@dataclass(frozen=True, eq=False)
class MetricGroup:
    """Metrics whose inputs come from one pass over a resample.

    `results` gives those of the `metrics` that the settings ask for. `resampler` must read the
    study before it returns its steps. `scored` is what DeLong's method needs. A `costly` group is
    resampled for groups of rows and for baselines only when one of its metrics is named.
    """

    metrics: Collection[Metric]
    results: Callable[[Study], Sequence[Result]]
    plan: Callable[[Study], Plan]
    resampler: Cells | Callable[[Study], Steps[Resampler]] | None
    scored: Callable[[Study], Scored] | None = None
    costly: bool = False

    def has_any(self, keys: Keys) -> bool:
        return keys is None or any(metric.key in keys for metric in self.metrics)

    def results_for(self, study: Study, keys: Keys) -> list[Result]:
        results = self.results(study) if self.has_any(keys) else ()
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
    # The columns in the roles that may have been guessed, such as the truth.
    column_roles: Callable[[Study], ColumnRoles] = lambda _: {}
    # Each model's column. Empty where the only model has no column of its own.
    model_columns: Callable[[Study], Sequence[Column]] = lambda _: ()
    # The study of each class against the rest, with the metrics that have intervals there.
    classes: Callable[[Study], Mapping[str, tuple[Study, Sequence[MetricGroup]]]] = lambda _: {}
