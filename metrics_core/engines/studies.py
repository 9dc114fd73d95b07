"""Makes a study of an engine's counts, which the calculators then treat like any other."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from metrics_core.engines import counting
from metrics_core.engines.grouping import Field, Kind, Summed
from metrics_core.engines.guesses import with_roles_settled
from metrics_core.engines.options import ROUND_SCORES
from metrics_core.engines.origin import Counted
from metrics_core.engines.tables import LazyTable, alias, engine_errors
from metrics_core.problems import Message
from metrics_core.reading import Column, Table
from metrics_core.reading.roles.vectors import spreads
from metrics_core.reading.values.cells import parse_number
from metrics_core.study import Dataset, Study, attempt, settings
from metrics_core.study.columns import (
    COMPLEMENT,
    DECIMAL,
    IGNORE,
    LOWER_IS_POSITIVE,
    chosen_columns,
    numbers,
    table,
)
from metrics_core.study.files import LAYOUT
from metrics_core.study.rows import COUNT
from metrics_core.study.settings import Raw, RawSettings, Setting
from metrics_core.views.task import Task

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("score", "probability"), "score"),
    **dict.fromkeys(("cost_fn", "cost_fp", "cost_alert", "amount"), "cost"),
    "weight": "weight",
    "count": "count",
    "time": "time",
}
# These name columns that another setting has given a role.
_OF_SCORES = (LOWER_IS_POSITIVE, COMPLEMENT)
_ASKS_FOR_INTERVALS = (".low", ".high", "diff.")


def study_of_files(task: Task, pattern: str, given: RawSettings, language: str) -> Study:
    """The counts of CSV or Parquet files. Roles that are not given are guessed as usual."""
    from metrics_core.engines import files

    with files.opened(pattern, Study(Dataset(language=language), given)) as (relation, first):
        sample, guesses = with_roles_settled(task, first)

        def chosen(positions: Sequence[int]) -> LazyTable:
            return LazyTable.of(files.ENGINE, relation, positions, files=True)

        return _counted(task, sample, chosen, guesses)


def study_of_frame(
    task: Task, study: Study, engine: str, native: Any, positions: Mapping[str, int], files: bool
) -> Study:
    """The counts of a lazy frame. `positions` says where in it each column of the study is."""
    places = list(positions.values())
    with engine_errors(engine):
        first = LazyTable.of(engine, native, places, files).first_rows(list(positions))

        def chosen(indexes: Sequence[int]) -> LazyTable:
            return LazyTable.of(engine, native, [places[at] for at in indexes], files)

        sample = Study(Dataset(first, study.dataset.language), study.settings)
        return _counted(task, sample, chosen, ())


def _counted(
    task: Task,
    sample: Study,
    chosen: Callable[[Sequence[int]], LazyTable],
    guesses: Sequence[Message],
) -> Study:
    """`sample` is the study of the first rows, and `chosen` gives some of its columns in full."""
    # A mistyped option is refused before the long part.
    for setting in (*task.settings, ROUND_SCORES):
        setting.read(sample.raw(setting))
    named = _named_columns(task, sample)
    kinds = _kinds(task, table(sample), named)
    lazy, headings = chosen([column.index for column in kinds]), _headings(list(kinds))
    schema = lazy.frame.collect_schema()
    fields = [
        Field(at, headings[column], kind, schema[alias(at)], _decimal(sample, column, kind))
        for at, (column, kind) in enumerate(kinds.items())
    ]
    grouping, fetched = counting.counted(
        lazy, fields, sample[ROUND_SCORES], _may_average(sample, fields)
    )
    cells, sizes = grouping.columns(lazy, fetched)
    counts = next((headings.get(column) for column in named.get(COUNT, ())), None)
    columns, count_heading = _with_counts(cells, sizes, counts)
    origin = Counted(
        engine=lazy.engine,
        calculator=task.name,
        separator=table(sample).layout.separator,
        lines=len(sizes),
        limit=counting.MOST_LINES,
        has_own_counts=counts is not None,
        decimals={one.heading: decimals for one, decimals in grouping.decimals.items()},
        rounding_was_asked=sample[ROUND_SCORES] is not None,
        averaged=[one.heading for one in grouping.averaged],
        guesses=guesses,
    )
    spent = {setting.name for setting in (*LAYOUT, IGNORE)}
    renamed: dict[str, Raw] = {k: raw for k, raw in sample.settings.items() if k not in spent}
    for setting, used in named.items():
        renamed[setting.name] = tuple(headings.get(one, one.reference) for one in used)
    dataset = Dataset(columns, sample.dataset.language, counted=origin)
    return Study(dataset, renamed | {COUNT.name: count_heading})


def _named_columns(task: Task, study: Study) -> dict[Setting[Any], Sequence[Column]]:
    naming = [
        setting
        for setting in task.settings
        if setting.gives_role
        or setting in _OF_SCORES
        or (setting.may_name_column and isinstance(study[setting], str))
    ]
    return {setting: columns for setting in naming if (columns := chosen_columns(study, setting))}


def _kinds(
    task: Task, read: Table, named: Mapping[Setting[Any], Sequence[Column]]
) -> dict[Column, Kind]:
    """The kind of each column in use, in the table's order. One of two kinds is a plain key."""
    kinds = dict(_KINDS)
    kinds["baseline_column"] = "score" if task.name == "binary" else "key"
    sources = {added: spread.sources for spread in spreads(read) for added in spread.added}
    vectors = {source for columns in sources.values() for source in columns}
    kinds_of: dict[Column, set[Kind]] = defaultdict(set)
    for setting, columns in named.items():
        for source in (one for column in columns for one in sources.get(column, [column])):
            own = kinds_of[source]
            if setting not in _OF_SCORES:
                own.add("key" if source in vectors else kinds.get(setting.name, "key"))
    in_order = sorted(kinds_of, key=lambda column: column.index)
    return {one: min(kinds_of[one]) if len(kinds_of[one]) == 1 else "key" for one in in_order}


