"""All that the command and the Python API report for a regression table."""

from metrics_core.inference import options
from metrics_core.inference.summary import Summary, Task
from metrics_core.study import Study
from metrics_core.study.columns import LABEL, PREDICTED, READING
from metrics_core.study.rows import COUNT, ID, UNIT, WEIGHT
from metrics_core.study.split import SPLIT
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.results import MEASURE, SCALE, TOLERANCE, LargeError
from metrics_core.tasks.regression.sample import sample


def summarise(study: Study) -> Summary:
    given = {"measure": study[MEASURE], "tolerance": study[TOLERANCE], "scale": study[SCALE]}
    facts = {name: value for name, value in given.items() if value is not None}
    largest = dict(map(_part, results.largest(study)))
    return Summary(
        [
            *results.averages(study),
            *results.quantiles(study),
            *results.beyond_tolerance(study),
            *results.scaled(study),
        ],
        rows=sample(study).rows.tally,
        facts={**facts, "mape_skipped": results.mape_skipped(study)},
        parts={"largest_errors": largest} if largest else {},
        notes=results.notes(study),
    )


def _part(error: LargeError) -> tuple[str, Summary]:
    """Named by its line even where it has an ID, since IDs may repeat."""
    name = f"{error.line} ({error.id})" if error.id else str(error.line)
    named = {} if error.id is None else {"id": error.id}
    return name, Summary(error.results, facts={"line": error.line, **named})


TASK = Task(
    "regression",
    (
        *(LABEL, PREDICTED, TOLERANCE, SCALE, MEASURE, ID, WEIGHT, COUNT, UNIT, SPLIT),
        *options.OF_TABLES,
        *options.OF_FORECASTS,
        *READING,
    ),
    options.with_evidence("regression", summarise),
)
