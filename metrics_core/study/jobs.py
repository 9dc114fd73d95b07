"""Jobs: long computations that run in short steps, so that the page can answer in between."""

from collections.abc import Sequence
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
    One that `is_slow` waits for all others.
    """

    def __init__(self, steps: Steps[T], *, is_slow: bool = False) -> None:
        self.is_slow = is_slow
        self._steps: Steps[T] | None = steps
        self.result: T | None = None
        self.done = 0.0
        self.seconds = 0.0
        # The share that it first reported, and the seconds until then, which include preparing.
        self._first_report: tuple[float, float] | None = None

    @property
    def finished(self) -> bool:
        return self._steps is None

    @property
    def seconds_left(self) -> float | None:
        """Judged by its pace so far. It is None until the job has reported twice."""
        if self.finished:
            return 0.0
        done, seconds = self._first_report or (self.done, 0.0)
        if self.done <= done:
            return None
        return (1 - self.done) * (self.seconds - seconds) / (self.done - done)

    def step(self) -> None:
        if self._steps is None:
            return
        start = perf_counter()
        try:
            self.done = next(self._steps) or self.done
        except StopIteration as end:
            self.result, self.done, self._steps = end.value, 1.0, None
        self.seconds += perf_counter() - start
        if self.done and self._first_report is None:
            self._first_report = self.done, self.seconds

    def finish(self) -> Self:
        finish_all([self])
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


def advance(jobs: Sequence[Job[Any]], seconds: float) -> bool:
    """Steps the jobs for about this long, and at least once. True if all are finished.

    Each first runs until its pace is known. Then the shortest goes first, so that one slow
    bootstrap holds up no other result.
    """
    deadline = perf_counter() + seconds
    while unfinished := [job for job in jobs if not job.finished]:
        job = min(unfinished, key=lambda job: (job.is_slow, job.seconds_left or 0))
        is_trial = job.seconds_left is None
        while not job.finished and (not is_trial or job.seconds_left is None):
            job.step()
            if perf_counter() >= deadline:
                return False
    return True


class Outlook:
    """How far some jobs are, by time and not by their number.

    What remains of the bar stands for the time that remains, so it never falls back when an
    estimate grows. While some job's pace is unknown it waits, and `seconds_left` is None.
    """

    def __init__(self) -> None:
        self.done = 0.0
        self.seconds_left: float | None = None
        self._seconds_counted = 0.0

    def update(self, jobs: Sequence[Job[Any]]) -> None:
        each = [job.seconds_left for job in jobs]
        self.seconds_left = None if None in each else sum(filter(None, each))
        spent = sum(job.seconds for job in jobs) - self._seconds_counted
        if self.seconds_left is not None and spent > 0:
            self.done += (1 - self.done) * spent / (spent + self.seconds_left)
            self._seconds_counted += spent


def finish_all(jobs: Sequence[Job[Any]]) -> None:
    outlook = Outlook()
    while not advance(jobs, _REPORT_SECONDS):
        outlook.update(jobs)
        progress.report("resampling", outlook.done, outlook.seconds_left)
