"""An interval as two lines under a card's value."""

from metrics_core.inference import questions
from metrics_core.problems import Refusal
from metrics_core.study import Study
from metrics_core.views import background
from metrics_core.views.components.cards import Card
from metrics_core.views.evidence.cells import Writer, result_of
from metrics_core.views.evidence.scope import task_of
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


def bounded(study: Study, calculator: str, cards: list[Card], t: Translator) -> list[Card]:
    keys, write = tuple(one.heading.key for one in cards), Writer(study, t)
    try:
        work = questions.models(study, task_of(study, calculator), keys)
    except Refusal:
        # It is about a field of another tab, which says so. The values themselves stand.
        return cards
    summary = background.results(study, work)[0].summary

    def with_line(one: Card) -> Card:
        result, interval = (
            result_of(summary, one.heading.key),
            summary.intervals.get(one.heading.key),
        )
        if result is None or interval is None:
            return one
        line = fragment(
            "evidence/card_interval",
            t,
            title=write.interval_title,
            bounds=write.bounds(interval, result.metric),
            method=t.say(interval.method_name),
            remarks=list(map(t.say, filter(None, [interval.reason, *interval.warnings]))),
        )
        return one._replace(extra=one.extra + line)

    return list(map(with_line, cards))
