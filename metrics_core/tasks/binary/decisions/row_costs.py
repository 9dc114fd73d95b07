"""What a mistake would cost on each row, or on each unit where rows were merged."""

import math
from collections.abc import Sequence
from itertools import repeat

from metrics_core.study import Study
from metrics_core.study.columns import numbers, table
from metrics_core.tasks.binary.decisions.ledgers import Cost
from metrics_core.tasks.binary.options import COST_FN, is_cost
from metrics_core.tasks.binary.sample import labels, sample


def row_costs(study: Study, cost: Cost, fixed: float | None = None) -> Sequence[float]:
    """NaN where a column gives no usable cost. `fixed` replaces a cost that is one amount."""
    data, given = sample(study), study[cost]
    if not isinstance(given, str):
        return [(given or 0.0) if fixed is None else fixed] * len(data.truth)
    values = data.rows.keep(numbers(study, table(study).find(given, cost.name)).values)
    known = [amount if is_cost(amount) else math.nan for amount in values]
    if data.units is None:
        return known
    # A missed unit costs what its positive rows do.
    flags, of_misses = data.rows.keep(labels(study)[0].flags), cost is COST_FN
    each = zip(known, flags, data.rows.counts or repeat(1), strict=False)
    return data.units.sum([amount * n if flag == of_misses else 0.0 for amount, flag, n in each])
