"""From the table to the columns that binary metrics take."""

from collections.abc import Sequence
from dataclasses import dataclass

from metrics_core import reading
from metrics_core.evaluation import settings
from metrics_core.evaluation.study import Study, derived
from metrics_core.evaluation.table import (
    LABEL,
    PREDICTED,
    SCORE,
    SKIP_INVALID,
    chosen_columns,
    numbers,
    table,
)
from metrics_core.reading import Labels, Roles, Selection

POSITIVE = settings.text("positive").for_data()
LOWER_IS_POSITIVE = settings.texts("lower_is_positive").for_data()


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows used. It has either scores or decisions; flags are 1 for the positive class."""

    selection: Selection
    truth: bytes
    scores: Sequence[float] | None = None
    decisions: bytes | None = None


@derived
def roles(study: Study) -> Roles:
    return reading.binary_roles(table(study), study[LABEL], study[SCORE], study[PREDICTED])


@derived
def labels(study: Study) -> tuple[Labels, ...]:
    """The truth, then the predicted labels if those are in use."""
    columns = [roles(study).label, *roles(study).predicted[:1]]
    return reading.binary_labels(table(study), columns, study[POSITIVE])


@derived
def lower_is_positive(study: Study) -> bool:
    declared = chosen_columns(study, LOWER_IS_POSITIVE)
    return any(column in declared for column in roles(study).scores[:1])


@derived
def sample(study: Study) -> Sample:
    truth, *decisions = labels(study)
    scores = [numbers(study, column) for column in roles(study).scores[:1]]
    rows = reading.select_rows(table(study), [truth, *decisions, *scores], study[SKIP_INVALID])
    if scores:
        return Sample(rows, rows.keep(truth.flags), scores=rows.keep(scores[0].values))
    return Sample(rows, rows.keep(truth.flags), decisions=rows.keep(decisions[0].flags))
