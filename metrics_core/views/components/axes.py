"""Scales and their ticks."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from metrics_core.formula.numbers import full_text
from metrics_core.metrics.binary.slider_positions import round_step

Tick = tuple[float, str]


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[Tick]
    logarithmic: bool = False

    def share(self, value: float) -> float:
        """How far along a value lies, from 0 to 1. Beyond an end counts as at that end."""
        return self.shares([value])[0]

    def shares(self, values: Iterable[float]) -> list[float]:
        low, high = self.low, self.high
        within = [low if value < low else high if value > high else value for value in values]
        if self.logarithmic:
            return [math.log(value / low) / math.log(high / low) for value in within]
        # Halved, so that the widest range of doubles does not overflow.
        start, span = low / 2, high / 2 - low / 2 or 1
        return [(value / 2 - start) / span for value in within]


def unit_axis(title: str) -> Axis:
    return linear_axis(title, 0, 1)


def linear_axis(title: str, low: float, high: float) -> Axis:
    """An axis that is widened to round numbers at both ends."""
    start, stop = Decimal(repr(low)), Decimal(repr(high))
    if start == stop:
        margin = abs(start) / 10 or Decimal(1)
        start, stop = start - margin, stop + margin
    step = round_step((stop - start) / 5)
    marks = (k * step for k in range(math.floor(start / step), math.ceil(stop / step) + 1))
    ticks = [(value, tick_text(value)) for value in map(float, marks) if math.isfinite(value)]
    return Axis(title, min(low, ticks[0][0]), max(high, ticks[-1][0]), ticks)


def exact_axis(title: str, low: float, high: float) -> Axis:
    """An axis from exactly `low` to `high`, with the round ticks that lie between them."""
    ticks = linear_axis(title, low, high).ticks
    return Axis(title, low, high, [tick for tick in ticks if low <= tick[0] <= high])


def log_axis(title: str, low: float, high: float) -> Axis:
    """A logarithmic axis that is widened to powers of ten at both ends."""
    last = math.ceil(math.log10(high))
    first = min(math.floor(math.log10(low)), last - 1)
    powers = range(last, first - 1, -math.ceil((last - first) / 4))
    ticks = [(value, tick_text(value)) for value in (float(f"1e{power}") for power in powers)]
    return Axis(title, float(f"1e{first}"), ticks[0][0], ticks[::-1], logarithmic=True)


def tick_text(value: float) -> str:
    """A round number, in the shorter of its plain and scientific forms once it gets long."""
    plain = full_text(float(value)).replace("e-0", "e-").replace("e+", "e")
    if len(plain.lstrip("-")) > 5:
        plain = min(plain, f"{Decimal(plain).normalize():e}".replace("e+", "e"), key=len)
    return plain.replace("-", "−", 1) if value < 0 else plain


def finite_range(values: Iterable[float | None]) -> tuple[float, float]:
    """The least and the greatest finite value, or 0 and 1 if there is none."""
    finite = [float(one) for one in values if one is not None and math.isfinite(one)]
    return min(finite, default=0), max(finite, default=1)
