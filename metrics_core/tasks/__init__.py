"""The tasks there are. Each is imported when first used, to keep a page's start short."""

from importlib import import_module

from metrics_core.inference.summary import Task

_MODULES = {
    "binary": "binary.task",
    "counts": "binary.counts",
    "multiclass": "multiclass.task",
    "regression": "regression.task",
    "ranking": "ranking.task",
}
NAMES = tuple(_MODULES)


def task(name: str) -> Task:
    found: Task = import_module(f"metrics_core.tasks.{_MODULES[name]}").TASK
    return found
