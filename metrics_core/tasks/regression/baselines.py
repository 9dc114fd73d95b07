"""Numbers predicted with no model: a constant, or what came before (rule 25)."""

from array import array
from itertools import compress, count
from math import isnan, nan

from metrics_core.inference.options import BASELINE_MEAN, BASELINE_MEDIAN, SEASON, WINDOW
from metrics_core.metrics.regression import baselines
from metrics_core.reading import Numbers
from metrics_core.study import Study, derived, facets
from metrics_core.study.columns import chosen_column, table
from metrics_core.study.dates import dates, in_time_order
from metrics_core.study.learning import Learned, learn
from metrics_core.study.rows import UNIT, Rows, select
from metrics_core.tasks.regression.columns import model_predictions, true_values

CONSTANTS = {"mean": BASELINE_MEAN, "median": BASELINE_MEDIAN}
_DEFAULT_WINDOW = 3


@derived
def predictions(study: Study) -> Numbers:
    """The predictions of this study's baseline, for every row of the table."""
    name, truth = facets.baseline_name(study), true_values(study)
    assert name is not None
    if name in CONSTANTS:
        values = array("d", [learned_constant(study, name).value]) * len(truth.values)
        return Numbers(truth.column, (), (), truth.expected, values)
    column = chosen_column(study, UNIT)
    lines = len(truth.values)
    series = table(study).classes(column, limit=None).codes if column else bytes(lines)
    predict = baselines.moving_average if name == "moving_average" else baselines.lagged
    if (order := _time_order(study)) is None:
        values = array("d", predict(truth.values, series, look_backs(study)[name]))
    else:
        values = array("d", [nan]) * lines
        in_order = map(truth.values.__getitem__, order), map(series.__getitem__, order)
        for row, value in zip(order, predict(*in_order, look_backs(study)[name]), strict=True):
            values[row] = value
    missing = list(compress(count(), map(isnan, values)))
    return Numbers(truth.column, missing, (), truth.expected, values)


@derived
def _time_order(study: Study) -> list[int] | None:
    """The rows that have a date, from the earliest on. None without a time column."""
    if (read := dates(study)) is None:
        return None
    order = in_time_order(read.moments)
    return order[: len(order) - len(read.missing) - len(read.invalid)]


def look_backs(study: Study) -> dict[str, int]:
    """How many rows each baseline in time order looks back."""
    season = study[SEASON]
    seasonal = {} if season is None else {"seasonal": season}
    return {"previous": 1, **seasonal, "moving_average": study[WINDOW] or season or _DEFAULT_WINDOW}


@derived
def learned_constant(study: Study, name: str) -> Learned[float]:
    def of(rows: Rows) -> float:
        values = rows.keep(true_values(study).values)
        if name == "mean":
            return baselines.mean(values, rows.weights)
        return baselines.median(values, rows.weights, counted=not rows.has_weight_column)

    return learn(
        study,
        study[CONSTANTS[name]],
        lambda part: of(select(part, true_values(part))),
        lambda first: of(select(first, true_values(first), model_predictions(first))),
    )
