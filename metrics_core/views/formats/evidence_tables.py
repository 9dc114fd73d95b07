"""Models, comparisons, baselines, groups and periods as tables of plain text."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from metrics_core.formula import Metric, Undefined
from metrics_core.formula.numbers import count_text, full_text
from metrics_core.inference.findings import Comparison, Interval
from metrics_core.inference.heterogeneity import KEY
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message
from metrics_core.reading.values.cells import listed
from metrics_core.study.split import part_name
from metrics_core.views.formats.evidence_text import (
    bounds_text,
    difference_text,
    heterogeneity_text,
    method_lines,
    p_cell_text,
    paired_test_text,
    quartile_texts,
    spread_texts,
)
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.result_text import (
    metric_name,
    value_text,
)
from metrics_core.views.text_width import aligned
from metrics_core.views.translator import Translator

PARTS = ("models", "parts", "baselines", "groups", "periods")

# A metric's interval, and the name of the group or model where there are several.
_Bounded = tuple[Metric, Interval | None, str]
# A table from its heading down, and the sentences that stand under it.
RowsAndRemarks = tuple[list[list[str]], list[str]]


def intervals_block(summary: Summary, t: Translator) -> str:
    """A table of the intervals, for output whose cards go without them."""
    rows = [
        [
            metric_name(one.metric, t),
            value_text(one, t),
            bounds_text(interval, one.metric, t),
            t.say(interval.method_name),
        ]
        for one in summary.results
        if (interval := summary.intervals.get(one.metric.key)) and interval.bounds
    ]
    if not rows:
        return ""
    title = t("interval.title", percent=next(iter(summary.intervals.values())).percent)
    bounded = [(one.metric, summary.intervals.get(one.metric.key), "") for one in summary.results]
    table = table_text([[t("evidence.metric"), "", title, ""], *rows])
    return "\n".join([table, *_warnings(bounded, t)])


def evidence_blocks(summary: Summary, layout: TextLayout, t: Translator) -> Iterator[str]:
    yield from model_blocks(summary, layout, t)
    yield from compared_blocks(summary, layout, t)


def compared_blocks(summary: Summary, layout: TextLayout, t: Translator) -> Iterator[str]:
    """The differences between models, the baselines and the groups."""
    for comparison in summary.comparisons:
        yield from comparison_blocks(comparison, t)
    for kind in ("baselines", "groups"):
        yield from _part_blocks(kind, summary.parts.get(kind, {}), layout, t)
    facts: Mapping[str, Any] = summary.facts
    if "heterogeneity" in facts:
        yield heterogeneity_text(facts["heterogeneity"][KEY], facts["intervals"]["level"], t)
    if periods := summary.parts.get("periods"):
        yield _periods_table(periods, layout, t)


def comparison_blocks(comparison: Comparison, t: Translator) -> Iterator[str]:
    (first, second), (rows, remarks) = comparison.titles, comparison_rows(comparison, t)
    yield "\n".join([t("evidence.against", first=first, second=second), table_text(rows), *remarks])


def comparison_rows(
    comparison: Comparison, t: Translator, keys: Collection[str] | None = None
) -> RowsAndRemarks:
    """The differences in the metrics of `keys`, or in all."""
    shown = {key: one for key, one in comparison.differences.items() if not keys or key in keys}
    first, second = (t.name(title) for title in comparison.titles)
    header = [t("evidence.metric"), first, second, t("evidence.difference"), "", ""]
    rows, verdicts = [header], []
    for key, one in shown.items():
        interval, name = one.interval, metric_name(one.metric, t)
        values = value_text(one.first, t), value_text(one.second, t), difference_text(one, t)
        bounds = bounds_text(interval, one.metric, t) if interval else ""
        rows.append([name, *values, bounds, t(f"verdict_word.{one.verdict}")])
        if interval is not None:
            header[4] = t("interval.title", percent=interval.percent)
        if one.test is not None:
            verdicts.append(f"{t.say(comparison.sentence(key))} {paired_test_text(one.test, t)}")
    intervals = [(one.metric, one.interval, "") for one in shown.values()]
    return rows, [*verdicts, *_remarks(intervals, t), *map(t.say, comparison.notes)]


def _part_blocks(
    kind: str, members: Mapping[str, Summary], layout: TextLayout, t: Translator
) -> Iterator[str]:
    if kind == "baselines" or not members:
        for member in members.values():
            compared = [text for one in member.comparisons for text in comparison_blocks(one, t)]
            yield "\n".join([*map(t.say, member.notes), *compared])
        return
    yield _members_table(t("part.groups"), members, layout.columns, layout.most_columns, t)
    yield from _differences_by_group(members, layout, t)
    yield _own_notes(members, (), t)


def _periods_table(periods: Mapping[str, Summary], layout: TextLayout, t: Translator) -> str:
    """A row for each period, then why any of its values is undefined."""
    keys = layout.period_columns or layout.columns[: layout.most_columns]
    members, reasons = {}, dict[str, list[str]]()
    for name, own in periods.items():
        # The threshold is the same in all of them.
        facts = {key: fact for key, fact in own.facts.items() if key != "threshold"}
        title = t("periods.marked", name=name) if facts["incomplete"] else name
        members[title] = replace(own, facts=facts)
        for result in filter(None, map(own.result, keys)):
            if isinstance(result.value, Undefined):
                reason = t("evidence.named_note", name=result.metric.name, note=result.value.cause)
                reasons.setdefault(reason, []).append(name)
    lines = [t("periods.in", note=reason, names=listed(names)) for reason, names in reasons.items()]
    return "\n".join([_members_table(t("part.periods"), members, keys, len(keys), t), *lines])


def model_blocks(summary: Summary, layout: TextLayout, t: Translator) -> Iterator[str]:
    """A row for each model: on each part of a split, over the folds, and its scores by class."""
    models = summary.parts.get("models", {})
    if not models:
        return
    (keys, most), title, first = _model_columns(layout), t("part.models"), next(iter(models))
    # With a split the tests are those of the reported part, which comes last.
    *earlier, last = [*models[first].parts.get("parts", ())] or [""]
    for part in earlier:
        members = {name: one.parts["parts"][part] for name, one in models.items()}
        heading = t("model_table.in_part", name=title, part=part_name(part))
        yield _members_table(heading, members, keys, most, t)
        yield _folds_table(heading, members, keys, most, t)
    title = t("model_table.in_part", name=title, part=part_name(last)) if last else title
    yield _members_table(title, models, keys, most, t, summary.comparisons[: len(models) - 1])
    yield _folds_table(title, models, keys, most, t)
    yield _quartiles_table(title, models, t)
    yield _own_notes(models, models[first].notes, t)


def model_rows(summary: Summary, layout: TextLayout, t: Translator) -> RowsAndRemarks:
    """A row for each of several models, on the reported rows."""
    models = summary.parts["models"]
    compared = summary.comparisons[: len(models) - 1]
    return member_rows(t("part.models"), models, *_model_columns(layout), t, compared)


def _model_columns(layout: TextLayout) -> tuple[Sequence[str], int]:
    return layout.model_columns or layout.columns, len(layout.model_columns) or layout.most_columns


def _own_notes(members: Mapping[str, Summary], known: Sequence[Message], t: Translator) -> str:
    return "\n".join(
        t("evidence.named_note", name=name, note=note)
        for name, member in members.items()
        for note in member.notes
        if note not in known
    )


def _members_table(
    title: str,
    members: Mapping[str, Summary],
    keys: Sequence[str],
    most: int,
    t: Translator,
    compared: Sequence[Comparison] = (),
) -> str:
    rows, remarks = member_rows(title, members, keys, most, t, compared)
    return "\n".join([table_text(rows), *remarks])


def member_rows(
    title: str,
    members: Mapping[str, Summary],
    keys: Sequence[str],
    most: int,
    t: Translator,
    compared: Sequence[Comparison] = (),
) -> RowsAndRemarks:
    """`compared` holds the first member's comparison with each of the others."""
    metrics = _metrics(members, keys)[:most]
    sizes = [_sizes(member, t) for member in members.values()]
    headings = list(dict.fromkeys(name for each in sizes for name in each))
    rows = [[title, *headings, *(metric_name(metric, t) for metric in metrics)]]
    for (name, member), own in zip(members.items(), sizes, strict=True):
        values = {result.metric.key: value_text(result, t) for result in member.results}
        cells = [_cell(values.get(m.key, ""), member.intervals.get(m.key), m, t) for m in metrics]
        rows.append([name, *(own.get(heading, "") for heading in headings), *cells])
    ps, tests = _p_column(compared, metrics[0], t) if metrics else ([], [])
    for row, p in zip(rows, ps, strict=False):
        row.insert(len(headings) + 2, p)
    intervals = [
        (m, one.intervals.get(m.key), name) for m in metrics for name, one in members.items()
    ]
    return rows, [*tests, *_remarks(intervals, t)]


