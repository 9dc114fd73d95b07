"""What a report is about: a task, and a study that has only the settings which the report lists."""

from __future__ import annotations

from importlib import import_module
from typing import Any, NamedTuple

from metrics_core import tasks
from metrics_core.inference.options import BASELINES, INTERVALS
from metrics_core.inference.summary import Task
from metrics_core.study import Study, settings
from metrics_core.study.settings import Setting
from metrics_core.views.report.outline import Outline
from metrics_core.views.report.statements import statements

OPTIONAL = (INTERVALS, BASELINES)
# The names of those that the page's report is to go without.
LEFT_OUT = settings.texts("report_without").for_page()


class Subject(NamedTuple):
    task: Task
    study: Study

    @classmethod
    def of(cls, task: Task, study: Study) -> Subject:
        names = {setting.name for setting in cls(task, study).settings}
        listed = {name: raw for name, raw in study.settings.items() if raw and name in names}
        if task.name == "counts":
            listed["input"] = "counts"
        return cls(task, Study(study.dataset, listed))

    @classmethod
    def of_page(cls, calculator: str, study: Study) -> Subject:
        """The page shows intervals and baselines unasked, so its report has them too."""
        left_out = study[LEFT_OUT]
        flags = {one.name: "" if one.name in left_out else "true" for one in OPTIONAL}
        is_counts = calculator == "binary" and study.settings.get("input") == "counts"
        return cls.of(
            tasks.task("counts" if is_counts else calculator), study.with_settings(**flags)
        )

    @property
    def calculator(self) -> str:
        return calculator_of(self.task.name)

    @property
    def outline(self) -> Outline:
        module = import_module(f"metrics_core.tasks.{self.calculator}.report")
        found: Outline = module.OUTLINE
        return found

    @property
    def settings(self) -> list[Setting[Any]]:
        of_page = self.outline.page_settings(self.study)
        return [*self.task.settings, *self.task.unlisted, *of_page, *statements(self.task.name)]

    @property
    def has_table(self) -> bool:
        return self.study.settings.get("input", "table") == "table"


def calculator_of(task: str) -> str:
    return "binary" if task == "counts" else task
