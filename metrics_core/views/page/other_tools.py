"""Why another tool prints another number: its values beside this site's, with the cause."""

from collections.abc import Iterable
from math import isinf

from metrics_core.formula import Metric, Undefined
from metrics_core.formula.numbers import RESULT_DECIMALS, count_text, full_text, result_text
from metrics_core.inference.other_tools import NOT_AVAILABLE, Discrepancy, Line, Printed, Span
from metrics_core.reading.values.cells import shorten
from metrics_core.views.components import Cell, Content, Row, Table, cells, fragment
from metrics_core.views.result_text import metric_name, value_suffix
from metrics_core.views.translator import Translator

_MOST_LINES = 20
_MOST_DECIMALS = 12


def panel(discrepancies: Iterable[Discrepancy], t: Translator) -> Content:
    return fragment("other_tools", tables=[(one, _table(one, t)) for one in discrepancies])


def _table(discrepancy: Discrepancy, t: Translator) -> Table:
    head = cells(
        "", t("differences.here"), *(t(f"differences.tool.{x}") for x in discrepancy.tools)
    )
    rows = [_row(line, t) for line in discrepancy.lines[:_MOST_LINES]]
    return Table(t(f"differences.cause.{discrepancy.cause}.title"), [head], rows, scrolls=False)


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

    def text(printed: Printed, suffix: str = "") -> str:
        if isinstance(printed, Undefined):
            return t("differences.not_available" if printed is NOT_AVAILABLE else "undefined.word")
        if isinstance(printed, Span):
            return t("differences.span", low=number(printed.low), high=number(printed.high))
        return number(printed) + suffix

    of_class = t("differences.of_class", name=shorten(line.of_class)) if line.of_class else ""
    others = [Cell(text(one), style="differs" * line.differs(one)) for one in line.others]
    return [Cell(name, of_class), Cell(text(line.here, suffix)), *others]


def _decimals(line: Line) -> int:
    """How many decimals it takes to tell the differing values apart."""
    here = line.here
    others = [x for x in line.others if isinstance(x, float) and line.differs(x)]
    if not isinstance(here, float) or isinf(here):
        return RESULT_DECIMALS
    for decimals in range(RESULT_DECIMALS, _MOST_DECIMALS):
        if all(isinf(x) or result_text(x, decimals) != result_text(here, decimals) for x in others):
            return decimals
    return _MOST_DECIMALS
