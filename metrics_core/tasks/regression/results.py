"""The metrics of a regression table, each kept until a setting that it reads changes."""

from itertools import compress
from operator import not_
from typing import NamedTuple

from metrics_core import progress
from metrics_core.formula import Result
from metrics_core.inference.cautions import almost_perfect, worse_than
from metrics_core.metrics.regression import results as compute
from metrics_core.problems import Message, Rule
from metrics_core.reading.roles.misreadings import of_far_predictions
from metrics_core.reading.roles.profile import Profile
from metrics_core.study import Study, derived, settings
from metrics_core.study.advice import advice
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.facets import baseline_name, model_column
from metrics_core.study.shapes import ID
from metrics_core.tasks.regression.columns import roles
from metrics_core.tasks.regression.sample import sample

TOLERANCE = settings.number("tolerance", None, lambda size: size >= 0, "expected.tolerance")
SCALE = settings.number("scale", None, lambda size: size > 0, "expected.above_zero")
MEASURE = settings.text("measure").for_data()

LISTED_ERRORS = 10
# Below this R², RMSE is over twice that of guessing the mean, which suggests a misread column.
_ABSURD_R2 = -3


class LargeError(NamedTuple):
    """One of the largest errors. `row` is its index in the sample; `id` needs an ID column."""

    row: int
    line: int
    id: str | None
    results: list[Result]


@derived
def averages(study: Study) -> compute.Averages:
    errors = sample(study).errors
    progress.report("summing_errors", 0)
    return compute.averages(errors)


@derived
def quantiles(study: Study) -> list[Result]:
    errors = sample(study).errors
    progress.report("sorting_errors", 0.4)
    return compute.quantiles(errors)


@derived
def beyond_tolerance(study: Study) -> list[Result]:
    """The share of errors beyond the tolerance, if one is given."""
    tolerance = study[TOLERANCE]
    return [] if tolerance is None else [compute.beyond_tolerance(sample(study).errors, tolerance)]


@derived
def scaled(study: Study) -> list[Result]:
    """The errors relative to the scale, if one is given."""
    scale = study[SCALE]
    return [] if scale is None else compute.scaled(sample(study).errors, averages(study), scale)


@derived
def largest(study: Study) -> list[LargeError]:
    data, read, names = sample(study), table(study), chosen_column(study, ID)
    listed = []
    for row in compute.largest_rows(data.errors, LISTED_ERRORS):
        index = data.rows.indexes[row]
        name = read.cell(index, names) if names else None
        results = compute.row_results(data.errors, row)
        listed.append(LargeError(row, read.line_of(index), name, results))
    return listed


@derived
def mape_skipped(study: Study) -> int:
    """How many rows have a truth of 0."""
    truth, counts = sample(study).errors.truth, sample(study).rows.counts
    return truth.count(0.0) if counts is None else sum(compress(counts, map(not_, truth)))


@derived
def notes(study: Study) -> list[Message]:
    label, predicted = roles(study).label, roles(study).predicted
    listed = [*roles(study).notes, *advice(study, "regression", label, predicted)]
    if not baseline_name(study) and (averages(study).r2.number or 0) < _ABSURD_R2:
        columns = (label, model_column(study) or predicted[0])
        listed += of_far_predictions(*(Profile(table(study), one) for one in columns))
    listed += sample(study).rows.notes
    if skipped := mape_skipped(study):
        listed.append(Message("note.mape_skipped", count=skipped, rule=Rule.MAPE))
    return listed


@derived
def cautions(study: Study) -> list[Message]:
    r2, rows = averages(study).r2, sample(study).rows.tally.used
    return worse_than(r2, 0, "note.worse_than_mean") or almost_perfect(r2, rows)
