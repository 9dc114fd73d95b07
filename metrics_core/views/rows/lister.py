"""The interface between a task and the Rows tab: each row's outcome, their order, and selections.

Here a line is an index into the lines in use, and a set of lines is a mask with a byte for each.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from metrics_core.numerics.masks import mask_of
from metrics_core.numerics.partial_sort import Order
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.rows import Rows
from metrics_core.views.components.rows_link import Address

ALL: Address = ("all",)
MISTAKES: Address = ("mistakes",)
# The `Tier.phrase` of lines of which none is worse than another.
TABLE_ORDER = "table"


class Outcome(NamedTuple):
    """How a row can turn out. `key` is its public name, and `colour` a cell of the matrix.

    `is_right` is None for an outcome that is neither right nor wrong.
    """

    key: str
    is_right: bool | None
    colour: str

    @property
    def address(self) -> Address:
        return "cell", self.key


class Detail(NamedTuple):
    """A computed column, such as the error. `key` is its public name; None is a blank cell."""

    key: str
    value: Callable[[int], float | str | None]
    text: Callable[[Any], str] = str


class Tier(NamedTuple):
    """The lines of some outcomes, worst first. `phrase` is a key under `rows.order.`."""

    outcomes: Collection[Outcome]
    order: Order
    phrase: str


@dataclass(frozen=True, eq=False)
class Outcomes:
    """One model's outcome on each of the `rows`: `codes` index `possible`.

    The `tiers` hold every outcome once, the worst tier first.
    """

    rows: Rows
    possible: Sequence[Outcome]
    codes: bytes
    tiers: Sequence[Tier]
    details: Sequence[Detail] = ()
    # What the outcomes depend on, such as "at threshold ≥ 0.5".
    condition: Message | None = None
    # Each line's unit, where units were merged and a line has the outcome of its unit.
    units: Sequence[int] | None = None
    # Where nothing divides right from wrong: the sizes of the errors, by which models compare.
    losses: Callable[[], Sequence[float]] | None = None

    def having(self, outcomes: Collection[Outcome]) -> bytes:
        wanted = {code for code, outcome in enumerate(self.possible) if outcome in outcomes}
        return mask_of(self.codes, wanted)

    def that_are(self, *, right: bool) -> bytes:
        return self.having([outcome for outcome in self.possible if outcome.is_right is right])


class Selection(NamedTuple):
    """Some lines under their name. They are found only when they are listed.

    `phrase` describes their order, where the tier's own would not fit so few.
    """

    name: Message
    lines: Callable[[], bytes]
    phrase: str = ""


@dataclass(frozen=True, eq=False)
class Lister:
    """The part of a task that lists its rows.

    `offered` are the task's entries in the menu, and the tab opens on the first. `kinds` makes its
    own selections from an address's values, and gives None for values that name nothing here.
    """

    outcomes: Callable[[Study], Outcomes]
    offered: Callable[[Study], Sequence[Address]]
    kinds: Mapping[str, Callable[[Study, Sequence[str]], Selection | None]] = field(
        default_factory=dict
    )
