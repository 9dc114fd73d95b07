"""What a calculator found, in the one shape that JSON, text and the Python API all print."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from metrics_core.formula import Result
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.settings import Setting

if TYPE_CHECKING:
    from metrics_core.inference.findings import Comparison, Interval


class RowCount(NamedTuple):
    used: int
    left_out: int


@dataclass(frozen=True)
class Summary:
    """`facts` are values such as the threshold, and `parts` nested summaries such as classes.

    Both appear in JSON under their own keys. A note with a `rule` parameter links to that rule.
    `raw_counts` are the numbers of rows behind `counts` where those are sums of weights.
    `intervals` go with the results of the same key.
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
        )


@dataclass(frozen=True)
class Task:
    """One kind of evaluation: a command, a Python function and (a mode of) a page.

    `unlisted` settings change results too, but only the page sets them: they have no option.
    """

    name: str
    settings: tuple[Setting[Any], ...]
    summarise: Callable[[Study], Summary]
    reads_table: bool = True
    unlisted: tuple[Setting[Any], ...] = ()

    def summarise_checked(self, study: Study) -> Summary:
        """Refuses a mistyped setting even where this input would not have used it."""
        for setting in (*self.settings, *self.unlisted):
            setting.read(study.raw(setting))
        return self.summarise(study)
