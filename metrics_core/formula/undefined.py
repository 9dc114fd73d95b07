"""The value of an undefined result, such as 0 / 0."""

from dataclasses import dataclass

from metrics_core.problems import Message, Rule


@dataclass(frozen=True, slots=True)
class Undefined:
    """An undefined value and its cause. It has no `__float__`, so arithmetic on it fails.

    `rule` is the convention that applies, where that is not the metric's own.
    """

    cause: Message
    rule: Rule | None = None

    def __repr__(self) -> str:
        return "undefined"

    def __bool__(self) -> bool:
        raise TypeError("an undefined result is neither true nor false")


TOO_LARGE = Undefined(Message("undefined.too_large"), rule=Rule.ROUNDING)
