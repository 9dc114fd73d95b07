"""The rows that a result uses, and how much each one weighs (rules 20 and 21)."""

from array import array
from collections import Counter, deque
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, compress, filterfalse
from operator import mul
from typing import Any, NamedTuple, Self, TypeVar, cast

from metrics_core import reading
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.reading import Classes, Column, Numbers, Selection, TypedColumn
from metrics_core.reading.values.selection import left_out_notes, note_on_lines
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.columns import (
    IGNORE,
    SKIP_INVALID,
    chosen_column,
    chosen_columns,
    numbers,
    table,
)
from metrics_core.study.dates import dates
from metrics_core.study.facets import BASELINE_COLUMN, FOLD, GROUP, member, of_all_groups
from metrics_core.study.partitions import partition
from metrics_core.study.settings import Setting
from metrics_core.study.shapes import ID
from metrics_core.study.split import SPLIT, Split, part_in_use, part_name, split_column
from metrics_core.study.time_options import TIME

Values = TypeVar("Values", bound=Sequence[Any])

WEIGHT = settings.role("weight")
COUNT = settings.role("count")
UNIT = settings.role("unit")
OPTIONAL_ROLES = (WEIGHT, COUNT, UNIT, ID, SPLIT, GROUP, FOLD, TIME)

# Past this, doubles skip whole numbers, so a count read as one may not be the one written.
_LARGEST_COUNT = 2**53 - 1
# Products of two sums of weights must stay within the range of doubles.
_LIGHTEST, _HEAVIEST = 1e-100, 1e100


class RowCount(NamedTuple):
    used: int
    left_out: int


@dataclass(frozen=True, eq=False)
class Rows:
    """The lines in use. `counts`, if given, says how many identical rows each stands for.

    `weights` is what goes into sums: the count times the weight, above zero, or None for neither.
    Whole weights are held as integers, so that their sums are exact.
    """

    selection: Selection
    notes: tuple[Message, ...]
    left_out: int
    counts: Sequence[int] | None = None
    weights: Sequence[float] | None = None
    has_weight_column: bool = False
    # Rows of the table, where only some of the selection's are used.
    narrowed: Sequence[int] | None = None
    # Rows of the table that would have been used but for a missing or invalid cell.
    dropped: Sequence[int] = ()

    @property
    def indexes(self) -> Sequence[int]:
        """Each used line's row in the table."""
        return self.selection.rows if self.narrowed is None else self.narrowed

    @property
    def tally(self) -> RowCount:
        lines = self.selection.used if self.narrowed is None else len(self.narrowed)
        return RowCount(lines if self.counts is None else sum(self.counts), self.left_out)

    def keep(self, values: Values) -> Values:
        """Of a whole column's values, those of the used lines, in the same kind of sequence."""
        if self.narrowed is None:
            return self.selection.keep(values)
        picked = map(values.__getitem__, self.narrowed)
        if isinstance(values, array):
            return cast(Values, array(values.typecode, picked))
        return cast(Values, bytes(picked) if isinstance(values, bytes) else list(picked))

    def where(self, wanted: Sequence[object]) -> Self:
        """Only the used lines whose entry in `wanted` is true."""
        return replace(
            self,
            narrowed=array("i", compress(self.indexes, wanted)),
            counts=self.counts and list(compress(self.counts, wanted)),
            weights=self.weights and list(compress(self.weights, wanted)),
        )


def taken_columns(study: Study) -> list[Column]:
    """Columns with a role that applies only when chosen, which no guess may give another."""
    chosen = (chosen_column(study, setting) for setting in OPTIONAL_ROLES)
    listed = [*chosen_columns(study, BASELINE_COLUMN), *chosen_columns(study, IGNORE)]
    # Nothing in the truth file is a prediction.
    of_truth = table(study).truth_file_columns()
    return [*filter(None, chosen), *listed, *of_truth]


