"""Draws a page: the HTML of each region, as a function of the data and the settings."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from markupsafe import Markup

from metrics_core.problems import Refusal
from metrics_core.study import Study, derived, settings
from metrics_core.views.components import Figure
from metrics_core.views.components.refusals import refusal_in, refusal_notice
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.layout import OPEN_TAB, Layered, Page, Region, Regions, Tab
from metrics_core.views.page.reading import VIEW_REGIONS
from metrics_core.views.page.stage import PRESENTING
from metrics_core.views.translator import Translator, translator

OTHER_TOOLS = settings.flag("differences")
_INPUT = settings.text("input")
_NO_REFUSAL = {"refusal": "", "stale-reason": ""}


class Rendering(NamedTuple):
    """A page's HTML. After a refusal old results are `stale`, or `withheld` if it asks a choice.

    The page marks the field of the setting `at_fault`, and puts the `reason` beside it.
    """

    regions: dict[str, str]
    results: Literal["current", "stale", "withheld"] = "current"
    at_fault: str | None = None
    reason: str = ""


class _Printed(NamedTuple):
    """A region's HTML, whether it is a figure that lacks its overlay, and the refusal it shows."""

    html: str
    is_figure: bool = False
    refusal: Refusal | None = None


def page_translator(path: str, language: str) -> Translator:
    """The translator for the page at `path`, which knows the way to the front page."""
    return translator(language, home="../" * path.count("/"))


def render(page: Page, study: Study, t: Translator, typing: str | None = None) -> Rendering:
    """Draws every region. `typing` names the setting whose field the user is typing in."""
    if page.stage and study[PRESENTING]:
        return _render_stage(page, study, t, typing)
    tab = page.open_tab(study)
    try:
        results = _draw(page, page.regions, study, t) | _draw_tab(page, tab, study, t)
        results |= _draw(page, panel_regions(page, study), study, t)
    except Refusal as refusal:
        # The field may be among results that are withheld, so the message must offer a way out.
        has_table = study[_INPUT] in (None, "table")
        can_reset = has_table and bool(study.settings.get(refusal.setting or ""))
        rendering = refused(refusal, t, _inputs(page, tab, study, t), typing, can_reset=can_reset)
        if view := _columns_view(page, study, t, refusal):
            return rendering._replace(regions=rendering.regions | view, results="withheld")
        return rendering
    inputs = _inputs(page, tab, study, t)
    # A tab shows these in place of its results. For a half-typed value, the old results stay.
    in_tab = [one.refusal for one in results.values() if one.refusal and one.refusal.setting]
    if half_typed := next((one for one in in_tab if one.setting == typing), None):
        return refused(half_typed, t, inputs, typing)
    regions = inputs | _html_of(results) | _NO_REFUSAL
    regions |= _columns_view(page, study, t, None)
    if in_tab:
        return Rendering(regions, "current", in_tab[0].setting, t.say(in_tab[0].message))
    return Rendering(regions)


def _render_stage(page: Page, study: Study, t: Translator, typing: str | None) -> Rendering:
    from metrics_core.views.page.presenting.regions import stage_regions

    inputs = _inputs(page, Tab({}), study, t)
    try:
        return Rendering(inputs | stage_regions(page, study, t) | _NO_REFUSAL)
    except Refusal as refusal:
        return refused(refusal, t, inputs, typing)


def refused(
    refusal: Refusal,
    t: Translator,
    inputs: Mapping[str, str],
    typing: str | None = None,
    *,
    can_reset: bool = False,
) -> Rendering:
    """The page after a refusal: its message, and the `inputs` with which to mend it."""
    reason = t.say(refusal.message)
    notice = HtmlPrinter(t).html(refusal_notice(refusal, t, can_reset=can_reset))
    regions = {**inputs, "refusal": notice, "stale-reason": Markup.escape(reason)}
    is_question = refusal.choices and refusal.setting != typing
    return Rendering(regions, "withheld" if is_question else "stale", refusal.setting, reason)


def refusal_html(refusal: Refusal, t: Translator) -> Markup:
    return HtmlPrinter(t).html(refusal_notice(refusal, t))


def panel_regions(page: Page, study: Study) -> Regions:
    """The panel on other tools' numbers, while it is open under the first tab."""
    is_open = study[OTHER_TOOLS] and study[OPEN_TAB] not in list(page.tabs)[1:]
    return {"differences": page.other_tools} if is_open and page.other_tools else {}


def _draw_tab(page: Page, tab: Tab, study: Study, t: Translator) -> dict[str, _Printed]:
    if not tab.problem:
        return _draw(page, tab.regions, study, t)
    drawn = dict.fromkeys([*tab.regions, tab.problem], _Printed(""))
    try:
        for name, region in tab.regions.items():
            drawn |= _draw(page, {name: region}, study, t)
    except Refusal as refusal:
        drawn[tab.problem] = _Printed(refusal_html(refusal, t), refusal=refusal)
    return drawn


def _draw(page: Page, regions: Regions, study: Study, t: Translator) -> dict[str, _Printed]:
    drawn = {}
    for name, region in regions.items():
        printed = drawn[name] = _print(study, page, region, t)
        if isinstance(region, Layered):
            drawn[f"{name}-marker"] = (
                _print(study, page, region.overlay, t) if printed.is_figure else _Printed("")
            )
    return drawn


def _html_of(drawn: Mapping[str, _Printed]) -> dict[str, str]:
    return {name: printed.html for name, printed in drawn.items()}


@derived
def _print(study: Study, page: Page, region: Region, t: Translator) -> _Printed:
    """Prints a region. It is drawn again only when a setting that it read has changed."""
    printer = page.printer(study, t)
    content = region.figure(study, t) if isinstance(region, Layered) else region(study, t)
    if isinstance(region, Layered) and isinstance(content, Figure):
        return _Printed(printer.figure_contents(content), is_figure=True)
    return _Printed(printer.html(content), refusal=refusal_in(content))


def _inputs(page: Page, tab: Tab, study: Study, t: Translator) -> dict[str, str]:
    """The regions that are drawn even while the input is refused. The Columns view is closed."""
    closed = dict.fromkeys(VIEW_REGIONS if page.reading else (), "")
    return closed | _html_of(_draw(page, {**page.inputs, **tab.inputs}, study, t))


def _columns_view(
    page: Page, study: Study, t: Translator, refusal: Refusal | None
) -> dict[str, str]:
    """The Columns view if it is open. Its `refusal` region lists every open question."""
    printer = HtmlPrinter(t)
    return {name: printer.html(part) for name, part in page.columns_view(study, t, refusal).items()}
