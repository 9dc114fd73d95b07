"""The query that groups identical rows, and the columns that its answer becomes.

The engine judges no cell. One that is not a plain number in range stays a key as it is, so our
own reader decides whether it is missing, invalid or a number in another notation.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import narwhals.stable.v2 as nw

from metrics_core.engines.tables import Frame, LazyTable, alias
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import detection_limit, parse_number, shorten

Kind = Literal["key", "score", "weight", "cost", "count", "time"]

SIZE = "size"
# From here on a double has no fraction to round.
_WHOLE = 2.0**52
# The weights and costs that the calculators accept, apart from zero.
_LEAST, _GREATEST = 1e-100, 1e100
_PLAIN_NUMBER = r"^ *[-+]?([0-9]+M?[0-9]*|M[0-9]+)([eE][-+]?[0-9]{1,3})? *$"
_TIME_OF_DAY = (
    r"[ T]([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9](\.[0-9]+)?)?"
    r" ?(Z|UTC|[-+][01][0-9](:?[0-5][0-9])?)?$"
)


@dataclass(frozen=True)
class Field:
    """A column in use, and what may be done to it. `decimal` is the mark in its text."""

    place: int
    heading: str
    kind: Kind
    dtype: Any
    decimal: str = "point"

    @property
    def name(self) -> str:
        return alias(self.place)

    @property
    def is_text(self) -> bool:
        return self.dtype in (nw.String, nw.Categorical, nw.Enum)

    @property
    def may_hold_numbers(self) -> bool:
        return self.is_text or self.dtype.is_numeric()

    def number(self) -> nw.Expr:
        """The cell as a double. Text that is not a plain number is null."""
        if not self.is_text:
            return nw.col(self.name).cast(nw.Float64)
        text, mark = nw.col(self.name).cast(nw.String), "," if self.decimal == "comma" else "."
        plain = nw.when(text.str.contains(_PLAIN_NUMBER.replace("M", f"[{mark}]"))).then(text)
        pointed = plain.str.replace_all(",", ".", literal=True) if mark == "," else plain
        return pointed.str.strip_chars(" ").cast(nw.Float64)

    def written(self, number: float) -> str:
        """A number as this column would write it. The exponent keeps 1.234 from being 1234."""
        if not self.is_text:
            return repr(number)
        text = repr(number) if "e" in repr(number) else f"{number!r}e0"
        return text.replace(".", ",") if self.decimal == "comma" else text


@dataclass(frozen=True)
class Grouping:
    """Which rows count as identical.

    The scores in `decimals` are rounded. The weights and costs in `averaged` do not tell rows
    apart: a line has their mean, which leaves every sum as it was.
    """

    fields: Sequence[Field]
    decimals: Mapping[Field, int] = field(default_factory=dict)
    averaged: Sequence[Field] = ()

    def query(self, frame: Frame) -> Frame:
        """A line for each kind of row. A summed or rounded column has a further one, `n<name>`."""
        count = self._only("count", self.fields)
        weight = self._only("weight", self.averaged)
        summed = [*self.averaged, *filter(None, [count])]
        numbers = {f"n{one.name}": self._number(one) for one in (*self.decimals, *summed)}
        cells = {one.name: _cell(one) for one in self.fields}
        frame = frame.select(**cells, **numbers)
        taken = {name[1:]: nw.col(name).is_null() for name in numbers}
        if taken:
            frame = frame.with_columns(
                **{name: nw.when(left).then(nw.col(name)) for name, left in taken.items()},
                **{f"has{one.name}": ~taken[one.name] for one in summed},
            )
        keys = [*cells, *(f"n{one.name}" for one in self.decimals)]
        keys += [f"has{one.name}" for one in summed]
        # A cell that is left as a key is the same throughout its line, so it may count as 1.
        rows = nw.col(f"n{count.name}").fill_null(1.0) if count else nw.lit(1.0)
        mass = rows * nw.col(f"n{weight.name}").fill_null(1.0) if weight else rows
        terms = {
            f"n{one.name}": nw.col(f"n{one.name}") * (rows if one is weight else mass)
            for one in self.averaged
        }
        terms |= {"rows": rows, "mass": mass} if summed else {}
        frame = frame.with_columns(**terms) if terms else frame
        sums = [nw.col(name).sum() for name in terms]
        return frame.group_by(keys).agg(nw.len().alias(SIZE), *sums)

    def columns(
        self, table: LazyTable, fetched: nw.DataFrame[Any]
    ) -> tuple[dict[Field, list[object]], list[int]]:
        """The cells of each line, and how many of the table's lines it stands for."""

        def numbers(name: str) -> list[Any]:
            return fetched.get_column(name).to_list()

        columns = {}
        for one in self.fields:
            cells = list(table.values(fetched, one.name, one.heading))
            if one in self.decimals:
                # Polars divides through the reciprocal, which makes 0.3 a digit too large.
                places = self.decimals[one]
                rounded = [number and round(number, places) for number in numbers(f"n{one.name}")]
                pairs = zip(rounded, cells, strict=True)
                cells = [
                    self._rounded_here(one, cell) if number is None else one.written(number)
                    for number, cell in pairs
                ]
            elif one in self.averaged:
                divisors = numbers("rows" if one.kind == "weight" else "mass")
                lines = zip(
                    numbers(f"has{one.name}"), numbers(f"n{one.name}"), divisors, cells, strict=True
                )
                cells = [one.written(sum_ / by) if has else cell for has, sum_, by, cell in lines]
            elif one.kind == "count" and one.may_hold_numbers:
                counts = zip(numbers(f"has{one.name}"), numbers("rows"), cells, strict=True)
                cells = [Summed(rows) if has else cell for has, rows, cell in counts]
            columns[one] = cells
        return columns, numbers(SIZE)

    @staticmethod
    def _only(kind: Kind, fields: Sequence[Field]) -> Field | None:
        return next((one for one in fields if one.kind == kind and one.may_hold_numbers), None)

    def _number(self, one: Field) -> nw.Expr:
        """What the engine may round or add up. It is null for every other cell."""
        number = one.number()
        if one in self.decimals:
            decimals = self.decimals[one]
            scale = 10.0 ** abs(decimals)
            scaled = number * scale if decimals >= 0 else number / scale
            # Half goes away from zero, as in SQL. The engines' own functions differ on that.
            size = (scaled.abs() + 0.5).floor().cast(nw.Float64)
            size = size / scale if decimals >= 0 else size * scale
            signed = nw.when(number < 0).then(0.0 - size).otherwise(size)
            return nw.when(scaled.abs() < _WHOLE).then(signed)
        if one.kind == "count":
            is_whole = number.floor().cast(nw.Float64) == number
            return nw.when(number >= 1, number < _WHOLE, is_whole).then(number)
        return nw.when(number >= _LEAST, number <= _GREATEST).then(number)

    def _rounded_here(self, one: Field, cell: object) -> object:
        """A score in a notation that the engine does not know, such as 12.5%."""
        if not isinstance(cell, str):
            return cell
        if detection_limit(cell):
            about = {"column": shorten(one.heading), "text": shorten(cell)}
            raise Refusal(Message("engine.rounds_limits", **about))
        number, decimals = parse_number(cell, one.decimal), self.decimals[one]
        if number is None or abs(number) * 10.0**decimals >= _WHOLE:
            return cell
        steps = math.floor(abs(number) * 10.0**decimals + 0.5)
        return one.written(math.copysign(float(f"{steps}e{-decimals}"), number))


class Summed(int):
    """The sum of a count column over a line, as opposed to a cell that the engine left alone."""


def _cell(one: Field) -> nw.Expr:
    """The cell itself, but only the date of a time, which is all that a result reads."""
    cell = nw.col(one.name)
    if one.kind == "time" and one.dtype == nw.Datetime:
        return cell.dt.date()
    if one.kind == "time" and one.is_text:
        text = cell.cast(nw.String)
        has_time = text.str.contains(f"[0-9]{_TIME_OF_DAY}")
        return nw.when(has_time).then(text.str.replace_all(_TIME_OF_DAY, "")).otherwise(text)
    return cell
