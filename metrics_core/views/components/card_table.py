"""Cards as one compact table, with a row for each."""

from collections.abc import Callable, Sequence

from metrics_core.views.components.cards import Card, CardInterval, heading
from metrics_core.views.components.content import Content
from metrics_core.views.components.fields import Field
from metrics_core.views.components.table import Cell, Table, cells
from metrics_core.views.result_text import equation_text, value_text
from metrics_core.views.translator import Translator


def card_table(
    title: str, cards: Sequence[Card], t: Translator, name_link: Callable[[Card], Content]
) -> Table:
    """It has a column of intervals if any card has one. A card's field stays with its working."""
    intervals = [
        next((one for one in card.foot if isinstance(one, CardInterval)), None) for card in cards
    ]
    headings = [one.title for one in intervals if one][:1]
    body = []
    for card, interval in zip(cards, intervals, strict=True):
        equation = equation_text(card.result, t)
        fields = [one for one in card.foot if isinstance(one, Field)]
        value = f"{value_text(card.result, t)} {card.unit if card.aside else ''}".strip()
        body.append(
            [
                Cell(heading(card.result.metric, t).name, content=name_link(card)),
                Cell(value, style="value"),
                *[_interval_cell(interval)] * len(headings),
                Cell(equation, style="words", content=[equation, *fields]),
            ]
        )
    head = cells(t("formulas.metric"), t("cards.value"), *headings)
    head.append(Cell(t("cards.working"), style="words"))
    hooks = {place: card.hooks(t) for place, card in enumerate(cards)}
    return Table(title, [head], body, style="data-table metric-table", row_attributes=hooks)


def _interval_cell(interval: CardInterval | None) -> Cell:
    return Cell(interval.bounds, interval.method, bounds=interval.ends) if interval else Cell()
