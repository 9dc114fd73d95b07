"""The counts behind every multilabel metric: those of each label, and those of each row."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self, TypeVar

from metrics_core.formula.expression import Exact
from metrics_core.metrics.multiclass.matrix import ClassCounts, as_whole_numbers, pooled, unscaled
from metrics_core.metrics.multilabel.sets import members
from metrics_core.metrics.resampling import CellSizes, MatrixCell

Size = TypeVar("Size", int, float)

# A part is a pair like a cell, with one of these kinds first. No set is below zero, so the two
# cannot be confused.
_TP, _FP, _FN, _ROW = -1, -2, -3, -4
# A row's three counts are packed as digits in this base, which exceeds any number of labels.
_BASE = 1 << 16


class RowCounts(NamedTuple):
    """How many of one row's labels were found, added and missed."""

    tp: int
    fp: int
    fn: int


@lru_cache(maxsize=1 << 16)
def parts(cell: MatrixCell) -> tuple[MatrixCell, ...]:
    """The sums that a pair of sets adds to: a count of each label in it, and its kind of row."""
    truth, predicted = cell
    if truth < 0:
        return (cell,)
    sets = truth & predicted, predicted & ~truth, truth & ~predicted
    tp, fp, fn = map(int.bit_count, sets)
    kinds = zip((_TP, _FP, _FN), sets, strict=True)
    of_labels = ((kind, label) for kind, labels in kinds for label in members(labels))
    return (*of_labels, (_ROW, (tp * _BASE + fp) * _BASE + fn))


def added_up(
    sizes: Mapping[MatrixCell, Size],
) -> tuple[dict[int, list[Size]], dict[RowCounts, Size]]:
    """TP, FP and FN of each label that occurs, and the size of each kind of row."""
    sums: defaultdict[MatrixCell, Size] = defaultdict(int)
    for cell, size in sizes.items():
        if size:
            for part in parts(cell):
                sums[part] += size
    labels: defaultdict[int, list[Size]] = defaultdict(lambda: [0, 0, 0])
    rows = {}
    for (kind, code), size in sums.items():
        if kind == _ROW:
            rows[RowCounts(*divmod(code // _BASE, _BASE), code % _BASE)] = size
        else:
            labels[code][_TP - kind] = size
    return labels, rows


@dataclass(frozen=True, eq=False)
class Counts:
    """The `size` of all rows, each label's four counts, and the size of each kind of row."""

    size: Exact
    labels: Mapping[int, ClassCounts]
    rows: Mapping[RowCounts, Exact]

    @classmethod
    def of(cls, sizes: CellSizes, labels: int) -> Self:
        """The counts of the set `labels`, given the size of each pair of sets."""
        # In whole numbers, since TN is a difference: in doubles an empty one would not be zero.
        whole, scale = as_whole_numbers(list(sizes.values()))
        of_labels, rows = added_up(dict(zip(sizes, whole, strict=True)))
        everything = sum(whole)
        each = {
            label: ClassCounts.of(of_labels.get(label, [0, 0, 0]), everything, scale)
            for label in members(labels)
        }
        kinds = {kind: unscaled(size, scale) for kind, size in rows.items()}
        return cls(unscaled(everything, scale), each, kinds)

    @property
    def pooled(self) -> ClassCounts:
        return pooled(self.labels.values())

    @property
    def exact_rows(self) -> Exact:
        return sum(size for row, size in self.rows.items() if not row.fp + row.fn)
