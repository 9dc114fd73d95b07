"""Results as a data frame, with a row for each model, group and metric."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from metrics_core.formula import Undefined
from metrics_core.inference.summary import Summary
from metrics_core.views.translator import Translator

Library = Literal["pandas", "polars", "pyarrow"]
_LIBRARIES: tuple[Library, ...] = ("pandas", "polars", "pyarrow")
# Each column's type is stated, since one that is all missing would otherwise have none.
_COLUMNS = {
    **dict.fromkeys(("model", "group", "metric"), str),
    **dict.fromkeys(("value", "low", "high"), float),
    "reason": str,
}


def long_frame(
    summaries: Iterable[tuple[str, str | None, Summary]], library: Library | None, t: Translator
) -> Any:
    """`summaries` come with their model and group. Without a `library`, the first installed."""
    installed = (one for one in _LIBRARIES if find_spec(one))
    name = library or next(installed, None)
    if name is None:
        raise ImportError(t("python.needs_frames"))
    if name not in _LIBRARIES:
        raise ValueError(f"library must be one of {', '.join(_LIBRARIES)}, not {name!r}")
    module, rows = import_module(name), []
    for model, group, summary in summaries:
        for result in summary.results:
            key, value = result.metric.key, result.value
            interval = summary.intervals.get(key)
            low, high = (interval and interval.bounds) or (None, None)
            reason = t.say(value.cause) if isinstance(value, Undefined) else None
            rows.append((model, group, key, result.number, low, high, reason))
    columns = {
        heading: [None if cell is None else kind(cell) for cell in cells]
        for (heading, kind), cells in zip(_COLUMNS.items(), zip(*rows, strict=True), strict=True)
    }
    if name == "pandas":
        return module.DataFrame(columns).astype({h: k for h, k in _COLUMNS.items() if k is float})
    if name == "polars":
        return module.DataFrame(columns, schema=_COLUMNS)
    types = {str: module.string(), float: module.float64()}
    return module.table(columns, module.schema({h: types[k] for h, k in _COLUMNS.items()}))
