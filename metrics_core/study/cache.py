"""One input and its settings. What is derived from them is kept until a setting it read changes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from itertools import combinations
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from metrics_core.problems import Refusal
from metrics_core.study.settings import Raw, RawSettings, Setting

T = TypeVar("T")
P = ParamSpec("P")

# Pasted text, a file's bytes, or columns from Python.
Source = str | bytes | Mapping[str, Iterable[object]]


class _Kept(NamedTuple):
    settings_read: dict[str, Raw | None]
    value: Any


@dataclass(eq=False)
class Dataset:
    """`limited` applies the page's limits on size. `language` orders the encodings to try."""

    source: Source = ""
    language: str = "en"
    limited: bool = False
    kept: dict[Hashable, _Kept] = field(default_factory=dict, repr=False)
    # Each derived function that is running, innermost last: its study, and what it has read.
    running: list[tuple[Study, dict[str, Raw | None]]] = field(default_factory=list, repr=False)

    def note(self, settings_read: Mapping[str, Raw | None], source: Study) -> None:
        """The running function now depends on these settings."""
        if not self.running:
            return
        study, read = self.running[-1]
        if source is study:
            read.update(settings_read)
        else:
            # Read from a variant of its study. Its own values are what must stay the same.
            read.update({name: study.settings.get(name) for name in settings_read})


@dataclass(frozen=True, eq=False)
class Study:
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


def derived(compute: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
    """Keep the result in the dataset, so moving the threshold never reads or sorts again.

    The settings that `compute` reads are noted as it runs, so nobody has to list them.
    Further arguments must be hashable and few, as each set of them keeps a result of its own.
    """

    @wraps(compute)
    def recall(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
        dataset, call = study.dataset, (compute, args, *kwargs.items())
        kept = _still_holding(study, call)
        if kept is None:
            # Dropped first, so that two copies of a large column never coexist.
            dataset.kept.pop(_place(study, call, study.facets), None)
            kept = _watched(study, lambda: compute(study, *args, **kwargs))
            facets = [name for name in study.facets if name in kept.settings_read]
            dataset.kept[_place(study, call, facets)] = kept
        dataset.note(kept.settings_read, study)
        if isinstance(kept.value, Refusal):
            raise kept.value.with_traceback(None)
        value: T = kept.value
        return value

    return recall


def attempt(compute: Callable[[Study], T], study: Study) -> T | None:
    """None where the input is refused, for what must still be shown then."""
    try:
        return compute(study)
    except Refusal:
        return None


def _watched(study: Study, compute: Callable[[], object]) -> _Kept:
    settings_read: dict[str, Raw | None] = {}
    study.dataset.running.append((study, settings_read))
    try:
        return _Kept(settings_read, compute())
    except Refusal as refusal:
        # Kept like a value: finding the fault may have taken a pass over a million rows.
        return _Kept(settings_read, refusal)
    finally:
        study.dataset.running.pop()


def _place(study: Study, call: Hashable, facets: Iterable[str]) -> Hashable:
    return call, *[(name, study.settings[name]) for name in facets]


def _still_holding(study: Study, call: Hashable) -> _Kept | None:
    """A result that read only some of the study's facets is shared with their other values."""
    for size in range(len(study.facets) + 1):
        for facets in combinations(study.facets, size):
            kept = study.dataset.kept.get(_place(study, call, facets))
            if kept is not None:
                read = kept.settings_read
                if list(map(study.settings.get, read)) == list(read.values()):
                    return kept
    return None
