"""What the page can ask for besides its regions, such as a file. Each answers in JSON's values."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.views.components import Card, Table
from metrics_core.views.formats import tables
from metrics_core.views.formats.cards import card_latex, card_text
from metrics_core.views.formats.png import with_resolution
from metrics_core.views.formats.svg import DOTS_PER_INCH, svg_file
from metrics_core.views.page import share
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.columns.assign import assign
from metrics_core.views.page.layout import Export
from metrics_core.views.page.render import panel_regions
from metrics_core.views.report.document import report_html
from metrics_core.views.report.opening import OpenedReport
from metrics_core.views.report.statements import TITLE
from metrics_core.views.report.subject import Subject
from metrics_core.views.result_text import metric_name
from metrics_core.views.task import Task, Tasks
from metrics_core.views.translator import Translator

_CARD_FORMATS = {
    "text": ("txt", "text/plain", card_text),
    "latex": ("tex", "application/x-tex", card_latex),
}
_TABLE_FORMATS = {
    "csv": ("csv", "text/csv", tables.as_csv),
    "markdown": ("md", "text/markdown", tables.as_markdown),
    "latex": ("tex", "application/x-tex", tables.as_latex),
    "word": ("tsv", "text/tab-separated-values", tables.as_tabbed),
}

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
            "export_png": self.export_png,
            "report": self.report,
            "open_report": self.open_report,
            "check_report": self.check_report,
            "share": self.share,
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

    def export_part(self, region: str, part: int, format: str) -> Answer:
        """A card, table or figure, by its place in a region."""
        study, t, page = self.study, self.t, calculator_page(self.task)
        regions = {**page.regions, **page.open_tab(study).regions, **panel_regions(page, study)}
        printer = page.printer(study, t)
        printer.html(regions[region](study, t) if region in regions else "")
        if part >= len(printer.parts):
            raise Refusal(Message("export.gone"))
        shown = printer.parts[part]
        if isinstance(shown, Card):
            suffix, kind, write_card = _CARD_FORMATS[format]
            name = file_name(metric_name(shown.result.metric, t), suffix)
            return Export(name, kind, write_card(shown, t))._asdict()
        if isinstance(shown, Table):
            suffix, kind, write = _TABLE_FORMATS[format]
            file = Export(file_name(shown.title, suffix), kind, write(shown, t))._asdict()
            return file | {"html": tables.as_word(shown, t)} if format == "word" else file
        svg, pixels = svg_file(shown, t)
        file = Export(file_name(shown.title, "svg"), "image/svg+xml", svg)._asdict()
        return file | {"pixels": pixels}

    def export_png(self, title: str, base64: str) -> Answer:
        """The picture that the browser has made of a figure, marked with its resolution."""
        png = b64encode(with_resolution(b64decode(base64), DOTS_PER_INCH)).decode()
        return {"name": file_name(title, "png"), "type": "image/png", "base64": png}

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


def file_name(title: str, suffix: str) -> str:
    """
    >>> file_name("ROC curve: ../a", "svg")
    'roc-curve-a.svg'
    """
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60]
    return f"{stem or 'metric-cards'}.{suffix}"
