"""Why another tool prints another number: its figures beside this site's, with the cause."""

from collections.abc import Callable
from math import isinf
from typing import NamedTuple

from metrics_core.formula import Metric, Undefined
from metrics_core.formula.numbers import RESULT_DECIMALS, count_text, full_text, result_text
from metrics_core.inference.other_tools import NOT_AVAILABLE, Difference, Figure, Line, Span
from metrics_core.reading.values.cells import shorten
from metrics_core.study import Study
from metrics_core.tasks.binary import other_tools as binary
from metrics_core.tasks.binary.page.mode import counts, from_table
from metrics_core.tasks.multiclass import other_tools as multiclass
from metrics_core.tasks.multiclass.page.focus import chosen_class
from metrics_core.tasks.ranking import other_tools as ranking
from metrics_core.tasks.regression import other_tools as regression
from metrics_core.views.formats.result_text import metric_name, value_suffix
from metrics_core.views.page.calculator import TAB, Calculator, Regions
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_MOST_LINES = 20
_MOST_DECIMALS = 12


class Row(NamedTuple):
    """A figure in `elsewhere` comes with whether it differs from the one `here`."""

    name: str
    of_class: str
    here: str
    elsewhere: list[tuple[str, bool]]


def _binary(study: Study) -> list[Difference]:
    return binary.of_table(study) if from_table(study) else binary.of_counts(study, counts(study))


FINDERS: dict[str, Callable[[Study], list[Difference]]] = {
    "binary": _binary,
    "multiclass": lambda study: multiclass.of_input(study, chosen_class(study)),
    "regression": regression.of_table,
    "ranking": ranking.of_table,
}


def regions(page: Calculator) -> Regions:
    def draw(study: Study, t: Translator) -> str:
        if study[TAB] in list(page.tabs)[1:]:
            return ""  # The panel is under the first tab.
        tables = [
            (found, [_row(line, t) for line in found.lines[:_MOST_LINES]])
            for found in FINDERS[page.name](study)
        ]
        return fragment("differences/tables", t, tables=tables)

    return {"differences": draw}


def _row(line: Line, t: Translator) -> Row:
    subject, decimals = line.subject, _decimals(line)
    if isinstance(subject, Metric):
        name, suffix = metric_name(subject, t), value_suffix(subject)
    else:
        name, suffix = t(f"differences.subject.{subject}"), ""

    def number(value: float) -> str:
        if isinf(value):
            return "∞" if value > 0 else "−∞"
        if isinstance(subject, Metric):
            return result_text(value, decimals)
        return full_text(value) if subject == "cut_off" else count_text(value)

    def text(figure: Figure, suffix: str = "") -> str:
        if isinstance(figure, Undefined):
            return t("differences.not_available" if figure is NOT_AVAILABLE else "undefined.word")
        if isinstance(figure, Span):
            return t("differences.span", low=number(figure.low), high=number(figure.high))
        return number(figure) + suffix

    elsewhere = [(text(figure), line.differs(figure)) for figure in line.elsewhere]
    return Row(name, shorten(line.of_class or ""), text(line.here, suffix), elsewhere)


def _decimals(line: Line) -> int:
    """Enough that figures which differ do not look the same."""
    here = line.here
    others = [x for x in line.elsewhere if isinstance(x, float) and line.differs(x)]
    if not isinstance(here, float) or isinf(here):
        return RESULT_DECIMALS
    for decimals in range(RESULT_DECIMALS, _MOST_DECIMALS):
        if all(isinf(x) or result_text(x, decimals) != result_text(here, decimals) for x in others):
            return decimals
    return _MOST_DECIMALS
