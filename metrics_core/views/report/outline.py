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
    """One line on what was tested or assumed.

    `label` is a key under `report.entry.`, and `gap` one under `report.gap.`.
    What is `asked` and left unanswered is a gap too.
    """

    label: str
    known: str = ""
    asked: Statement | None = None
    gap: str = ""


# A heading and what stands under it.
Section = tuple[str, Content]


class Narration(NamedTuple):
    """What one task adds to the results paragraph and to the conclusion.

    `beside` are the keys of the metrics that are given beside the main one, and `compared` those
    of them whose tests are given too. `kinds` says what the rows are made up of. `details` are
    sentences in place of the plain list of those metrics, and `gist` is one on a single model.
    `of_fits` speaks of fitted models, in full or in one sentence. `caveats` end the paragraph.
    """

    beside: Callable[[Study], Sequence[str]]
    compared: Sequence[str] = ()
    kinds: Callable[[Study, Translator], str] = lambda *_: ""
    details: Callable[[Estimates], Iterable[str]] | None = None
    gist: Callable[[Estimates], str] | None = None
    of_fits: Callable[[Estimates, bool], Iterable[str]] = lambda *_: ()
    caveats: Callable[[Estimates], Iterable[str]] = lambda _: ()


class Outline(NamedTuple):
    """The parts of one task's report.

    `conventions` are keys under `report.convention.`, and `methods` sentences. The `figure` and any
    `cautions` that no note gives stand on the first page, further `pictures` with the details, and
    `cards` in the appendix. Beyond the task's settings, the page's `inputs` decide the results and
    its `views` how they are shown. `redact` takes out of a model's JSON what the manifest must not
    hold, such as the values of single rows.
    """

    tested: Callable[[Study, Translator], Iterable[Entry]]
    pictures: Callable[[Study, Translator], Iterable[Section]]
    cards: Callable[[Study, Summary, Translator], Iterable[Section]]
    assumed: Callable[[Study, Translator], Iterable[Entry]]
    conventions: Callable[[Study], Iterable[str]]
    methods: Callable[[Estimates], Iterable[str]]
    narration: Narration
    figure: Callable[[Study, Translator], Content]
    cautions: Callable[[Study], Iterable[Message]] = lambda _: ()
    inputs: Callable[[Study], Sequence[Setting[Any]]] = lambda _: ()
    views: Sequence[Setting[Any]] = ()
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
