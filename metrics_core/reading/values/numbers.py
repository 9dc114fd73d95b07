"""Reads a column of text as numbers."""

import re
from array import array
from collections.abc import Callable, MutableSequence, Sequence
from dataclasses import dataclass, replace
from itertools import compress, count
from math import isfinite, isnan, nan
from operator import not_
from typing import Self

from metrics_core.numerics.primitives import plain_decimals
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import canonical, is_missing, parse_number, shorten
from metrics_core.reading.values.column import Column, TypedColumn, union, unwrap, with_progress

DECIMALS = ("point", "comma")

# In these patterns `M` stands for the decimal mark and `G` for the other, which groups thousands.
_UNAMBIGUOUS = (
    r"(?<![\d.,])(?:(?:0|\d{4,})?M\d+|\d+M(?:\d{1,2}|\d{4,}|\d{3}(?=[eE]))"
    r"|\d{1,3}(?:[G ']\d{3})+M\d+|[1-9]\d{0,2}(?:G\d{3}){2,})(?![\d.,])"
)
_AMBIGUOUS = r"(?<![\d.,])[1-9]\d{0,2}M\d{3}(?![\d.,eE])"
_WELL_GROUPED = r"(?:-?(?:[1-9]\d{0,2}(?:G\d{3})++|\d*+)(?:M\d++)?\n)*+"

_WRAPPINGS = (("tensor(", ")"), ("np.float64(", ")"), ("np.float32(", ")"), ("[", "]"))
_DOTTED_PER_DECIMAL_COMMA = 4
# As SAS and Stata write a missing number, and as Chinese laboratory sheets say "not measured".
_MISSING_NUMBERS = (".", "未查", "未测", "未检", "未做")


@dataclass(frozen=True, eq=False)
class Numbers(TypedColumn):
    """A numeric column. `values` is NaN where a cell is missing or invalid."""

    values: "array[float]"
    decimal: str = "point"

    def requiring(self, test: Callable[[float], bool], expected: Message) -> Self:
        """The same column, in which numbers that fail the test are invalid too."""
        failed = [
            row for row, value in enumerate(self.values) if not isnan(value) and not test(value)
        ]
        values = self.values[:] if failed else self.values
        for row in failed:
            values[row] = nan
        return replace(
            self, values=values, invalid=union([self.invalid, failed]), expected=expected
        )


def _pattern(template: str, decimal: str) -> re.Pattern[str]:
    mark, grouper = (r"\.", ",") if decimal == "point" else (",", r"\.")
    return re.compile(template.replace("M", mark).replace("G", grouper))


def count_unambiguous(packed: str, decimal: str) -> int:
    """How many cells can be read only with this decimal mark."""
    return len(_pattern(_UNAMBIGUOUS, decimal).findall(packed))


def guess_decimal(column: Column, blocks: Sequence[str], commas_nearby: Callable[[], bool]) -> str:
    """A column's decimal mark, taken from the first block with an unambiguous cell.

    `1,234` alone allows both readings. `1.234` is in doubt only if there are decimal commas nearby.
    """
    ambiguous: dict[str, str] = {}
    for block in blocks:
        packed = block if block.isascii() else canonical(block)
        if "," not in packed and "." not in packed:
            continue
        points, commas = count_unambiguous(packed, "point"), count_unambiguous(packed, "comma")
        if points and points >= commas:
            return "point"
        if commas:
            dotted = _pattern(_AMBIGUOUS, "point").findall(packed)
            # One typo must not make a whole column a thousand times larger.
            if len(dotted) > commas * _DOTTED_PER_DECIMAL_COMMA:
                raise _ambiguity(column, dotted[0])
            return "comma"
        for decimal in DECIMALS:
            if decimal not in ambiguous and (match := _pattern(_AMBIGUOUS, decimal).search(packed)):
                ambiguous[decimal] = match[0]
    if "comma" in ambiguous:
        raise _ambiguity(column, ambiguous["comma"])
    if "point" in ambiguous and commas_nearby():
        raise _ambiguity(column, ambiguous["point"])
    return "point"


def _ambiguity(column: Column, text: str) -> Refusal:
    message = Message(
        "reading.two_readings",
        column=shorten(column.name),
        text=text,
        small=text.replace(",", "."),
        large=text.replace(",", "").replace(".", ""),
    )
    return Refusal(message, setting="decimal", choices=DECIMALS)


def read_numbers(column: Column, blocks: Sequence[str], decimal: str, native: bool) -> Numbers:
    """Parses a column. `native` cells came from real numbers, so a point is always decimal."""
    values, missing, invalid = array("d"), array("i"), array("i")
    for packed in with_progress(blocks):
        floats = _convert_quickly(packed, "point" if native and "." in packed else decimal)
        if native and decimal == "comma" and "," in packed and "." in packed:
            floats = [nan] * len(floats)
        if not isfinite(sum(floats)):
            cells = packed.split("\n")
            for offset in list(compress(count(), map(not_, map(isfinite, floats)))):
                cell = cells[offset]
                value = parse_number(cell, "point" if native and "," not in cell else decimal)
                floats[offset] = nan if value is None else value
                if value is None:
                    is_gap = is_missing(cell) or cell.strip() in _MISSING_NUMBERS
                    (missing if is_gap else invalid).append(len(values) + offset)
        values += array("d", floats)
    kind = "number_with_comma" if decimal == "comma" else "number"
    return Numbers(column, missing, invalid, Message(f"reading.expected.{kind}"), values, decimal)


def _convert_quickly(packed: str, decimal: str) -> MutableSequence[float]:
    """The value of each cell that `float` reads as `parse_number` does; not finite otherwise."""
    cells = _for_float(packed, decimal)
    if doubles := plain_decimals(cells):
        return doubles
    pending = map(float, cells.split("\n"))
    floats: list[float] = []
    while True:
        try:
            floats.extend(pending)
        except ValueError:  # What was converted stays, and `pending` resumes at the next cell.
            floats.append(nan)
        else:
            return floats


def _for_float(packed: str, decimal: str) -> str:
    """The cells rewritten for `float`, with `?` put in those it would wrongly accept."""
    for opening, closing in _WRAPPINGS:
        packed = unwrap(packed, opening, closing) or packed
    packed = packed.replace("_", "?").replace("−", "-")
    if "%" in packed:
        packed = packed.replace("\xa0%", "%").replace(" %", "%")
        packed = (packed + "\n").replace("%\n", "e-2\n")[:-1]
    grouper = "," if decimal == "point" else "."
    if grouper in packed:
        well_grouped = _pattern(_WELL_GROUPED, decimal).fullmatch(packed + "\n")
        packed = packed.replace(grouper, "" if well_grouped else "?")
    return packed.replace(",", ".")
