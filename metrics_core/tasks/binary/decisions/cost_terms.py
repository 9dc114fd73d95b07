"""Each line's terms in the sums that costs and amounts rest on, for their intervals."""

import math
from collections.abc import Callable, Iterable, Iterator
from operator import mul, not_

from metrics_core.formula import Result
from metrics_core.formula.expression import inputs_of
from metrics_core.metrics.binary.decision import TODAY
from metrics_core.metrics.resampling import Resampler, row_sums
from metrics_core.numerics.masks import both
from metrics_core.numerics.steps import Steps
from metrics_core.study import Study
from metrics_core.tasks.binary.decisions.ledgers import CLASSES, Price
from metrics_core.tasks.binary.decisions.row_costs import are_priced, in_classes, row_prices
from metrics_core.tasks.binary.options import AMOUNT, COST_ALERT, COST_FN, COST_FP

# Gives whether each line is flagged, afresh at each call.
Flags = Callable[[], Iterable[int]]

# What a formula counts: the price of those rows, and whether they are flagged. None is either.
_COUNTED: dict[str, tuple[Price, bool | None]] = {
    "TP": (COST_FN, True),
    "FN": (COST_FN, False),
    "FP": (COST_FP, True),
    "alerts": (COST_ALERT, True),
    "n_+": (COST_FN, None),
    "n_-": (COST_FP, None),
    "n": (COST_ALERT, None),
}


def cost_inputs(
    study: Study, results: Iterable[Result], flags: Flags, todays_flags: Flags | None = None
) -> Steps[Resampler]:
    """Resamples what the formulas name: counts of the rows that have their costs, and sums."""
    terms: dict[str, Iterable[float]] = {}
    for name in {one.name: None for r in results for one in inputs_of(r.metric.expression)}:
        counted = name.removeprefix("cost of ").removesuffix(TODAY)
        if counted not in _COUNTED:
            continue
        cost, if_flagged = _COUNTED[counted]
        each: Iterable[float] = both(are_priced(study), in_classes(study, CLASSES[cost]))
        if name.startswith("cost of "):
            each = map(mul, _known(row_prices(study, cost)), each)
        if if_flagged is not None:
            flagged = todays_flags() if todays_flags and name.endswith(TODAY) else flags()
            each = map(mul, each, flagged if if_flagged else map(not_, flagged))
        # A resampler's own `n` counts every row, with or without its costs.
        terms["priced" if name == "n" else name] = each
    return row_sums(terms, lambda sums: {**sums, "n": sums.get("priced", sums["n"])})


def amount_inputs(study: Study, flags: Flags) -> Steps[Resampler]:
    amounts = row_prices(study, AMOUNT)
    caught = map(mul, _known(amounts), flags())
    return row_sums({"amount of TP": caught, "amount of n_+": _known(amounts)})


def _known(prices: Iterable[float]) -> Iterator[float]:
    return (0.0 if math.isnan(price) else price for price in prices)
