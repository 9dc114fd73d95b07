"""CSV and Parquet files, opened in a DuckDB that installs nothing and reads only local paths."""

import glob
import gzip
import io
import os
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb
import pyarrow.parquet as pq

from metrics_core.engines.stray_lines import first_stray_line
from metrics_core.engines.tables import LazyTable, alias, engine_errors
from metrics_core.problems import Message, Refusal
from metrics_core.reading import Table
from metrics_core.reading.formats.dialect import SEPARATOR_CHARS
from metrics_core.reading.formats.separators import choose_dialect
from metrics_core.reading.values.cells import shorten, trim
from metrics_core.study import Dataset, Study
from metrics_core.study.files import HEADER, file_table

ENGINE = "DuckDB"
_GZIP, _PARQUET = b"\x1f\x8b", b"PAR1"
_FIRST_BYTES, _HEADER_BYTES = 1_000_000, 65_536
# Past its memory DuckDB spills to disk. Each thread needs some memory of its own.
_LEAST_MEGABYTES, _MEGABYTES_A_THREAD = 512, 128
_COMPARED_ROWS = 200
_CHUNK_CHARACTERS = 1 << 20


@contextmanager
def opened(pattern: str, asked: Study) -> Iterator[tuple[Any, Study]]:
    """The files as one DuckDB relation, and their first rows with the settings of `asked`."""
    paths = matching(pattern)
    megabytes = max(_LEAST_MEGABYTES, _MEGABYTES_A_THREAD * (os.cpu_count() or 1))
    with tempfile.TemporaryDirectory() as scratch, engine_errors(ENGINE):
        config: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "memory_limit": f"{megabytes}MB",
            "temp_directory": scratch,
        }
        with duckdb.connect(config=config) as connection:
            connection.execute("SET enable_progress_bar = false; SET TimeZone = 'UTC'")
            kinds = {_start(path, len(_PARQUET)) == _PARQUET: path for path in reversed(paths)}
            if len(kinds) > 1:
                raise _refusal("mixed_files", kinds[False], other=str(kinds[True]))
            if True in kinds:
                yield _parquet(connection, paths, asked, is_one=Path(pattern).is_file())
            else:
                yield _csv(connection, paths, asked)


def matching(pattern: str) -> list[Path]:
    """The file of this name, else the files in this folder, else those that the glob matches."""
    given = Path(pattern).expanduser()
    if given.is_file():
        return [given.absolute()]
    if given.is_dir():
        inside = (path.relative_to(given) for path in given.rglob("*"))
        named = [given / one for one in inside if not any(map(_is_metadata, one.parts))]
    else:
        matches = map(Path, glob.glob(str(given), recursive=True))  # noqa: PTH207
        named = [path for path in matches if not path.name.startswith(("_SUCCESS", "."))]
    if paths := sorted(one.absolute() for one in named if one.is_file() and one.stat().st_size):
        return paths
    raise Refusal(Message("engine.no_files", pattern=pattern))


def _is_metadata(name: str) -> bool:
    """Whether Spark or Hive keeps its own records under this name, as in `_SUCCESS`."""
    return name.startswith(("_", ".")) and "=" not in name


def _literal(paths: Sequence[Path]) -> list[str]:
    """The paths escaped, since DuckDB takes every path for a glob."""
    return [glob.escape(str(path)) for path in paths]


def _parquet(
    connection: Any, paths: Sequence[Path], asked: Study, is_one: bool
) -> tuple[Any, Study]:
    # Without the union, every file's values would be cast to the first file's types.
    relation = connection.read_parquet(
        _literal(paths), union_by_name=not is_one, hive_partitioning=not is_one and _is_hive(paths)
    )
    relation = _in_own_zones(relation, paths[0])
    table = LazyTable.of(ENGINE, relation, range(len(relation.columns)), files=True)
    first = Dataset(table.first_rows(relation.columns), asked.dataset.language)
    return relation, Study(first, asked.settings)


def _in_own_zones(relation: Any, path: Path) -> Any:
    """Timestamps on the clocks of the zones that the file's Arrow schema names. DuckDB has UTC."""
    zones = {one.name: getattr(one.type, "tz", None) for one in pq.read_schema(path)}

    def local(name: str) -> Any:
        column = duckdb.SQLExpression('"' + name.replace('"', '""') + '"')
        if (zone := zones.get(name)) in (None, "UTC"):
            return column
        # ICU spells a fixed offset as GMT+05:30.
        zone = f"GMT{zone}" if zone[0] in "+-" else zone
        named = duckdb.ConstantExpression(zone)
        return duckdb.FunctionExpression("timezone", named, column).alias(name)

    return relation.select(*map(local, relation.columns)) if any(zones.values()) else relation


