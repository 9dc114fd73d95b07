"""Problems on the errors of four forecasts, which is as many terms as a card writes out."""

from collections.abc import Sequence

from metrics_core.formula import Result, Sum, Symbol, absolute, sqrt
from metrics_core.metrics.regression.errors import Errors
from metrics_core.metrics.regression.results import Averages, averages
from metrics_core.practice.draws import Draws
from metrics_core.practice.problem import Kind, Problem, Slip, ask, label, numbered, step, worked
from metrics_core.views.result_text import with_minus

_DAYS = 4
_E, _N = Symbol("e"), Symbol("n")
# Truths, each with the errors that are a whole percentage of it.
_ROUND_ERRORS = {
    10: (1, 2, 3, 5),
    20: (1, 2, 4, 5, 10),
    25: (1, 5, 10),
    40: (2, 4, 10),
    50: (1, 5, 10),
}


def _averages(truth: Sequence[int], predicted: Sequence[int]) -> Averages:
    return averages(Errors(list(map(float, truth)), list(map(float, predicted))))


def _problem(
    kind: str,
    truth: Sequence[int],
    predicted: Sequence[int],
    mistaken: Sequence[Slip],
    cards: Sequence[Result] | None = None,
) -> Problem:
    errors = [int(error) for error in Errors(truth, predicted).values]
    return Problem(
        ask(kind),
        [numbered("day", _DAYS), [label("sold"), *truth], [label("forecast"), *predicted]],
        getattr(_averages(truth, predicted), kind),
        mistaken,
        step("errors", errors=[with_minus(str(error)) for error in errors]),
        cards=cards,
    )


def _forecasts(draws: Draws) -> tuple[list[int], list[int]]:
    truth = [draws.between(10, 30) for _ in range(_DAYS)]
    return truth, [sold + draws.between(-6, 6) for sold in truth]


def _mae(draws: Draws) -> Problem:
    truth, predicted = _forecasts(draws)
    means = _averages(truth, predicted)
    mistaken = [
        Slip("signs_kept", means.bias),
        Slip("not_averaged", worked(Sum("sizes", absolute(_E)), means.mae.inputs)),
        Slip("mse", means.mse),
        Slip("rmse", means.rmse),
    ]
    return _problem("mae", truth, predicted, mistaken)


def _rmse(draws: Draws) -> Problem:
    truth, predicted = _forecasts(draws)
    means, root = _averages(truth, predicted), sqrt(Sum("squares", _E**2))
    mistaken = [
        Slip("no_root", means.mse),
        Slip("mae", means.mae),
        Slip("not_averaged", worked(root, means.mse.inputs)),
        Slip("root_first", worked(root / _N, means.mse.inputs)),
    ]
    return _problem("rmse", truth, predicted, mistaken, [means.mse, means.rmse])


def _mape(draws: Draws) -> Problem:
    truth = draws.sample(_ROUND_ERRORS, _DAYS)
    predicted = [sold + draws.pick((-1, 1)) * draws.pick(_ROUND_ERRORS[sold]) for sold in truth]
    inputs = {**(_averages(truth, predicted).mae.inputs or {}), "sold": sum(truth)}
    pooled = worked(Sum("sizes", absolute(_E)) / Symbol("sold") * 100, inputs, "percent")
    mistaken = [Slip("by_forecast", _averages(predicted, truth).mape), Slip("pooled_error", pooled)]
    return _problem("mape", truth, predicted, mistaken)


def _mape_of_nothing_sold(draws: Draws) -> Problem:
    return _problem("mape", [0] * _DAYS, [draws.between(1, 5) for _ in range(_DAYS)], ())


MAE = Kind("mae", _mae)
RMSE = Kind("rmse", _rmse)
MAPE = Kind("mape", _mape, _mape_of_nothing_sold)
