"""Intervals, comparisons, baselines and groups in plain text."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from metrics_core.formula import Metric, Undefined
from metrics_core.formula.numbers import Rounding, count_text, full_text, result_text
from metrics_core.inference.findings import Comparison, Difference, FoldSpread, Interval, PairedTest
from metrics_core.inference.summary import Summary
from metrics_core.reading.values.cells import listed
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.result_text import (
    equation_text,
    metric_name,
    value_digits,
    value_suffix,
    value_text,
)
from metrics_core.views.text_width import aligned
from metrics_core.views.translator import Translator

PARTS = ("models", "baselines", "groups")
OPEN_ENDS = {math.inf: "∞", -math.inf: "-∞"}
_FEWEST_P_DECIMALS = 3


# A metric's interval, and the name of the group or model where there are several.
_Bounded = tuple[Metric, Interval | None, str]


def bounds_text(interval: Interval, metric: Metric, t: Translator) -> str:
    """An interval's ends, such as "[0.3127, 0.8318]", or a dash if it has none."""
    if interval.bounds is None:
        return t("interval.pending") if interval.pending else "—"
    return "[{}, {}]".format(*end_texts(interval.bounds, metric))


def end_texts(bounds: tuple[float, float], metric: Metric) -> tuple[str, str]:
    low, high = (
        OPEN_ENDS.get(end) or value_digits(metric, end) + value_suffix(metric) for end in bounds
    )
    return low, high


def interval_text(interval: Interval, metric: Metric, t: Translator) -> str:
    """An interval with its confidence level and method, or the reason why there is none."""
    if interval.reason is not None:
        return t("interval.none", reason=interval.reason)
    bounds = bounds_text(interval, metric, t)
    return t("interval.line", percent=interval.percent, bounds=bounds, method=interval.method_name)


def difference_text(difference: Difference, t: Translator) -> str:
    value, metric = difference.value, difference.metric
    if isinstance(value, Undefined):
        return t("undefined.word")
    return ("+" if value > 0 else "") + value_digits(metric, value) + value_suffix(metric)


def p_text(p: float) -> str:
    """A p-value after its relation: "= 0.0272" or "< 0.0001"."""
    decimals = max(Rounding.decimals, _FEWEST_P_DECIMALS)
    if p < (least := 10**-decimals):
        return f"< {result_text(least, decimals)}"
    # "0.050" would hide on which side of the usual level it lies.
    text = result_text(p, decimals)
    return f"= {result_text(p, decimals + 1) if text == '0.050' else text}"


def p_cell_text(p: float) -> str:
    return p_text(p).removeprefix("= ")


def spread_texts(spread: FoldSpread, metric: Metric, t: Translator) -> tuple[str, str]:
    """The mean over the folds, and their standard deviation after a "±" if there is one."""
    mean, sd = (
        "" if value is None else value_digits(metric, value) + value_suffix(metric)
        for value in (spread.mean, spread.sd)
    )
    return mean or t("undefined.word"), sd and f"± {sd}"


def paired_test_text(test: PairedTest, t: Translator) -> str:
    if test.p is None:
        return t("interval.pending") if test.pending else t("test.undefined")
    if test.name == "mcnemar":
        said = t("test.mcnemar", first=test.only_first, second=test.only_second, p=p_text(test.p))
    else:
        z = t("undefined.word") if test.z is None else result_text(test.z)
        said = t("test.delong", z=z, p=p_text(test.p))
    if test.p_holm is None or test.p_holm == test.p:
        return said
    return t("test.adjusted", test=said, p=p_text(test.p_holm))


def interval_lines(interval: Interval, metric: Metric, t: Translator) -> Iterator[str]:
    yield interval_text(interval, metric, t)
    for step in interval.working:
        yield "  " + t(
            "interval.step", name=metric_name(step.metric, t), step=equation_text(step, t)
        )
    for warning in interval.warnings:
        yield "  " + t.say(warning)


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
    table = _table([[t("evidence.metric"), "", title, ""], *rows])
    return "\n".join([table, *_warnings(bounded, t)])


