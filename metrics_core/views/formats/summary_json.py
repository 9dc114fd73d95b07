"""A summary as JSON's plain values, under the public keys."""

import math
from collections.abc import Sequence
from typing import Any

from metrics_core.formula import Result, Undefined
from metrics_core.inference.findings import Comparison, Interval, PairedTest
from metrics_core.inference.summary import Record, Summary
from metrics_core.problems import Message
from metrics_core.views.formats.evidence_text import difference_text
from metrics_core.views.result_text import equation_text, last_step_text, rule_of, steps_text
from metrics_core.views.translator import Translator

FORMAT = 1


def summary_json(task: str, summary: Summary, t: Translator) -> dict[str, Any]:
    return {"format": FORMAT, "task": task, **_part(summary, t), "notes": notes(summary, t)}


def notes(summary: Summary, t: Translator) -> list[str]:
    return [t.say(note) for note in summary.notes]


def _part(summary: Summary, t: Translator) -> dict[str, Any]:
    part: dict[str, Any] = {}
    if summary.columns:
        part["columns"] = {
            role.name: [one.name for one in used] if role.shape == "many" else used[0].name
            for role, used in summary.columns.items()
        }
    if summary.rows is not None:
        part["rows"] = summary.rows._asdict()
    part |= {name: _fact(fact, t) for name, fact in summary.facts.items()}
    if summary.counts is not None:
        part["counts"] = summary.counts._asdict()
    if summary.raw_counts is not None:
        part["raw_counts"] = summary.raw_counts._asdict()
    part["metrics"] = {result.metric.key: _result(result, t) for result in summary.results}
    for key, metric in part["metrics"].items():
        if key in summary.intervals:
            metric |= _interval(summary.intervals[key], t)
        if spread := summary.spreads.get(key):
            metric |= {"fold_mean": spread.mean, "fold_sd": spread.sd, "folds": spread.folds}
        if test := summary.against_chance.get(key):
            metric["against_chance"] = {"test": test.name, "statistic": test.statistic, "p": test.p}
    if summary.comparisons:
        part["comparisons"] = [_comparison(one, t) for one in summary.comparisons]
    for kind, members in summary.parts.items():
        part[kind] = {name: _part(member, t) for name, member in members.items()}
    if summary.notes:
        part["notes"] = notes(summary, t)
    return part


def _fact(fact: object, t: Translator) -> object:
    """A fact as it is, but with any record or message in it written out."""
    if isinstance(fact, Record):
        return _fact(fact.fields(), t)
    if isinstance(fact, dict):
        return {name: _fact(value, t) for name, value in fact.items()}
    if isinstance(fact, list):
        return [_fact(value, t) for value in fact]
    return t.say(fact) if isinstance(fact, Message) else fact


def _result(result: Result, t: Translator) -> dict[str, Any]:
    value = result.value
    shown = {"text": last_step_text(result, t), "formula": t.text.write(result.metric.expression)}
    if isinstance(value, Undefined):
        return {"value": None, **shown, "reason": t.say(value.cause), "rule": int(rule_of(result))}
    return {"value": value, **shown, "steps": steps_text(result, t)}


def _interval(interval: Interval, t: Translator) -> dict[str, Any]:
    ends = interval.bounds and [None if math.isinf(end) else end for end in interval.bounds]
    fields: dict[str, Any] = {"interval": ends}
    if interval.method is not None:
        fields["interval_method"] = interval.method
    if interval.resamples:
        fields |= {"resampled": interval.drawn, "dropped": interval.dropped}
    if interval.reason is not None:
        fields["interval_reason"] = t.say(interval.reason)
    if interval.working:
        fields["interval_steps"] = _steps(interval.working, t)
    if interval.warnings:
        fields["interval_warnings"] = [t.say(warning) for warning in interval.warnings]
    return fields


def _comparison(comparison: Comparison, t: Translator) -> dict[str, Any]:
    fields: dict[str, Any] = {"first": comparison.first, "second": comparison.second}
    if comparison.rows is not None:
        fields["rows"] = comparison.rows._asdict()
    fields["metrics"] = {key: _difference(comparison, key, t) for key in comparison.differences}
    if comparison.notes:
        fields["notes"] = [t.say(note) for note in comparison.notes]
    return fields


def _difference(comparison: Comparison, key: str, t: Translator) -> dict[str, Any]:
    difference = comparison.differences[key]
    value = difference.value
    fields: dict[str, Any] = {"value": difference.number, "text": difference_text(difference, t)}
    if isinstance(value, Undefined):
        fields["reason"] = t.say(value.cause)
    fields |= {"first": difference.first.number, "second": difference.second.number}
    if difference.interval is not None:
        fields |= _interval(difference.interval, t)
    if difference.test is not None:
        fields |= _test(difference.test, t)
    if difference.verdict != "untested":
        fields |= {"verdict": difference.verdict, "verdict_text": t.say(comparison.sentence(key))}
    return fields


def _test(test: PairedTest, t: Translator) -> dict[str, Any]:
    fields: dict[str, Any] = {"test": test.name}
    if test.name == "delong":
        fields |= {"z": test.z, "test_steps": _steps(test.working, t)}
    else:
        fields |= {"only_first": test.only_first, "only_second": test.only_second}
    return fields | {"p": test.p, "p_holm": test.p_holm}


def _steps(working: Sequence[Result], t: Translator) -> dict[str, str]:
    return {result.metric.key: equation_text(result, t) for result in working}
