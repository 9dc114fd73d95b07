"""Writes Parquet's stored values as text.

Neither pyarrow nor hyparquet formats anything, so a file gives the same cells in the terminal and
in the page. Each reader describes a column's type as a `Kind`, which is a name and its details:

    integer, float32, float64, boolean, text, bytes, date
    decimal, scale          time, digits of a second      timestamp, digits of a second
    list, kind of item      map, kind of value            struct, pairs of name and kind
    zoned, digits of a second

A `zoned` column has timestamps in a zone other than UTC. Each value is a pair: the timestamp, and
the seconds by which the zone is then ahead of UTC.
"""

from array import array
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import chain, islice
from math import isnan
from typing import Any, NamedTuple

from metrics_core.reading.formats.records import Numeral, cell_text

Kind = Sequence[Any]

_EPOCH = datetime(1970, 1, 1)
_SECONDS_A_DAY = 86_400
_FLOAT32_DIGITS = range(6, 10)


class Contents(NamedTuple):
    """What a reader finds in a file. A batch holds a list of stored values for each column."""

    columns: Sequence[tuple[str, Kind]]
    row_count: int
    unpacked_size: int
    batches: Iterable[Sequence[Sequence[Any]]]


def written(kind: Kind, values: Sequence[Any]) -> Sequence[Any]:
    """The values as JSON's reader would give them: text, booleans, lists and dictionaries."""
    if None not in values:
        return _written(kind, values)
    present = iter(_written(kind, [value for value in values if value is not None]))
    return [None if value is None else next(present) for value in values]


def _written(kind: Kind, values: Sequence[Any]) -> Sequence[Any]:
    match kind:
        case ["integer"]:
            return list(map(Numeral, values))
        case ["float32"]:
            return _numerals(_shortest(list(map(float, values))))
        case ["float64"]:
            return _numerals(map(float, values))
        case ["decimal", scale]:
            return [Numeral(f"{_decimal(value, scale):f}") for value in values]
        case ["text"]:
            return [one.decode(errors="replace") if type(one) is bytes else one for one in values]
        case ["bytes"]:
            return [bytes(value).hex() for value in values]
        case ["date"]:
            return [_moment(int(days) * _SECONDS_A_DAY, 0) for days in values]
        case ["timestamp", digits]:
            return [_moment(int(ticks), digits) for ticks in values]
        case ["zoned", digits]:
            return [_local_moment(int(ticks), digits, ahead) for ticks, ahead in values]
        case ["time", digits]:
            return [_moment(int(ticks), digits)[11:] or "00:00:00" for ticks in values]
        case ["list", inner]:
            items = iter(written(inner, list(chain.from_iterable(values))))
            return [list(islice(items, len(value))) for value in values]
        case ["map", inner]:
            # A map's keys are data, as documents are, so they stay in one cell.
            return [_map_text(inner, dict(value)) for value in values]
        case ["struct", fields]:
            parts = {name: written(inner, [one[name] for one in values]) for name, inner in fields}
            return [dict(zip(parts, row, strict=True)) for row in zip(*parts.values(), strict=True)]
    return values


def _numerals(numbers: Iterable[float]) -> list[Numeral]:
    # Adding 0 drops the sign of −0, as the page's reader does.
    return [Numeral("NaN" if isnan(number) else number + 0) for number in numbers]


def _shortest(numbers: list[float]) -> list[float]:
    """Single-precision numbers in their fewest digits, so that 0.7 is not below a cut-off of 0.7.

    >>> _shortest(array("f", [0.7, 1 / 3]).tolist())
    [0.7, 0.33333334]
    """
    pending: Sequence[int] = range(len(numbers))
    for digits in _FLOAT32_DIGITS:
        form = f"%.{digits}g"
        rounded = [float(form % numbers[at]) for at in pending]
        inexact = []
        for at, short, stored in zip(pending, rounded, array("f", rounded), strict=True):
            if stored == numbers[at]:
                numbers[at] = short
            else:
                inexact.append(at)
        pending = inexact
    return numbers


def _decimal(value: Decimal | list[int] | int | str, scale: int) -> Decimal:
    if isinstance(value, Decimal):
        return value
    unscaled = int.from_bytes(value, signed=True) if isinstance(value, list) else value
    return Decimal(f"{unscaled}e{-scale}")


def _moment(ticks: int, digits: int) -> str:
    """A time since 1970 in ISO form, to the microsecond. Midnight is the date alone."""
    microseconds = ticks * 10**6 // 10**digits
    try:
        return str(_EPOCH + timedelta(microseconds=microseconds)).removesuffix(" 00:00:00")
    except OverflowError:  # Databases write such dates for "never".
        return "infinity" if ticks > 0 else "-infinity"


def _local_moment(ticks: int, digits: int, ahead: int) -> str:
    """A time on the clock of its own zone, followed by that zone's offset.

    >>> _local_moment(0, 3, -18_000)
    '1969-12-31 19:00:00-05:00'
    """
    text = _moment(ticks + ahead * 10**digits, digits)
    if text.endswith("infinity"):
        return text
    hours, minutes = divmod(abs(ahead) // 60, 60)
    midnight = "" if " " in text else " 00:00:00"
    return f"{text}{midnight}{'-' if ahead < 0 else '+'}{hours:02}:{minutes:02}"


def _map_text(kind: Kind, entries: dict[Any, Any]) -> Numeral:
    keys = map(str, entries)
    pairs = zip(keys, written(kind, list(entries.values())), strict=True)
    return Numeral(cell_text(dict(sorted(pairs, key=lambda pair: pair[0]))))
