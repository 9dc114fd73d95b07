"""Long work that can be put down and taken up again, since the page's worker cannot be stopped."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Generic, TypeVar

from metrics_core import progress
from metrics_core.numerics.steps import Steps

T = TypeVar("T")

_LINES_AT_ONCE = 30_000
_STEP_SECONDS = 0.02


class Job(Generic[T]):
    """One computation, shared by everything that needs it. `result` is None until it is done."""

    def __init__(self, steps: Steps[T]) -> None:
        self._steps: Steps[T] | None = steps
        self.result: T | None = None
        self.done = 0.0

    @property
    def finished(self) -> bool:
        return self._steps is None

    def step(self) -> None:
        if self._steps is None:
            return
        try:
            self.done = next(self._steps) or self.done
        except StopIteration as end:
            self.result, self.done, self._steps = end.value, 1.0, None

    def hurried(self, lines: int) -> Job[T]:
        """Finished at once, unless it has so many lines to pass over that it would be felt."""
        while lines <= _LINES_AT_ONCE and not self.finished:
            self.step()
        return self

    def awaited(self) -> Steps[T]:
        while not self.finished:
            self.step()
            yield None
        assert self.result is not None
        return self.result


@dataclass(frozen=True)
class Begun(Generic[T]):
    """`read` gives the finding as far as its `jobs` have come."""

    read: Callable[[], T]
    jobs: Sequence[Job[Any]] = ()


class Work(Generic[T]):
    """A list of findings in the making.

    `results` holds those begun so far, out of `size`, with their values and closed forms.
    What is still being resampled is pending in them.
    """

    def __init__(
        self,
        beginnings: Sequence[Callable[[], Begun[T]]],
        together: Callable[[list[T]], list[T]] = list,
    ) -> None:
        """`together` finishes what depends on all the findings, once all are begun."""
        self.size = len(beginnings)
        self._beginnings, self._together = beginnings, together
        self._begun: list[Begun[T]] = []
        self._readings: dict[int, tuple[int, T]] = {}
        self._joined: list[T] | None = None
        self._settled = 0

    @property
    def results(self) -> list[T]:
        found = list(map(self._reading, range(len(self._begun))))
        if len(found) < self.size:
            return found
        if self._joined is None:
            self._joined = self._together(found)
        return self._joined

    @property
    def done(self) -> float:
        """From 0 to 1."""
        if self.finished:
            return 1.0
        shares = [job.done for begun in self._begun for job in begun.jobs]
        begun = len(self._begun) / self.size
        return min(begun * (0.05 + 0.95 * sum(shares) / len(shares) if shares else 1), 0.999)

    @property
    def finished(self) -> bool:
        return len(self._begun) == self.size and self._next_job() is None

    def begin(self) -> Work[T]:
        """Computes every value now, and leaves only the long jobs."""
        while len(self._begun) < self.size:
            self._begin_next()
        return self

    def advance(self, seconds: float) -> bool:
        """Works for about this long, and for at least one step. True once it is finished."""
        deadline = perf_counter() + seconds
        while True:
            if len(self._begun) < self.size:
                self._begin_next()
            elif (job := self._next_job()) is None:
                return True
            else:
                job.step()
                while not job.finished and perf_counter() < deadline:
                    job.step()
            if perf_counter() >= deadline:
                return self.finished

    def steps(self) -> Steps[list[T]]:
        """The rest of the work. If these are dropped, what they did is kept."""
        while not self.advance(_STEP_SECONDS):
            yield self.done
        return self.results

    def finish(self) -> list[T]:
        while not self.advance(0.05):
            progress.report("resampling", self.done)
        return self.results

    def _begin_next(self) -> None:
        self._begun.append(self._beginnings[len(self._begun)]())
        self._reading(len(self._begun) - 1)

    def _next_job(self) -> Job[Any] | None:
        while self._settled < len(self._begun):
            for job in self._begun[self._settled].jobs:
                if not job.finished:
                    return job
            self._reading(self._settled)
            self._settled += 1
        return None

    def _reading(self, index: int) -> T:
        begun = self._begun[index]
        finished = sum(job.finished for job in begun.jobs)
        if self._readings.get(index, (math.nan,))[0] != finished:
            self._readings[index] = finished, begun.read()
            self._joined = None
        return self._readings[index][1]
