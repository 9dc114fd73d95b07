"""A calculator's own charts, drawn for a page that has no controls."""

from typing import NamedTuple

from bs4 import BeautifulSoup
from markupsafe import Markup

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.data import Data
from metrics_core.publish.lessons.mistakes import unknown
from metrics_core.views.page.calculator import TAB, calculator
from metrics_core.views.translator import Translator


class Chart(NamedTuple):
    """Regions of a calculator's page, one over the other, and the classes they have there.

    `key` is a region that stands beneath them.
    """

    regions: tuple[str, ...]
    style: str = "figure"
    outer_style: str = ""
    tab: str = ""
    key: str = ""


def _of_threshold_tab(name: str) -> Chart:
    regions = (f"decision-{name}-chart", f"decision-{name}-marker")
    return Chart(regions, "keyed", tab="threshold")


CHARTS = {
    "binary": {
        "matrix": Chart(("matrix",)),
        "samples": Chart(("samples", "scale"), "", "whole-row"),
        "roc": Chart(("roc", "roc-marker")),
        "pr": Chart(("pr", "pr-marker")),
        **{name: _of_threshold_tab(name) for name in ("cost", "rates", "gains", "lift", "benefit")},
        "reliability": Chart(("reliability",), "reliability", "whole-row", "calibration"),
    },
    "multiclass": {"matrix": Chart(("heat-map",), "heat-figure", "whole-row")},
    "regression": {
        name: Chart((name, f"{name}-band"), "figure", "error-figures error-key", key="chart-key")
        for name in ("fit", "residuals", "distribution")
    },
    "ranking": {
        "list": Chart(("ranked-list",), "", "ranking-overview"),
        "at-k": Chart(("course", "course-marker"), key="course-key"),
    },
}


def draw(data: Data, name: str, t: Translator) -> tuple[Chart, Markup, Markup]:
    charts = CHARTS[data.calculator]
    if name not in charts:
        raise unknown("chart", name, charts)
    chart, page = charts[name], calculator(data.calculator)
    study = data.on_its_page().with_settings(**{TAB.name: chart.tab})
    regions = {**page.regions, **page.open_tab(study, "REGIONS")}
    html = "".join(str(regions[region](study, t)) for region in chart.regions)
    parts = BeautifulSoup(html, "html.parser")
    if not parts.select(".chart, .samples, table"):
        raise Refusal(Message("content.no_chart", name=name))
    # The last of these is the slider's entry in a key.
    for control in parts.select(".controls, .field, .check, button, .chart-key li:has(.cut)"):
        control.extract()
    for heading in parts.select("h2"):
        heading.name = "h3"
    return chart, Markup(parts), Markup(regions[chart.key](study, t) if chart.key else "")
