"""A checked requirement in Python, in JSON and in words."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from metrics_core.api.gate import Check, Requirement
from metrics_core.formula.numbers import full_text
from metrics_core.views.formats.evidence_text import OPEN_ENDS
from metrics_core.views.result_text import value_digits, value_suffix
from metrics_core.views.translator import Translator

_MOST_LISTED = 10


class RequirementResult:
    """One condition of `require`. It is true if it `holds`.

    Among several groups or models, `value` is the worst one. If that is undefined it is None, and
    `reason` says why.
    """

    def __init__(self, requirement: Requirement, t: Translator) -> None:
        worst = requirement.worst
        self.text, self.holds = requirement.condition.text, requirement.holds
        self.value: float | None = worst.value
        self.reason: str | None = t.say(worst.reason) if worst.reason else None
        self._lines = list(requirement_lines(requirement, t))

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "\n".join(self._lines)


def requirements_json(requirements: Sequence[Requirement], t: Translator) -> dict[str, Any]:
    """The key `requirements`, or nothing if there are none."""
    return {"requirements": [_json(one, t) for one in requirements]} if requirements else {}


def requirements_text(requirements: Sequence[Requirement], t: Translator) -> str:
    lines = [line for one in requirements for line in requirement_lines(one, t)]
    return "\n".join([tally_text(requirements, t), *lines]) if requirements else ""


def tally_text(requirements: Sequence[Requirement], t: Translator) -> str:
    return t("gate.tally", held=sum(one.holds for one in requirements), total=len(requirements))


def requirement_lines(requirement: Requirement, t: Translator) -> Iterator[str]:
    first, *others = findings(requirement, t)
    yield f"{verdict_word(requirement, t)}  {requirement.condition.text}  {first}"
    yield from (f"  {line}" for line in others)


def verdict_word(requirement: Requirement, t: Translator) -> str:
    return t("gate.holds" if requirement.holds else "gate.fails")


def findings(requirement: Requirement, t: Translator) -> list[str]:
    """The worst check, then the others that failed, then any warnings about their intervals."""
    worst = requirement.worst
    failed = [check for check in requirement.checks if not check.holds and check is not worst]
    lines = [_finding(requirement, check, t) for check in (worst, *failed[:_MOST_LISTED])]
    if unlisted := len(failed[_MOST_LISTED:]):
        lines.append(t("gate.more", count=unlisted))
    return [*lines, *map(t.say, worst.warnings)]


def _finding(requirement: Requirement, check: Check, t: Translator) -> str:
    condition = requirement.condition
    if check.value is None:
        text = t("gate.undefined", reason=check.reason)
    else:
        what = "difference" if condition.is_difference else "value"
        text = t(
            f"gate.{what}.{condition.end or 'itself'}", value=_value_text(requirement, check.value)
        )
    if check.against is not None:
        text = t("gate.against", name=check.against, finding=text)
    return text if check.group is None else t("gate.in_group", name=check.group, finding=text)


def _value_text(requirement: Requirement, value: float) -> str:
    """The value as a card shows it, or in full where rounding would change the verdict."""
    metric, condition = requirement.metric, requirement.condition
    if value in OPEN_ENDS:
        return OPEN_ENDS[value]
    shown, bound = value_digits(metric, value), condition.bound(metric)
    try:
        rounded = float(shown.replace(",", ""))
    except ValueError:
        rounded = value
    misleads = condition.relation(rounded, bound) != condition.relation(value, bound)
    return (full_text(value) if misleads else shown) + value_suffix(metric)


def _json(requirement: Requirement, t: Translator) -> dict[str, Any]:
    condition = requirement.condition
    fields = {"text": condition.text, **_check_json(requirement.worst, t)}
    if condition.in_groups or condition.is_difference:
        fields["checks"] = [_check_json(check, t) for check in requirement.checks]
    return fields


def _check_json(check: Check, t: Translator) -> dict[str, Any]:
    further = {
        "group": check.group,
        "against": check.against,
        "reason": check.reason and t.say(check.reason),
        "warnings": list(map(t.say, check.warnings)) or None,
    }
    value = None if check.value in (math.inf, -math.inf) else check.value
    present = {name: field for name, field in further.items() if field is not None}
    return {"value": value, "holds": check.holds, **present}
