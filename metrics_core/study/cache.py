"""The study, and the cache that keeps each result until a setting that it read changes."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from itertools import combinations
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from metrics_core.problems import Message, Refusal
from metrics_core.study.jobs import Job, finish_all
from metrics_core.study.settings import Raw, RawSettings, Setting

T = TypeVar("T")
P = ParamSpec("P")

# Pasted text, a file's bytes, or columns from Python.
Source = str | bytes | Mapping[str, Iterable[object]]


class TruthFile(NamedTuple):
    """A second file, which holds the truth for the rows of the first."""

    content: bytes
    name: str | None = None


class Counts(Protocol):
    """The origin of lines that an engine counted. `separator` is that of the files, if any."""

    @property
    def separator(self) -> str | None: ...

    def summary(self, summarise: Callable[[Study], Any], study: Study) -> Any: ...


class _Cached(NamedTuple):
    """A result, the settings that it read, and the unfinished jobs that it had to do without."""

    value: Any
    settings_read: dict[str, Raw | None]
    awaited: Sequence[Job[Any]]


@dataclass(eq=False)
class Dataset:
    """One input, with the results computed from it so far.

    `limited` applies the page's limits on size. `language` orders the encodings to try. `notes` say
    what was noticed before the input became a table. `counted` marks an engine's counts.
    """

    source: Source = ""
    language: str = "en"
    limited: bool = False
    truth_file: TruthFile | None = None
    notes: Sequence[Message] = ()
    counted: Counts | None = None
    cache: dict[Hashable, _Cached] = field(default_factory=dict, repr=False)
    # Each derived function that is running, innermost last: its study, and what it has read.
    running: list[tuple[Study, dict[str, Raw | None]]] = field(default_factory=list, repr=False)
    # The list of the innermost `deferring` block. Outside any, jobs are run at once.
    deferred: list[Job[Any]] | None = field(default=None, repr=False)

    def note(self, settings_read: Mapping[str, Raw | None], source: Study) -> None:
        """Records that the running function depends on these settings."""
        if not self.running:
            return
        study, read = self.running[-1]
        if source is study:
            read.update(settings_read)
        else:
            # Read from another facet of its study. Its own values are what must stay the same.
            read.update({name: study.settings.get(name) for name in settings_read})

    @contextmanager
    def deferring(self) -> Iterator[list[Job[Any]]]:
        """Within this block, unfinished jobs are put on the list and not run."""
        outer, self.deferred = self.deferred, []
        try:
            yield self.deferred
        finally:
            self.deferred = outer


@dataclass(frozen=True, eq=False)
class Study:
    """A dataset with its settings, which are held as the text that was typed."""

    dataset: Dataset
    settings: RawSettings
    facets: tuple[str, ...] = ()

    def __getitem__(self, setting: Setting[T]) -> T:
        return setting.read(self.raw(setting))

    def raw(self, setting: Setting[Any]) -> Raw | None:
        raw = self.settings.get(setting.name)
        self.dataset.note({setting.name: raw}, self)
        return raw

    def with_settings(self, **changed: Raw) -> Study:
        return Study(self.dataset, {**self.settings, **changed}, self.facets)

    def facet(self, **changed: Raw) -> Study:
        """Like `with_settings`, but its results are kept beside this study's, not in their place.

        It is for looking at several parts, models or groups of one table at once.
        """
        facets = tuple(sorted({*self.facets, *changed}))
        return Study(self.dataset, {**self.settings, **changed}, facets)

    def result_of(self, job: Job[T]) -> T | None:
        """The job's result. While jobs are being deferred, it is None for an unfinished one."""
        if self.dataset.deferred is None:
            job.finish()
        elif not job.finished:
            self.dataset.deferred.append(job)
        return job.result


def derived(compute: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
    """Caches a function of a study, so that moving the threshold never reads or sorts again.

    The result is kept until a setting that it read changes, or a job that it awaited finishes.
    Further arguments must be hashable and few, as each set of them keeps a result of its own.
    One of them may be another facet of the same study.
    """

    @wraps(compute)
    def recall(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
        named = [_cache_key(one, None, one.facets) if type(one) is Study else one for one in args]
        dataset, call = study.dataset, (compute, *named, *kwargs.items())
        cached = _still_valid(study, call)
        if cached is None:
            # Dropped first, so that two copies of a large column never coexist.
            dataset.cache.pop(_cache_key(study, call, study.facets), None)
            cached = _watched(study, lambda: compute(study, *args, **kwargs))
            facets = [name for name in study.facets if name in cached.settings_read]
            dataset.cache[_cache_key(study, call, facets)] = cached
        dataset.note(cached.settings_read, study)
        for job in cached.awaited:
            study.result_of(job)
        if isinstance(cached.value, Refusal):
            raise cached.value.with_traceback(None)
        value: T = cached.value
        return value

    return recall


def reused(study: Study, compute: Callable[..., T], *inputs: object) -> T:
    """`compute(*inputs)`, or the last result of it for this facet if the inputs were the same.

    Choosing a second model changes a setting that nearly everything has read, but not the first
    model's scores. This lets a derived function keep its costly part across such a change.
    """
    cache, key = study.dataset.cache, _cache_key(study, (reused, compute), study.facets)
    if key not in cache or not all(map(_is_same, cache[key].value[0], inputs)):
        cache.pop(key, None)
        cache[key] = _Cached((inputs, compute(*inputs)), {}, ())
    result: T = cache[key].value[1]
    return result


def _is_same(one: object, other: object) -> bool:
    """Only packed columns are compared by value, since a list of counts equals one of weights."""
    if isinstance(one, array) and isinstance(other, array):
        return one.typecode == other.typecode and one.tobytes() == other.tobytes()
    return one is other or (isinstance(one, bytes) and one == other)


def attempt(compute: Callable[[Study], T], study: Study) -> T | None:
    """The result, or None where the input is refused."""
    try:
        return compute(study)
    except Refusal:
        return None


def with_jobs_together(compute: Callable[[Study], T], study: Study) -> T:
    """The result, with all its jobs run side by side, so that one bar can stand for them."""
    while True:
        with study.dataset.deferring() as awaited:
            result = compute(study)
        if not awaited:
            return result
        finish_all(list(dict.fromkeys(awaited)))


def _watched(study: Study, compute: Callable[[], object]) -> _Cached:
    dataset, settings_read = study.dataset, dict[str, Raw | None]()
    outer = dataset.deferred
    dataset.deferred = None if outer is None else []
    dataset.running.append((study, settings_read))
    try:
        return _Cached(compute(), settings_read, tuple(dict.fromkeys(dataset.deferred or ())))
    except Refusal as refusal:
        # Kept like a value: finding the fault may have taken a pass over a million rows.
        return _Cached(refusal, settings_read, ())
    finally:
        dataset.running.pop()
        dataset.deferred = outer


def _cache_key(study: Study, call: Hashable, facets: Iterable[str]) -> Hashable:
    return call, *[(name, study.settings[name]) for name in facets]


def _still_valid(study: Study, call: Hashable) -> _Cached | None:
    """The cached result, if any. One that read only some facets is shared across the rest."""
    dataset = study.dataset
    for size in range(len(study.facets) + 1):
        for facets in combinations(study.facets, size):
            if (cached := dataset.cache.get(_cache_key(study, call, facets))) is None:
                continue
            _, read, awaited = cached
            if awaited and (dataset.deferred is None or any(job.finished for job in awaited)):
                continue
            if list(map(study.settings.get, read)) == list(read.values()):
                return cached
    return None
