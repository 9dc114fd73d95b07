"""A problem as data: its question, its answer, and the slips that give other answers."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Result, Values
from metrics_core.formula.metric import Kind as ValueKind
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.practice.draws import Draws
from metrics_core.problems import Message

# Answers may be rounded to two decimals, and must still point to one method only.
LEAST_GAP = 0.02

# Rows that start with their heading. The first row heads the columns.
Rows = Sequence[Sequence[Message | str | float]]


class Slip(NamedTuple):
    """A wrong method, worked out on the problem's numbers. Its words are `practice.slip.<name>`."""

    name: str
    result: Result


class Problem(NamedTuple):
    """The `question` and what is `given` are all that a student sees before answering.

    The working is the `step` that leads to the formula, the `matrix`, and the `cards`, which by
    default are the answer's own.
    """

    question: Message
    given: Rows | Confusion | None
    answer: Result
    slips: Sequence[Slip]
    step: Message | None = None
    matrix: Confusion | None = None
    cards: Sequence[Result] | None = None

    def tells_slips_apart(self) -> bool:
        """Whether the answer and the slips are all numbers, and no two are alike."""
        results = [self.answer, *(slip.result for slip in self.slips)]
        values = [value for value in map(as_answered, results) if value is not None]
        gaps = (round(abs(one - other), 9) for one, other in combinations(values, 2))
        return len(values) == len(results) and all(gap > LEAST_GAP for gap in gaps)


class Kind(NamedTuple):
    """A kind of problem. `draw` gives None for numbers that do not suit it, and is asked again.

    `draw_edge` gives the same question with a zero in it, so that the answer is undefined or 0.
    """

    name: str
    draw: Callable[[Draws], Problem | None]
    draw_edge: Callable[[Draws], Problem] | None = None


def as_answered(result: Result) -> float | None:
    """The value as an answer gives it, for which 15% is 0.15. None if it is undefined."""
    if result.number is None:
        return None
    return result.number / 100 if result.metric.kind == "percent" else result.number


def worked(expression: Expression, values: Values | None, kind: ValueKind = "number") -> Result:
    """The result of arithmetic that is no metric of the site's, as most slips are not."""
    return Metric("practice", expression, kind).of(values or {})


def ask(kind: str, **numbers: object) -> Message:
    return Message(f"practice.question.{kind}", **numbers)


def step(kind: str, **numbers: object) -> Message:
    return Message(f"practice.step.{kind}", **numbers)


def label(name: str, **numbers: object) -> Message:
    return Message(f"practice.label.{name}", **numbers)


def numbered(heading: str, count: int) -> list[Message | str | float]:
    """The first row of a table whose columns are numbered."""
    return [label(heading), *range(1, count + 1)]