def _p_column(
    compared: Sequence[Comparison], metric: Metric, t: Translator
) -> tuple[list[str], list[str]]:
    """The p-values against the first model from their heading down, and the note on them."""
    differences = (one.differences.get(metric.key) for one in compared)
    tests = [one.test if one else None for one in differences]
    if not (made := list(filter(None, tests))):
        return [], []
    first = compared[0].titles[0]
    heading = f"{t('model_table.p')} ({t('model_table.against', name=first)})"
    ps = ["—" if one is None or one.p_holm is None else p_cell_text(one.p_holm) for one in tests]
    note = t(f"model_table.{made[0].name}", name=first, metric=metric.name)
    is_adjusted = any(one.p != one.p_holm for one in made)
    return [heading, "—", *ps], [t.paragraph([note, t("model_table.holm") * is_adjusted])]


def _folds_table(
    title: str, members: Mapping[str, Summary], keys: Sequence[str], most: int, t: Translator
) -> str:
    if not any(member.spreads for member in members.values()):
        return ""
    metrics = _metrics(members, keys)[:most]
    rows = [[title, *(metric_name(metric, t) for metric in metrics)]]
    for name, member in members.items():
        spreads = ((member.spreads.get(metric.key), metric) for metric in metrics)
        rows.append([name, *(" ".join(spread_texts(s, m, t)) if s else "" for s, m in spreads)])
    return "\n".join([t("folds.title"), table_text(rows)])


