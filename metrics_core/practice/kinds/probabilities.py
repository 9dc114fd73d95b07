"""Problems on forecasts of rain: the Brier score, log loss and the calibration error."""

from collections.abc import Sequence

from metrics_core.formula import Result, Sum, Symbol, ln
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.metrics.probability.calibration import Probabilities
from metrics_core.metrics.probability.log_loss import DEFAULT_FLOOR
from metrics_core.metrics.probability.reliability import bins, ece, equal_width
from metrics_core.metrics.regression.errors import Errors
from metrics_core.metrics.regression.results import averages
from metrics_core.practice.draws import Draws
from metrics_core.practice.problem import (
    Kind,
    Problem,
    Rows,
    Slip,
    ask,
    label,
    numbered,
    step,
    worked,
)

_CHANCES = (0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9)


def _probabilities(rain: bytes, chances: Sequence[float]) -> Probabilities:
    return Probabilities(Sweep.of(rain, chances), rain, chances)


def _days(draws: Draws, count: int) -> tuple[bytes, list[float], Rows]:
    """Forecasts, and weather that follows them as often as they say."""
    chances = draws.sample(_CHANCES, count)
    rain = bytes(draws.between(1, 10) / 10 <= chance for chance in chances)
    return (
        rain,
        chances,
        [numbered("day", count), [label("chance"), *chances], [label("rain"), *rain]],
    )


def _brier(draws: Draws) -> Problem:
    rain, chances, rows = _days(draws, 4)
    answer = _probabilities(rain, chances).brier()
    distances = averages(Errors(list(map(float, rain)), chances))
    squares = Sum("squares", (Symbol("p_i") - Symbol("y_i")) ** 2)
    mistaken = [
        Slip("not_squared", distances.mae),
        Slip("not_averaged", worked(squares, answer.inputs)),
        Slip("root_taken", distances.rmse),
    ]
    return Problem(ask("brier"), rows, answer, mistaken)


def _log_loss(draws: Draws) -> Problem:
    rain, chances, rows = _days(draws, 3)
    answer = _probabilities(rain, chances).log_loss(DEFAULT_FLOOR)
    loss, always_rain = {"loss": answer.value}, _probabilities(b"\1" * len(rain), chances)
    mistaken = [
        Slip("chance_of_rain", always_rain.log_loss(DEFAULT_FLOOR)),
        Slip("base_ten", worked(Symbol("loss") / ln(10), loss)),
        Slip("no_minus", worked(-Symbol("loss"), loss)),
        Slip("not_averaged", worked(-Sum("logs", ln(Symbol("q_i"))), answer.inputs)),
    ]
    return Problem(ask("log_loss"), rows, answer, mistaken, step("log_loss"))


def _ece_of(groups: Sequence[tuple[float, int, int]], bin_count: int = 10) -> Result:
    """Each group is a forecast, its days, and those of them that had rain."""
    rain = bytes(day < wet for _, days, wet in groups for day in range(days))
    forecasts = _probabilities(rain, [chance for chance, days, _ in groups for _ in range(days)])
    return ece(bins(forecasts, equal_width(forecasts.sweep, bin_count), forecasts.sweep))


def _ece(draws: Draws) -> Problem:
    sizes = draws.pick(((10, 40), (40, 10), (10, 30), (30, 10), (20, 30), (30, 20)))
    tenths = draws.between(2, 4), draws.between(6, 8)
    # One forecast is too low and the other too high, so that their gaps could cancel.
    exaggerates = draws.pick((1, -1))
    gaps = [exaggerates * gap for gap in draws.sample(range(1, 4), 2)]
    observed = max(tenths[0] + gaps[0], 0), min(tenths[1] - gaps[1], 10)

    def groups(days: Sequence[int]) -> list[tuple[float, int, int]]:
        every = zip(tenths, days, observed, strict=True)
        return [(tenth / 10, size, size * share // 10) for tenth, size, share in every]

    chances, days, wet = zip(*groups(sizes), strict=True)
    return Problem(
        ask("ece"),
        [[label("chance"), *chances], [label("days"), *days], [label("rainy_days"), *wet]],
        _ece_of(groups(sizes)),
        [
            Slip("bins_alike", _ece_of(groups((10, 10)))),
            Slip("gaps_cancel", _ece_of(groups(sizes), 1)),
        ],
    )


BRIER = Kind("brier", _brier)
LOG_LOSS = Kind("log_loss", _log_loss)
ECE = Kind("ece", _ece)
