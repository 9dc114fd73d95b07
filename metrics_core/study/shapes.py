"""Brings a study's files into one table, with a row for each sample and a column for each model."""

from functools import partial
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Table
from metrics_core.reading.shapes.shaped import Shaped
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.files import file_table, truth_table
from metrics_core.study.settings import Setting

ID = settings.role("id")
# The settings that every calculator has for a table in another shape.
SHAPES: tuple[Setting[Any], ...] = ()


def shaped_table(study: Study) -> Table:
    return shaped(study).table


@derived
def shaped(study: Study) -> Shaped:
    table = file_table(study)
    return _with_truth(study, table) if study.dataset.truth_file else Shaped(table)


def _given(study: Study, name: str) -> tuple[str, ...]:
    return study[settings.texts(name)]


def _with_truth(study: Study, table: Table) -> Shaped:
    from metrics_core.reading.shapes.truth_file import in_file, with_truth

    assert study.dataset.truth_file is not None
    file = study.dataset.truth_file.name or Message("shapes.truth_file")
    try:
        truth = truth_table(study)
    except Refusal as refusal:
        # The settings that it may name would change how the first file is read.
        raise Refusal(in_file(file, refusal.message), details=refusal.details) from None
    assert truth is not None
    return with_truth(table, truth, file, partial(_given, study))
