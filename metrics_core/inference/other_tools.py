"""What other tools' conventions would give on the same data, only where that differs.

There is one module for each calculator. Each difference changes one convention and no other.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.problems import Message
from metrics_core.rules import Rule

NOT_AVAILABLE = Undefined(Message("differences.not_available"))

# Closer than this, two figures differ only by the order in which they were summed.
_ROUNDING = 1e-10


class Span(NamedTuple):
    """Where the data does not settle a figure."""

    low: float
    high: float


Figure = float | Undefined | Span


class Line(NamedTuple):
    """`subject` is a metric, a cell of the matrix or "cut_off". `elsewhere` goes tool by tool."""

    subject: Metric | str
    here: Figure
    elsewhere: Sequence[Figure]
    of_class: str | None = None

    def differs(self, figure: Figure) -> bool:
        if isinstance(self.here, Undefined) or isinstance(figure, Undefined):
            return isinstance(self.here, Undefined) != isinstance(figure, Undefined)
        if isinstance(self.here, Span) or isinstance(figure, Span) or isinstance(self.subject, str):
            return self.here != figure
        return not math.isclose(self.here, figure, rel_tol=_ROUNDING)


class Difference(NamedTuple):
    """`cause` and `tools` are keys under `differences`; `rule` is the one this site follows."""

    cause: str
    rule: Rule | None
    tools: Sequence[str]
    lines: Sequence[Line]
    remarks: Sequence[Message] = ()


def line(here: Result, *elsewhere: Figure, of_class: str | None = None) -> Line:
    return Line(here.metric, here.value, elsewhere, of_class)


def side_by_side(here: Iterable[Result], elsewhere: Iterable[Result]) -> list[Line]:
    return [line(ours, theirs.value) for ours, theirs in zip(here, elsewhere, strict=True)]


def difference(
    cause: str, rule: Rule | None, tools: Sequence[str], lines: Iterable[Line], *remarks: Message
) -> list[Difference]:
    """With only the lines that differ, or nothing if none does."""
    kept = [one for one in lines if any(map(one.differs, one.elsewhere))]
    return [Difference(cause, rule, tools, kept, remarks)] if kept else []
