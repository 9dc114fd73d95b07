"""Findings as the cells of a table, and the remarks that go under it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.formula.numbers import count_text, intermediate_text
from metrics_core.inference.findings import Difference, Interval
from metrics_core.inference.options import LEVEL, RESAMPLES, SEED
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.study import Study
from metrics_core.views.background import PAUSED
from metrics_core.views.formats.evidence_text import bounds_text, p_text
from metrics_core.views.formats.result_text import metric_key, metric_name, value_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_MOST_NAMES = 20
_SIZES = ("query_count", "positives")


class Cell(NamedTuple):
    """`small` stands under the text. `style` names classes in the stylesheet."""

    text: str = ""
    small: str = ""
    style: str = ""


class Writer(NamedTuple):
    study: Study
    t: Translator

    @property
    def interval_title(self) -> str:
        return self.t("interval.title", percent=intermediate_text(100 * self.study[LEVEL]))

    @property
    def waiting(self) -> str:
        return self.t("long_work.stopped" if self.study[PAUSED] else "interval.pending")

    def name(self, title: str | Message) -> str:
        return title if isinstance(title, str) else self.t.say(title)

    def metric(self, metric: Metric) -> Cell:
        """With the name that a clinical reader knows it by."""
        also = self.t.optional(f"compare.also_called.{metric_key(metric).removeprefix('metric.')}")
        return Cell(metric_name(metric, self.t) + also)

    def bounds(self, interval: Interval | None, metric: Metric) -> str:
        if interval is None:
            return ""
        return self.waiting if interval.pending else bounds_text(interval, metric, self.t)

    def interval(self, interval: Interval | None, metric: Metric) -> Cell:
        return Cell(self.bounds(interval, metric), style=f"bounds {_pending(interval)}")

    def method(self, interval: Interval | None) -> Cell:
        return Cell(self.t.say(interval.method_name) if interval else "", style="words")

    def estimate(self, summary: Summary, key: str) -> Cell:
        """The value above its interval."""
        result, interval = result_of(summary, key), summary.intervals.get(key)
        if result is None:
            return Cell("—")
        bounds = self.bounds(interval, result.metric)
        return Cell(value_text(result, self.t), bounds, f"bounds {_pending(interval)}")

    def p(self, difference: Difference) -> Cell:
        test = difference.test
        if test is None or (test.p is None and not test.pending):
            return Cell("—")
        if test.p is None or test.p_holm is None:
            return Cell(self.waiting, style="pending")
        return Cell(p_text(test.p_holm).removeprefix("= "))

    def verdict(self, difference: Difference) -> Cell:
        verdict = difference.verdict
        if verdict == "pending":
            return Cell(self.waiting, style="words verdict-word pending")
        return Cell(self.t(f"verdict_word.{verdict}"), style=f"words verdict-word {verdict}")

    def sizes(self, summary: Summary) -> dict[str, Cell]:
        """By their headings."""
        found = {"rows": summary.rows and summary.rows.used}
        found |= {name: n for name in _SIZES if isinstance(n := summary.facts.get(name), int)}
        return {
            self.t(f"evidence.{k}"): Cell(count_text(n)) for k, n in found.items() if n is not None
        }

    def remarks(
        self, found: Iterable[tuple[str, Result | None, Interval | None]], *, methods: bool
    ) -> list[str]:
        """Each method, warning and reason once, with the names of what it applies to."""
        t, resampled = self.t, False
        by_method: dict[str, dict[str, None]] = {}
        by_text: dict[str, dict[str, None]] = {}
        for name, result, interval in found:
            said = list(interval.warnings) if interval else []
            if result is not None and isinstance(result.value, Undefined):
                said = [result.value.cause]
            elif interval is not None and interval.reason is not None:
                said = [Message("interval.none", reason=interval.reason)]
            elif interval is not None:
                by_method.setdefault(t.say(interval.method_name), {})[name] = None
                resampled |= interval.method == "bootstrap"
            for message in said:
                by_text.setdefault(t.say(message), {})[name] = None
        lines = [
            t("evidence.method_of", method=method, metrics=list(names))
            for method, names in by_method.items()
            if methods
        ]
        if resampled:
            lines.append(t("compare.drawn", count=self.study[RESAMPLES], seed=self.study[SEED]))
        named = (
            t("evidence.named_note", name=_some(names), note=s) for s, names in by_text.items()
        )
        return [*lines, *named]

    def table(
        self, title: str, head: Sequence[Cell], rows: Iterable[Sequence[Cell]], remarks: list[str]
    ) -> Markup:
        return fragment(
            "evidence/table", self.t, title=title, head=head, rows=rows, remarks=remarks
        )


def result_of(summary: Summary, key: str) -> Result | None:
    return next((result for result in summary.results if result.metric.key == key), None)


def number(value: float | Undefined) -> float | None:
    return None if isinstance(value, Undefined) else value


def _some(names: Iterable[str]) -> list[str]:
    """A warning may apply to each of a thousand groups."""
    listed = list(names)
    return [*listed[:_MOST_NAMES], "…"] if listed[_MOST_NAMES:] else listed


def _pending(interval: Interval | None) -> str:
    return "pending" if interval is not None and interval.pending else ""
