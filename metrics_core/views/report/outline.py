"""What each calculator puts into a report, and the pieces that they all build it from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from metrics_core.formula import Result, Series
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.study.settings import Setting
from metrics_core.views.components import Box, Card, Cards, Content, Remark
from metrics_core.views.formats.evidence_text import interval_text
from metrics_core.views.report.estimates import Estimates
from metrics_core.views.report.statements import Statement
from metrics_core.views.translator import Translator


class Entry(NamedTuple):
    """One line of a report on what was tested or assumed.

    `label` is a key under `report.entry.`, and `gap` one under `report.gap.`.
    A gap is listed under "Not stated", as is a statement that was `asked` and left unanswered.
    """

    label: str
    known: str = ""
    asked: Statement | None = None
    gap: str = ""


# A heading and what stands under it.
Section = tuple[str, Content]


class Narration(NamedTuple):
    """What one task adds to the results paragraph and to the conclusion."""

    # The keys of the metrics that are given beside the main one.
    beside: Callable[[Study], Sequence[str]]
    # Those of them whose tests between models are given too.
    compared: Sequence[str] = ()
    # What the rows consist of, such as "41 positive and 72 negative".
    kinds: Callable[[Study, Translator], str] = lambda *_: ""
    # Sentences that replace the plain list of the metrics in `beside`.
    details: Callable[[Estimates], Iterable[str]] | None = None
    # The conclusion's one sentence on those metrics, for a single model.
    gist: Callable[[Estimates], str] | None = None
    # Sentences on fitted models: all of them if the flag is true, and otherwise one.
    of_fits: Callable[[Estimates, bool], Iterable[str]] = lambda *_: ()
    # The sentences that end the results paragraph.
    caveats: Callable[[Estimates], Iterable[str]] = lambda _: ()


class Outline(NamedTuple):
    """The parts of one task's report."""

    # Its entries under "What was tested".
    tested: Callable[[Study, Translator], Iterable[Entry]]
    # Further figures and tables, which follow the comparisons.
    pictures: Callable[[Study, Translator], Iterable[Section]]
    # The appendix.
    cards: Callable[[Study, Summary, Translator], Iterable[Section]]
    # Its entries under "What it assumes".
    assumed: Callable[[Study, Translator], Iterable[Entry]]
    # Keys under `report.convention.`.
    conventions: Callable[[Study], Iterable[str]]
    # Its sentences in the methods paragraph.
    methods: Callable[[Estimates], Iterable[str]]
    narration: Narration
    # The first page's picture. A `Figure` shows all the models, and anything else only one.
    figure: Callable[[Study, Translator], Content]
    # Warnings for the first page that none of the summary's notes gives.
    cautions: Callable[[Study], Iterable[Message]] = lambda _: ()
    # Settings of the page, beyond the task's own, that change the results.
    inputs: Callable[[Study], Sequence[Setting[Any]]] = lambda _: ()
    # Settings that change only how the results are shown.
    views: Sequence[Setting[Any]] = ()
    # Removes what the manifest must not hold, such as single rows, from one model's JSON.
    redact: Callable[[dict[str, Any]], object] = lambda _: None
    # What to do and what that saves. It comes before the conclusion on the main metric.
    decision: Callable[[Study, Summary, Translator], Content] = lambda *_: ""


def without_terms(result: Result) -> Result:
    """The result with only the totals of its sums, whose terms would reveal single rows."""
    if result.inputs is None:
        return result
    inputs = {
        name: replace(value, first=()) if isinstance(value, Series) else value
        for name, value in result.inputs.items()
    }
    return replace(result, inputs=inputs)


def bounded_cards(cards: Iterable[Card], summary: Summary, t: Translator) -> Content:
    """The cards, each with its interval if the summary has one."""

    def bounded(card: Card) -> Card:
        metric = card.result.metric
        if (interval := summary.intervals.get(metric.key)) is None or card.result.number is None:
            return card
        line = Remark(interval_text(interval, metric, t), "legend report-interval")
        return card.adding(line, *(Remark(t.say(warning)) for warning in interval.warnings))

    return Box("cards", Cards(list(map(bounded, cards))))
