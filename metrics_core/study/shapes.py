"""Brings a study's files into one table, with a row for each sample and a column for each model."""

from typing import Any

from metrics_core.reading import Table
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.files import file_table
from metrics_core.study.settings import Setting

ID = settings.role("id")
# The settings that every calculator has for a table in another shape.
SHAPES: tuple[Setting[Any], ...] = ()


@derived
def shaped_table(study: Study) -> Table:
    return file_table(study)
