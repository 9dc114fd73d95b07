"""Reads a column of text as class names."""

import re
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count
from typing import TypeAlias
from unicodedata import normalize

from metrics_core.problems import Message, Refusal
from metrics_core.reading.limits import MAX_CLASSES
from metrics_core.reading.values.cells import (
    canonical,
    is_missing,
    is_number,
    parse_number,
    polarity,
    shorten,
    trim,
)
from metrics_core.reading.values.column import Column, TypedColumn, with_progress

# A class number for each row, in one byte if there are few enough classes.
Codes: TypeAlias = "bytes | array[int]"

_WHOLE = re.compile(r"(-?\d+)(?:\.0+|,00?)?")
_SAVED_BY_NUMPY = re.compile(r"-?\d\.\d+e\+0\d")
_BYTE_VALUES = 256
# Padding and missing-value markers give a class several spellings.
_SPELLINGS_PER_CLASS = 8


@dataclass(frozen=True, eq=False)
class Classes(TypedColumn):
    """A column of classes. `codes` index `names`; a missing cell has the code `len(names)`."""

    names: tuple[str, ...]
    codes: Codes

    def sizes(self) -> list[int]:
        if isinstance(self.codes, bytes):
            return [self.codes.count(code) for code in range(len(self.names))]
        counts = Counter(self.codes)
        return [counts[code] for code in range(len(self.names))]


class _Codebook(dict[str, int]):
    def __missing__(self, spelling: str) -> int:
        code = self[spelling] = len(self)
        return code

    def encode(self, packed: str) -> Codes:
        letters = packed[::2]
        fits_bytes = packed.isascii() and len(self) < _BYTE_VALUES // 2
        if fits_bytes and _has_one_letter_cells(packed, letters):
            # Cells of one character, such as 0 and 1, need no splitting.
            known = {ord(letter): self[letter] for letter in sorted(set(letters), key=letters.find)}
            return letters.translate(known).encode("latin-1")
        codes = list(map(self.__getitem__, packed.split("\n")))
        return bytes(codes) if len(self) <= _BYTE_VALUES else array("i", codes)


def _has_one_letter_cells(packed: str, letters: str) -> bool:
    return bool(letters) and "\n" not in letters and packed[1::2] == "\n" * (len(letters) - 1)


def class_name(cell: str) -> str | None:
    """The standard spelling of a cell's class, or None if the cell is missing."""
    name = trim(cell)
    if name.isascii() and name.isalnum() and len(name) > len("null"):
        return name
    if is_missing(name) and name not in ("Na", "Nan"):
        return None
    text = canonical(name)
    if whole := _WHOLE.fullmatch(text):
        return "0" if whole[1] == "-0" else whole[1]
    if _SAVED_BY_NUMPY.fullmatch(text):
        value = parse_number(text, "point")
        if value is not None and value.is_integer():
            return str(int(value))
    return normalize("NFC", name.replace("\r", "\n"))


def class_key(name: str) -> bool | str:
    """What all spellings of a class share."""
    known = polarity(name)
    return name.casefold() if known is None else known


def without_lone_points(names: list[str | None]) -> list[str | None]:
    """Among numbers a lone point is missing, as SAS and Stata write it. Elsewhere it is a class."""
    if "." not in names or not all(name in (".", None) or is_number(name or "") for name in names):
        return names
    return [None if name == "." else name for name in names]


def read_classes(column: Column, blocks: Sequence[str], limit: int | None) -> Classes:
    codebook = _Codebook()
    parts: list[Codes] = []
    for packed in with_progress(blocks):
        parts.append(codebook.encode(packed))
        if limit is not None and len(codebook) > limit * _SPELLINGS_PER_CLASS + _BYTE_VALUES:
            raise _too_many(column, limit)
    spelled = without_lone_points(list(map(class_name, codebook)))
    names = sorted_names(dict.fromkeys(name for name in spelled if name is not None))
    if limit is not None and len(names) > limit:
        raise _too_many(column, limit)
    codes = _rename(_joined(parts), spelled, names)
    missing = rows_with(codes, {len(names)}) if None in spelled else ()
    return Classes(column, missing, (), Message("reading.expected.class_name"), names, codes)


