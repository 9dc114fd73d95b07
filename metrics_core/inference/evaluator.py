"""What the evidence needs to know about a calculator."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import NamedTuple

from metrics_core.formula import Result
from metrics_core.inference.bootstrap import Figures, Measure, Plan
from metrics_core.inference.delong import Scored
from metrics_core.inference.findings import Source
from metrics_core.inference.summary import Summary
from metrics_core.metrics.multiclass.matrix import Cell
from metrics_core.metrics.resampled_sums import Tally
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.study import Study
from metrics_core.study.rows import Rows


class Cells(NamedTuple):
    """Metrics of a matrix. Independent rows are resampled by its cells, whatever their number.

    `lines` gives each line's true and predicted class, or None where only the matrix is known.
    """

    tally: Callable[[Study], Tally]
    lines: Callable[[Study], Iterable[Cell] | None]
    figures: Callable[[Tally], Figures]


@dataclass(frozen=True, eq=False)
class Family:
    """Metrics that one pass over a resample gives together.

    A `measure` must read its settings before it returns, not while it runs: they decide how long
    the resamples are kept. Without one, `without` says why there is no interval.
    `proportions` maps a key to that of the fraction whose Wilson interval it has. With `scored`,
    `auc` has DeLong's. A `costly` family is resampled for groups and baselines only if asked for.
    """

    keys: Collection[str]
    results: Callable[[Study], Sequence[Result]]
    plan: Callable[[Study], Plan]
    measure: Cells | Callable[[Study], Steps[Measure]] | None
    without: Message | None = None
    proportions: Mapping[str, str] = field(default_factory=dict)
    scored: Callable[[Study], Scored] | None = None
    costly: bool = False


class Baseline(NamedTuple):
    """`how` says what it predicts. It is compared on the `families` named, or else on all."""

    name: str
    source: Source
    how: Message
    facts: Mapping[str, object]
    families: Collection[Family] | None = None


class Adapter(ABC):
    """`headline` lists the keys that are worth showing first, most telling first."""

    headline: tuple[str, ...]

    @abstractmethod
    def families(self, study: Study) -> Sequence[Family]: ...

    @abstractmethod
    def rows(self, study: Study) -> Rows | None:
        """None where only a matrix is known."""

    @abstractmethod
    def models(self, study: Study) -> Sequence[Column]:
        """Empty where the only model has no column of its own."""

    @abstractmethod
    def describe(self, study: Study) -> Summary:
        """Rows, counts and facts such as the threshold, without results."""

    @abstractmethod
    def baselines(self, study: Study) -> Sequence[Baseline]: ...

    @abstractmethod
    def cautions(self, study: Study) -> list[Message]:
        """Whether the model is worse than a constant, or too good to be true."""

    def members(self, study: Study) -> Mapping[str, tuple[Study, Sequence[Family]]]:
        """The classes, which have intervals of their own."""
        return {}


def adapter(task: str) -> Adapter:
    module = "binary.counts_evaluator" if task == "counts" else f"{task}.evaluator"
    found: Adapter = import_module(f"metrics_core.tasks.{module}").ADAPTER
    return found