def _quartiles_table(title: str, members: Mapping[str, Summary], t: Translator) -> str:
    facts: dict[str, Mapping[str, Any]] = {name: one.facts for name, one in members.items()}
    classes = "positives", "negatives"
    rows = [
        [name, *(quartile_texts(own["quartiles"], t).get(one, "—") for one in classes)]
        for name, own in facts.items()
        if "quartiles" in own
    ]
    head = [title, *(t(f"quartiles.{one}") for one in classes)]
    return "\n".join([t("quartiles.heading"), table_text([head, *rows])]) if rows else ""


def _metrics(members: Mapping[str, Summary], keys: Sequence[str]) -> list[Metric]:
    every = {r.metric.key: r.metric for member in members.values() for r in member.results}
    return [every[key] for key in keys if key in every]


def _differences_by_group(
    groups: Mapping[str, Summary], layout: TextLayout, t: Translator
) -> Iterator[str]:
    by_model: dict[str, dict[str, Comparison]] = {}
    for name, group in groups.items():
        for comparison in group.comparisons:
            by_model.setdefault(comparison.second, {})[name] = comparison
    for compared in by_model.values():
        some = next(iter(compared.values()))
        keys = [key for key in layout.columns if key in some.differences][: layout.most_columns]
        metrics = [some.differences[key].metric for key in keys]
        rows = [[t("part.groups"), *(metric_name(metric, t) for metric in metrics)]]
        for name, comparison in compared.items():
            differences = [comparison.differences[metric.key] for metric in metrics]
            cells = [_cell(difference_text(d, t), d.interval, d.metric, t) for d in differences]
            rows.append([name, *cells])
        first, second = some.titles
        title = t("evidence.against", first=first, second=second)
        intervals = [
            (m, one.differences[m.key].interval, name)
            for m in metrics
            for name, one in compared.items()
        ]
        yield "\n".join([title, table_text(rows), *_remarks(intervals, t)])


def _sizes(member: Summary, t: Translator) -> dict[str, str]:
    sizes = {} if member.rows is None else {t("evidence.rows"): count_text(member.rows.used)}
    for name in ("query_count", "positives", "threshold"):
        if name in member.facts:
            value, write = member.facts[name], full_text if name == "threshold" else count_text
            sizes[t(f"evidence.{name}")] = write(value) if isinstance(value, int | float) else "—"
    return sizes


def _cell(value: str, interval: Interval | None, metric: Metric, t: Translator) -> str:
    return f"{value} {bounds_text(interval, metric, t)}" if interval and interval.bounds else value


def _remarks(intervals: Sequence[_Bounded], t: Translator) -> Iterator[str]:
    """Each method and each warning once, with the metrics that it applies to."""
    yield from method_lines(((metric_name(m, t), one) for m, one, _ in intervals), t)
    yield from _warnings(intervals, t)


def _warnings(intervals: Iterable[_Bounded], t: Translator) -> Iterator[str]:
    places: dict[str, list[str]] = {}
    for metric, interval, member in intervals:
        name = metric_name(metric, t)
        for warning in interval.warnings if interval else ():
            # Each member has its own number of them, and there may be a thousand members.
            vague = member and warning.key == "interval.dropped"
            text = t("interval.some_dropped") if vague else t.say(warning)
            places.setdefault(text, []).append(f"{name} ({member})" if member else name)
    for text, names in places.items():
        yield t("evidence.named_note", name=listed(names), note=text)


def table_text(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(line.rstrip() for line in aligned(rows).splitlines())
