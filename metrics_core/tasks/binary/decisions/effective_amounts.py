"""How many equal amounts would tell as much as the uneven ones that a sum rests on (rule 22)."""

import math
from collections.abc import Iterable
from itertools import compress

from metrics_core.study import Study, derived
from metrics_core.tasks.binary import results
from metrics_core.tasks.binary.decisions.ledgers import CLASSES, Price
from metrics_core.tasks.binary.decisions.row_costs import in_classes, row_prices


def effective_amounts(study: Study, prices: Iterable[Price]) -> float:
    """The least such number in any cell that is added up, for the prices that are columns."""
    tp, fp, fn, _ = results.raw_counts(study) or results.counts(study)
    cells = {(True,): (tp, fn), (False,): (fp,), (True, False): (tp + fp,)}
    each = (
        rows * _evenness(study, price)
        for price in prices
        if isinstance(study[price], str)
        for rows in cells[CLASSES[price]]
        if rows
    )
    return min(each, default=math.inf)


@derived
def _evenness(study: Study, price: Price) -> float:
    """Kish's effective share of the rows, (Σ a)² / (n Σ a²), which is 1 for equal amounts.

    It is taken over the whole class, because an interval fails when its cell happens to lack the
    large amounts.
    """
    own = compress(row_prices(study, price), in_classes(study, CLASSES[price]))
    amounts = list(filter(math.isfinite, own))
    norm = math.hypot(*amounts)
    return (sum(amounts) / norm) ** 2 / len(amounts) if norm else 1.0
