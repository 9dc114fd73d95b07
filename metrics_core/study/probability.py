"""What the binary and the multiclass calculator share about probabilities (rule 17)."""

from metrics_core.metrics.probability.log_loss import DEFAULT_FLOOR
from metrics_core.problems import Message, Rule
from metrics_core.study import settings

LOG_FLOOR = settings.number(
    "log_floor", DEFAULT_FLOOR, lambda floor: 0 < floor < 1, "expected.log_floor"
)


def floor_note(floor: float, floored_rows: int) -> Message:
    key = "note.floored" if floored_rows else "note.not_floored"
    return Message(key, floor=floor, count=floored_rows, rule=Rule.LOG_FLOOR)
