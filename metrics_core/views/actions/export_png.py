"""The picture that the browser has made of a chart, marked with its resolution."""

from base64 import b64decode, b64encode
from collections.abc import Mapping

from metrics_core.study import Study
from metrics_core.views.exports import file_name
from metrics_core.views.exports.figures import DOTS_PER_INCH
from metrics_core.views.exports.png import with_resolution
from metrics_core.views.page.calculator import Calculator
from metrics_core.views.translator import Translator


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, str]
) -> dict[str, str]:
    png = with_resolution(b64decode(arguments["base64"]), DOTS_PER_INCH)
    name = file_name(arguments["title"], "png")
    return {"name": name, "type": "image/png", "base64": b64encode(png).decode()}
