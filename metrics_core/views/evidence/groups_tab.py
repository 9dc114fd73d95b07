"""The Groups tab."""

from collections.abc import Callable, Mapping

from metrics_core.study import Study
from metrics_core.views.evidence import forms, groups, tab
from metrics_core.views.evidence.groups_file import groups_csv
from metrics_core.views.page.calculator import Calculator, Export, Regions
from metrics_core.views.translator import Translator


def _regions(page: Calculator) -> Regions:
    parts: dict[str, tab.Part] = {"group-notes": groups.notes, "group-results": groups.page}
    return tab.regions(page, "group-problem", parts)


def _inputs(page: Calculator) -> Regions:
    return {"group-fields": tab.on(page, forms.group_fields)}


def _exports(page: Calculator) -> Mapping[str, Callable[[Study, Translator], Export]]:
    return {"groups": tab.on(page, groups_csv)}


REGIONS, INPUTS, EXPORTS = _regions, _inputs, _exports
