"""Keeps each column's threshold when models are added, removed or put in another order.

Thresholds are stored by a model's place, in links and reports too. So a control that changes the
models clears them all, and `follow_models` writes them back in their new places.
"""

from metrics_core.problems import Refusal
from metrics_core.study import Study, attempt
from metrics_core.study.columns import DECIMAL
from metrics_core.study.files import LAYOUT
from metrics_core.study.settings import Raw
from metrics_core.tasks.binary.model_thresholds import column_models, scored_columns
from metrics_core.tasks.binary.options import (
    CHOOSE,
    COMBINE,
    KEPT_THRESHOLDS,
    OWN_THRESHOLDS,
    THRESHOLD,
)
from metrics_core.tasks.binary.sample import has_scores
from metrics_core.tasks.binary.threshold import threshold_text

BY_PLACE = (THRESHOLD, *OWN_THRESHOLDS)
# What the combined model's threshold is kept under, in place of a column.
_COMBINED = "(combined)"


def follow_models(before: Study, now: Study) -> dict[str, Raw]:
    """The settings that give each column the threshold that it had `before`."""
    if any(before.raw(one) != now.raw(one) for one in (*LAYOUT, DECIMAL, CHOOSE)):
        return {}
    was, columns = _references(before), _references(now)
    kept = before[KEPT_THRESHOLDS]
    own = dict(zip(kept[::2], kept[1::2], strict=False))
    own |= {column: text for column, text in zip(was, _typed(before), strict=False) if text}
    carried: dict[str, Raw] = {}
    for setting, column, typed in zip(BY_PLACE, columns, _typed(now), strict=False):
        if (text := own.pop(column, "")) and not typed:
            carried[setting.name] = text
    if was[:1] != columns[:1] and any(_typed(before)):
        carried |= _no_longer_shared(before, now.with_settings(**carried))
    if (left := tuple(text for pair in own.items() for text in pair)) != now[KEPT_THRESHOLDS]:
        carried[KEPT_THRESHOLDS.name] = left
    return carried


def _no_longer_shared(before: Study, now: Study) -> dict[str, Raw]:
    """Writes out the thresholds that would change because they follow the first model's."""
    places = zip(BY_PLACE, _references(now), _typed(now), strict=False)
    untyped = {column: setting for setting, column, typed in places if not typed}
    old = {column: _in_force(before, column) for column in untyped}
    written: dict[str, Raw] = {}
    for column, setting in untyped.items():
        text = old[column]
        if text and text != _in_force(now.with_settings(**written), column):
            written[setting.name] = text
    return written


def _in_force(study: Study, column: str) -> str:
    """The column's threshold, or nothing if it is no model with scores."""
    try:
        model = dict(zip(_references(study), column_models(study), strict=False)).get(column)
        return threshold_text(model) if model and has_scores(model) else ""
    except Refusal:
        return ""


def _references(study: Study) -> list[str]:
    columns = [column.reference for column in attempt(scored_columns, study) or ()]
    return [*columns, _COMBINED] if study[COMBINE] else columns


def _typed(study: Study) -> list[str]:
    """The text for each place. A report from the command has them all in the first setting."""

    def texts(raw: Raw | None) -> list[str]:
        return [text.strip() for text in ([raw] if isinstance(raw, str) else raw or ())]

    first, *others = (texts(study.raw(setting)) for setting in BY_PLACE)
    listed = first + [""] * len(BY_PLACE)
    return [listed[0], *("".join(own[-1:]) or listed[i] for i, own in enumerate(others, 1))]
