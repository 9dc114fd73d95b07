"""Recognises the inputs that only one calculator can take: a confusion matrix, and lists of IDs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from metrics_core.problems import Message, Refusal
from metrics_core.study import settings
from metrics_core.study.cache import Study, attempt, derived
from metrics_core.study.columns import LABEL, PREDICTED, SCORE, table
from metrics_core.study.facets import FOLD, GROUP
from metrics_core.study.files import file_table
from metrics_core.study.rows import COUNT, UNIT, WEIGHT
from metrics_core.study.settings import Setting
from metrics_core.study.shapes import ID, MODEL_COLUMN, RETRIEVED
from metrics_core.study.time_options import TIME

if TYPE_CHECKING:
    from metrics_core.reading.shapes.matrices import Recognised

# Enough for a thousand classes.
_LONGEST_TEXT = 10_000_000
# A printed matrix may have captions, and aligned text may have statistics below it.
_SPARE_ROWS, _SPARE_PRINTED_ROWS = 3, 40
# To give any of these is to say that the table holds rows.
_OF_ROWS: tuple[Setting[Any], ...] = (
    LABEL,
    SCORE,
    PREDICTED,
    *(ID, UNIT, GROUP, FOLD, TIME, WEIGHT, COUNT),
    MODEL_COLUMN,
    RETRIEVED,
    settings.text("positive"),
)


def printed_text(study: Study) -> str:
    """The input as text, unless it is too long for a matrix."""
    source = study.dataset.source
    if not isinstance(source, str | bytes) or len(source) > _LONGEST_TEXT:
        return ""
    if isinstance(source, bytes):
        read = attempt(file_table, study)
        source = source.decode((read and read.layout.encoding) or "utf-8", "replace")
    return source.lstrip("\ufeff")


@derived
def recognised_matrix(study: Study) -> Recognised | None:
    source, read = study.dataset.source, attempt(file_table, study)
    if not isinstance(source, str | bytes) or study.dataset.truth_file:
        return None
    spare = _SPARE_PRINTED_ROWS if read and read.layout.separator == "space" else _SPARE_ROWS
    if read and read.row_count > len(read.columns) + spare:
        # NumPy wraps long rows, and Weka ends a long report with its matrix.
        if "[[" not in str(source[:200]) and "<-- classified as" not in str(source[-20_000:]):
            return None
        read = None
    from metrics_core.reading.shapes.matrices import recognise

    return recognise(printed_text(study), read)


def is_said_to_be_rows(study: Study) -> bool:
    return any(map(study.raw, _OF_ROWS))


def as_rows(matrix: Recognised) -> list[Message]:
    """The offer to read a table as rows after all, if it could be that."""
    if matrix.certainty == "certain":
        return []
    return [Message("shapes.as_rows", remedy={LABEL.name: matrix.table.columns[0].reference})]


def refuse_matrix(study: Study) -> None:
    """For the calculators that take no matrix."""
    matrix = recognised_matrix(study)
    if matrix and matrix.certainty != "possible" and not is_said_to_be_rows(study):
        details = [Message("shapes.as_counts")] if matrix.classes == 2 else []
        message = Message("shapes.is_matrix", calculator="multiclass")
        raise Refusal(message, details=[*details, *as_rows(matrix)])


def refuse_lists(study: Study) -> None:
    """For the calculators other than ranking."""
    if RETRIEVED.name in table(study).layout.roles:
        raise Refusal(Message("shapes.is_lists", calculator="ranking"))
