"""The Groups tab."""

from collections.abc import Callable, Mapping

from metrics_core.evaluation.study import Study
from metrics_core.views.calculator import Calculator, Export, Regions
from metrics_core.views.evidence import forms, groups, tab
from metrics_core.views.evidence.groups_file import groups_csv
from metrics_core.views.words import Words


def _regions(page: Calculator) -> Regions:
    parts: dict[str, tab.Part] = {"group-notes": groups.notes, "group-results": groups.page}
    return tab.regions(page, "group-problem", parts)


def _inputs(page: Calculator) -> Regions:
    return {"group-fields": tab.on(page, forms.group_fields)}


def _exports(page: Calculator) -> Mapping[str, Callable[[Study, Words], Export]]:
    return {"groups": tab.on(page, groups_csv)}


REGIONS, INPUTS, EXPORTS = _regions, _inputs, _exports
