"""Finds the finest grouping whose lines fit the limit, and fetches them."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import narwhals.stable.v2 as nw

from metrics_core.engines.grouping import Field, Grouping
from metrics_core.engines.options import MOST_DECIMALS, ROUND_SCORES
from metrics_core.engines.tables import Frame, LazyTable
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import listed

MOST_LINES = 1_000_000
# How many digits of the largest score rounding keeps, in the order in which they are tried.
_DIGITS = (4, 3, 2)


def counted(
    table: LazyTable, fields: Sequence[Field], decimals: int | None, may_average: Sequence[Field]
) -> tuple[Grouping, nw.DataFrame[Any]]:
    """The lines of the first grouping that fits. `decimals` are those that the user asked for."""
    for grouping in _groupings(table, fields, decimals, may_average):
        # The first rows show cheaply that continuous scores will not fit.
        trial = grouping.query(_start(table)).select(nw.len())
        if table.fetch(trial).item() > MOST_LINES:
            continue
        fetched = table.fetch(grouping.query(table.frame).head(MOST_LINES + 1))
        if not len(fetched) or not len(table.fetch(table.frame.head(1))):
            raise Refusal(Message("engine.read_once", engine=table.engine))
        if len(fetched) <= MOST_LINES:
            return grouping, fetched
    raise too_many_lines(fields, may_average)


def too_many_lines(fields: Sequence[Field], may_average: Sequence[Field] = ()) -> Refusal:
    kept = [one for one in fields if one.kind in ("weight", "cost") and one not in may_average]
    details = [Message("engine.not_averaged", column=one.heading) for one in kept]
    if any(one.kind == "score" for one in fields):
        details.append(Message("engine.fewer_decimals", setting=ROUND_SCORES))
    columns = listed([one.heading for one in fields if one.kind != "count"])
    message = Message("engine.too_many_lines", limit=MOST_LINES, columns=columns)
    return Refusal(message, details=details)


def _start(table: LazyTable) -> Frame:
    return table.frame.head(MOST_LINES + MOST_LINES // 4)


def _groupings(
    table: LazyTable, fields: Sequence[Field], decimals: int | None, may_average: Sequence[Field]
) -> Iterator[Grouping]:
    """The groupings to try, the finest first. Averaging changes no result, unlike rounding."""
    scores = [one for one in fields if one.kind == "score" and one.may_hold_numbers]
    asked = {} if decimals is None else dict.fromkeys(scores, decimals)
    yield Grouping(fields, asked)
    if may_average:
        yield Grouping(fields, asked, may_average)
    if asked or not scores:
        return
    # The first rows nearly always show the scale, which saves a pass over the table.
    first = _decimals(_magnitudes(table, _start(table), scores), _DIGITS[0])
    yield Grouping(fields, first, may_average)
    magnitudes = _magnitudes(table, table.frame, scores)
    for digits in _DIGITS:
        if (coarser := _decimals(magnitudes, digits)) != first:
            yield Grouping(fields, coarser, may_average)


def _magnitudes(table: LazyTable, frame: Frame, scores: Sequence[Field]) -> dict[Field, int]:
    """For each column, the least power of ten that none of its scores exceeds in size."""
    sizes = frame.select(**{one.name: one.number().abs() for one in scores})
    finite = sizes.select(
        **{one.name: nw.when(nw.col(one.name) < 1e300).then(nw.col(one.name)) for one in scores}
    )
    largest = table.fetch(finite.select(nw.all().max())).row(0)
    return {one: math.ceil(math.log10(top or 1)) for one, top in zip(scores, largest, strict=True)}


def _decimals(magnitudes: dict[Field, int], digits: int) -> dict[Field, int]:
    return {one: min(digits - power, MOST_DECIMALS) for one, power in magnitudes.items()}