def _headings(columns: Sequence[Column]) -> dict[Column, str]:
    names = [column.name for column in columns]
    return {
        one: one.name if names.count(one.name) == 1 else f"{one.name} ({one.index + 1})"
        for one in columns
    }


def _decimal(sample: Study, column: Column, kind: Kind) -> str:
    read = None if kind in ("key", "time") else attempt(lambda s: numbers(s, column), sample)
    return read.decimal if read else sample[DECIMAL] or "point"


def _may_average(study: Study, fields: Sequence[Field]) -> list[Field]:
    """The weight and cost columns that may be averaged within a line without changing a result.

    Intervals depend on each single weight and cost, and PSI's value by chance on each weight.
    """
    conditions = " ".join(study[settings.texts("require")]).lower()
    asked = (study[settings.flag(name)] for name in ("intervals", "threshold_interval"))
    if any(asked) or any(word in conditions for word in _ASKS_FOR_INTERVALS):
        return []
    kinds = ("cost",) if study[settings.text("every")] else ("cost", "weight")
    return [one for one in fields if one.kind in kinds and one.may_hold_numbers]


def _with_counts(
    cells: Mapping[Field, Sequence[object]], sizes: Sequence[int], own: str | None
) -> tuple[dict[str, Sequence[object]], str]:
    """The lines in a fixed order, with a column of counts, and that column's heading."""
    columns = {one.heading: column for one, column in cells.items()}
    heading, lines, counts = own or "count", list(range(len(sizes))), list[object](sizes)
    for one in (one for one in cells if one.heading == own):
        counts = [_times(cell, size, one) for cell, size in zip(cells[one], sizes, strict=True)]
        # A line without a usable count stands for one row, so each must be a line again.
        unusable = [at for at in lines if not isinstance(counts[at], int)]
        if len(lines) + sum(sizes[at] - 1 for at in unusable) > counting.MOST_LINES:
            raise counting.too_many_lines(list(cells))
        lines += [at for at in unusable for _ in range(sizes[at] - 1)]
        if one.kind == "count":
            del columns[heading]
    while heading in columns:
        heading += "_"
    columns[heading] = counts
    # Engines answer in any order, and a seeded bootstrap must give the same interval each time.
    for column in columns.values():
        lines.sort(key=list(map(str, column)).__getitem__)
    return {name: [column[at] for at in lines] for name, column in columns.items()}, heading


def _times(cell: object, size: int, count: Field) -> object:
    if isinstance(cell, Summed):
        return int(cell)
    number = parse_number(str(cell), count.decimal if count.is_text else "point")
    return int(number) * size if number is not None and number >= 0 and number % 1 == 0 else cell
