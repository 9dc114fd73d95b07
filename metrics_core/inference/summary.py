"""What a calculator found, in the one shape that JSON, text and the Python API all print."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, runtime_checkable

from metrics_core.formula import Result
from metrics_core.inference.findings import ChanceTest, Comparison, FoldSpread, Interval
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.problems import Message
from metrics_core.study.columns import ColumnRoles
from metrics_core.study.rows import RowCount


@runtime_checkable
class Record(Protocol):
    """A fact with a type of its own, which gives its `fields` under their public keys."""

    def fields(self) -> dict[str, object]: ...


@dataclass(frozen=True)
class Summary:
    """The results of one model on one set of rows, with all that is reported beside them.

    `facts` are values such as the threshold, and `parts` nested summaries such as classes.
    Both appear in JSON under their own keys. A note with a `rule` parameter links to that rule.
    `raw_counts` are the numbers of rows behind `counts` where those are sums of weights.
    `intervals`, `spreads` and `against_chance` go with the results of the same key.
    """

    results: Sequence[Result]
    rows: RowCount | None = None
    facts: Mapping[str, object] = field(default_factory=dict)
    counts: Confusion | None = None
    raw_counts: Confusion | None = None
    parts: Mapping[str, Mapping[str, Summary]] = field(default_factory=dict)
    notes: Sequence[Message] = ()
    intervals: Mapping[str, Interval] = field(default_factory=dict)
    comparisons: Sequence[Comparison] = ()
    columns: ColumnRoles = field(default_factory=dict)
    spreads: Mapping[str, FoldSpread] = field(default_factory=dict)
    against_chance: Mapping[str, ChanceTest] = field(default_factory=dict)

    def result(self, key: str) -> Result | None:
        return next((result for result in self.results if result.metric.key == key), None)

    def joined(self, more: Summary) -> Summary:
        """With further results, facts, parts and notes on the same rows."""
        return replace(
            self,
            results=[*self.results, *more.results],
            facts={**self.facts, **more.facts},
            parts={**self.parts, **more.parts},
            notes=[*self.notes, *more.notes],
            intervals={**self.intervals, **more.intervals},
            comparisons=[*self.comparisons, *more.comparisons],
            spreads={**self.spreads, **more.spreads},
        )
