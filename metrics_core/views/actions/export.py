"""A file that the open tab can write."""

from collections.abc import Mapping

from metrics_core.study import Study
from metrics_core.views.page.calculator import Calculator, Export
from metrics_core.views.translator import Translator


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, str]
) -> dict[str, str]:
    file: Export = page.open_tab(study, "EXPORTS")[arguments["name"]](study, t)
    return file._asdict()
