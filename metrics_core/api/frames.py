"""The keyword `data`: a pandas, Polars or Arrow frame, whose columns the other arguments name."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import wraps
from os import PathLike
from typing import Any, ParamSpec, TypeVar

from metrics_core.api.errors import input_errors, translator_for
from metrics_core.api.lazy_frames import InEngine, LazyFrame, opened_data
from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.python_columns import as_list
from metrics_core.reading.values.cells import any_number, listed

P = ParamSpec("P")
T = TypeVar("T")

# Every calculator's keywords that take a column. A cost is a number or a column.
COSTS = frozenset({"cost_fn", "cost_fp", "cost_alert"})
ONE_COLUMN = COSTS | {
    *("weights", "count", "unit", "split", "group", "fold", "time", "id", "model_column"),
    *("amount", "confidence_in", "query", "total_relevant", "retrieved", "relevant"),
}
# These also take several: a list of names, or a mapping from new names to the frame's.
TRUTH = frozenset({"labels", "truth"})
SEVERAL_COLUMNS = TRUTH | {"scores", "predicted", "probabilities", "baselines"}
_MOST_LISTED = 30


@dataclass(frozen=True, eq=False)
class FrameColumn:
    """A column that keeps its name in the frame, and its pandas index if it has one."""

    name: str
    values: list[object] | InEngine
    index: Any = None

    def __iter__(self) -> Iterator[object]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.values)


def takes_data(calculator: Callable[P, T]) -> Callable[P, T]:
    """Adds the keywords `data`, `engine` and `round_scores` to a public function.

    The function itself receives a column wherever the caller gave a column's name.
    """
    signature = inspect.signature(calculator)

    @wraps(calculator)
    def evaluate(
        *args: Any, data: Any = None, engine: Any = None, round_scores: Any = None, **keywords: Any
    ) -> T:
        # Binding refuses a call that does not fit, before any column is read.
        signature.bind(*args, **keywords)
        arguments = dict(zip(signature.parameters, args, strict=False)) | keywords
        call: Callable[..., T] = calculator
        with (
            input_errors(translator_for(arguments.get("language", "en"))),
            opened_data(calculator.__name__, arguments, data, engine, round_scores) as frame,
        ):
            return call(**with_columns(arguments, frame))

    return evaluate


def with_columns(arguments: Mapping[str, Any], data: Any) -> dict[str, Any]:
    """The arguments, with the columns of `data` wherever they name some."""
    frame = None if data is None else _Frame(data)
    resolved = dict(arguments)
    for keyword, given in arguments.items():
        if keyword in SEVERAL_COLUMNS | {"matrix"} and _is_polars_or_arrow(given):
            own = _Frame(given)
            resolved[keyword] = {name: own.column(name) for name in own.names}
        elif frame is not None and names_columns(keyword, arguments, frame.names):
            resolved[keyword] = frame.columns(keyword, given, arguments)
    return resolved


def names_columns(keyword: str, arguments: Mapping[str, Any], names: Iterable[str]) -> bool:
    """Whether this argument refers to columns of a frame that has these `names`."""
    given = arguments[keyword]
    if keyword in TRUTH and arguments.get("truth_file") is not None:
        return False
    if isinstance(given, str):
        is_amount = keyword in COSTS and given not in names and any_number(given) is not None
        return keyword in ONE_COLUMN | SEVERAL_COLUMNS and not is_amount
    if keyword not in SEVERAL_COLUMNS:
        return False
    if isinstance(given, Mapping):
        return any(isinstance(one, str) for one in given.values())
    is_list = isinstance(given, list | tuple) or type(given).__name__ == "Index"
    return is_list and len(given) > 0 and all(isinstance(one, str) for one in given)


def indexes_differ(columns: Iterable[Any]) -> bool:
    """Whether some are pandas columns whose indexes would pair their rows in another way."""
    indexes = [getattr(column, "index", None) for column in columns]
    of_pandas: list[Any] = [index for index in indexes if hasattr(index, "equals")]
    return not all(index.equals(of_pandas[0]) for index in of_pandas[1:])


def _is_polars_or_arrow(given: Any) -> bool:
    return hasattr(given, "column_names") or hasattr(given, "get_column")


class _Frame:
    """A frame or a mapping. Only the columns that are asked for are read."""

    def __init__(self, data: Any) -> None:
        if hasattr(data, "read_all"):
            data = data.read_all()
        if isinstance(data, LazyFrame):
            keys = data.names
            data = {name: InEngine(data, at) for at, name in enumerate(keys)}
        elif isinstance(data, Mapping):
            keys = list(data)
        elif _is_polars_or_arrow(data) or (hasattr(data, "iloc") and hasattr(data, "columns")):
            keys = list(data.column_names if hasattr(data, "column_names") else data.columns)
        else:
            is_path = isinstance(data, str | PathLike)
            key = "python.path_as_data" if is_path else "python.not_a_frame"
            raise Refusal(Message(key, kind=type(data).__name__))
        self._data, self._keys, self._read = data, keys, dict[str, FrameColumn]()
        self._index = data.index if hasattr(data, "iloc") else None
        self.names = list(map(str, keys))

    def columns(self, keyword: str, given: Any, arguments: Mapping[str, Any]) -> Any:
        if isinstance(given, Mapping):
            return {
                name: self.column(one) if isinstance(one, str) else one
                for name, one in given.items()
            }
        if not isinstance(given, str):
            return {name: self.column(name) for name in _distinct(given)}
        column = self.column(given)
        # One column of probabilities holds either vectors as text, or rows that `classes` names.
        is_vectors = keyword == "probabilities" and arguments.get("classes") is None
        return {given: column} if is_vectors or keyword == "baselines" else column

    def column(self, name: str) -> FrameColumn:
        if name not in self._read:
            stored = self._find(name)
            values = stored if isinstance(stored, InEngine) else as_list(name, stored)
            self._read[name] = FrameColumn(" ".join(name.split()), values, self._index)
        return self._read[name]

    def _find(self, name: str) -> Any:
        if self.names.count(name) > 1:
            raise Refusal(Message("problem.same_name", name=name))
        if name in self.names:
            return self._data[self._keys[self.names.index(name)]]
        if self._index is not None and name in self._index.names:
            return self._index.get_level_values(name)
        known = listed(self.names, _MOST_LISTED)
        raise Refusal(Message("reading.unknown_column", name=name, columns=known))


def _distinct(names: Iterable[str]) -> Iterator[str]:
    seen = set()
    for name in names:
        if name in seen:
            raise Refusal(Message("problem.same_name", name=name))
        seen.add(name)
        yield name
