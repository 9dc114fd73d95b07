"""The columns that are added to the user's own: the outcomes, and what explains them."""

from collections.abc import Callable
from typing import NamedTuple

from metrics_core.inference.models import Model
from metrics_core.views.rows.lister import Detail, Outcomes
from metrics_core.views.rows.selections import Listing

LINE, OUTCOME = "line", "outcome"


class Added(NamedTuple):
    """One added column: a `detail` of the `outcomes`, or without one the outcome itself.

    `model` is the name of the model that it is about, unless that is the first.
    """

    outcomes: Outcomes
    detail: Detail | None = None
    model: str = ""

    @property
    def kind(self) -> str:
        return self.detail.key if self.detail else OUTCOME

    @property
    def key(self) -> str:
        """Its public name."""
        return f"{self.kind}_{self.model}" if self.model else self.kind

    def getter(self) -> Callable[[int], object]:
        """The function that gives a line's value, as files hold it."""
        if self.detail:
            return self.detail.value
        keys, codes = [outcome.key for outcome in self.outcomes.possible], self.outcomes.codes
        return lambda line: keys[codes[line]]


def columns_of(outcomes: Outcomes, other: Model | None = None) -> list[Added]:
    """The first model's added columns, or those of an `other` one."""
    return [
        Added(outcomes, detail, other.name if other else "") for detail in (None, *outcomes.details)
    ]


def added_columns(listed: Listing) -> list[Added]:
    others = columns_of(listed.other[1], listed.other[0]) if listed.other else []
    return [*columns_of(listed.outcomes), *others]
