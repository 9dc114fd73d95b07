"""A summary as text for a terminal: what was read, the notes, the values, then their working."""

from collections.abc import Iterator, Sequence

from metrics_core.formula import Result, Undefined
from metrics_core.inference.summary import Summary
from metrics_core.study.split import part_name
from metrics_core.views import result_text
from metrics_core.views.components.matrix import matrix_rows
from metrics_core.views.formats import evidence_text
from metrics_core.views.formats.evidence_tables import (
    PARTS,
    compared_blocks,
    model_blocks,
    table_text,
)
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.text_width import aligned
from metrics_core.views.translator import Translator

_BESIDE_THE_MATRIX = ("classes", "labels")


def summary_text(summary: Summary, layout: TextLayout, t: Translator) -> str:
    return "\n\n".join(filter(None, _blocks(summary, layout, t)))


def _blocks(summary: Summary, layout: TextLayout, t: Translator) -> Iterator[str]:
    yield "\n".join(fact_lines(summary, t))
    yield "\n".join(t("text.note", note=note) for note in summary.notes)
    yield from model_blocks(summary, layout, t)
    yield table_text(value_rows(summary, t))
    if summary.counts is not None:
        yield aligned(matrix_rows(summary.counts, t))
    if summary.raw_counts is not None:
        yield t("matrix.raw_title") + "\n" + aligned(matrix_rows(summary.raw_counts, t))
    yield from layout.blocks(summary.facts, t)
    own = [kind for kind in summary.parts if kind not in PARTS]
    yield from (_parts(kind, summary, t) for kind in own if kind in _BESIDE_THE_MATRIX)
    for result in summary.results:
        yield _card(result, summary, t)
    yield from (_parts(kind, summary, t) for kind in own if kind not in _BESIDE_THE_MATRIX)
    yield from compared_blocks(summary, layout, t)
    yield from layout.closing(summary, t)


def value_rows(summary: Summary, t: Translator, keys: Sequence[str] = ()) -> list[list[str]]:
    """A table of the metrics in `keys`, or of all, with their values and any intervals."""
    results = [one for key in dict.fromkeys(keys) if (one := summary.result(key))]
    # Among several models, the heading says whose values these are.
    heading = next(iter(summary.parts.get("models", ())), t("cards.value"))
    rows = [[t("evidence.metric"), heading, ""]]
    for result in results or summary.results:
        metric, interval, bounds = result.metric, summary.intervals.get(result.metric.key), ""
        if interval is not None and interval.bounds is not None:
            rows[0][2] = t("interval.title", percent=interval.percent)
            bounds = evidence_text.bounds_text(interval, metric, t)
        rows.append([result_text.metric_name(metric, t), result_text.value_text(result, t), bounds])
    return rows


def fact_lines(summary: Summary, t: Translator) -> Iterator[str]:
    """The columns and rows that were used, and facts such as the threshold."""
    if summary.columns:
        yield result_text.columns_text(summary.columns, t)
    if summary.rows is not None:
        yield t("text.rows", **summary.rows._asdict())
    for name, value in summary.facts.items():
        if value is None:
            yield t(f"fact.no_{name}")
        elif value is not False and t.optional(f"fact.{name}"):
            yield t(f"fact.{name}", value=value)


def _card(result: Result, summary: Summary, t: Translator) -> str:
    key, interval = result.metric.catalogue_key, summary.intervals.get(result.metric.key)
    title = [t(f"{key}.name"), result_text.value_text(result, t), result_text.percentage(result)]
    lines = [
        t(f"{key}.question"),
        result_text.equation_text(result, t),
        t.optional(f"{key}.legend"),
    ]
    if interval is not None and not isinstance(result.value, Undefined):
        lines += evidence_text.interval_lines(interval, result.metric, t)
    lines += evidence_text.further_lines(summary, result.metric, t)
    return "\n  ".join(["  ".join(filter(None, title)), *filter(None, lines)])


def _parts(kind: str, summary: Summary, t: Translator) -> str:
    """A table with a row for each of one kind of part, such as the classes."""
    members = {
        t.say(part_name(name)) if kind == "split" else name: part
        for name, part in summary.parts[kind].items()
    }
    metrics = {r.metric.key: r.metric for member in members.values() for r in member.results}
    rows = [
        [t(f"part.{kind}"), *(result_text.metric_name(metric, t) for metric in metrics.values())]
    ]
    for name, member in members.items():
        values = {r.metric.key: result_text.value_text(r, t) for r in member.results}
        for key, interval in member.intervals.items():
            if interval.bounds is not None:
                values[key] += " " + evidence_text.bounds_text(interval, metrics[key], t)
        rows.append([name, *(values.get(key, "") for key in metrics)])
    return aligned(rows)
