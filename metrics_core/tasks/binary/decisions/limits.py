"""The limits that a threshold must keep to (rule 19)."""

from fractions import Fraction

from metrics_core.formula.evaluate import as_typed
from metrics_core.formula.numbers import full_text, intermediate_text
from metrics_core.metrics.binary.choice import Limit
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.decisions.ledgers import weights
from metrics_core.tasks.binary.options import CAPACITY, MAX_FPR, MIN_PRECISION, MIN_RECALL


@derived
def limits(study: Study) -> list[Limit]:
    found = []
    if (capacity := study[CAPACITY]) is not None:
        key = "alert_rate" if capacity.is_share else "alerts"
        found.append(Limit(key, as_typed(capacity.amount), is_minimum=False))
    for key, setting in (("recall", MIN_RECALL), ("precision", MIN_PRECISION), ("fpr", MAX_FPR)):
        if (bound := study[setting]) is not None:
            found.append(Limit(key, as_typed(bound), is_minimum=setting is not MAX_FPR))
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
