"""The limits that a threshold must keep to (rule 19)."""

from fractions import Fraction
from typing import Any, NamedTuple
from unicodedata import normalize

from metrics_core.formula.numbers import full_text, intermediate_text
from metrics_core.metrics.binary.choice import Limit
from metrics_core.problems import Message
from metrics_core.reading.values.cells import any_number
from metrics_core.study import Study, derived, settings
from metrics_core.tasks.binary.decisions.ledgers import decimal, weights


class Capacity(NamedTuple):
    """A number of alerts or, typed with a percent sign, a share of the rows."""

    amount: float
    is_share: bool


def _capacity(given: str) -> Capacity:
    amount, is_share = any_number(given), "%" in normalize("NFKC", given)
    if amount is None or amount < 0 or (is_share and amount > 1):
        raise ValueError(given)
    return Capacity(amount, is_share)


CAPACITY = settings.Setting[Capacity | None](
    "capacity", _capacity, None, Message("expected.capacity")
)
MIN_RECALL, MIN_PRECISION, MAX_FPR = (
    settings.number(name, None, lambda share: 0 <= share <= 1, "expected.limit_share")
    for name in ("min_recall", "min_precision", "max_fpr")
)
LIMITS: tuple[settings.Setting[Any], ...] = (CAPACITY, MIN_RECALL, MIN_PRECISION, MAX_FPR)


@derived
def limits(study: Study) -> list[Limit]:
    found = []
    if (capacity := study[CAPACITY]) is not None:
        key = "alert_rate" if capacity.is_share else "alerts"
        found.append(Limit(key, decimal(capacity.amount), is_minimum=False))
    for key, setting in (("recall", MIN_RECALL), ("precision", MIN_PRECISION), ("fpr", MAX_FPR)):
        if (bound := study[setting]) is not None:
            found.append(Limit(key, decimal(bound), is_minimum=setting is not MAX_FPR))
    return found


def described(limit: Limit) -> Message:
    shown = limit.bound * 100 if limit.key == "alert_rate" else limit.bound
    return Message(f"limit.{limit.key}", bound=full_text(float(shown)))


def broken(study: Study, signed_score: float) -> list[Message]:
    """Each limit that this study's rows break at that level, with the value they reach."""
    found = []
    for limit in limits(study):
        tallies = weights(study).at([signed_score])
        if not limit.met(tallies)[0]:
            (top,), (bottom,) = tallies.ratios(limit.key)
            value: object = Message("undefined.word")
            if bottom and limit.key == "alert_rate":
                value = intermediate_text(Fraction(100 * top, bottom)) + "%"
            elif bottom:
                value = intermediate_text(Fraction(top, bottom))
            found.append(Message("limit.reached", limit=described(limit), value=value))
    return found
