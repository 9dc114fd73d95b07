"""Problems on the price of errors, and on choosing a threshold by cost or by capacity."""

from collections.abc import Mapping

from metrics_core.formula import Result, Symbol
from metrics_core.metrics.binary.confusion import FN, FP, RECALL, Confusion
from metrics_core.metrics.binary.decision import COSTS
from metrics_core.practice.draws import Draws
from metrics_core.practice.kinds.counts import slips, small_matrix, story
from metrics_core.practice.problem import Kind, Problem, Rows, Slip, ask, label, step, worked

_THRESHOLDS = (0.8, 0.6, 0.4, 0.2)
_NEGATIVES = 100


def _prices(draws: Draws) -> tuple[int, int]:
    """Of a miss, and of a false alarm."""
    return draws.pick((10, 20, 30, 50)), draws.pick((2, 3, 4, 5))


def _cost_of(counts: Confusion, miss: int, alarm: int) -> Result:
    return COSTS.total.of({**counts.values(), "c_FN": miss, "c_FP": alarm})


def _cost(draws: Draws) -> Problem:
    counts, (miss, alarm) = small_matrix(draws), _prices(draws)
    return Problem(
        ask("cost", story=story(draws), miss=miss, alarm=alarm),
        counts,
        _cost_of(counts, miss, alarm),
        [
            Slip("prices_swapped", _cost_of(counts, alarm, miss)),
            Slip("misses_only", _cost_of(counts, miss, 0)),
            Slip("errors_counted", worked(FN + FP, counts.values(), "count")),
        ],
    )


def _thresholds(draws: Draws) -> dict[float, Confusion]:
    """The counts at four thresholds. Each step down brings more false alarms than the last."""
    positives, fp, gain = draws.pick((10, 16, 20)), 0, 0
    found = sorted(draws.sample(range(2, positives + 1), len(_THRESHOLDS)))
    table = {}
    for threshold, tp in zip(_THRESHOLDS, found, strict=True):
        gain += draws.between(1, 8)
        fp += gain
        table[threshold] = Confusion(tp, fp, positives - tp, _NEGATIVES - fp)
    return table


def _rows(table: Mapping[float, Confusion]) -> Rows:
    cells = (
        [name.upper(), *(getattr(c, name) for c in table.values())] for name in ("tp", "fp", "fn")
    )
    return [[label("threshold"), *table], *cells]


def _cheapest(draws: Draws) -> Problem | None:
    table, (miss, alarm) = _thresholds(draws), _prices(draws)
    costs = {threshold: _cost_of(counts, miss, alarm) for threshold, counts in table.items()}
    amounts = {threshold: int(cost.number or 0) for threshold, cost in costs.items()}
    errors = {threshold: counts.fp + counts.fn for threshold, counts in table.items()}
    if any(len(set(by.values())) < len(table) for by in (amounts, errors)):
        return None
    best, most_accurate = (min(table, key=by.__getitem__) for by in (amounts, errors))
    return Problem(
        ask("cheapest", miss=miss, alarm=alarm),
        _rows(table),
        costs[best],
        [
            Slip("fewest_errors", costs[most_accurate]),
            Slip("fewest_misses", costs[min(table)]),
            Slip("the_threshold", worked(Symbol("t"), {"t": best}, "row")),
        ],
        step("cheapest", costs=list(amounts.values()), threshold=best),
    )


def _capacity(draws: Draws) -> Problem | None:
    table, capacity = _thresholds(draws), draws.pick((10, 15, 20, 25, 30, 35, 40))
    alerts = {threshold: counts.tp + counts.fp for threshold, counts in table.items()}
    if not (within := [threshold for threshold in table if alerts[threshold] <= capacity]):
        return None
    best = min(within)
    by_false_alarms = min(threshold for threshold in table if table[threshold].fp <= capacity)
    return Problem(
        ask("capacity", capacity=capacity),
        _rows(table),
        RECALL.of(table[best].values()),
        [
            Slip("no_limit", RECALL.of(table[min(table)].values())),
            Slip("false_alarms_limited", RECALL.of(table[by_false_alarms].values())),
            *slips(table[best], "precision"),
        ],
        step("capacity", alerts=list(alerts.values()), capacity=capacity, threshold=best),
    )


COST = Kind("cost", _cost)
CHEAPEST = Kind("cheapest", _cheapest)
CAPACITY = Kind("capacity", _capacity)
