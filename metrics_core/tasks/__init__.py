"""The tasks, one folder for each calculator. A task is imported when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metrics_core.views.task import Task


def _binary() -> Task:
    from metrics_core.tasks.binary.task import TASK

    return TASK


def _counts() -> Task:
    from metrics_core.tasks.binary.task import COUNTS

    return COUNTS


def _multiclass() -> Task:
    from metrics_core.tasks.multiclass.task import TASK

    return TASK


def _multilabel() -> Task:
    from metrics_core.tasks.multilabel.task import TASK

    return TASK


def _regression() -> Task:
    from metrics_core.tasks.regression.task import TASK

    return TASK


def _ranking() -> Task:
    from metrics_core.tasks.ranking.task import TASK

    return TASK


TASKS: Mapping[str, Callable[[], Task]] = {
    "binary": _binary,
    "counts": _counts,
    "multiclass": _multiclass,
    "multilabel": _multilabel,
    "regression": _regression,
    "ranking": _ranking,
}


def calculators() -> list[Task]:
    """The tasks that have a page of their own."""
    return [task for load in TASKS.values() if (task := load()).name == task.calculator]
