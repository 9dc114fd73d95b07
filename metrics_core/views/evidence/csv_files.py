"""Every group, or every period, as one CSV file at full precision."""

from collections.abc import Mapping, Sequence

from metrics_core.inference.findings import Interval
from metrics_core.inference.groups import evaluated_groups
from metrics_core.inference.models import Evaluated
from metrics_core.inference.periods import (
    monitored,
)
from metrics_core.study import Study
from metrics_core.study.periods import periods
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.groups import are_many, table_keys
from metrics_core.views.evidence.periods import shown_periods
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.formats.csv import BYTE_ORDER_MARK, csv_text
from metrics_core.views.formats.evidence_text import OPEN_ENDS
from metrics_core.views.page.layout import Export
from metrics_core.views.translator import Translator

_MOST_METRICS = 6


def groups_csv(study: Study, evidence: Evidence, t: Translator) -> Export:
    shown = table_keys(study, evidence)
    headline = list(dict.fromkeys([shown[0], *setup.headline(study, evidence)]))[:_MOST_METRICS]
    keys = shown[:1] if are_many(study, evidence) else tuple(dict.fromkeys([*headline, *shown]))
    every = evaluated_groups(study, evidence.evaluator, keys, setup.shows_intervals(study))
    return _file("groups.csv", list(map(_row, every or ())))


def periods_csv(study: Study, evidence: Evidence, t: Translator) -> Export:
    more, rows = monitored(study, evidence.evaluator), []
    for one in shown_periods(study, evidence) or ():
        row = _row(one)
        is_incomplete = int(periods(study)[one.name].is_incomplete)
        own = {result.metric.key: result.number for result in more[one.name].results}
        rows.append({"period": row.pop("group"), "incomplete": is_incomplete, **row, **own})
    return _file("periods.csv", rows)


def _file(name: str, rows: Sequence[Mapping[str, object]]) -> Export:
    headings = dict.fromkeys(heading for row in rows for heading in row)
    columns = {heading: [row.get(heading) for row in rows] for heading in headings}
    return Export(name, "text/csv", BYTE_ORDER_MARK + csv_text(columns))


def _row(group: Evaluated) -> dict[str, object]:
    summary = group.summary
    row: dict[str, object] = {"group": group.name, "rows": summary.rows and summary.rows.used}
    row |= {
        name: summary.facts[name] for name in ("query_count", "positives") if name in summary.facts
    }
    for result in summary.results:
        key = result.metric.key
        row |= _cells(key, result.number, summary.intervals.get(key))
    for comparison in summary.comparisons:
        for key, one in comparison.differences.items():
            name = f"{key}_minus_{comparison.second}"
            row |= _cells(name, one.number, one.interval)
            if one.test is not None:
                row |= {f"{name}_p": one.test.p, f"{name}_p_holm": one.test.p_holm}
    return row


def _cells(name: str, value: float | None, interval: Interval | None) -> dict[str, object]:
    ends = interval.bounds if interval else None
    low, high = (OPEN_ENDS.get(end, end) for end in ends) if ends else (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}
