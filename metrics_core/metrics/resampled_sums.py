"""Measures of a resample that are sums over its lines: means, and the cells of a matrix."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import mul

from metrics_core.inference.bootstrap import Figures, Masses, Measure, ratio
from metrics_core.metrics.multiclass.matrix import Cell
from metrics_core.numerics.steps import STEP, Steps, batches, packed, slices

Tally = Mapping[Cell, float]
Joint = Mapping[tuple[Cell, Cell], int]


def sums(
    terms: Mapping[str, Iterable[float]], figures: Callable[[Figures], Figures]
) -> Steps[Measure]:
    """`figures` is given each column's total over the resample, and the total mass as `n`."""
    columns = {}
    for name, values in terms.items():
        columns[name] = yield from packed(values)
    return _summing(columns, figures)


def sums_by_line(
    names: Sequence[str], lines: Iterable[Sequence[float]], figures: Callable[[Figures], Figures]
) -> Steps[Measure]:
    """The same, from each line's terms in the order of the `names`."""
    columns = {name: array("d") for name in names}
    for batch in batches(lines, STEP // 4):
        for column, terms in zip(columns.values(), zip(*batch, strict=True), strict=True):
            column.extend(terms)
        yield None
    return _summing(columns, figures)


def per_row(totals: Figures) -> Figures:
    return {name: total / totals["n"] for name, total in totals.items()}


def _summing(
    columns: Mapping[str, Sequence[float]], figures: Callable[[Figures], Figures]
) -> Measure:
    def measure(masses: Masses) -> Steps[Figures]:
        parts: defaultdict[str, list[float]] = defaultdict(list)
        for part in slices(len(masses)):
            some = masses[part]
            parts["n"].append(sum(some) if isinstance(some, bytearray) else math.fsum(some))
            for name, column in columns.items():
                parts[name].append(_total(map(mul, column[part], some)))
            yield None
        return figures({name: _total(each) for name, each in parts.items()})

    return measure


def cells(lines: Iterable[Cell], figures: Callable[[Tally], Figures]) -> Steps[Measure]:
    """`lines` gives each line's cell."""
    numbers: defaultdict[Cell, int] = defaultdict(lambda: len(numbers))
    codes = yield from packed(map(numbers.__getitem__, lines), "i")

    def measure(masses: Masses) -> Steps[Figures]:
        totals: list[float] = [0] * len(numbers)
        for part in slices(len(masses)):
            for code, mass in zip(codes[part], masses[part], strict=True):
                totals[code] += mass
            yield None
        return figures(dict(zip(numbers, totals, strict=True)))

    return measure


def cross_table(
    first: Iterable[Cell], second: Iterable[Cell], counts: Sequence[int] | None
) -> Steps[Joint]:
    """How many rows two models put into each pair of cells."""
    joint: Counter[tuple[Cell, Cell]] = Counter()
    pairs = zip(first, second, strict=True)
    if counts is None:
        for batch in batches(pairs):
            joint.update(batch)
            yield None
        return joint
    for counted in batches(zip(pairs, counts, strict=True)):
        for pair, count in counted:
            joint[pair] += count
        yield None
    return joint


def four_counts(tally: Tally) -> Figures:
    """The symbols of the binary formulas. Class 1 is the positive one."""
    size = tally.get
    tp, fp, fn, tn = size((1, 1), 0), size((0, 1), 0), size((1, 0), 0), size((0, 0), 0)
    classes = {"n_+": tp + fn, "n_-": fp + tn, "n": tp + fp + fn + tn}
    return {"TP": tp, "FP": fp, "FN": fn, "TN": tn, **classes}


def matrix_figures(tally: Tally) -> Figures:
    """The multiclass metrics, over the classes that the resample holds (rule 9)."""
    true: defaultdict[int, float] = defaultdict(int)
    said: defaultdict[int, float] = defaultdict(int)
    for (row, column), size in tally.items():
        if size:
            true[row] += size
            said[column] += size
    classes = [(tally.get((k, k), 0), true[k], said[k]) for k in sorted({*true, *said})]
    right, supports, predictions = zip(*classes, strict=True)
    n = math.fsum(supports)
    accuracy = math.fsum(right) / n
    shares = [(support / n, predicted / n) for _, support, predicted in classes]
    chance = math.fsum(a * b for a, b in shares)
    varied = [
        1 - math.fsum(share * share for share in side) if sum(map(bool, side)) > 1 else 0.0
        for side in zip(*shares, strict=True)
    ]
    found = {
        "accuracy": accuracy,
        "chance_agreement": chance,
        "kappa": ratio(accuracy - chance, 1 - chance if len(classes) > 1 else 0),
        "mcc": ratio(accuracy - chance, math.sqrt(max(varied[0] * varied[1], 0))),
    }
    halves = [(support + predicted) / 2 for _, support, predicted in classes]
    for key, wholes in (("precision", predictions), ("recall", supports), ("f1", halves)):
        each = [tp / whole if whole else 0.0 for tp, whole in zip(right, wholes, strict=True)]
        found[f"macro_{key}"] = math.fsum(each) / len(each)
        found[f"weighted_{key}"] = math.fsum(map(mul, each, supports)) / n
        found[f"micro_{key}"] = accuracy
    return found


def _total(terms: Iterable[float]) -> float:
    try:
        return math.fsum(terms)
    except OverflowError:
        return math.nan
