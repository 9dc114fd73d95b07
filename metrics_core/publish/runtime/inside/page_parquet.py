"""Parquet files as the page's second worker has decoded them.

That worker answers later, and Python cannot wait. So a request that meets a new file is given up,
and runs again once the answer is here.
"""

import json
from collections.abc import Iterable
from typing import Any, Protocol

# A table and its truth file.
_FILES_KEPT = 2


class Buffer(Protocol):
    """A JavaScript byte array."""

    def to_bytes(self) -> bytes: ...


class DecodingNeeded(BaseException):
    """The `wanted_file` has not been decoded. No `except Exception` can swallow this."""


_wanted: list[bytes] = []
# By a file's bytes, the latest used last. The batches stay outside Python's memory.
_decoded: dict[bytes, tuple[str, Iterable[Buffer]]] = {}


def limits() -> dict[str, int]:
    """Where the other worker stops, and how it divides the rows."""
    from metrics_core.reading.limits import MAX_ROWS, MAX_UNPACKED_BYTES
    from metrics_core.reading.values.column import BLOCK_ROWS

    return {"mostRows": MAX_ROWS, "mostBytes": MAX_UNPACKED_BYTES, "batchRows": BLOCK_ROWS}


def wanted_file() -> bytes:
    return _wanted[0]


def contents(data: bytes) -> tuple[Any, ...]:
    """The fields of `parquet_values.Contents`."""
    if data not in _decoded:
        _wanted[:] = [data]
        raise DecodingNeeded
    text, batches = _decoded[data] = _decoded.pop(data)
    summary = json.loads(text)
    if isinstance(summary, str):
        raise ValueError(summary)
    return *summary, (json.loads(batch.to_bytes()) for batch in batches)


def add_decoded(summary: str, batches: Iterable[Buffer]) -> None:
    _decoded[_wanted.pop()] = summary, batches


def forget_earlier_files() -> None:
    """Call it only between requests, or one that reads many files would never end."""
    for data in list(_decoded)[:-_FILES_KEPT]:
        del _decoded[data]
