"""A number in the prose: `{{ home.precision }}`, `{{ home.recall --threshold 0.7 as percent }}`.

The path after the data's name follows the command's JSON, without its `metrics` and `counts`.
"""

import math
import re
from collections.abc import Mapping
from typing import Any

from metrics_core.formula import Result
from metrics_core.formula.numbers import count_text, full_text, percent_text, result_text
from metrics_core.inference.summary import Summary
from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.data import Data
from metrics_core.publish.lessons.mistakes import unknown
from metrics_core.views.formats.evidence_text import OPEN_ENDS
from metrics_core.views.translator import Translator

FORMS = ("short", "percent", "steps", "working", "interval")


def value_text(data: Data, path: str, form: str | None, t: Translator) -> str:
    if form is not None and form not in FORMS:
        raise unknown("form", form, FORMS)
    node = _look_up(data.json(t), path)
    if isinstance(node, dict) and "value" in node:
        text = _format_result(node, form, t)
    else:
        text = _format_fact(node, path, form, t)
    if text is None:
        raise Refusal(Message("content.no_such_form", name=path, form=form))
    return text


def find_result(summary: Summary, path: str) -> tuple[Result, Summary]:
    """The result at `path` and its summary, for a card, which needs more than the JSON."""
    results = _results(summary)
    if path not in results:
        raise unknown("metric", path, results)
    return results[path]


def _results(summary: Summary) -> dict[str, tuple[Result, Summary]]:
    results = {result.metric.key: (result, summary) for result in summary.results}
    for kind, members in summary.parts.items():
        for name, member in members.items():
            results |= {f"{kind}.{name}.{key}": value for key, value in _results(member).items()}
    return results


def _look_up(node: Any, path: str) -> Any:
    """The JSON at a dotted path. The longest name wins, as a class or bin may hold a dot."""
    members = _members(node)
    if path in members:
        return members[path]
    prefixes = [name for name in members if path.startswith(f"{name}.")]
    if not prefixes:
        raise unknown("metric", path.partition(".")[0], members)
    name = max(prefixes, key=len)
    return _look_up(members[name], path[len(name) + 1 :])


def _members(node: Any) -> dict[str, Any]:
    if isinstance(node, list):
        return {str(number): item for number, item in enumerate(node, 1)}
    if not isinstance(node, dict):
        return {}
    members = {**node.get("metrics", {}), **node}
    if "tp" in (counts := node.get("counts", ())):
        positives, negatives = counts["tp"] + counts["fn"], counts["fp"] + counts["tn"]
        totals = {"positives": positives, "negatives": negatives, "total": positives + negatives}
        members = {**counts, **totals, **members}
    return {**members, **node.get("metrics", {})}


def _format_result(result: Mapping[str, Any], form: str | None, t: Translator) -> str | None:
    value = result["value"]
    text: str = result.get("text") or (t("undefined.word") if value is None else result_text(value))
    if form == "interval":
        return _interval(result["interval"], text, t) if "interval" in result else None
    if form in ("steps", "working"):
        if "formula" not in result:
            return None
        steps: str = result.get("steps", text)
        equation = steps if form == "steps" else f"{result['formula']} = {steps}"
        # A line may break only after an equals sign.
        return equation.replace(" ", "\u00a0").replace("=\u00a0", "= ")
    if text.isdigit() and form != "percent":
        return count_text(int(text))
    if value is None or form is None:
        return text
    if form == "percent" and not text.endswith("%"):
        text = percent_text(value)
    return _without_trailing_zeros(text)


def _interval(ends: list[float | None] | None, estimate: str, t: Translator) -> str:
    if ends is None:
        return t("undefined.word")
    # JSON has null for an open end.
    low, high = (
        OPEN_ENDS[limit] if end is None else result_text(end) + "%" * estimate.endswith("%")
        for end, limit in zip(ends, (-math.inf, math.inf), strict=True)
    )
    return t("learn.interval", low=low, high=high)


def _format_fact(fact: object, path: str, form: str | None, t: Translator) -> str | None:
    if isinstance(fact, dict | list):
        raise Refusal(Message("content.not_a_figure", name=path, names=list(_members(fact))))
    is_threshold = path.endswith("threshold")
    if fact is None:
        return t("decision.flag_nothing" if is_threshold else "undefined.word")
    if isinstance(fact, bool) or not isinstance(fact, int | float):
        return None if form else str(fact)
    if form == "percent":
        return _without_trailing_zeros(percent_text(fact))
    if form not in (None, "short"):
        return None
    if is_threshold:
        return full_text(fact)
    return count_text(int(fact)) if fact % 1 == 0 else _without_trailing_zeros(result_text(fact))


def _without_trailing_zeros(text: str) -> str:
    """
    >>> [_without_trailing_zeros(x) for x in ("0.6000", "100.00%", "1.2000e-10")]
    ['0.6', '100%', '1.2e-10']
    """
    return re.sub(r"\.\d+", lambda decimals: decimals[0].rstrip("0").rstrip("."), text)
