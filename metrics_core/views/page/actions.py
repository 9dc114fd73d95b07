"""What the page can ask for besides its regions, such as a file. Each answers in JSON's values."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.views.components import Card, Figure, Table
from metrics_core.views.formats.file_names import file_name
from metrics_core.views.page import share
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.columns.assign import assign
from metrics_core.views.page.layout import Export
from metrics_core.views.page.qr_code import qr_code
from metrics_core.views.page.render import panel_regions
from metrics_core.views.report.document import report_html
from metrics_core.views.report.opening import OpenedReport
from metrics_core.views.report.statements import TITLE
from metrics_core.views.report.subject import Subject
from metrics_core.views.task import Task, Tasks
from metrics_core.views.translator import Translator

Answer = Mapping[str, object]


class Actions(NamedTuple):
    """The actions of one calculator's page, on its latest input."""

    task: Task
    study: Study
    t: Translator
    tasks: Tasks

    def run(self, name: str, arguments: Mapping[str, Any]) -> Answer:
        actions: dict[str, Callable[..., Answer]] = {
            "export": self.export,
            "export_part": self.export_part,
            "preview_part": self.preview_part,
            "export_png": self.export_png,
            "report": self.report,
            "open_report": self.open_report,
            "check_report": self.check_report,
            "share": self.share,
            "qr_code": self.qr_code,
            "assign": self.assign,
        }
        return actions[name](**arguments)

    def assign(self, column: str, role: str) -> Answer:
        """The settings that give a column the role chosen above it in the Columns view."""
        return assign(self.task, self.study, column, role)

    def export(self, name: str) -> Answer:
        """One of the files that the open tab can write."""
        tab = calculator_page(self.task).open_tab(self.study)
        return tab.exports[name](self.study, self.t)._asdict()

    def export_part(self, region: str, part: int, format: str, **options: Any) -> Answer:
        """A card, table or figure, by its place in a region. The `options` are the dialog's."""
        from metrics_core.views.exports import files
        from metrics_core.views.exports.options import Options

        draw = partial(self._part, region, part)
        return files.exported(draw, format, Options(**options), self.t)

    def preview_part(self, region: str, part: int, **options: Any) -> Answer:
        """What the export dialog shows. A `problem` stays in the dialog, which covers the page."""
        from metrics_core.views.exports import files
        from metrics_core.views.exports.options import Options

        try:
            return files.preview(partial(self._part, region, part), Options(**options), self.t)
        except Refusal as refusal:
            return {"problem": self.t.say(refusal.message), "at_fault": refusal.setting}

    def export_png(self, title: str, base64: str, dpi: int = 300) -> Answer:
        """The picture that the browser has made of a figure, marked with its resolution."""
        from metrics_core.views.exports import files

        return files.png_file(title, base64, dpi)

    def _part(self, region: str, part: int, t: Translator) -> Card | Table | Figure:
        study, page = self.study, calculator_page(self.task)
        regions = {**page.regions, **page.open_tab(study).regions, **panel_regions(page, study)}
        printer = page.printer(study, t)
        printer.html(regions[region](study, t) if region in regions else "")
        if part >= len(printer.parts):
            raise Refusal(Message("export.gone"))
        return printer.parts[part]

    def report(self, styles: str, **table: str | None) -> Answer:
        """The report. The page sends its stylesheet, and the `file_name` of its table."""
        subject = Subject.of_page(self.task, self.study)
        subject.task.summarise(subject.study)
        if self.study.dataset.deferred:
            # The action is run again once these jobs have finished, so a draft would be wasted.
            return {}
        html = report_html(
            subject, self.t.language, file_name=table.get("file_name"), styles=styles
        )
        return Export(file_name(self.study[TITLE] or "report", "html"), "text/html", html)._asdict()

    def open_report(self, html: str) -> Answer:
        return OpenedReport.of(html, self.tasks, self.task, self.study, self.t).opening()

    def check_report(self, html: str, file_name: str | None = None) -> Answer:
        return OpenedReport.of(html, self.tasks, self.task, self.study, self.t).checked(file_name)

    def share(self, file: str = "", unused: Sequence[str] | None = None) -> Answer:
        """A link to what the page shows, and a sentence on what it holds or why none fits."""
        try:
            holds, address = share.page_fragment(self.study, file, unused)
        except Refusal as refusal:
            # Nothing is wrong with the input, so this stays out of the page's alert.
            return {"fragment": "", "sentence": self.t.say(refusal.message)}
        return {"fragment": address, "sentence": self.t(f"share.holds.{holds}")}

    def qr_code(self, address: str) -> Answer:
        """The `image` of a link's QR code, or a `sentence` on why it has none."""
        try:
            return {"image": qr_code(address)}
        except Refusal as refusal:
            return {"sentence": self.t.say(refusal.message)}
