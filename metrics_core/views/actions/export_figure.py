"""A chart as an SVG file, with the size that it has as a picture."""

from collections.abc import Mapping
from typing import Any

from metrics_core.study import Study
from metrics_core.views.exports import file_name
from metrics_core.views.exports.figures import figure
from metrics_core.views.page.calculator import Calculator, Export
from metrics_core.views.translator import Translator


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, Any]
) -> dict[str, Any]:
    svg, pixels = figure(arguments, t)
    file = Export(file_name(arguments["title"], "svg"), "image/svg+xml", svg)
    return {**file._asdict(), "pixels": pixels}