def evidence_blocks(summary: Summary, layout: TextLayout, t: Translator) -> Iterator[str]:
    yield from _part_blocks("models", summary.parts.get("models", {}), layout, t)
    for comparison in summary.comparisons:
        yield from comparison_blocks(comparison, t)
    for kind in ("baselines", "groups"):
        yield from _part_blocks(kind, summary.parts.get(kind, {}), layout, t)


def comparison_blocks(comparison: Comparison, t: Translator) -> Iterator[str]:
    first, second = (t.name(title) for title in comparison.titles)
    header = [t("evidence.metric"), first, second, t("evidence.difference"), "", ""]
    rows, verdicts = [header], []
    for key, one in comparison.differences.items():
        interval, name = one.interval, metric_name(one.metric, t)
        values = value_text(one.first, t), value_text(one.second, t), difference_text(one, t)
        bounds = bounds_text(interval, one.metric, t) if interval else ""
        rows.append([name, *values, bounds, t(f"verdict_word.{one.verdict}")])
        if interval is not None:
            header[4] = t("interval.title", percent=interval.percent)
        if one.test is not None:
            verdicts.append(f"{t.say(comparison.sentence(key))} {paired_test_text(one.test, t)}")
    intervals = [(one.metric, one.interval, "") for one in comparison.differences.values()]
    lines = [t("evidence.against", first=first, second=second), _table(rows), *verdicts]
    yield "\n".join([*lines, *_remarks(intervals, t), *map(t.say, comparison.notes)])


def _part_blocks(
    kind: str, members: Mapping[str, Summary], layout: TextLayout, t: Translator
) -> Iterator[str]:
    if kind == "baselines" or not members:
        for member in members.values():
            compared = [text for one in member.comparisons for text in comparison_blocks(one, t)]
            yield "\n".join([*map(t.say, member.notes), *compared])
        return
    yield _members_table(t(f"part.{kind}"), members, layout, t)
    if kind == "groups":
        yield from _differences_by_group(members, layout, t)
    first = next(iter(members.values()))
    yield "\n".join(
        t("evidence.named_note", name=name, note=note)
        for name, member in members.items()
        for note in member.notes
        if kind == "groups" or note not in first.notes
    )


def _members_table(
    title: str, members: Mapping[str, Summary], layout: TextLayout, t: Translator
) -> str:
    every = {r.metric.key: r.metric for member in members.values() for r in member.results}
    metrics = [every[key] for key in layout.columns if key in every][: layout.most_columns]
    sizes = [_sizes(member, t) for member in members.values()]
    headings = list(dict.fromkeys(name for each in sizes for name in each))
    rows = [[title, *headings, *(metric_name(metric, t) for metric in metrics)]]
    for (name, member), own in zip(members.items(), sizes, strict=True):
        values = {result.metric.key: value_text(result, t) for result in member.results}
        cells = [_cell(values.get(m.key, ""), member.intervals.get(m.key), m, t) for m in metrics]
        rows.append([name, *(own.get(heading, "") for heading in headings), *cells])
    intervals = [
        (m, one.intervals.get(m.key), name) for m in metrics for name, one in members.items()
    ]
    return "\n".join([_table(rows), *_remarks(intervals, t)])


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
        yield "\n".join([title, _table(rows), *_remarks(intervals, t)])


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
    methods: dict[str, dict[str, None]] = {}
    for metric, interval, _ in intervals:
        if interval is not None and interval.bounds is not None:
            methods.setdefault(t.say(interval.method_name), {})[metric_name(metric, t)] = None
    for method, names in methods.items():
        yield t("evidence.method_of", method=method, metrics=list(names))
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


def _table(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(line.rstrip() for line in aligned(rows).splitlines())
