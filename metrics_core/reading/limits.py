"""How large a table may be."""

from collections.abc import Sequence

from metrics_core.problems import Message, Refusal

MEGABYTE = 1_000_000

MAX_ROWS = 5_000_000
MAX_BYTES = 250 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_COLUMNS = 2_000
MAX_CLASSES = 1_000
MAX_CELL_CHARACTERS = 1_000_000
MAX_NESTING = 32

LISTED_PROBLEMS = 20


def check_size(byte_count: int) -> None:
    if byte_count > MAX_BYTES:
        size = -(-byte_count // MEGABYTE)
        raise Refusal(Message("reading.too_large", size=size, limit=MAX_BYTES // MEGABYTE))


def check_unpacked_size(byte_count: int, key: str) -> None:
    """`key` words the refusal for the kind of file."""
    if byte_count > MAX_UNPACKED_BYTES:
        size, limit = -(-byte_count // MEGABYTE), MAX_UNPACKED_BYTES // MEGABYTE
        raise Refusal(Message(key, size=size, limit=limit))


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(Message("reading.too_many_rows", limit=MAX_ROWS))


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise Refusal(Message("reading.too_many_columns", count=count, limit=MAX_COLUMNS))


def check_cells(packed: str, lines: Sequence[int]) -> None:
    """Refuses a packed column that has too long a cell."""
    if len(packed) > MAX_CELL_CHARACTERS:
        for line, cell in zip(lines, packed.split("\n"), strict=True):
            if len(cell) > MAX_CELL_CHARACTERS:
                raise long_cell(line)


def long_cell(line: int) -> Refusal:
    return Refusal(Message("reading.long_cell", line=line, limit=MAX_CELL_CHARACTERS))
