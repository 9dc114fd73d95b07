"""Intervals and comparisons as JSON's plain values."""

from collections.abc import Sequence
from typing import Any

from metrics_core.formula import Result, Undefined
from metrics_core.inference.findings import Comparison, Interval, PairedTest
from metrics_core.inference.summary import Summary
from metrics_core.views.formats.evidence_text import difference_text
from metrics_core.views.result_text import equation_text
from metrics_core.views.translator import Translator


def add_evidence(part: dict[str, Any], summary: Summary, t: Translator) -> None:
    for key, metric in part["metrics"].items():
        if key in summary.intervals:
            metric |= _interval(summary.intervals[key], t)
    if summary.comparisons:
        part["comparisons"] = [_comparison(one, t) for one in summary.comparisons]


def _interval(interval: Interval, t: Translator) -> dict[str, Any]:
    found: dict[str, Any] = {"interval": interval.bounds and list(interval.bounds)}
    if interval.method is not None:
        found["interval_method"] = interval.method
    if interval.resamples:
        found |= {"resampled": interval.drawn, "dropped": interval.dropped}
    if interval.reason is not None:
        found["interval_reason"] = t.say(interval.reason)
    if interval.working:
        found["interval_steps"] = _steps(interval.working, t)
    if interval.warnings:
        found["interval_warnings"] = [t.say(warning) for warning in interval.warnings]
    return found


def _comparison(comparison: Comparison, t: Translator) -> dict[str, Any]:
    found: dict[str, Any] = {"first": comparison.first, "second": comparison.second}
    if comparison.rows is not None:
        found["rows"] = comparison.rows._asdict()
    found["metrics"] = {key: _difference(comparison, key, t) for key in comparison.differences}
    if comparison.notes:
        found["notes"] = [t.say(note) for note in comparison.notes]
    return found


def _difference(comparison: Comparison, key: str, t: Translator) -> dict[str, Any]:
    difference = comparison.differences[key]
    value = difference.value
    found: dict[str, Any] = {"value": difference.number, "text": difference_text(difference, t)}
    if isinstance(value, Undefined):
        found["reason"] = t.say(value.cause)
    found |= {
        "first": difference.first.number,
        "second": difference.second.number,
    }
    if difference.interval is not None:
        found |= _interval(difference.interval, t)
    if difference.test is not None:
        found |= _test(difference.test, t)
    if difference.verdict != "untested":
        found |= {"verdict": difference.verdict, "verdict_text": t.say(comparison.sentence(key))}
    return found


def _test(test: PairedTest, t: Translator) -> dict[str, Any]:
    found: dict[str, Any] = {"test": test.name}
    if test.name == "delong":
        found |= {"z": test.z, "test_steps": _steps(test.working, t)}
    else:
        found |= {"only_first": test.only_first, "only_second": test.only_second}
    return found | {"p": test.p, "p_holm": test.p_holm}


def _steps(working: Sequence[Result], t: Translator) -> dict[str, str]:
    return {result.metric.key: equation_text(result, t) for result in working}
