"""A file that the open tab can write."""

from collections.abc import Mapping

from metrics_core.evaluation.study import Study
from metrics_core.views.calculator import Calculator, Export
from metrics_core.views.words import Words


def run(page: Calculator, study: Study, t: Words, arguments: Mapping[str, str]) -> dict[str, str]:
    file: Export = page.open_tab(study, "EXPORTS")[arguments["name"]](study, t)
    return file._asdict()
