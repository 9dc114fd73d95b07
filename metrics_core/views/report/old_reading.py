"""Finds out whether an earlier version read a report's table differently, and what restores that.

No old reader is kept. Settings are tried on today's reader until they give the report's values.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from html import unescape
from itertools import count
from typing import Any, NamedTuple

from metrics_core import reading
from metrics_core.inference.options import INTERVALS
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal, Remedy
from metrics_core.study import Dataset, Study, attempt
from metrics_core.study.columns import PAIR_CLASSES
from metrics_core.study.files import file_table
from metrics_core.study.settings import Raw, RawSettings
from metrics_core.views.report.values import by_path, mismatches, values_of
from metrics_core.views.task import Task
from metrics_core.views.translator import translator

# The values that depend on how the table is read, and not on resampling.
_POINT_VALUE = re.compile(r"((models|classes)/[^/]+/)?((rows|counts|metrics)/)?[^/]+")
# The line in which a report names its columns, in either language.
_COLUMNS_LINE = re.compile(r"<dt>(?:Columns|所用的列)</dt>\s*<dd>\s*<p>([^<]*)</p>")
_MAIN_ROLES = ("score", "predicted", "label")
_GUESSED_ROLES = (*_MAIN_ROLES, "query", "probability")
# Each try may read the table again, so a larger one gets fewer.
_FEWEST_TRIES, _MOST_TRIES, _BYTES_TO_READ = 12, 200, 50_000_000
_MOST_CHOICES = 6


class OldReading(NamedTuple):
    """A table that is now read differently. `options` restore the report's values, if any do.

    `columns` is the report's own line on its columns. `now` is None if the table is now refused.
    """

    options: Remedy | None
    columns: str
    now: Summary | None

    def findings(self) -> Iterator[Message]:
        yield Message("replay.read_differently")
        if self.columns:
            yield Message("replay.columns_then", columns=self.columns)
        if self.now and self.now.rows:
            roles = [
                Message(
                    "columns_used.role",
                    role=Message(f"setting.{role.name}.label"),
                    columns=[column.name for column in columns],
                )
                for role, columns in self.now.columns.items()
            ]
            key = "replay.columns_now" if roles else "replay.matrix_now"
            yield Message(key, columns=roles, count=self.now.rows.used)
        if self.options is None:
            yield Message("replay.not_restored")
        else:
            yield Message(
                "replay.restored", options=translator("en", "command").options(self.options)
            )


def old_reading(
    task: Task, html: str, figures: Mapping[str, Any], dataset: Dataset, settings: RawSettings
) -> OldReading | None:
    """None if nothing shows that the reading has changed, so that the cause lies elsewhere."""
    line = _COLUMNS_LINE.search(html.partition("<main")[2])
    columns = "".join(filter(str.isprintable, unescape(line[1]))) if line else ""
    # With a cache of its own, the search leaves the page's results and jobs as they are.
    dataset = replace(dataset, cache={}, running=[], deferred=None)
    search = _Search(task, Study(dataset, {**settings, INTERVALS.name: ""}), figures, columns)
    now = search.outcome({})
    if not now.wrong:
        return None
    change = search.smallest_change(now)
    if change is None and not _plainly_differs(now, columns):
        return None
    flags = {setting.name for setting in task.settings if setting.shape == "flag"}
    options: Remedy = {name: name in flags or raw for name, raw in (change or {}).items()}
    return OldReading(
        options or None, columns, now.result if isinstance(now.result, Summary) else None
    )


class _Outcome(NamedTuple):
    """What some settings give, and the paths of the report's point values that they miss."""

    result: Summary | Refusal
    wrong: list[str]


def _plainly_differs(now: _Outcome, columns: str) -> bool:
    if isinstance(now.result, Refusal) or any(path.startswith("rows/") for path in now.wrong):
        return True
    guessed = (used for role, used in now.result.columns.items() if role.name in _MAIN_ROLES)
    return bool(columns) and not all(
        _is_named(one.name, columns) for used in guessed for one in used
    )


