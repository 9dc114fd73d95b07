"""Handles `data` that stays in an engine: a lazy frame, or the files that `engine` reads."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from metrics_core.engines import options
from metrics_core.problems import Message, Refusal
from metrics_core.study import Dataset, Study
from metrics_core.study.files import file_table
from metrics_core.views.task import Task


@dataclass(frozen=True, eq=False)
class LazyFrame:
    """A native frame, and the names of its columns. `files` says that we opened it."""

    engine: str
    native: Any
    names: list[str]
    round_scores: object
    files: bool = False


@contextmanager
def opened_data(
    calculator: str, arguments: Mapping[str, Any], data: Any, engine: Any, round_scores: object
) -> Iterator[Any]:
    """`data` as a `LazyFrame` if an engine holds it, and otherwise as it is."""
    if type(data).__module__.startswith("narwhals"):
        data = data.to_native()
    name = options.engine_of(data)
    is_files = options.ENGINE.read(None if engine is None else str(engine)) and name != "DuckDB"
    if is_files and not isinstance(data, str | os.PathLike):
        raise Refusal(Message("engine.needs_path", kind=type(data).__name__))
    if not is_files and name is None:
        options.check_no_rounding(round_scores)
        yield data
        return
    given = [key for key, value in arguments.items() if value is not None and value is not False]
    options.check_supported(calculator, given)
    options.check_installed(name or "DuckDB")
    from metrics_core.engines.tables import engine_errors

    if name:
        with engine_errors(name):
            names = data.collect_schema().names() if name == "Polars" else data.columns
        yield LazyFrame(name, data, list(names), round_scores)
        return
    from metrics_core.engines import files

    asked = Study(Dataset(language=arguments.get("language", "en")), {})
    with files.opened(os.fspath(data), asked) as (relation, first):
        names = [column.name for column in file_table(first).columns]
        yield LazyFrame(files.ENGINE, relation, names, round_scores, files=True)


@dataclass(frozen=True, eq=False)
class InEngine:
    """Stands for the values of a column that stay in the engine."""

    frame: LazyFrame
    position: int

    def __iter__(self) -> Iterator[object]:
        raise Refusal(Message("engine.only_names"))

    def __len__(self) -> int:
        raise Refusal(Message("engine.only_names"))


def counted_if_lazy(task: Task, study: Study) -> Study:
    """The study of the engine's counts, if its columns are those of a lazy frame."""
    source = study.dataset.source
    columns = source if isinstance(source, Mapping) else {}
    values = {heading: getattr(column, "values", None) for heading, column in columns.items()}
    lazy = {heading: one for heading, one in values.items() if isinstance(one, InEngine)}
    if not lazy:
        return study
    if len(lazy) < len(columns):
        raise Refusal(Message("engine.only_names"))
    from metrics_core.engines.studies import study_of_frame

    frame = next(iter(lazy.values())).frame
    if frame.round_scores is not None:
        study = study.with_settings(round_scores=str(frame.round_scores))
    positions = {heading: one.position for heading, one in lazy.items()}
    return study_of_frame(task, study, frame.engine, frame.native, positions, frame.files)
