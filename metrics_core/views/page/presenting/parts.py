"""Finds the cards, tables, figures and fields that a calculator's regions hold."""

from collections.abc import Iterator

from metrics_core.study import Study, derived
from metrics_core.views.components import Box, Caption, Cards, Field, Figure, Legend, Table
from metrics_core.views.components.content import Fragment
from metrics_core.views.page.layout import Layered, Page, Region
from metrics_core.views.page.stage import Stage
from metrics_core.views.translator import Translator

Part = Cards | Table | Figure | Legend | Field


def stage_of(page: Page) -> Stage:
    assert page.stage is not None
    return page.stage


def region_named(study: Study, page: Page, name: str) -> Region:
    return page.regions.get(name) or page.open_tab(study).regions[name]


@derived
def parts_of(study: Study, page: Page, name: str, t: Translator) -> list[Part]:
    """A region's parts in order. A layered figure comes without its overlay."""
    region = region_named(study, page, name)
    draw = region.figure if isinstance(region, Layered) else region
    return list(_parts(draw(study, t)))


def menu_of(study: Study, page: Page, t: Translator) -> Field | None:
    """The menu of classes, labels or queries, if the data has any."""
    name = stage_of(page).menu_region
    parts = parts_of(study, page, name, t) if name else []
    return next((part for part in parts if isinstance(part, Field)), None)


def subject_of(study: Study, page: Page, name: str, t: Translator) -> str:
    """The class, label or query that a region is about. It is empty for the whole table."""
    menu = menu_of(study, page, t) if name in stage_of(page).follow_menu else None
    if menu is None:
        return ""
    names = dict(menu.options)
    return t("stage.subject", kind=menu.label, name=names.get(menu.value, menu.value))


def with_own_id(field: Field) -> Field:
    """A field for the stage. The calculator's own field may still be in the page."""
    return field._replace(id=f"stage-{field.name}")


def _parts(content: object) -> Iterator[Part]:
    if isinstance(content, Part):
        yield content
    elif isinstance(content, Fragment):
        yield from _parts(content.variables)
    elif isinstance(content, Box):
        yield from _parts(content.content)
    elif isinstance(content, Caption):
        yield from _parts(content.controls)
    elif isinstance(content, dict | list):
        for inner in content.values() if isinstance(content, dict) else content:
            yield from _parts(inner)
