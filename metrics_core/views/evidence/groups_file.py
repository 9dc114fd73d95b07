"""Every group in one CSV file, at full precision."""

from metrics_core.inference.findings import Interval
from metrics_core.inference.models import Evaluated
from metrics_core.study import Study
from metrics_core.views.evidence import groups
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.page.layout import Export
from metrics_core.views.translator import Translator


def groups_csv(study: Study, evidence: Evidence, t: Translator) -> Export:
    rows = [_row(group) for group in groups.shown_groups(study, evidence.evaluator) or ()]
    names = dict.fromkeys(name for row in rows for name in row)
    columns = {name: [row.get(name) for row in rows] for name in names}
    return Export("groups.csv", "text/csv", csv_text(columns))


def _row(group: Evaluated) -> dict[str, object]:
    summary = group.summary
    row: dict[str, object] = {"group": group.name, "rows": summary.rows and summary.rows.used}
    row |= {
        name: summary.facts[name] for name in ("query_count", "positives") if name in summary.facts
    }
    for result in summary.results:
        key = result.metric.key
        row |= _bounded(key, result.number, summary.intervals.get(key))
    for comparison in summary.comparisons:
        for key, one in comparison.differences.items():
            name = f"{key}_minus_{comparison.second}"
            row |= _bounded(name, one.number, one.interval)
            if one.test is not None:
                row |= {f"{name}_p": one.test.p, f"{name}_p_holm": one.test.p_holm}
    return row


def _bounded(name: str, value: float | None, interval: Interval | None) -> dict[str, object]:
    low, high = interval.bounds if interval and interval.bounds else (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}
