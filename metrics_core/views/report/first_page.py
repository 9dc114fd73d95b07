"""The table and the figure of a report's first page, set as a journal would print them."""

import math
from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from metrics_core.formula.numbers import RESULT_DECIMALS
from metrics_core.inference.models import models
from metrics_core.views.components import Box, Caption, Content, Figure, Table
from metrics_core.views.components.forest import forest
from metrics_core.views.evidence.cells import CellWriter
from metrics_core.views.evidence.model_table import model_table
from metrics_core.views.exports.figures.journal import COLUMN_MILLIMETRES
from metrics_core.views.exports.files import drawn_with, exported
from metrics_core.views.exports.options import JOURNAL_DECIMALS, Options
from metrics_core.views.report.outline import Section
from metrics_core.views.report.prose import MOST_LISTED
from metrics_core.views.report.subject import Subject
from metrics_core.views.result_text import metric_name
from metrics_core.views.translator import Translator

# With more rows in the table than this, the page is set tighter so that it stays one sheet.
ROOMY_ROWS = 5


def table(subject: Subject, t: Translator) -> Table:
    draw = partial(model_table, subject.study, subject.task.evidence())
    return drawn_with(draw, _decimals(subject, t), t)


def figure(subject: Subject, t: Translator) -> Content:
    """The main figure. A matrix is a table, and stays as it is on the page."""
    own, of_all = partial(subject.task.outline().figure, subject.study), partial(_forest, subject)
    draw = of_all if _has_a_table_for_each_model(subject, t) else own
    drawn = drawn_with(draw, _decimals(subject, t), t)
    if not isinstance(drawn, Figure):
        return drawn
    # The caption gives the title, and a forest plot is as narrow as the other figures.
    options = Options(width=str(COLUMN_MILLIMETRES), texts={f"title:{drawn.title}": ""})
    file = str(exported(lambda _: drawn, "svg", options, t)["text"])
    return [Caption(drawn.title), Box("journal-figure", Markup(file[file.index("<svg") :]))]


def of_each_model(subject: Subject, t: Translator) -> Iterator[Section]:
    """Each model's own table, such as its matrix, where a forest plot stands in for them all."""
    if _has_a_table_for_each_model(subject, t):
        for model in subject.estimates(t).models[:MOST_LISTED]:
            heading = t("report.section.of_model", name=model.title)
            yield heading, subject.task.outline().figure(model.study, t)


def _has_a_table_for_each_model(subject: Subject, t: Translator) -> bool:
    """Whether there are several models, and the task's picture is a table of just one of them."""
    task, study = subject
    is_alone = not models(study, task.evaluator())[1:]
    return not is_alone and not isinstance(task.outline().figure(study, t), Figure)


def _forest(subject: Subject, t: Translator) -> Content:
    """Each model's main metric with its interval."""
    estimates, write = subject.estimates(t), CellWriter(subject.study, t)
    key, name = estimates.metric.key, metric_name(estimates.metric, t)
    rows = [write.plotted(t.name(one.title), one.summary, key) for one in estimates.evaluated()]
    title = t("report.models_figure", metric=name)
    listed = [f"{row.label} {row.text}" for row in rows]
    description = t("evidence.named_note", name=title, note=listed)
    return Figure(write.caption(title), [forest(rows, name, None, description)])


def _decimals(subject: Subject, t: Translator) -> int:
    """Those of the conclusion, unless the values have a unit and so may all be tiny."""
    is_bounded = all(map(math.isfinite, subject.estimates(t).metric.range))
    return JOURNAL_DECIMALS if is_bounded else RESULT_DECIMALS
