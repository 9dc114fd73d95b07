"""Brings a study's files into one table, with a row for each sample and a column for each model."""

from functools import partial
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Table
from metrics_core.reading.shapes.names import RETRIEVED_NAME, named
from metrics_core.reading.shapes.shaped import Shaped
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.files import file_table, truth_table
from metrics_core.study.settings import Setting

ID = settings.role("id")
MODEL_COLUMN = settings.role("model_column")
# The settings that every calculator has for a table in another shape.
SHAPES: tuple[Setting[Any], ...] = (MODEL_COLUMN,)
RETRIEVED = settings.role("retrieved")
RELEVANT = settings.role("relevant")


def shaped_table(study: Study) -> Table:
    return shaped(study).table


@derived
def shaped(study: Study) -> Shaped:
    """Each step is imported only if the table needs it, and a plain one passes as it is."""
    table, given, limited = file_table(study), partial(_given, study), study.dataset.limited
    judgements = None
    if study.dataset.truth_file:
        table, judgements = _with_truth(study, table)
    elif not table.has_header and len(table.columns) == 6 and not given("label"):
        from metrics_core.reading.shapes.trec import refuse_run_alone

        refuse_run_alone(table)
    if study[RETRIEVED] or study[RELEVANT] or named(table.columns, RETRIEVED_NAME):
        from metrics_core.reading.shapes.lists import list_columns, lists_as_rows

        if columns := list_columns(table, given):
            table, judgements = lists_as_rows(table, columns, given, limited)
    if study[MODEL_COLUMN]:
        from metrics_core.reading.shapes.models import models_as_columns

        table = models_as_columns(table, given, limited)
    return Shaped(table, judgements)


def _given(study: Study, name: str) -> tuple[str, ...]:
    return study[settings.texts(name)]


def _with_truth(study: Study, table: Table) -> Shaped:
    from metrics_core.reading.shapes.trec import with_names
    from metrics_core.reading.shapes.truth_file import in_file, with_truth

    assert study.dataset.truth_file is not None
    file = study.dataset.truth_file.name or Message("shapes.truth_file")
    try:
        truth = truth_table(study)
    except Refusal as refusal:
        # The settings that it may name would change how the first file is read.
        raise Refusal(in_file(file, refusal.message), details=refusal.details) from None
    assert truth is not None
    return with_truth(*with_names(table, truth), file, partial(_given, study))
