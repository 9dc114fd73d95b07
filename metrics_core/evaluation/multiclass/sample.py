"""From the table to the columns that multiclass metrics take.

A row is left out only of the results that need its missing cell, so the predicted classes and the
probabilities each come with their own rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from metrics_core import reading
from metrics_core.evaluation import settings
from metrics_core.evaluation.rows import Rows, select, taken_columns
from metrics_core.evaluation.study import Study, derived
from metrics_core.evaluation.table import LABEL, PREDICTED, numbers, table
from metrics_core.metrics.multiclass_matrix import Matrix
from metrics_core.metrics.multiclass_probability import Forecast
from metrics_core.reading import Roles
from metrics_core.reading.classes import class_name, recode

PROBABILITY = settings.texts("probability").for_data()


@dataclass(frozen=True, eq=False)
class Sample:
    """`truth` and `predicted` index `names`, with one entry for each of the `rows`."""

    rows: Rows
    names: tuple[str, ...]
    truth: Sequence[int]
    predicted: Sequence[int]

    def matrix(self, weights: Sequence[float] | None) -> Matrix:
        return Matrix.of(self.names, self.truth, self.predicted, weights)


class Probabilities(NamedTuple):
    rows: Rows
    forecast: Forecast


@derived
def roles(study: Study) -> Roles:
    chosen = study[LABEL], study[PREDICTED], study[PROBABILITY]
    return reading.multiclass_roles(table(study), *chosen, taken_columns(study))


@derived
def sample(study: Study) -> Sample:
    found = roles(study)
    if not found.predicted:
        given = probabilities(study)
        assert given is not None
        rows, forecast = given
        return Sample(rows, forecast.names, forecast.truth, forecast.likeliest())
    columns = map(table(study).classes, (found.label, found.predicted[0]))
    truth, predicted = reading.merge_classes(*columns)
    rows = select(study, truth, predicted)
    return Sample(rows, truth.names, rows.keep(truth.codes), rows.keep(predicted.codes))


@derived
def probabilities(study: Study) -> Probabilities | None:
    # In the table's order, however they were chosen, since the first column wins a tie.
    columns = sorted(roles(study).probabilities, key=attrgetter("index"))
    if not columns:
        return None
    truth = table(study).classes(roles(study).label)
    matched = reading.match_probabilities(truth.names, columns)
    names = tuple(class_name(name) or name for name in matched)
    chances = [numbers(study, column) for column in columns]
    rows = select(study, truth, *chances)
    codes = recode(rows.keep(truth.codes), list(map(matched.index, truth.names)))
    return Probabilities(rows, Forecast(names, codes, [rows.keep(c.values) for c in chances]))
