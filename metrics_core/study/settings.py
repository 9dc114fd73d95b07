"""A setting is declared once. Its form field, command option and keyword all follow from that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from typing import Any, Generic, Literal, Self, TypeVar
from unicodedata import normalize

from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import any_number

T = TypeVar("T")
D = TypeVar("D")

# As typed: text, or several texts for a setting that repeats. Absent or blank means the default.
Raw = str | tuple[str, ...]
RawSettings = Mapping[str, Raw]

MAX_DIGITS = 1000
_LONGEST_QUOTE = 40


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    """An option that the user can set, on the page, in the terminal or in Python.

    `parse` raises ValueError for text that is not what the `expected` message describes.
    A setting `of_data` is chosen for one table, so the page drops it when the columns change.
    One that `may_name_column` is dropped only if it does. One that `gives_role` always names
    columns, and results list it among the columns that they used. A `required` one has no default.
    """

    name: str
    parse: Callable[[Any], T]
    default: T
    expected: Message | None = None
    shape: Literal["one", "many", "flag"] = "one"
    choices: tuple[str, ...] = ()
    of_data: bool = False
    may_name_column: bool = False
    gives_role: bool = False
    required: bool = False

    def read(self, raw: Raw | None) -> T:
        texts = tuple(filter(str.strip, (raw,) if isinstance(raw, str) else raw or ()))
        if not texts:
            return self.default
        try:
            return self.parse(texts if self.shape == "many" else texts[-1])
        except ValueError:
            typed = texts[-1][:_LONGEST_QUOTE]
            message = Message(
                "problem.bad_setting", setting=self, text=typed, expected=self.expected
            )
            raise Refusal(message, setting=self.name) from None

    def for_data(self) -> Self:
        return replace(self, of_data=True)


def text(name: str) -> Setting[str | None]:
    return Setting(name, str.strip, None)


def texts(name: str) -> Setting[tuple[str, ...]]:
    return Setting(name, lambda given: tuple(map(str.strip, given)), (), shape="many")


def role(name: str) -> Setting[str | None]:
    """A setting that gives one column a role, such as the truth."""
    return replace(text(name), of_data=True, gives_role=True)


def roles(name: str) -> Setting[tuple[str, ...]]:
    """A setting that gives several columns the same role, such as the scores."""
    return replace(texts(name), of_data=True, gives_role=True)


def flag(name: str) -> Setting[bool]:
    return Setting(name, lambda given: given != "false", False, shape="flag")


def choice(name: str, choices: tuple[str, ...], default: D) -> Setting[str | D]:
    def parse(given: str) -> str:
        return choices[choices.index(given.strip().lower())]

    expected = Message("expected.one_of", choices=choices)
    return Setting(name, parse, default, expected, choices=choices)


def number(
    name: str,
    default: D,
    allowed: Callable[[float], bool] = lambda _: True,
    expected: str = "expected.number",
) -> Setting[float | D]:
    def parse(given: str) -> float:
        # Read as a cell is, so that 5.8% in a field equals 5.8% in the data.
        value = any_number(given)
        if value is None or not allowed(value):
            raise ValueError(given)
        return value

    return Setting(name, parse, default, Message(expected))


def whole_number(
    name: str, default: D, least: int = 0, most: int | None = None
) -> Setting[int | D]:
    def parse(given: str) -> int:
        value = _whole(given)
        if value < least or (most is not None and value > most):
            raise ValueError(given)
        return value

    if most is None:
        expected = Message("expected.whole_from", least=least, digits=MAX_DIGITS)
    else:
        expected = Message("expected.whole_between", least=least, most=most)
    return Setting(name, parse, default, expected)


def _whole(given: str) -> int:
    digits = normalize("NFKC", given).strip()
    head, *groups = digits.replace(" ", ",").split(",")
    if len(head) <= 3 and all(len(group) == 3 for group in groups):
        digits = head + "".join(groups)
    try:
        value = Decimal(digits)
    except InvalidOperation:
        raise ValueError(given) from None
    if "_" in digits or not value.is_finite() or value.adjusted() >= MAX_DIGITS:
        raise ValueError(given)
    if value != value.to_integral_value():
        raise ValueError(given)
    return int(value)
