"""The values that a report records (its JSON without the sentences), and how two sets differ."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from metrics_core.inference.summary import Summary
from metrics_core.views.formats.summary_json import summary_json
from metrics_core.views.task import Task
from metrics_core.views.translator import translator

TOLERANCE = 1e-9

# The only texts that count. All others are sentences, which a later version may word anew.
_NAMES = ("positive", "class_names", "first", "second", "truth", "predicted", "verdict")
_ABOUT_WORDS = ("notes", "rule")


class Mismatch(NamedTuple):
    """A value that differs on replay. It `is_missing` if the replay did not produce it."""

    path: str
    reported: Any
    recomputed: Any
    is_missing: bool = False


def values_of(task: Task, summary: Summary) -> dict[str, Any]:
    document = summary_json(task.name, summary, translator("en"))
    del document["format"]
    # The same values may well come from columns with other names.
    document.pop("columns", None)
    for part in (document, *document.get("models", {}).values()):
        task.outline().redact(part)
    return _without_sentences(document)


def by_path(figures: Mapping[str, Any]) -> dict[str, Any]:
    """
    >>> by_path({"metrics": {"auc": {"value": 0.8, "interval": [0.7, 0.9]}}, "a/b": [{"c": 1}]})
    {'metrics/auc': 0.8, 'metrics/auc/interval': [0.7, 0.9], 'a~1b/0/c': 1}
    """
    return dict(_flat(dict(figures), ()))


def mismatches(reported: Mapping[str, Any], recomputed: Mapping[str, Any]) -> list[Mismatch]:
    """The reported values that differ on replay. Those that a later version adds are ignored."""
    now = by_path(recomputed)
    return [
        Mismatch(path, value, now.get(path), path not in now)
        for path, value in by_path(reported).items()
        if path not in now or not _agree(value, now[path])
    ]


def _without_sentences(part: Mapping[str, Any]) -> dict[str, Any]:
    kept: dict[str, Any] = {}
    for key, value in part.items():
        if isinstance(value, dict):
            if inner := _without_sentences(value):
                kept[key] = inner
        elif _is_list_of_dicts(value):
            kept[key] = list(map(_without_sentences, value))
        elif key in _NAMES or not (key in _ABOUT_WORDS or _has_text(value)):
            kept[key] = _as_json(value)
    return kept


def _flat(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            is_own = key == "value" and not isinstance(inner, dict)
            # Escaped as in a JSON pointer, since a class or a group may have any name.
            step = str(key).replace("~", "~0").replace("/", "~1")
            yield from _flat(inner, path if is_own else (*path, step))
    elif _is_list_of_dicts(value):
        yield from _flat(dict(enumerate(value)), path)
    else:
        yield "/".join(path), value


def _is_list_of_dicts(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _has_text(value: Any) -> bool:
    return any(map(_has_text, value)) if isinstance(value, list | tuple) else isinstance(value, str)


def _as_json(value: Any) -> Any:
    return list(map(_as_json, value)) if isinstance(value, list | tuple) else value


def _agree(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_agree, one, other))
    kinds = {type(one), type(other)}
    if float not in kinds or not kinds <= {int, float}:
        return len(kinds) == 1 and bool(one == other)
    try:
        return math.isclose(one, other, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    except OverflowError:
        return False
