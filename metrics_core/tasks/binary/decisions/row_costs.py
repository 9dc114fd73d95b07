"""What each row, or each unit where rows were merged, costs or amounts to."""

import math
from array import array
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import add, mul

from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.decisions.ledgers import CLASSES, Price, costs_given, price_column
from metrics_core.tasks.binary.options import is_cost
from metrics_core.tasks.binary.sample import labels, sample


@derived
def row_prices(study: Study, price: Price) -> Sequence[float]:
    """A column's prices: 0 in the class that it is not read for, and NaN where one is unusable."""
    data, classes = sample(study), CLASSES[price]
    values = data.rows.keep(price_column(study, price).values)
    if data.units is None:
        flags: Iterable[int] = data.truth
    elif classes == (True,):
        # A missed unit costs what its positive rows do.
        flags = data.rows.keep(labels(study)[0].flags)
    else:
        flags = map(data.truth.__getitem__, data.units.members)
    known = [
        0.0 if flag not in classes else amount if is_cost(amount) else math.nan
        for amount, flag in zip(values, flags, strict=True)
    ]
    if data.units is None:
        return array("d", known)
    return data.units.sum(list(map(mul, known, data.rows.counts or repeat(1))))


@derived
def are_priced(study: Study) -> bytes:
    """Whether each row has every cost that its class needs."""
    columns = [cost for cost, given in costs_given(study).items() if isinstance(given, str)]
    totals: Iterable[float] = repeat(0.0, len(sample(study).truth))
    for cost in columns:
        totals = map(add, totals, row_prices(study, cost))
    return bytes(map(math.isfinite, totals))


def in_classes(study: Study, classes: Sequence[bool]) -> bytes:
    truth = sample(study).truth
    if classes[1:]:
        return b"\1" * len(truth)
    return truth if classes[0] else truth.translate(OTHER_CLASS)


def row_costs(study: Study, cost: Price) -> Iterable[float]:
    """One cost of each row, whether it is a column or one amount. It is 0 if it was not given."""
    given = study[cost] or 0.0
    if isinstance(given, str):
        return row_prices(study, cost)
    return map(mul, in_classes(study, CLASSES[cost]), repeat(given))
