"""A result as a cell of a table of classes or labels."""

from metrics_core.formula import Result, Undefined
from metrics_core.views.components.table import Cell
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator


def value_cell(result: Result | None, t: Translator) -> Cell:
    """The value, or nothing without a result. An undefined one gives its cause when pointed at."""
    if result is not None and isinstance(result.value, Undefined):
        return Cell(value_text(result, t), "", "undefined", {"title": t.say(result.value.cause)})
    return Cell(value_text(result, t) if result else "")
