"""Reads bytes, text or Python columns into typed columns, and guesses their roles."""

from metrics_core.reading.formats.dialect import SEPARATORS
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.formats.python_columns import table_from_columns
from metrics_core.reading.formats.sources import read_table
from metrics_core.reading.limits import MAX_BYTES, MAX_CLASSES, check_size
from metrics_core.reading.roles.assigner import Roles
from metrics_core.reading.roles.binary import binary_roles
from metrics_core.reading.roles.multiclass import multiclass_roles
from metrics_core.reading.roles.numeric import ranking_roles, regression_roles
from metrics_core.reading.roles.probabilities import match_probabilities
from metrics_core.reading.roles.vectors import with_vectors_spread
from metrics_core.reading.values.classes import Classes, merge_classes
from metrics_core.reading.values.column import Column, TypedColumn
from metrics_core.reading.values.labels import Labels, binary_labels
from metrics_core.reading.values.numbers import Numbers
from metrics_core.reading.values.selection import Selection, select_rows
from metrics_core.reading.values.table import Table

__all__ = [
    "MAX_BYTES",
    "MAX_CLASSES",
    "SEPARATORS",
    "Classes",
    "Column",
    "Labels",
    "Numbers",
    "ReadOptions",
    "Roles",
    "Selection",
    "Table",
    "TypedColumn",
    "binary_labels",
    "binary_roles",
    "check_size",
    "match_probabilities",
    "merge_classes",
    "multiclass_roles",
    "ranking_roles",
    "read_table",
    "regression_roles",
    "select_rows",
    "table_from_columns",
    "with_vectors_spread",
]
