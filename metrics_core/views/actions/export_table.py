"""A table in the `format` asked for. For a word processor there is `html` beside the text."""

from collections.abc import Mapping

from metrics_core.study import Study
from metrics_core.views.exports import file_name, tables
from metrics_core.views.page.calculator import Calculator, Export
from metrics_core.views.translator import Translator

_FORMATS = {
    "csv": ("csv", "text/csv", tables.as_csv),
    "markdown": ("md", "text/markdown", tables.as_markdown),
    "latex": ("tex", "application/x-tex", tables.as_latex),
    "word": ("tsv", "text/tab-separated-values", tables.as_tabbed),
}


def run(
    page: Calculator, study: Study, t: Translator, arguments: Mapping[str, str]
) -> dict[str, str]:
    grid = tables.Grid.of(arguments["html"], arguments["title"])
    suffix, kind, write = _FORMATS[arguments["format"]]
    file = Export(file_name(grid.title, suffix), kind, write(grid, t))._asdict()
    return file | {"html": tables.as_html(grid, t)} if arguments["format"] == "word" else file