def _is_named(name: str, columns: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", columns))


@dataclass(frozen=True)
class _Search:
    """A best-first search among changes to the report's settings."""

    task: Task
    study: Study
    figures: Mapping[str, Any]
    columns: str

    def outcome(self, change: RawSettings) -> _Outcome:
        result: Summary | Refusal
        try:
            result = self.task.summarise(self.study.with_settings(**change))
        except Refusal as refusal:
            result = refusal
        values = values_of(self.task, result) if isinstance(result, Summary) else {}
        paths = (one.path for one in mismatches(self.figures, values))
        return _Outcome(result, list(filter(_POINT_VALUE.fullmatch, paths)))

    def smallest_change(self, now: _Outcome) -> RawSettings | None:
        source = self.study.dataset.source
        assert isinstance(source, str | bytes)
        tries = max(_FEWEST_TRIES, min(_MOST_TRIES, _BYTES_TO_READ // (len(source) + 1)))
        size = sum(1 for path in by_path(self.figures) if _POINT_VALUE.fullmatch(path))
        waiting: list[tuple[float, int, float, RawSettings]] = []
        change: RawSettings = {}
        seen, order, cost, outcome = {frozenset(change.items())}, count(), 0.0, now
        for _ in range(tries):
            for price, step in self._steps(change, outcome.result):
                longer = self._extended(change, step)
                if (key := frozenset(longer.items())) not in seen:
                    seen.add(key)
                    # Settings that already give many of the values are built on first.
                    priority = cost + price + len(outcome.wrong) / size
                    heappush(waiting, (priority, next(order), cost + price, longer))
            if not waiting:
                break
            _, _, cost, change = heappop(waiting)
            if not (outcome := self.outcome(change)).wrong:
                return self._pruned(change)
        return None

    def _steps(
        self, change: RawSettings, result: Summary | Refusal
    ) -> Iterator[tuple[float, Remedy]]:
        """The settings to try next, each with a price that is lower for the likelier."""
        said = result.notes if isinstance(result, Summary) else (result.message, *result.details)
        for message in said:
            if isinstance(remedy := message.params.get("remedy"), Mapping):
                yield 1, remedy
        if isinstance(result, Refusal) and result.setting:
            choices = ("true",) if result.setting == "skip_invalid" else result.choices
            for place, choice in enumerate(choices[:_MOST_CHOICES]):
                yield 1 + place / 2, {result.setting: choice}
            if result.setting == PAIR_CLASSES.name and isinstance(
                values := result.message.params.get("values"), tuple
            ):
                # A class that is paired with itself leaves all the classes as they are written.
                yield 1, {result.setting: f"{values[0]}={values[0]}"}
        study = self.study.with_settings(**change)
        if table := attempt(file_table, study):
            yield from (
                (1, {"sheet": sheet})
                for sheet in table.layout.sheets
                if sheet != table.layout.sheet
            )
            named = [one for one in table.columns if _is_named(one.name, self.columns)]
            for role in _GUESSED_ROLES:
                if not study.settings.get(role):
                    for column in named or table.columns:
                        yield 1 if named else 3, {role: column.reference}
        if isinstance(positive := self.figures.get("positive"), str):
            yield 2, {"positive": positive}
        yield from ((2, {"header": line}) for line in ("1", "0"))
        yield from ((3, {"separator": name}) for name in reading.SEPARATORS)

    def _extended(self, change: RawSettings, step: Remedy) -> dict[str, Raw]:
        """The change with one more step. What the report's author chose is left as it is."""
        free = {one.name for one in self.task.settings} - self.study.settings.keys()
        raws = {
            name: str(raw).lower() if isinstance(raw, bool) else raw for name, raw in step.items()
        }
        return {name: raw for name, raw in {**change, **raws}.items() if raw and name in free}

    def _pruned(self, change: RawSettings) -> RawSettings:
        for needless in list(change):
            shorter = {name: raw for name, raw in change.items() if name != needless}
            if shorter and not self.outcome(shorter).wrong:
                change = shorter
        return change