def _is_hive(paths: Sequence[Path]) -> bool:
    """Whether folders such as `day=2026-06-01` give every file the same further columns."""
    keys = {tuple(part.split("=")[0] for part in p.parent.parts if "=" in part) for p in paths}
    return len(keys) == 1 and keys != {()}


def _csv(connection: Any, paths: Sequence[Path], asked: Study) -> tuple[Any, Study]:
    """Opens text files in DuckDB, with the layout that our own reader finds in the first."""
    sample = _first_rows(paths[0], asked, _FIRST_BYTES)
    first = file_table(sample)
    layout = first.layout
    is_utf_8 = (layout.encoding or "").lower().startswith(("utf-8", "ascii"))
    if layout.separator not in SEPARATOR_CHARS or not is_utf_8:
        raise _refusal("not_plain", paths[0])
    told = asked.with_settings(separator=layout.separator, data_in="columns")
    for path in paths[1:]:
        if _header(path, told) not in (None, _headings(first)):
            raise _refusal("other_header", path, other=str(paths[0]))
    _check_only_rows(paths, first, layout.separator)
    has_long_cells = any("\n" in cell for column in first.columns for cell in first.texts(column))
    relation = connection.read_csv(
        _literal(paths),
        auto_detect=False,
        columns={alias(column.index): "VARCHAR" for column in first.columns},
        sep=SEPARATOR_CHARS[layout.separator],
        quotechar='"',
        escapechar='"',
        header=first.has_header,
        skiprows=(layout.header_line or first.line_of(0)) - 1,
        # A short row has missing cells. DuckDB cannot both pad and split quoted lines in parallel.
        null_padding=True,
        parallel=not has_long_cells,
        hive_partitioning=False,
    )
    # A row of empty cells is a blank line, and not a row that was left out.
    filled = ", ".join(f"nullif(ltrim({name}), '')" for name in relation.columns)
    relation = relation.filter(f"coalesce({filled}) IS NOT NULL")
    _check_same_cells(relation, first, paths[0])
    return relation, sample


def _check_only_rows(paths: Sequence[Path], first: Table, separator: str) -> None:
    sampled = choose_dialect(next(_chunks(paths[0]))[:_HEADER_BYTES] + "\n", separator)
    dialect = replace(sampled, width=len(first.columns))
    for path in paths:
        if stray := first_stray_line(_chunks(path), first, dialect):
            raise _refusal("stray_line", path, line=stray[0], text=shorten(stray[1], 60))


def _check_same_cells(relation: Any, first: Table, path: Path) -> None:
    """Refuses a layout that only our reader knows, such as a row of units under the header."""
    ours = first.preview(_COMPARED_ROWS)
    fetched = relation.limit(2 * len(ours)).fetchall()
    theirs = filter(any, ([trim(cell or "") for cell in row] for row in fetched))
    for line, cells in (row for row in ours if any(row[1])):
        if cells != next(theirs, None):
            raise _refusal("other_cells", path, line=line)


def _headings(table: Table) -> list[str]:
    return list(map(table.heading, table.columns))


def _header(path: Path, asked: Study) -> list[str] | None:
    """A further file's headings. None if it has no rows, as an empty partition has not."""
    if _start(path, _HEADER_BYTES).strip().count(b"\n") == 0 and asked[HEADER] != 0:
        return None
    return _headings(file_table(_first_rows(path, asked, _HEADER_BYTES)))


def _first_rows(path: Path, asked: Study, size: int) -> Study:
    start = _start(path, size)
    if len(start) == size:
        if b"\0" in start:
            raise _refusal("not_plain", path)
        start = start[: start.rfind(b"\n") + 1] or start
    return Study(Dataset(start, asked.dataset.language), asked.settings)


def _start(path: Path, size: int) -> bytes:
    with _unpacked(path) as file:
        return bytes(file.read(size))


def _chunks(path: Path) -> Iterator[str]:
    """The file's text in whole lines, each of which ends in a line feed."""
    with _unpacked(path) as file, io.TextIOWrapper(file, "utf-8-sig", "replace") as text:
        while chunk := text.read(_CHUNK_CHARACTERS) + text.readline():
            yield chunk if chunk.endswith("\n") else chunk + "\n"


@contextmanager
def _unpacked(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        if not file.peek().startswith(_GZIP):
            yield file
            return
        try:
            with gzip.open(file) as unpacked:
                yield unpacked
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise _refusal("not_plain", path) from None


def _refusal(key: str, path: Path, **more: object) -> Refusal:
    return Refusal(Message(f"engine.{key}", file=str(path), **more))
