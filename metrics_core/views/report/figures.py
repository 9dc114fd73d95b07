"""A summary's figures, each under a path, and how two sets of them differ."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from metrics_core.evaluation.summary import Summary
from metrics_core.views.summary_json import summary_json
from metrics_core.views.words import words

TOLERANCE = 1e-9

# These name single rows, or single queries, which may be people.
_PRIVATE = ("largest_errors", "queries")
# The only texts that count. All others are sentences, which a later version may word anew.
_NAMES = ("positive", "class_names", "first", "second", "truth", "predicted", "verdict")
# Beyond this, each class's four counts stand in for a matrix that would fill a book.
_MOST_CLASSES = 50


class Difference(NamedTuple):
    """`is_missing` where the figure was not computed again at all."""

    path: str
    reported: Any
    recomputed: Any
    is_missing: bool = False


def figures_of(task: str, summary: Summary) -> dict[str, Any]:
    document = summary_json(task, summary, words("en"))
    del document["format"]
    for part in (document, *document.get("models", {}).values()):
        _prune(part)
    return dict(_flat(document, ()))


def differences(reported: Mapping[str, Any], recomputed: Mapping[str, Any]) -> list[Difference]:
    """Figures that a later version adds are no difference."""
    return [
        Difference(path, value, recomputed.get(path), path not in recomputed)
        for path, value in reported.items()
        if path not in recomputed or not _agree(value, recomputed[path])
    ]


def _prune(part: dict[str, Any]) -> None:
    is_large = len(part.get("class_names", ())) > _MOST_CLASSES
    for key in (*_PRIVATE, *(("matrix", "raw_matrix") if is_large else ())):
        part.pop(key, None)
    for one in part.get("bins", {}).values():
        if one["count"] == 1:
            # The mean of one row is that row's score.
            del one["metrics"]["mean_predicted"]


def _flat(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        is_result = "value" in value and not isinstance(value["value"], dict)
        for key, inner in value.items():
            if not (is_result and key == "rule"):
                # Escaped as in a JSON pointer, since a class or a group may have any name.
                step = str(key).replace("~", "~0").replace("/", "~1")
                yield from _flat(inner, path if is_result and key == "value" else (*path, step))
    elif isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value):
        yield from _flat(dict(enumerate(value)), path)
    elif path[-1] in _NAMES or (path[-1] != "notes" and not _has_text(value)):
        yield "/".join(path), _as_json(value)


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
