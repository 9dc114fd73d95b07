"""The alerts on each day, and how they stand against a daily capacity (rule 32)."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date
from operator import neg

from metrics_core.formula.numbers import count_text, full_text
from metrics_core.metrics.binary.sweep import SUMMING_ERROR, SortedScores
from metrics_core.numerics.sums import total
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.study.dates import dates
from metrics_core.study.rows import grouped_by_code
from metrics_core.tasks.binary.options import DAILY_CAPACITY
from metrics_core.tasks.binary.sample import day_codes, lower_is_positive, sample
from metrics_core.tasks.binary.threshold import signed_threshold


@dataclass(frozen=True)
class Daily:
    """The alerts a day, over the `days` that have rows.

    `busiest_day` is the first that has `most_alerts`. Without a `capacity`, `days_over` is None.
    """

    days: int
    mean_alerts: float
    most_alerts: float
    busiest_day: date
    capacity: float | None
    days_over: int | None

    @classmethod
    def of(cls, alerts: Mapping[date, float], capacity: float | None) -> Daily:
        busiest, over = max(alerts, key=alerts.__getitem__), None
        if capacity is not None:
            over = sum(count > capacity * (1 + SUMMING_ERROR) for count in alerts.values())
        mean = total(list(alerts.values())) / len(alerts)
        return cls(len(alerts), mean, alerts[busiest], busiest, capacity, over)

    def fields(self) -> dict[str, object]:
        return {**asdict(self), "busiest_day": self.busiest_day.isoformat()}

    @property
    def sentence(self) -> Message:
        """The mean, the busiest day and, with a capacity, the days that ran over it."""
        over: Message | str = ""
        if self.capacity is not None:
            key = "daily.over" if self.days_over else "daily.never_over"
            over = Message(key, count=self.days_over, capacity=full_text(self.capacity))
        return Message(
            "daily.sentence",
            count=self.days,
            mean=rate_text(self.mean_alerts),
            most=rate_text(self.most_alerts),
            day=self.busiest_day.isoformat(),
            over=over,
            rule=Rule.TIME,
        )


def rate_text(alerts: float) -> str:
    """A number of alerts a day, to two decimals, or two digits if it is below 1."""
    return count_text(round(alerts, 2) if alerts >= 1 else float(f"{alerts:.2g}"))


def daily(study: Study, signed_score: float | None = None) -> Daily | None:
    """The figures of the study's rows, by default at its threshold. None without a time column."""
    if dates(study) is None:
        return None
    return Daily.of(alerts_by_day(study, signed_score), study[DAILY_CAPACITY])


def alerts_by_day(study: Study, signed_score: float | None = None) -> dict[date, float]:
    """The alerts on each day that has rows, in order of time. Each costs one bisection."""
    cut = signed_threshold(study) if signed_score is None else signed_score
    return {
        day: ranked.above[bisect_left(ranked.scores, cut)]
        for day, ranked in _scores_by_day(study).items()
    }


@derived
def _scores_by_day(study: Study) -> dict[date, SortedScores]:
    data, read, (codes, present) = sample(study), dates(study), day_codes(study)
    assert read is not None
    if data.units:
        # A merged unit is one alert, on the first of its days.
        codes = list(map(int, data.units.extreme(codes, lowest=True)))
    values = data.scores if data.scores is not None else data.decisions or b""
    signed = map(neg, values) if data.scores is not None and lower_is_positive(study) else values
    scores = grouped_by_code(signed, codes, len(read.days), "d")
    weights = None if data.weights is None else grouped_by_code(data.weights, codes, len(read.days))
    return {
        read.days[code]: SortedScores(scores[code], None if weights is None else weights[code])
        for code in present
    }