def select(study: Study, *needed: TypedColumn) -> Rows:
    """The rows that have all the needed cells, some weight, and belong to the part in question."""
    if narrowed := member(study):
        role, code = narrowed
        in_group = _by_group(of_all_groups(study), role, _Needs.of(needed))[code]
        if not in_group.indexes:
            raise Refusal(Message("reading.no_usable_rows"))
        return in_group
    weight, count, split = _weights(study), _counts(study), split_column(study)
    columns = [*needed, *filter(None, (weight, count, split, dates(study)))]
    selection = reading.select_rows(table(study), columns, study[SKIP_INVALID])
    rows = _usable(study, selection, split)
    if weight or count:
        rows = _weighted(rows, weight, count)
    if split:
        name = part_name(part_in_use(study))
        if not rows.indexes:
            raise Refusal(Message("problem.empty_part", column=split.column.name, part=name))
        key = f"note.dated_{part_in_use(study)}" if split.test_from else "note.part"
        dated = {"day": split.test_from} if split.test_from else {}
        rows = _noting(rows, key, Rule.SPLIT, part=name, count=rows.tally.used, **dated)
        if part_in_use(study) == split.reported and (shared := _units_on_both_sides(study)):
            rows = _noting(rows, "note.units_on_both_sides", Rule.SPLIT, part=name, count=shared)
    elif not rows.indexes:
        raise Refusal(Message("problem.no_weight"))
    return rows


def _usable(study: Study, selection: Selection, split: Split | None) -> Rows:
    """The selection's rows in the part in use. Other parts' gaps are counted separately."""
    read, rows_in = table(study), partial(rows_in_lines, study)
    missing, invalid = gaps = selection.missing, selection.invalid
    of_all = left_out_notes(read, *gaps)
    notes = [note for note in selection.notes if note not in of_all]
    if split:
        here = split.possible(part_in_use(study))
        missing, invalid = (list(filter(here.__getitem__, rows)) for rows in gaps)
        if elsewhere := sorted(filterfalse(here.__getitem__, chain(*gaps))):
            key, size = "note.gaps_elsewhere", rows_in(elsewhere)
            notes.append(note_on_lines(key, read, elsewhere, count=size, rule=Rule.SPLIT))
    dropped, left_out = [*missing, *invalid], left_out_notes(read, missing, invalid, rows_in)
    rows = Rows(selection, (*left_out, *notes), rows_in(dropped), dropped=dropped)
    return rows.where(rows.keep(split.flags(part_in_use(study)))) if split else rows


@derived
def _units_on_both_sides(study: Study) -> int:
    split, unit = split_column(study), chosen_column(study, UNIT)
    if split is None or unit is None:
        return 0
    return split.units_on_both_sides(table(study).classes(unit, limit=None))


@dataclass(frozen=True)
class _Needs:
    """A cache key for the needed cells, so that all groups share one pass over the rows."""

    columns: tuple[Column, ...]
    gaps: tuple[object, ...] = field(hash=False)
    typed: Sequence[TypedColumn] = field(compare=False)

    @classmethod
    def of(cls, needed: Sequence[TypedColumn]) -> Self:
        bare = [TypedColumn(one.column, one.missing, one.invalid, one.expected) for one in needed]
        gaps = tuple((one.missing, one.invalid) for one in needed)
        return cls(tuple(one.column for one in needed), gaps, bare)


@derived
def members(study: Study, role: Setting[str | None]) -> Classes | None:
    """Each row's group or fold, if a column has that role."""
    return partition(study, role, _counts)


def member_names(study: Study, role: Setting[str | None], rows: Rows) -> tuple[dict[int, str], int]:
    """The names of the `members` among these rows, by code, and how many rows are in none."""
    column = members(study, role)
    if column is None:
        return {}, 0
    codes, blank = rows.keep(column.codes), len(column.names)
    sizes = Counter(codes)
    if rows.counts and sizes[blank]:
        sizes[blank] = sum(n for n, code in zip(rows.counts, codes, strict=True) if code == blank)
    return {code: name for code, name in enumerate(column.names) if sizes[code]}, sizes[blank]


