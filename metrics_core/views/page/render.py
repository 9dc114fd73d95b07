"""Draws a page: the HTML of each region, as a function of the data and the settings."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from markupsafe import Markup

from metrics_core.problems import Refusal
from metrics_core.study import Study, derived, settings
from metrics_core.views.components import Figure
from metrics_core.views.components.refusals import refusal_notice
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page import read_as
from metrics_core.views.page.layout import OPEN_TAB, Layered, Page, Region, Regions, Tab
from metrics_core.views.translator import Translator, translator

OTHER_TOOLS = settings.flag("differences")


class Rendering(NamedTuple):
    """A page's HTML. After a refusal old results are `stale`, or `withheld` if it asks a choice."""

    regions: dict[str, str]
    results: Literal["current", "stale", "withheld"] = "current"
    at_fault: str | None = None


def page_translator(path: str, language: str) -> Translator:
    """The translator for the page at `path`, which knows the way to the front page."""
    return translator(language, home="../" * path.count("/"))


def render(page: Page, study: Study, t: Translator) -> Rendering:
    tab = page.open_tab(study)
    try:
        results = _draw(page, page.regions, study, t) | _draw_tab(page, tab, study, t)
        results |= _draw(page, panel_regions(page, study), study, t)
    except Refusal as refusal:
        return refused(refusal, t, _inputs(page, tab, study, t))
    return Rendering({**_inputs(page, tab, study, t), **results, "refusal": "", "stale-reason": ""})


def refused(refusal: Refusal, t: Translator, inputs: Mapping[str, str]) -> Rendering:
    reason = Markup.escape(t.say(refusal.message))
    regions = {**inputs, "refusal": refusal_html(refusal, t), "stale-reason": reason}
    return Rendering(regions, "withheld" if refusal.choices else "stale", refusal.setting)


def refusal_html(refusal: Refusal, t: Translator) -> Markup:
    return HtmlPrinter(t).html(refusal_notice(refusal, t))


def panel_regions(page: Page, study: Study) -> Regions:
    """The panel on other tools' numbers, while it is open under the first tab."""
    is_open = study[OTHER_TOOLS] and study[OPEN_TAB] not in list(page.tabs)[1:]
    return {"differences": page.other_tools} if is_open and page.other_tools else {}


def _draw_tab(page: Page, tab: Tab, study: Study, t: Translator) -> dict[str, str]:
    if not tab.problem:
        return _draw(page, tab.regions, study, t)
    drawn = dict.fromkeys([*tab.regions, tab.problem], "")
    try:
        for name, region in tab.regions.items():
            drawn |= _draw(page, {name: region}, study, t)
    except Refusal as refusal:
        drawn[tab.problem] = refusal_html(refusal, t)
    return drawn


def _draw(page: Page, regions: Regions, study: Study, t: Translator) -> dict[str, str]:
    drawn = {}
    for name, region in regions.items():
        drawn[name], is_figure = _html(study, page, region, t)
        if isinstance(region, Layered):
            drawn[f"{name}-marker"] = _html(study, page, region.overlay, t)[0] if is_figure else ""
    return drawn


@derived
def _html(study: Study, page: Page, region: Region, t: Translator) -> tuple[str, bool]:
    """A region's HTML, and whether it is a figure that lacks its overlay.

    It is cached, so a region is drawn again only when a setting that it read has changed.
    """
    printer = page.printer(study, t)
    content = region.figure(study, t) if isinstance(region, Layered) else region(study, t)
    if isinstance(region, Layered) and isinstance(content, Figure):
        return printer.figure_contents(content), True
    return printer.html(content), False


def _inputs(page: Page, tab: Tab, study: Study, t: Translator) -> dict[str, str]:
    return {**_reading(study, page, t), **_draw(page, {**page.inputs, **tab.inputs}, study, t)}


@derived
def _reading(study: Study, page: Page, t: Translator) -> dict[str, str]:
    if page.reading is None:
        return {}
    reading = page.reading(study, t)
    regions = {"read-as": read_as.read_as, "preview": read_as.preview}
    return {name: HtmlPrinter(t).html(draw(study, t, reading)) for name, draw in regions.items()}
