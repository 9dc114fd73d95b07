"""Jobs: long computations that run in short steps, so that the page can answer in between."""

from collections.abc import Iterable, Sequence
from time import perf_counter
from typing import Any, Generic, Self, TypeVar

from metrics_core import progress
from metrics_core.numerics.steps import Steps

T = TypeVar("T")
_LINES_AT_ONCE = 30_000
_REPORT_SECONDS = 0.05


class Job(Generic[T]):
    """One long computation. `done` runs from 0 to 1, and `result` is None until it has finished.

    Its steps work on values that were read from the study beforehand, so no later change of a
    setting can reach it. To cancel a job is to stop stepping it; what it has done is kept.
    """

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

    def finish(self) -> Self:
        while not advance([self], _REPORT_SECONDS):
            progress.report("resampling", self.done)
        return self

    def finish_if_small(self, lines: int) -> Self:
        """Finishes a single pass at once, unless it has so many lines that the wait would show."""
        return self.finish() if lines <= _LINES_AT_ONCE else self

    def awaited(self) -> Steps[T]:
        """The remaining steps, for another job that needs this one's result."""
        while not self.finished:
            self.step()
            yield None
        assert self.result is not None
        return self.result


def advance(jobs: Iterable[Job[Any]], seconds: float) -> bool:
    """Steps the jobs in turn for about this long, and at least once. True if all are finished."""
    deadline = perf_counter() + seconds
    for job in jobs:
        while not job.finished:
            job.step()
            if perf_counter() >= deadline:
                return False
    return True


def share_done(jobs: Sequence[Job[Any]]) -> float:
    return sum(job.done for job in jobs) / len(jobs)
