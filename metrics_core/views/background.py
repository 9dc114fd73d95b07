"""Lets a page show long work as far as it has come, and go on with it between requests."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from metrics_core.study import Study, settings

if TYPE_CHECKING:
    from metrics_core.inference.work import Work

T = TypeVar("T")

PAUSED = settings.flag("paused").for_page()
# No study has this setting, so a region that claims to have read it is never recalled.
_UNFINISHED = {"unfinished work": "true"}

_collections: list[list[Work[Any]]] = []


@contextmanager
def collecting() -> Iterator[list[Work[Any]]]:
    """Within it, regions leave their unfinished work in this list."""
    _collections.append([])
    try:
        yield _collections[-1]
    finally:
        _collections.pop()


def results(study: Study, work: Work[T]) -> list[T]:
    """As far as they have come if the work is being collected, and otherwise finished."""
    if not _collections:
        return work.finish()
    if not work.finished:
        study.dataset.note(_UNFINISHED, study)
        if not any(work is other for other in _collections[-1]):
            _collections[-1].append(work)
    return work.results
