"""One input and its settings. What is derived from them is kept until a setting it read changes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from metrics_core.evaluation.settings import Raw, RawSettings, Setting
from metrics_core.problems import Refusal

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
    # One record for each derived function that is running, innermost last.
    reading: list[dict[str, Raw | None]] = field(default_factory=list, repr=False)


@dataclass(frozen=True, eq=False)
class Study:
    dataset: Dataset
    settings: RawSettings

    def __getitem__(self, setting: Setting[T]) -> T:
        return setting.read(self.raw(setting))

    def raw(self, setting: Setting[Any]) -> Raw | None:
        raw = self.settings.get(setting.name)
        if self.dataset.reading:
            self.dataset.reading[-1][setting.name] = raw
        return raw

    def with_settings(self, **changed: Raw) -> Study:
        return Study(self.dataset, {**self.settings, **changed})


def derived(compute: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
    """Keep the result in the dataset, so moving the threshold never reads or sorts again.

    The settings that `compute` reads are noted as it runs, so nobody has to list them.
    Further arguments must be hashable and few, as each set of them keeps a result of its own.
    """

    @wraps(compute)
    def recall(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
        dataset, key = study.dataset, (compute, args, *kwargs.items())
        if not _still_holds(dataset.kept.get(key), study.settings):
            # Dropped first, so that two copies of a large column never coexist.
            dataset.kept.pop(key, None)
            dataset.kept[key] = _watched(dataset, lambda: compute(study, *args, **kwargs))
        kept = dataset.kept[key]
        if dataset.reading:
            dataset.reading[-1].update(kept.settings_read)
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


def _watched(dataset: Dataset, compute: Callable[[], object]) -> _Kept:
    settings_read: dict[str, Raw | None] = {}
    dataset.reading.append(settings_read)
    try:
        return _Kept(settings_read, compute())
    except Refusal as refusal:
        # Kept like a value: finding the fault may have taken a pass over a million rows.
        return _Kept(settings_read, refusal)
    finally:
        dataset.reading.pop()


def _still_holds(kept: _Kept | None, settings: RawSettings) -> bool:
    if kept is None:
        return False
    return list(map(settings.get, kept.settings_read)) == list(kept.settings_read.values())
