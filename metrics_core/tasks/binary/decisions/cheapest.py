"""The range of thresholds that cost nearly the least, as facts and in words (rule 34)."""

from metrics_core.formula.numbers import full_text
from metrics_core.metrics.binary.choice import FLAG_NOTHING
from metrics_core.metrics.binary.near_best import MARGIN, NearBest, near_best
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.decisions import choosing, records
from metrics_core.tasks.binary.decisions.ledgers import has_costs, ledger
from metrics_core.tasks.binary.sample import has_scores, sweep

PERCENT = full_text(float(100 * MARGIN))


@derived
def cheapest(study: Study) -> NearBest | None:
    """The range on the rows that a threshold is chosen on, and within the limits."""
    if not has_costs(study) or not has_scores(study):
        return None
    rows = records.first_part(study)
    return near_best(ledger(rows), choosing.corners(rows), choosing.limits(rows))


def near_best_facts(study: Study) -> dict[str, object] | None:
    if (near := cheapest(study)) is None:
        return None
    return {
        "within": float(MARGIN),
        "strictest": choosing.threshold_of(study, near.strictest),
        "loosest": choosing.threshold_of(study, near.loosest),
        "has_gaps": near.has_gaps,
    }


def near_best_notes(study: Study) -> list[Message]:
    if (near := cheapest(study)) is None:
        return []
    ends = [choosing.named(study, end) for end in (near.loosest, near.strictest)]
    if near.strictest == near.loosest:
        kind = "nothing" if near.strictest == FLAG_NOTHING else "one"
    else:
        kind = "gaps" if near.has_gaps else "range"
    if near.strictest == FLAG_NOTHING:
        ends[1] = Message("near_best.flagging_nothing")
    elif sweep(study).lower_is_positive:
        ends.reverse()
    is_split = len(records.parts(study)) > 1
    where = Message("near_best.on_part" if is_split else "near_best.here", **choosing.sides(study))
    lowest = Message("near_best.allowed" if choosing.limits(study) else "near_best.lowest")
    about = {"low": ends[0], "high": ends[1], "where": where, "lowest": lowest}
    return [Message(f"note.near_best.{kind}", **about, percent=PERCENT, rule=Rule.SAVING)]
