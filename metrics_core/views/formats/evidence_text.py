"""Intervals, differences and tests in plain text."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from metrics_core.formula import Metric, Undefined
from metrics_core.formula.numbers import Rounding, result_text
from metrics_core.inference.findings import Difference, FoldSpread, Interval, PairedTest
from metrics_core.inference.heterogeneity import Heterogeneity
from metrics_core.inference.significance import alpha_of
from metrics_core.inference.summary import Summary
from metrics_core.reading.values.cells import listed
from metrics_core.views.result_text import (
    equation_text,
    metric_name,
    value_digits,
    value_suffix,
)
from metrics_core.views.translator import Translator

OPEN_ENDS = {math.inf: "∞", -math.inf: "-∞"}
_FEWEST_P_DECIMALS = 3


def bounds_text(interval: Interval, metric: Metric, t: Translator) -> str:
    """An interval's ends, such as "[0.3127, 0.8318]", or a dash if it has none."""
    if interval.bounds is None:
        return t("interval.pending") if interval.pending else "—"
    return bracketed(end_texts(interval.bounds, metric))


def bracketed(ends: tuple[str, str]) -> str:
    return "[{}, {}]".format(*ends)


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


def further_lines(summary: Summary, metric: Metric, t: Translator) -> Iterator[str]:
    """The metric's test against guessing, and its spread over the folds."""
    if test := summary.against_chance.get(metric.key):
        yield t(f"chance_test.{test.name}", value=result_text(test.statistic), p=p_text(test.p))
    if (spread := summary.spreads.get(metric.key)) and spread.folds:
        texts = " ".join(spread_texts(spread, metric, t)).strip()
        yield t("folds.line", count=spread.folds, spread=texts)


def heterogeneity_text(between: Heterogeneity, level: float, t: Translator) -> str:
    """What the test between groups found, or why there is none."""
    if between.q is None or between.p is None:
        said = t.say(between.reason) if between.reason else t("heterogeneity.pending")
    else:
        key = "heterogeneity.shown" if between.p < alpha_of(level) else "heterogeneity.not_shown"
        said = t(key, q=result_text(between.q), df=between.df, p=p_text(between.p))
    names = listed(between.left_out)
    return t.paragraph([said, t("heterogeneity.left_out", groups=names) if names else ""])


def quartile_texts(by_class: Mapping[str, Mapping[str, float]], t: Translator) -> dict[str, str]:
    """Such as "0.30 (0.12, 0.56)" for each class, all with the same decimals."""
    decimals = shared_decimals([one for own in by_class.values() for one in own.values()])
    return {
        side: t("quartiles.text", **{key: result_text(one, decimals) for key, one in own.items()})
        for side, own in by_class.items()
    }


def shared_decimals(scores: Sequence[float]) -> int:
    """The fewest decimals that give the largest score four digits, and no score a needless zero.

    >>> [shared_decimals(x) for x in ([0.3, 0.12], [8.42, 14.8125], [1.0, 4.0], [2e-5 / 3])]
    [2, 2, 0, 9]
    """
    place = Decimal(repr(max(map(abs, scores)))).adjusted()
    most = max(min(3, Rounding.decimals - 1) - place if place < 0 else 3 - place, 0)
    return next(
        (n for n in range(most) if all(round(x, n) == round(x, most) for x in scores)), most
    )


def method_lines(named: Iterable[tuple[str, Interval | None]], t: Translator) -> list[str]:
    """A sentence for each method of these intervals, with the names of the metrics that use it."""
    by_method: dict[str, dict[str, None]] = {}
    for name, interval in named:
        if interval is not None and interval.reason is None:
            by_method.setdefault(t.say(interval.method_name), {})[name] = None
    return [
        t("evidence.method_of", method=method, metrics=list(names))
        for method, names in by_method.items()
    ]
