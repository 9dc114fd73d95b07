"""Results, intervals and tests as the cells of a table, and the remarks that go under it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.formula.numbers import count_text, intermediate_text
from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.findings import Difference, Interval
from metrics_core.inference.intervals import intervals
from metrics_core.inference.options import LEVEL, RESAMPLES, SEED
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study
from metrics_core.views.components import Caption, Card, Cell, Content, Row, Table, fragment
from metrics_core.views.components.cards import CardInterval
from metrics_core.views.components.forest import Estimate
from metrics_core.views.evidence.setup import shows_intervals
from metrics_core.views.formats.evidence_text import (
    bounds_text,
    bracketed,
    end_texts,
    method_lines,
    p_cell_text,
    spread_texts,
)
from metrics_core.views.page.layout import OPEN_TAB, PAUSED
from metrics_core.views.result_text import metric_name, value_text
from metrics_core.views.translator import Translator

_MOST_NAMES = 20
# More columns than this fit on a sheet only in smaller type.
_ROOMY_COLUMNS = 8
_SIZES = ("query_count", "positives")


class CellWriter(NamedTuple):
    """Writes one study's results as table cells, in one language."""

    study: Study
    t: Translator

    @property
    def interval_title(self) -> str:
        return self.t("interval.title", percent=intermediate_text(100 * self.study[LEVEL]))

    @property
    def waiting(self) -> str:
        return self.t("long_work.stopped" if self.study[PAUSED] else "interval.pending")

    def caption(self, title: str) -> Caption:
        """A figure's caption, which names the confidence level if intervals are shown."""
        return Caption(title, self.interval_title if shows_intervals(self.study) else "", level=3)

    def metric(self, metric: Metric) -> Cell:
        """The metric's name, with the one that clinical readers know it by."""
        also = self.t.optional(f"compare.also_called.{metric.wording or metric.key}")
        return Cell(metric_name(metric, self.t) + also)

    def bounds(self, interval: Interval | None, metric: Metric) -> str:
        if interval is None:
            return ""
        return self.waiting if interval.pending else bounds_text(interval, metric, self.t)

    def interval(self, interval: Interval | None, metric: Metric) -> Cell:
        style = f"bounds {_pending(interval)}"
        return Cell(self.bounds(interval, metric), style=style, bounds=_ends(interval, metric))

    def method(self, interval: Interval | None) -> Cell:
        return Cell(self.t.say(interval.method_name) if interval else "", style="words")

    def estimate(self, summary: Summary, key: str) -> Cell:
        """The value above its interval."""
        result, interval = summary.result(key), summary.intervals.get(key)
        if result is None:
            return Cell("—")
        if interval is None or interval.reason is not None:
            return Cell(value_text(result, self.t))
        ends = _ends(interval, result.metric)
        bounds = bracketed(ends) if ends else self.waiting
        style = f"estimate bounds {_pending(interval)}"
        return Cell(value_text(result, self.t), bounds, style, bounds=ends)

    def plotted(self, label: str, summary: Summary, key: str) -> Estimate:
        """The value and its interval as a plot shows them."""
        result, interval = summary.result(key), summary.intervals.get(key)
        cell, value = self.estimate(summary, key), result.number if result else None
        text = f"{cell.text} {cell.small}".strip()
        return Estimate(label, text, value, interval.bounds if interval else None)

    def spread(self, summary: Summary, metric: Metric) -> Cell:
        """The mean over the folds above their standard deviation. Without folds, the value."""
        if (spread := summary.spreads.get(metric.key)) is None:
            result = summary.result(metric.key)
            return Cell(value_text(result, self.t) if result else "—")
        return Cell(*spread_texts(spread, metric, self.t))

    def p(self, difference: Difference) -> Cell:
        test = difference.test
        if test is None or (test.p is None and not test.pending):
            return Cell("—")
        if test.p is None or test.p_holm is None:
            return Cell(self.waiting, style="pending")
        return Cell(p_cell_text(test.p_holm))

    def worded(self, key: str) -> str:
        """A verdict in plain words on a tab, and in a report as papers put it."""
        return (not self.study[OPEN_TAB] and self.t.optional(f"report.{key}")) or self.t(key)

    def verdict(self, difference: Difference) -> Cell:
        verdict = difference.verdict
        if verdict == "pending":
            return Cell(self.waiting, style="words verdict-word pending")
        return Cell(self.worded(f"verdict_word.{verdict}"), style=f"words verdict-word {verdict}")

    def sizes(self, summary: Summary) -> dict[str, Cell]:
        """The numbers of rows, queries and positives, by their headings."""
        sizes = {"rows": summary.rows and summary.rows.used}
        sizes |= {name: n for name in _SIZES if isinstance(n := summary.facts.get(name), int)}
        return {
            self.t(f"evidence.{k}"): Cell(count_text(n)) for k, n in sizes.items() if n is not None
        }

    def methods(self, named: Iterable[tuple[str, Interval | None]]) -> list[str]:
        """Each method of the intervals once, with the names of the metrics that it served."""
        t, listed = self.t, list(named)
        lines = method_lines(listed, t)
        if any(one and one.method == "bootstrap" and not one.reason for _, one in listed):
            lines.append(t("compare.drawn", count=self.study[RESAMPLES], seed=self.study[SEED]))
        return lines

    def warnings(
        self, named: Iterable[tuple[str, Result | None, Interval | None]], every: str = ""
    ) -> list[str]:
        """Each warning and reason once, with the names of what it applies to.

        `every`, such as "every period", replaces the names where it applies to all of them.
        """
        listed, by_message = list(named), dict[Message, dict[str, None]]()
        for name, result, interval in listed:
            for message in remarks_on(result, interval):
                by_message.setdefault(message, {})[name] = None
        by_text: dict[str, dict[str, None]] = {}
        for message, names in by_message.items():
            by_text.setdefault(self.t.say(message), {}).update(names)
        lines = []
        for text, names in by_text.items():
            subject = every if every and len(names) == len(listed) > 1 else _truncated(names)
            lines.append(self.t("evidence.named_note", name=subject, note=text))
        return lines

    def remarks(self, named: Sequence[tuple[str, Interval | None]]) -> list[str]:
        """The methods of these intervals, and the warnings about them."""
        return [*self.methods(named), *self.warnings((name, None, one) for name, one in named)]

    def table(self, title: str, head: Row, rows: Iterable[Row], remarks: list[str]) -> Content:
        return titled(Table(title, [head], list(rows), notes=remarks))

    def on_cards(self, evaluator: Evaluator, cards: Sequence[Card]) -> Sequence[Card]:
        """The cards, each with its interval."""
        study, t, keys = self.study, self.t, tuple(card.result.metric.key for card in cards)
        try:
            by_key = intervals(study, evaluator.metric_groups(study), keys)
        except Refusal:
            # A setting of the Compare tab is at fault, and that tab says so. The values still hold.
            return cards

        def bounded(card: Card) -> Card:
            if (interval := by_key.get(card.result.metric.key)) is None:
                return card
            bounds, method = self.bounds(interval, card.result.metric), t.say(interval.method_name)
            remarks = list(map(t.say, filter(None, [interval.reason, *interval.warnings])))
            ends = _ends(interval, card.result.metric)
            return card.adding(CardInterval(self.interval_title, bounds, method, remarks, ends))

        return list(map(bounded, cards))


