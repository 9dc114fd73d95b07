"""What a report is about: a task, and a study that has only the settings which the report lists."""

from __future__ import annotations

from typing import Any, NamedTuple

from metrics_core.inference.options import BASELINES, INTERVALS
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study, settings
from metrics_core.study.settings import Setting
from metrics_core.study.wording import WORDING
from metrics_core.views.evidence.setup import ALL_METRICS, SHOWN_METRIC, offered
from metrics_core.views.evidence.table_columns import TABLE_COLUMNS, TABLE_INTERVALS
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.statements import statements
from metrics_core.views.task import Task
from metrics_core.views.translator import Translator

OPTIONAL = (INTERVALS, BASELINES)
# The names of those that the page's report is to go without.
LEFT_OUT = settings.texts("report_without")
# The choices of the Compare tab that a report follows. The command and Python have the first two.
METRICS_SHOWN: tuple[Setting[Any], ...] = (SHOWN_METRIC, ALL_METRICS)
_SHOWN = (*METRICS_SHOWN, TABLE_COLUMNS, TABLE_INTERVALS)


class Subject(NamedTuple):
    task: Task
    study: Study

    @classmethod
    def of(cls, task: Task, study: Study) -> Subject:
        names = {setting.name for setting in cls(task, study).settings}
        listed = {name: raw for name, raw in study.settings.items() if raw and name in names}
        return cls(task, Study(study.dataset, {**listed, **task.implied, **task.fixed}))

    @classmethod
    def of_page(cls, task: Task, study: Study) -> Subject:
        """The subject of a page's report, with intervals and baselines unless left out."""
        flags = {one.name: "" if one.name in study[LEFT_OUT] else "true" for one in OPTIONAL}
        return cls.of(task.in_use(study), study.with_settings(**flags))

    @property
    def deciding(self) -> list[Setting[Any]]:
        """The settings on which the results depend."""
        return [*self.task.settings, *self.task.unlisted, *self.task.outline().inputs(self.study)]

    @property
    def settings(self) -> list[Setting[Any]]:
        shown = (*self.task.outline().views, *_SHOWN, WORDING)
        return [*self.deciding, *shown, *statements(self.task.statements)]

    def check_metric(self) -> None:
        """Refuses a main metric that these data do not have. The page falls back on another."""
        chosen = self.study[SHOWN_METRIC]
        if chosen and chosen not in (keys := list(offered(self.study, self.task.evidence()))):
            about = {"setting": SHOWN_METRIC, "name": shorten(chosen), "keys": keys}
            raise Refusal(Message("report.problem.no_such_metric", **about))

    def estimates(self, t: Translator) -> Estimates:
        beside = self.task.outline().narration.beside(self.study)
        return Estimates.of(self.study, self.task.evidence(), beside, t)

    @property
    def has_table(self) -> bool:
        return self.study[settings.text("input")] in (None, "table")
