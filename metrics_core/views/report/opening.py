"""A saved report on its calculator's page: its settings, and the notice on how it checks out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from metrics_core.problems import Message, Refusal, Remedy
from metrics_core.study import Study, attempt
from metrics_core.views.components import fragment
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.report.manifest import Manifest, read_manifest
from metrics_core.views.report.replay import (
    has_the_truth,
    is_the_data,
    replay_on,
    settings_of,
    truth_file_name,
)
from metrics_core.views.report.subject import LEFT_OUT, OPTIONAL, Subject
from metrics_core.views.task import Task, Tasks
from metrics_core.views.translator import Translator

_MOST_DIFFERENCES = 5
# What the page says by itself, while it has no verdict or once the verdict is out of date.
_STANDINGS = ("checking", "stopped", "left")


class OpenedReport(NamedTuple):
    """A report, and a study of the page's data with the report's settings."""

    html: str
    manifest: Manifest
    task: Task
    study: Study
    t: Translator

    @classmethod
    def of(cls, html: str, tasks: Tasks, page: Task, study: Study, t: Translator) -> "OpenedReport":
        manifest = read_manifest(html, tasks)
        task = tasks[manifest.task]()
        if task.calculator != page.calculator:
            other = Message(f"page.{task.calculator}.link")
            raise Refusal(Message("report.problem.other_page", page=other))
        study = Study(study.dataset, settings_of(task, manifest))
        return cls(html, manifest, task, study, t.worded_for(study))

    def opening(self) -> Mapping[str, object]:
        """The report's `settings`, whether they fit the data, and which are `deciding` results."""
        chosen = dict(self.study.settings)
        chosen[LEFT_OUT.name] = tuple(
            one.name for one in OPTIONAL if not chosen.pop(one.name, None)
        )
        deciding = Subject(self.task, self.study).deciding
        return {
            "settings": chosen,
            "deciding": [one.name for one in deciding if one not in OPTIONAL],
            "fits": self._fits(),
            "encoding_language": self.manifest.data and self.manifest.data.encoding_language,
            "notices": {
                name: self._notice(name, [Message(f"report.opened.{name}")]) for name in _STANDINGS
            },
        }

    def checked(self, file_name: str | None) -> Mapping[str, object]:
        """Whether the page's data is the report's and, if so, whether its values are reproduced."""
        data, fits, verdict, restoring = self.manifest.data, self._fits(), "waiting", None
        is_changed = bool(data and file_name and data.name == file_name and not self._is_its_table)
        findings = [Message("report.opened.restored")] if fits else []
        if is_changed:
            findings.append(Message("report.opened.changed", name=file_name))
        elif data and not self._is_its_table:
            wanted = Message(f"report.opened.{'named' if data.name else data.kind}", name=data.name)
            findings += [Message("report.opened.other_data"), wanted]
        findings += (on_truth := self._on_the_truth_file())
        if fits and not on_truth and (self._is_its_table or is_changed):
            replayed = replay_on(self.task, self.html, self.manifest, self.study.dataset)
            verdict = "agrees" if replayed.agrees else "differs"
            findings += replayed.findings(_MOST_DIFFERENCES)
            restoring = replayed.old_reading and replayed.old_reading.options
        return {
            "notice": self._notice(verdict, findings, restoring),
            "fits": fits,
            "is_waiting": verdict == "waiting" or is_changed,
        }

    @property
    def _is_its_table(self) -> bool:
        source = self.study.dataset.source
        assert isinstance(source, str | bytes)
        return self.manifest.data is None or is_the_data(self.manifest.data, source)

    def _fits(self) -> bool:
        """Whether the settings make sense for the page's data. If not, they wait for their own."""

        def read(study: Study) -> bool:
            self.task.columns_used(study)
            self.task.evaluator().describe(study)
            return True

        return self._is_its_table or bool(
            attempt(read, self.study.with_settings(**self.task.fixed))
        )

    def _on_the_truth_file(self) -> list[Message]:
        dataset, truth = self.study.dataset, self.manifest.truth_file
        if has_the_truth(self.manifest, dataset):
            return []
        key = "no_truth" if truth is None else "other_truth" if dataset.truth_file else "truth"
        return [Message(f"report.opened.{key}", file=truth and truth_file_name(truth))]

    def _notice(
        self, verdict: str, findings: Sequence[Message], restoring: Remedy | None = None
    ) -> str:
        notice = fragment("report/opened", verdict=verdict, findings=findings, restoring=restoring)
        return HtmlPrinter(self.t).html(notice)
