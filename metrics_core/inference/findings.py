"""The results of inference: intervals, paired tests, differences and comparisons."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.formula.metric import Method
from metrics_core.formula.numbers import intermediate_text
from metrics_core.inference.significance import alpha_of
from metrics_core.problems import Message
from metrics_core.study.rows import RowCount

# What the bootstrap draws.
Drawn = Literal["rows", "units", "blocks", "queries"]
# Of the first model. "higher" and "lower" are for metrics, such as bias, with no better side.
Verdict = Literal["better", "worse", "higher", "lower", "not_shown", "untested", "pending"]


@dataclass(frozen=True)
class Interval:
    """A confidence interval. Without `bounds` it is either still `pending` or has a `reason`.

    `working` is the arithmetic of a closed form, to be shown as cards. `drawn` is what was taken
    as independent. `resamples` and `dropped`, the number of undefined ones, are the bootstrap's.
    An open end is infinite.
    """

    method: Method | None
    level: float
    bounds: tuple[float, float] | None = None
    reason: Message | None = None
    working: Sequence[Result] = ()
    warnings: Sequence[Message] = ()
    drawn: Drawn | None = None
    resamples: int = 0
    dropped: int = 0

    @property
    def pending(self) -> bool:
        return self.bounds is None and self.reason is None

    @property
    def is_a_point(self) -> bool:
        """Whether the interval has no width, apart from rounding."""
        low, high = self.bounds or (0, 1)
        return high - low <= 1e-14 * max(abs(low), abs(high)) < math.inf

    @property
    def percent(self) -> str:
        return intermediate_text(self.level * 100)

    @property
    def method_name(self) -> Message:
        """Such as "Wilson" or "bootstrap of units"."""
        if self.method == "linearised":
            return Message(f"method.linearised.{self.drawn}")
        return Message(f"method.{self.drawn or self.method or 'none'}")


class FoldSpread(NamedTuple):
    """A metric's mean and sample standard deviation over the `folds` in which it is defined."""

    mean: float | None
    sd: float | None
    folds: int


class ChanceTest(NamedTuple):
    """A test against guessing. Its `statistic` is DeLong's z, or a fitted model's chi-square."""

    name: Literal["delong", "likelihood_ratio"]
    statistic: float
    p: float


@dataclass(frozen=True)
class PairedTest:
    """A test of two models on the same rows.

    `p` is None where it is undefined, and `p_holm` also while other tests are outstanding.
    DeLong's has `z` and its `working`. McNemar's has the rows that only one model got right.
    """

    name: Literal["delong", "mcnemar"]
    p: float | None = None
    p_holm: float | None = None
    z: float | None = None
    working: Sequence[Result] = ()
    only_first: int | None = None
    only_second: int | None = None
    pending: bool = False


@dataclass(frozen=True)
class Difference:
    """One metric of two models on the same rows. `value` is first minus second."""

    first: Result
    second: Result
    value: float | Undefined
    level: float
    interval: Interval | None = None
    test: PairedTest | None = None

    @property
    def metric(self) -> Metric:
        return self.first.metric

    @property
    def number(self) -> float | None:
        return None if isinstance(self.value, Undefined) else self.value

    @property
    def verdict(self) -> Verdict:
        """Which model is ahead: by the adjusted p if any, else by the interval (rule 24)."""
        test, interval = self.test, self.interval
        if isinstance(self.value, Undefined):
            return "untested"
        if test is not None and (test.pending or (test.p is not None and test.p_holm is None)):
            return "pending"
        if test is not None and test.p_holm is not None:
            shown, higher = test.p_holm < alpha_of(self.level), self.value > 0
        elif interval is None or interval.bounds is None:
            return "pending" if interval is not None and interval.pending else "untested"
        elif interval.is_a_point and self.value:
            # Two positives that both went one way give no width, and are no proof.
            return "untested"
        else:
            low, high = interval.bounds
            higher = self.value > 0
            shown = low > 0 if higher else high < 0 and self.value < 0
        if not shown:
            return "not_shown"
        if self.metric.better is None:
            return "higher" if higher else "lower"
        return "better" if higher == (self.metric.better == "higher") else "worse"


@dataclass(frozen=True)
class Comparison:
    """Two models' differences. `first` and `second` name them in JSON, `titles` for a reader."""

    first: str
    second: str
    titles: tuple[str | Message, str | Message]
    rows: RowCount | None
    differences: Mapping[str, Difference]
    notes: Sequence[Message] = ()
    # One model was fitted to the other on these rows, so no difference can have a verdict.
    is_nested: bool = False

    def sentence(self, key: str) -> Message:
        """The verdict on one metric, in plain words."""
        difference = self.differences[key]
        name = difference.metric.name
        first, second = self.titles
        return Message(f"verdict.{difference.verdict}", first=first, second=second, metric=name)
