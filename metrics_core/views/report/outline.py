"""What each calculator puts into a report, and the pieces that they all build it from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from metrics_core.formula import Result, Series
from metrics_core.inference.summary import RowCount, Summary
from metrics_core.reading import Column
from metrics_core.study import Study
from metrics_core.study.settings import Setting
from metrics_core.views.components.cards import Card, card_list
from metrics_core.views.components.fields import column_title
from metrics_core.views.formats.evidence_text import interval_text
from metrics_core.views.report.statements import Statement
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


class Entry(NamedTuple):
    """`label` is a key under `report.entry.`, and `gap` one under `report.gap.`.

    What is `asked` and left unanswered is a gap too.
    """

    label: str
    known: str = ""
    asked: Statement | None = None
    gap: str = ""


# A heading and its HTML.
Section = tuple[str, str]


class Outline(NamedTuple):
    """`page_settings` are those beyond the task's that decide what the report shows.

    `conventions` are keys under `report.convention.`, and `methods` sentences.
    """

    tested: Callable[[Study, Translator], Iterable[Entry]]
    found: Callable[[Study, Summary, Translator], Iterable[Section]]
    assumed: Callable[[Study, Translator], Iterable[Entry]]
    conventions: Callable[[Study], Iterable[str]]
    methods: Callable[[Study, Translator], Iterable[str]]
    tally: Callable[[Study], RowCount | None]
    page_settings: Callable[[Study], Sequence[Setting[Any]]] = lambda _: ()


def without_terms(result: Result) -> Result:
    """A sum then shows only its total. Its first terms would be the values of single rows."""
    if result.inputs is None:
        return result
    inputs = {
        name: replace(value, first=()) if isinstance(value, Series) else value
        for name, value in result.inputs.items()
    }
    return replace(result, inputs=inputs)


def paragraph(t: Translator, sentences: Iterable[str]) -> str:
    """Chinese has no space between sentences."""
    return t.optional("report.between").join(filter(None, sentences))


def cards_html(cards: Iterable[Card], summary: Summary, t: Translator) -> Markup:
    """Each with its interval, if the summary has one for it."""
    metrics = {result.metric.key: result.metric for result in summary.results}

    def bounded(card: Card) -> Card:
        interval = summary.intervals.get(card.heading.key)
        if interval is None or card.reason:
            return card
        text = interval_text(interval, metrics[card.heading.key], t)
        foot = fragment("report/interval", t, text=text, warnings=interval.warnings)
        return card._replace(extra=foot)

    return block("cards", card_list(map(bounded, cards), t))


def block(style: str, *regions: str) -> Markup:
    """Regions of the page side by side, or nothing if they are empty."""
    html = Markup("".join(regions))
    return Markup('<div class="{}">{}</div>').format(style, html) if html.strip() else Markup()


def columns_entry(t: Translator, **roles: Sequence[Column]) -> Entry:
    """The roles are names of settings."""
    listed = [
        t(
            "report.role",
            role=t(f"setting.{role}.label"),
            columns=[column_title(column, t) for column in columns],
        )
        for role, columns in roles.items()
        if columns
    ]
    return Entry("columns", t("report.between_items").join(listed))
