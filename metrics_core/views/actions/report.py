"""The report. The page sends its `styles`, and the `file_name` of its table if there is one."""

from collections.abc import Mapping
from typing import Any

from metrics_core.study import Study
from metrics_core.views.exports import file_name
from metrics_core.views.page.calculator import Calculator, Export
from metrics_core.views.report.document import report_html
from metrics_core.views.report.statements import TITLE
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, Any]
) -> dict[str, str]:
    subject = Subject.of_page(page.name, study)
    table_name, styles = arguments.get("file_name"), arguments["styles"]
    html = report_html(subject, t.language, file_name=table_name, styles=styles)
    return Export(file_name(study[TITLE] or "report", "html"), "text/html", html)._asdict()
