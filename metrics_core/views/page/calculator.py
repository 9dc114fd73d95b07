"""A page is a function of its data and settings: `render` gives the HTML of each region."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from metrics_core.problems import Refusal
from metrics_core.study import Study, derived, settings
from metrics_core.study.settings import Setting
from metrics_core.views.components.refusals import refusal_html
from metrics_core.views.page import read_as
from metrics_core.views.translator import Translator, translator

# Mark a region `@derived` and it is drawn again only when a setting that it read has changed.
Region = Callable[[Study, Translator], str]
Regions = Mapping[str, Region]

TAB = settings.text("tab").for_page()
DIFFERENCES = settings.flag("differences").for_page()
# The tabs that every calculator has after its own.
SHARED_TABS = {
    "compare": "views.evidence.compare_tab",
    "groups": "views.evidence.groups_tab",
    "report": "views.report.tab",
}

# Each page's address under a language. Its `CALCULATOR` is in `views.<name>.page`.
PATHS = {
    "binary": "",
    "multiclass": "multiclass/",
    "regression": "regression/",
    "ranking": "ranking/",
}
DEMO_PATH = "learn/demos/{}/"


class Slider(NamedTuple):
    """`value_at` gives the setting's text for a place along the slider, from 0 to 1."""

    setting: Setting[Any]
    value_at: Callable[[Study, float], str]


@dataclass(frozen=True, eq=False)
class Calculator:
    """`regions` are always drawn; `inputs` too, even while the input is refused.

    `tabs` maps each tab to the module under `views` that holds its `REGIONS`, which are imported
    and drawn only when it is open; such a module may have `INPUTS` and `EXPORTS` as well.
    """

    name: str
    regions: Regions
    # None for a page that reads no table, such as a demonstration.
    reading: Callable[[Study, Translator], read_as.Reading] | None = None
    tabs: Mapping[str, str] = field(default_factory=dict)
    inputs: Regions = field(default_factory=dict)
    slider: Slider | None = None
    # Page-only settings that name something in the table, and so are dropped with it.
    page_settings: tuple[Setting[Any], ...] = ()

    def open_tab(self, study: Study, part: str) -> Mapping[str, Any]:
        """The open tab's `REGIONS`, `INPUTS` or `EXPORTS`; a shared tab's depend on the page."""
        module = self.tabs.get(study[TAB] or "") or next(iter(self.tabs.values()), None)
        found: Any = getattr(_view(module), part, {}) if module else {}
        listed: Mapping[str, Any] = found(self) if callable(found) else found
        return listed


class Export(NamedTuple):
    """A file for the user. A tab's `EXPORTS` name the functions that write them."""

    name: str
    type: str
    text: str


class Rendering(NamedTuple):
    """After a refusal the earlier results are `stale`, or `withheld` while a question is open."""

    regions: dict[str, str]
    results: Literal["current", "stale", "withheld"] = "current"
    at_fault: str | None = None


def calculator(name: str) -> Calculator:
    found: Calculator = _view(f"tasks.{name}.page.layout" if name in PATHS else name).CALCULATOR
    return found


def page_translator(name: str, language: str) -> Translator:
    return translator(language, home="../" * PATHS.get(name, DEMO_PATH).count("/"))


def render(page: Calculator, study: Study, t: Translator) -> Rendering:
    try:
        wanted = {**page.regions, **page.open_tab(study, "REGIONS")}
        if study[DIFFERENCES]:
            wanted |= _view("views.page.other_tools").regions(page)
        results = {name: draw(study, t) for name, draw in wanted.items()}
    except Refusal as refusal:
        return refused(refusal, t, _inputs(page, study, t))
    return Rendering({**_inputs(page, study, t), **results, "refusal": "", "stale-reason": ""})


def refused(refusal: Refusal, t: Translator, inputs: Mapping[str, str]) -> Rendering:
    reason = Markup.escape(t.say(refusal.message))
    regions = {**inputs, "refusal": refusal_html(refusal, t), "stale-reason": reason}
    return Rendering(regions, "withheld" if refusal.choices else "stale", refusal.setting)


def _view(module: str) -> ModuleType:
    return import_module(f"metrics_core.{module}")


def _inputs(page: Calculator, study: Study, t: Translator) -> dict[str, str]:
    wanted: Regions = {**page.inputs, **page.open_tab(study, "INPUTS")}
    return {**_reading(study, page, t), **{name: draw(study, t) for name, draw in wanted.items()}}


@derived
def _reading(study: Study, page: Calculator, t: Translator) -> dict[str, str]:
    if page.reading is None:
        return {}
    reading = page.reading(study, t)
    return {
        "read-as": read_as.read_as(study, t, reading),
        "preview": read_as.preview(study, t, reading),
    }