def coded(blocks: Iterable[str]) -> tuple[list[str], Codes]:
    """The different cells of packed blocks, and each row's place among them."""
    codebook = _Codebook()
    codes = _joined(list(map(codebook.encode, blocks)))
    return list(codebook), codes


def merge_classes(first: Classes, second: Classes) -> tuple[Classes, Classes]:
    """Both columns, recoded to share one list of names."""
    names = sorted_names(dict.fromkeys(first.names + second.names))
    if len(names) > MAX_CLASSES:
        sizes = [
            Message("reading.class_count", column=shorten(one.column.name), count=len(one.names))
            for one in (first, second)
        ]
        raise Refusal(Message("reading.too_many_together", limit=MAX_CLASSES), details=sizes)

    def renamed(classes: Classes) -> Classes:
        codes = _rename(classes.codes, [*classes.names, None], names)
        return replace(classes, names=names, codes=codes, notes=classes.notes + look_alikes(names))

    return renamed(first), renamed(second)


def with_names(classes: Classes, new_names: Mapping[str, str]) -> Classes:
    """The column with some of its classes renamed."""
    spelled = [new_names.get(name, name) for name in classes.names]
    names = sorted_names(dict.fromkeys(spelled))
    return replace(classes, names=names, codes=_rename(classes.codes, [*spelled, None], names))


def look_alikes(names: Sequence[str]) -> tuple[Message, ...]:
    """A note if two classes differ only as `Cat` and `cat` do, which is seldom meant."""
    first_spelling: dict[str, str] = {}
    for name in names:
        folded = "".join(canonical(name).casefold().split()).rstrip(".")
        first = first_spelling.setdefault(folded, name)
        if first != name and max(len(first), len(name)) > 1:
            return (Message("reading.look_alikes", first=shorten(first), second=shorten(name)),)
    return ()


def recode(codes: Codes, new_codes: Sequence[int]) -> Codes:
    """The codes, with each code `c` replaced by `new_codes[c]`."""
    if max(new_codes, default=0) >= _BYTE_VALUES:
        return array("i", map(new_codes.__getitem__, codes))
    if isinstance(codes, bytes):
        return codes.translate(bytes(new_codes[:_BYTE_VALUES]).ljust(_BYTE_VALUES, b"\0"))
    return bytes(map(new_codes.__getitem__, codes))


def rows_with(codes: Codes, wanted: Collection[int]) -> Sequence[int]:
    if not wanted:
        return ()
    if isinstance(codes, bytes):
        marks = codes.translate(bytes(code in wanted for code in range(_BYTE_VALUES)))
        return array("i", (match.start() for match in re.finditer(b"\1", marks)))
    return array("i", compress(count(), map(wanted.__contains__, codes)))


def _joined(parts: Sequence[Codes]) -> Codes:
    if all(isinstance(part, bytes) for part in parts):
        return b"".join(parts)
    codes = array("i")
    for part in parts:
        codes.extend(part)
    return codes


def _rename(codes: Codes, old_names: Sequence[str | None], names: Sequence[str]) -> Codes:
    position: dict[str | None, int] = dict(zip(names, count(), strict=False))
    return recode(codes, [position.get(name, len(names)) for name in old_names])


def sorted_names(names: Collection[str]) -> tuple[str, ...]:
    """Numbers by value, then words. A long list of IDs keeps the table's order."""

    def key(name: str) -> tuple[bool, float, str, str]:
        value = parse_number(name, "point")
        return value is None, value or 0.0, name.casefold(), name

    return tuple(sorted(names, key=key) if len(names) <= MAX_CLASSES else names)


def _too_many(column: Column, limit: int) -> Refusal:
    return Refusal(Message("reading.too_many_classes", column=shorten(column.name), limit=limit))
