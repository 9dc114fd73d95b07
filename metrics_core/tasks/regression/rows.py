"""The rows of a regression table: too high or too low, with the largest error first."""

from collections.abc import Sequence
from itertools import repeat
from operator import gt

from metrics_core.formula.numbers import full_text, intermediate_text
from metrics_core.metrics.regression.tolerance import rows_beyond
from metrics_core.numerics.masks import paired
from metrics_core.numerics.partial_sort import KeyOrder, Order
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.regression.results import TOLERANCE
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components.rows_link import Address
from metrics_core.views.rows.lister import ALL, MISTAKES, Detail, Lister, Outcome, Outcomes, Tier

TOO_LOW, TOO_HIGH = Outcome("too_low", False, "fn"), Outcome("too_high", False, "fp")
EXACT, WITHIN = Outcome("exact", True, "tp"), Outcome("within_tolerance", True, "tp")
# From twice whether the error is beyond the tolerance, plus whether it is above zero.
_TO_OUTCOME = bytes.maketrans(b"\0\1\2\3", b"\0\0\1\2")


@derived
def outcomes(study: Study) -> Outcomes:
    data, tolerance = sample(study), study[TOLERANCE]
    errors, is_high = data.errors, bytes(map(gt, data.errors.values, repeat(0.0)))
    codes = paired(rows_beyond(errors, tolerance or 0.0), is_high).translate(_TO_OUTCOME)
    possible = (EXACT if tolerance is None else WITHIN, TOO_LOW, TOO_HIGH)
    tiers = [Tier(possible, _by_size(study), "largest")]
    error = Detail("error", lambda line: errors.as_written(errors.values[line]), intermediate_text)
    if tolerance is not None:
        condition = Message("rows.at_tolerance", at=full_text(tolerance))
        return Outcomes(data.rows, possible, codes, tiers, [error], condition)

    def losses() -> Sequence[float]:
        return list(map(errors.as_written, errors.sizes)) if errors.grid else errors.sizes

    return Outcomes(data.rows, possible, codes, tiers, [error], losses=losses)


@derived
def _by_size(study: Study) -> Order:
    return KeyOrder(sample(study).errors.sizes, descending=True)


def _offered(study: Study) -> list[Address]:
    sides = [TOO_HIGH.address, TOO_LOW.address]
    return [ALL, *sides] if study[TOLERANCE] is None else [MISTAKES, *sides, WITHIN.address, ALL]


LISTER = Lister(outcomes, _offered)
