"""What other tools' conventions would give on the same data, only where that differs.

Each task lists its own in `other_tools.py`. Each discrepancy changes one convention and no other.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.problems import Message, Rule

NOT_AVAILABLE = Undefined(Message("differences.not_available"))

# Closer than this, two values differ only by the order in which they were summed.
_ROUNDING = 1e-10


class Span(NamedTuple):
    """The range of a value that the data does not settle."""

    low: float
    high: float


# What a tool prints.
Printed = float | Undefined | Span


class Line(NamedTuple):
    """One value here and in each other tool. `subject` is a metric, a cell, or "cut_off"."""

    subject: Metric | str
    here: Printed
    others: Sequence[Printed]
    of_class: str | None = None

    def differs(self, value: Printed) -> bool:
        if isinstance(self.here, Undefined) or isinstance(value, Undefined):
            return isinstance(self.here, Undefined) != isinstance(value, Undefined)
        if isinstance(self.here, Span) or isinstance(value, Span) or isinstance(self.subject, str):
            return self.here != value
        return not math.isclose(self.here, value, rel_tol=_ROUNDING)


class Discrepancy(NamedTuple):
    """The lines that one convention changes. `cause` and `tools` are keys in the catalogues."""

    cause: str
    rule: Rule | None
    tools: Sequence[str]
    lines: Sequence[Line]
    remarks: Sequence[Message] = ()


def line(here: Result, *others: Printed, of_class: str | None = None) -> Line:
    return Line(here.metric, here.value, others, of_class)


def side_by_side(here: Iterable[Result], others: Iterable[Result]) -> list[Line]:
    return [line(ours, theirs.value) for ours, theirs in zip(here, others, strict=True)]


def discrepancy(
    cause: str, rule: Rule | None, tools: Sequence[str], lines: Iterable[Line], *remarks: Message
) -> list[Discrepancy]:
    """The discrepancy with only the lines that differ, or nothing if none does."""
    kept = [one for one in lines if any(map(one.differs, one.others))]
    return [Discrepancy(cause, rule, tools, kept, remarks)] if kept else []
