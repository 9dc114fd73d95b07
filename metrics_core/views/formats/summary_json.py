"""A summary as JSON's plain values, under the public keys."""

from typing import Any

from metrics_core.formula import Result, Undefined
from metrics_core.inference.summary import Summary
from metrics_core.views.formats.evidence_json import add_evidence
from metrics_core.views.result_text import rule_of, steps_text, value_text
from metrics_core.views.translator import Translator

FORMAT = 1


def summary_json(task: str, summary: Summary, t: Translator) -> dict[str, Any]:
    return {"format": FORMAT, "task": task, **_part(summary, t), "notes": notes(summary, t)}


def notes(summary: Summary, t: Translator) -> list[str]:
    return [t.say(note) for note in summary.notes]


def _part(summary: Summary, t: Translator) -> dict[str, Any]:
    part: dict[str, Any] = {}
    if summary.rows is not None:
        part["rows"] = summary.rows._asdict()
    part |= summary.facts
    if summary.counts is not None:
        part["counts"] = summary.counts._asdict()
    if summary.raw_counts is not None:
        part["raw_counts"] = summary.raw_counts._asdict()
    part["metrics"] = {result.metric.key: _result(result, t) for result in summary.results}
    if summary.intervals or summary.comparisons:
        add_evidence(part, summary, t)
    for kind, members in summary.parts.items():
        part[kind] = {name: _part(member, t) for name, member in members.items()}
    if summary.notes:
        part["notes"] = notes(summary, t)
    return part


def _result(result: Result, t: Translator) -> dict[str, Any]:
    value = result.value
    shown = {"text": value_text(result, t), "formula": t.text.write(result.metric.expression)}
    if isinstance(value, Undefined):
        return {"value": None, **shown, "reason": t.say(value.cause), "rule": int(rule_of(result))}
    return {"value": value, **shown, "steps": steps_text(result, t)}
