"""The cards of the stage, in rows. A hidden one has its question and its formula, and no more."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.formula import Undefined
from metrics_core.study import Study
from metrics_core.views.components import Card, Cards, Content, Field, Remark, fragment
from metrics_core.views.components.cards import CardInterval, heading
from metrics_core.views.formats.card_html import formula_html, last_step_html, step_html
from metrics_core.views.page.layout import Page
from metrics_core.views.page.presenting.parts import parts_of, stage_of, subject_of, with_own_id
from metrics_core.views.page.stage import CARD_ROW, CHOSEN_CARDS, REVEALED_CARDS
from metrics_core.views.result_text import value_text
from metrics_core.views.translator import Translator

# A row has room for four narrow cards, three wide ones, or two of the widest.
_ROW_WIDTH = 14
_WIDTHS = {"narrow": 3, "wide": 4, "widest": 7}
# In characters of the formula as text. MCC's is longer than this.
_LONG_FORMULA = 42


class Offer(NamedTuple):
    """A card to choose, the group that it comes in, and the class, label or query it is about."""

    card: Card
    group: Cards
    subject: str


def card_key(card: Card) -> str:
    return card.hook or card.result.metric.key


def offered_cards(study: Study, page: Page, t: Translator) -> dict[str, Offer]:
    """The cards that apply to this data, by key."""
    return {
        card_key(card): Offer(card, group, subject_of(study, page, name, t))
        for name in stage_of(page).card_regions
        for group in parts_of(study, page, name, t)
        if isinstance(group, Cards)
        for card in group.cards
        if card.result.inputs is not None
    }


def chosen_keys(study: Study, page: Page, offered: dict[str, Offer]) -> list[str]:
    """The keys of the chosen cards, in the order in which they were chosen."""
    asked = study[CHOSEN_CARDS] or stage_of(page).first_cards
    return [key for key in dict.fromkeys(asked) if key in offered]


def names_by_subject(offered: dict[str, Offer], t: Translator) -> dict[str, dict[str, str]]:
    """Each card's name by its key, under the class, label or query that it is about."""
    groups: dict[str, dict[str, str]] = {}
    for key, offer in offered.items():
        groups.setdefault(offer.subject, {})[key] = heading(offer.card.result.metric, t).name
    return groups


def card_rows(study: Study, page: Page, chosen: Sequence[Offer], t: Translator) -> Content:
    rows = [[_card(study, page, offer, t) for offer in row] for row in _rows(chosen, t)]
    return fragment("stage/cards", rows=rows, in_view=min(study[CARD_ROW], len(rows) - 1))


def _rows(chosen: Sequence[Offer], t: Translator) -> Iterator[list[Offer]]:
    row: list[Offer] = []
    room = _ROW_WIDTH
    for offer in chosen:
        width = _WIDTHS[_size(offer.card, t)]
        if width > room:
            yield row
            row, room = [], _ROW_WIDTH
        row.append(offer)
        room -= width
    if row:
        yield row


def _size(card: Card, t: Translator) -> str:
    """It follows from the formula alone, so it neither changes with a value nor hints at one."""
    metric = card.result.metric
    if not heading(metric, t).size:
        return "narrow"
    return "widest" if len(t.text.write(metric.expression)) > _LONG_FORMULA else "wide"


def _card(study: Study, page: Page, offer: Offer, t: Translator) -> Content:
    card, key = offer.card, card_key(offer.card)
    metric, is_revealed = card.result.metric, key in study[REVEALED_CARDS]
    if is_revealed and offer.group.bounded:
        with_intervals = page.with_intervals(study, t, offer.group.cards)
        card = next(one for one in with_intervals if card_key(one) == key)
    return fragment(
        "stage/card",
        key=key,
        heading=heading(metric, t),
        subject=offer.subject,
        size=_size(card, t),
        cells=card.hooks(t)["data-cells"],
        formula=formula_html(metric, t),
        fields=[with_own_id(one) for one in card.foot if isinstance(one, Field)],
        answer=_answer(card, t) if is_revealed else None,
    )


def _answer(card: Card, t: Translator) -> dict[str, object]:
    """All of a card that depends on its value."""
    result = card.result
    steps = "".join(step_html(step, t) for step in card.steps())
    remarks = [one.text for one in card.foot if isinstance(one, Remark) and one.text]
    remarks += [f"{one.title} {one.bounds}" for one in card.foot if isinstance(one, CardInterval)]
    if isinstance(result.value, Undefined):
        remarks.insert(0, t.say(result.value.cause))
    else:
        steps += last_step_html(result.metric, result.value, t)
    return {
        "value": value_text(result, t),
        "aside": card.aside,
        "steps": Markup(steps),
        "remarks": remarks,
    }
