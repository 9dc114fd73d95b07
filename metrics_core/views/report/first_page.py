"""The table and the figure of a report's first page, set as a journal would print them."""

import math
from functools import partial

from markupsafe import Markup

from metrics_core.formula.numbers import RESULT_DECIMALS
from metrics_core.views.components import Box, Caption, Content, Figure, Table
from metrics_core.views.evidence.model_table import model_table
from metrics_core.views.exports.files import drawn_with, exported
from metrics_core.views.exports.options import JOURNAL_DECIMALS, Options
from metrics_core.views.report.subject import Subject
from metrics_core.views.translator import Translator

# With more rows in the table than this, the page is set tighter so that it stays one sheet.
ROOMY_ROWS = 5


def table(subject: Subject, t: Translator) -> Table:
    draw = partial(model_table, subject.study, subject.task.evidence())
    return drawn_with(draw, _decimals(subject, t), t)


def figure(subject: Subject, t: Translator) -> Content:
    """The main figure. A matrix is a table, and stays as it is on the page."""
    decimals = _decimals(subject, t)
    drawn = drawn_with(partial(subject.task.outline().figure, subject.study), decimals, t)
    if not isinstance(drawn, Figure):
        return drawn
    file = str(exported(lambda _: drawn, "svg", Options(), t)["text"])
    return [Caption(drawn.title), Box("journal-figure", Markup(file[file.index("<svg") :]))]


def _decimals(subject: Subject, t: Translator) -> int:
    """Those of the conclusion, unless the values have a unit and so may all be tiny."""
    is_bounded = all(map(math.isfinite, subject.estimates(t).metric.range))
    return JOURNAL_DECIMALS if is_bounded else RESULT_DECIMALS