def remarks_on(result: Result | None, interval: Interval | None) -> Sequence[Message]:
    """Why there is no value or no interval, or else the warnings about the interval."""
    if result is not None and isinstance(result.value, Undefined):
        return [result.value.cause]
    if interval is not None and interval.reason is not None:
        return [Message("interval.none", reason=interval.reason)]
    return list(interval.warnings) if interval else []


def titled(table: Table) -> Content:
    """The table as a section under its title."""
    return fragment("evidence/table", table=table, is_dense=len(table.head[-1]) > _ROOMY_COLUMNS)


def _truncated(names: Iterable[str]) -> list[str]:
    """The first few names, since a warning may apply to each of a thousand groups."""
    listed = list(names)
    return [*listed[:_MOST_NAMES], "…"] if listed[_MOST_NAMES:] else listed


def _ends(interval: Interval | None, metric: Metric) -> tuple[str, str] | None:
    return end_texts(interval.bounds, metric) if interval and interval.bounds else None


def _pending(interval: Interval | None) -> str:
    return "pending" if interval is not None and interval.pending else ""


def fold(hook: str, title: str, content: Content, is_open: bool = False) -> Content:
    """A section that shows only its title until it is opened."""
    return fragment("evidence/fold", hook=hook, title=title, content=content, is_open=is_open)
