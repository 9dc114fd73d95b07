"""A table that stays in its engine, behind one Narwhals frame."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import narwhals.stable.v2 as nw

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.python_columns import as_list

Frame = nw.LazyFrame[Any]

# Roles and decimal marks are guessed from this many rows.
FIRST_ROWS = 10_000
_ENGINE_PACKAGES = ("duckdb", "polars", "pyspark", "py4j", "pyarrow")
_LINES_OF_A_CAUSE = 3


def alias(position: int) -> str:
    return f"c{position}"


@contextmanager
def engine_errors(engine: str) -> Iterator[None]:
    """Turns the engine's own failure into a refusal that quotes it."""
    try:
        yield
    except Exception as error:
        if isinstance(error, RuntimeError) and str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        if type(error).__module__.split(".")[0].lstrip("_") not in _ENGINE_PACKAGES:
            raise
        lines = list(filter(str.strip, str(error).splitlines()))[:_LINES_OF_A_CAUSE]
        raise Refusal(Message("engine.failed", engine=engine, cause=" ".join(lines))) from None


@dataclass(frozen=True, eq=False)
class LazyTable:
    """`frame` has the column `alias(i)` for each column in use, so no query holds a user's name.

    The values of `files` become cells as they do when such a file is read without an engine.
    """

    engine: str
    frame: Frame
    files: bool = False

    @classmethod
    def of(cls, engine: str, native: Any, positions: Sequence[int], files: bool = False) -> Self:
        """The native frame's columns at these positions, in this order."""
        pairs = [(position, alias(place)) for place, position in enumerate(positions)]
        # Each engine reads some names as patterns or paths, so columns are taken by position.
        if engine == "DuckDB":
            native = native.project(", ".join(f"#{at + 1} AS {name}" for at, name in pairs))
        elif engine == "Polars":
            import polars

            native = native.select(polars.nth(at).alias(name) for at, name in pairs)
        else:
            native = native.toDF(*(f"p{at}" for at in range(len(native.columns))))
            native = native.select(*(native[at].alias(name) for at, name in pairs))
        return cls(engine, nw.from_native(native), files)

    def fetch(self, query: Frame) -> nw.DataFrame[Any]:
        if self.engine == "Polars":
            return query.collect(engine="streaming")
        return query.collect("pyarrow")

    def values(self, fetched: nw.DataFrame[Any], name: str, heading: str) -> Sequence[object]:
        """A fetched column, ready to be a column of a `Dataset`."""
        native = fetched.get_column(name).to_native()
        if not self.files:
            return as_list(heading, native)
        from metrics_core.reading.formats.files.arrow import cells

        return cells(native)

    def first_rows(self, headings: Sequence[str]) -> dict[str, Sequence[object]]:
        fetched = self.fetch(self.frame.head(FIRST_ROWS))
        return {name: self.values(fetched, alias(at), name) for at, name in enumerate(headings)}
