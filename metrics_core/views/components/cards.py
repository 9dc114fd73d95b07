"""A result as a card: the question, the value, the formula and the substitution."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from metrics_core.formula import Expression, Metric, Result
from metrics_core.formula.expression import symbols
from metrics_core.views.components.content import Content
from metrics_core.views.result_text import percentage
from metrics_core.views.translator import Translator

_CELLS = ("TP", "FP", "FN", "TN")
# Formulas longer than this, written as text, get a card of double width.
_WIDE = 36


class Card(NamedTuple):
    """One result's card. `unit` stands beside the value, and `foot` under the working.

    `hook` replaces the metric's key in `data-metric`, and `size` the width that its formula asks
    for. Pointing at a card `lights` the cells of the matrix that it uses. `lesson` replaces the one
    that the page would link to.
    """

    result: Result
    unit: str = ""
    foot: Sequence[Content] = ()
    hook: str = ""
    size: str = ""
    lights: bool = True
    lesson: str = ""

    @property
    def aside(self) -> str:
        return "" if self.result.number is None else self.unit or percentage(self.result)

    def steps(self) -> list[Expression]:
        """The working. An undefined result shows only its last step, with the zero in view."""
        steps = self.result.working()
        return steps[-1:] if self.result.number is None else steps

    def hooks(self, t: Translator) -> dict[str, object]:
        """The attributes by which programs and the pointer know the result, in any view."""
        metric, value = self.result.metric, self.result.value
        cells = heading(metric, t).cells * self.lights
        return {
            "data-metric": self.hook or metric.key,
            "data-value": repr(value),
            "data-cells": cells,
        }

    def adding(self, *foot: Content) -> "Card":
        return self._replace(foot=[*self.foot, *foot])


class CardInterval(NamedTuple):
    """A card's interval on the page. A button reveals its `remarks`."""

    title: str
    bounds: str
    method: str
    remarks: Sequence[str]
    ends: tuple[str, str] | None = None


class Cards(NamedTuple):
    """Cards side by side. `magnitude` is the largest number that their working may hold.

    It decides the layout once for the data, so that nothing jumps while the slider moves.
    """

    cards: Sequence[Card]
    magnitude: float = 0
    # Whether the page puts intervals on them when the user asks for that.
    bounded: bool = False
    # With a title they are printed as one table.
    table_title: str = ""


class Heading(NamedTuple):
    """What a card shows whatever the data."""

    name: str
    alias: str
    question: str
    legend: str
    cells: str
    size: str


@cache
def heading(metric: Metric, t: Translator) -> Heading:
    key, used = metric.catalogue_key, list(symbols(metric.expression))
    legend, formula = t.optional(f"{key}.legend"), t.text.write(metric.expression)
    # More width for a long formula, and more lines for the long decimals that replace a word.
    size = "stacked" if any(symbol.word for symbol in used) else ""
    return Heading(
        t(f"{key}.name"),
        t.optional(f"{key}.alias"),
        t(f"{key}.question"),
        legend,
        " ".join(cell.lower() for cell in _CELLS if any(symbol.name == cell for symbol in used)),
        "wide" if legend or "Σ" in formula or len(formula) > _WIDE else size,
    )
