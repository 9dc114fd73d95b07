"""A calculator's own charts, for a lesson."""

from markupsafe import Markup

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.data import Data
from metrics_core.publish.lessons.mistakes import unknown
from metrics_core.views.components import Box
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.layout import OPEN_TAB
from metrics_core.views.translator import Translator


def lesson_chart(data: Data, name: str, t: Translator) -> Markup:
    page = data.task.page()
    if name not in page.lesson_charts:
        raise unknown("chart", name, page.lesson_charts)
    chart, printer = page.lesson_charts[name], HtmlPrinter(t, "lesson")
    study = data.on_its_page().with_settings(**{OPEN_TAB.name: chart.tab})
    regions = {**page.regions, **page.open_tab(study).regions}
    content = [regions[region](study, t) for region in (chart.region, chart.legend) if region]
    html = printer.html(Box(chart.style, content))
    if not printer.parts:
        raise Refusal(Message("content.no_chart", name=name))
    return html
