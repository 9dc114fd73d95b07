"""Tells `pickle` and `copy` how to save the shared objects that a result refers to.

A result keeps its own values, so nothing is computed again when it is loaded.
"""

import copyreg
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from metrics_core.study import Dataset, Study, settings
from metrics_core.study.files import file_table
from metrics_core.study.settings import Setting
from metrics_core.tasks import TASKS
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator, translator

_Recipe = tuple[Callable[..., Any], tuple[Any, ...]]
# These hold functions and half-finished jobs, and fill again as they are needed.
_WORKING_STATE = ("cache", "running", "deferred")


def register() -> None:
    copyreg.pickle(Task, lambda task: (_task, (task.name,)))
    copyreg.pickle(Translator, lambda t: (translator, (t.language, t.medium, t.home, t.wording)))
    copyreg.pickle(Setting, _setting_recipe)
    copyreg.pickle(Dataset, _dataset_recipe)


def _task(name: str) -> Task:
    return TASKS[name]()


def _setting_recipe(setting: Setting[Any]) -> _Recipe:
    return _setting, (setting.name, setting.shape)


def _setting(name: str, shape: Any) -> Setting[Any]:
    """A result only prints a setting, for which its name and shape are enough."""
    return replace(settings.text(name), shape=shape)


def _dataset_recipe(dataset: Dataset) -> _Recipe:
    names = [field.name for field in fields(dataset) if field.name not in _WORKING_STATE]
    kept = {name: getattr(dataset, name) for name in names}
    if dataset.source and not isinstance(dataset.source, str | bytes):
        # The cells as they were read: the caller's columns may be spent iterators, or changed.
        table = file_table(Study(dataset, {}))
        cells = (list(table.texts(column)) for column in table.columns)
        kept["source"] = dict(zip(dataset.source, cells, strict=True))
    return _dataset, (kept,)


def _dataset(kept: dict[str, Any]) -> Dataset:
    return Dataset(**kept)