@derived
def _by_group(study: Study, role: Setting[str | None], needs: _Needs) -> list[Rows]:
    rows, groups = select(study, *needs.typed), members(study, role)
    assert groups is not None
    codes, size = rows.keep(groups.codes), len(groups.names) + 1

    def by_group(values: Sequence[Any] | None, typecode: str = "") -> Sequence[Any]:
        return [None] * size if values is None else grouped_by_code(values, codes, size, typecode)

    left_out, count = [0] * size, _counts(study)
    for row in rows.dropped:
        left_out[groups.codes[row]] += _rows_in_line(count, row)
    parts = zip(
        left_out,
        by_group(rows.counts),
        by_group(rows.weights),
        by_group(rows.indexes, "i"),
        strict=True,
    )
    return [
        Rows(rows.selection, (), dropped, counts, weights, rows.has_weight_column, indexes)
        for dropped, counts, weights, indexes in parts
    ]


def grouped_by_code(
    values: Iterable[Any], codes: Iterable[int], size: int, typecode: str = ""
) -> list[Any]:
    """The values in one list for each code below `size`, or in one array of that type."""
    groups = [array(typecode) if typecode else [] for _ in range(size)]
    deque(map(type(groups[0]).append, map(groups.__getitem__, codes), values), maxlen=0)
    return groups


def _weighted(rows: Rows, weight: Numbers | None, count: Numbers | None) -> Rows:
    counts: list[int] | None = None
    weights: Sequence[float] = ()
    if count:
        weights = counts = list(map(int, rows.keep(count.values)))
    if weight:
        values = rows.keep(weight.values)
        each = list(map(int, values)) if all(map(float.is_integer, values)) else values
        weights = each if counts is None else list(map(mul, each, counts))
    rows = replace(rows, counts=counts, weights=weights, has_weight_column=bool(weight))
    if 0 in weights:
        before = rows.tally.used
        rows = rows.where(weights)
        if removed := before - rows.tally.used:
            rows = replace(rows, left_out=rows.left_out + removed)
            rows = _noting(rows, "note.zero_weight", Rule.WEIGHTS, count=removed)
    if count:
        lines, used = len(rows.indexes), rows.tally.used
        rows = _noting(rows, "note.counted", Rule.WEIGHTS, lines=lines, rows=used)
    if weight:
        rows = _noting(rows, "note.weighted", Rule.WEIGHTS, column=weight.column.name)
    return rows


def rows_in_lines(study: Study, lines: Collection[int]) -> int:
    """How many rows these lines stand for, which is the number that a note should give."""
    count = _counts(study)
    return sum(_rows_in_line(count, line) for line in lines) if count else len(lines)


def _rows_in_line(count: Numbers | None, line: int) -> int:
    """A line whose own count is unknown stands for one row."""
    return int(count.values[line]) if count and count.values[line] >= 0 else 1


def _noting(rows: Rows, key: str, rule: Rule, /, **params: object) -> Rows:
    return replace(rows, notes=(*rows.notes, Message(key, **params, rule=rule)))


@derived
def _weights(study: Study) -> Numbers | None:
    column = chosen_column(study, WEIGHT)
    if column is None:
        return None
    return numbers(study, column).requiring(
        lambda weight: _LIGHTEST <= weight <= _HEAVIEST or weight == 0, Message("expected.weight")
    )


@derived
def _counts(study: Study) -> Numbers | None:
    column = chosen_column(study, COUNT)
    if column is None:
        return None
    return numbers(study, column).requiring(
        lambda count: 0 <= count <= _LARGEST_COUNT and count.is_integer(),
        Message("expected.count", most=_LARGEST_COUNT),
    )
