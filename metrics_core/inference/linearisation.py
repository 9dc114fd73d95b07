"""Standard errors in one pass over the rows, in place of a bootstrap (rule 23).

Near its estimate a metric is a sum of one *influence value* for each line, and the variance of a
sum over independent draws is known. A metric's formula takes totals over the lines, so its
influence values are the terms of those totals, each times the formula's slope in that total. The
slopes come from evaluating the formula itself at nudged totals.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product, repeat
from operator import sub
from typing import NamedTuple, TypeVar

from metrics_core.formula import Result
from metrics_core.formula.expression import inputs_of
from metrics_core.inference import variances
from metrics_core.inference.bootstrap import Plan, Resamples, as_columns, replicates
from metrics_core.inference.evaluator import Cells
from metrics_core.inference.variances import Total, sums_by, total, total_weight
from metrics_core.metrics.resampling import Influence, Inputs, MatrixCell, Resampler, RowSums
from metrics_core.numerics.steps import Steps, packed
from metrics_core.study.jobs import Job

Name = TypeVar("Name", bound=Hashable)
# A total is nudged by this share of its standard error, and a cell by this share of its size.
_OF_ERROR, _OF_CELL = 1e-3, 1e-5


class Linear(NamedTuple):
    """A metric near its estimate: the totals that it moves with, each with its slope.

    A quantile moves with the share of the rows below it, and `at_share` gives its value when that
    share is shifted.
    """

    slopes: Sequence[tuple[Total, float]]
    at_share: Callable[[float], float] | None = None


# It linearises any metric of one group. A total that several need is added up only once.
Lineariser = Callable[[Result], Steps[Linear]]


def of_sums(plan: Plan, preparing: Steps[Resampler]) -> Steps[Lineariser]:
    """For metrics whose inputs are sums of per-line terms."""
    sums = yield from preparing
    if not isinstance(sums, RowSums):
        raise TypeError("a group that is not made of sums or cells must give its influence values")
    jobs = {name: Job(total(plan, terms)) for name, terms in sums.terms.items()}
    jobs["n"] = Job(total_weight(plan))

    def linear(result: Result) -> Steps[Linear]:
        named = {"n", *(one.name for one in inputs_of(result.metric.expression))}
        values, totals = dict.fromkeys(jobs, math.nan), {}
        # The totals that the formula names are enough, unless it is undefined without the others.
        for names in ([name for name in jobs if name in named], jobs):
            for name in names:
                totals[name] = yield from jobs[name].awaited()
                values[name] = totals[name].value
            if not math.isnan(replicates(result, as_columns([sums.inputs(values)]))[0]):
                break
        nudges = {name: _OF_ERROR * one.norm for name, one in totals.items() if one.norm}
        slopes = _slopes(result, nudges, (yield from _nudged(sums.inputs, values, nudges)))
        return Linear([(totals[name], slope) for name, slope in slopes.items()])

    return linear


def of_cells(plan: Plan, cells: Cells, lines: Iterable[MatrixCell]) -> Steps[Lineariser]:
    """For the metrics of a confusion matrix, given each line's cell."""
    numbers: defaultdict[MatrixCell, int] = defaultdict(lambda: len(numbers))
    codes = yield from packed(map(numbers.__getitem__, lines), "i")
    sizes = yield from sums_by(codes, len(numbers), plan.weighted(plan.counts or repeat(1)))
    parts = [cells.parts(cell) if cells.parts else [cell] for cell in numbers]
    values: defaultdict[MatrixCell, float] = defaultdict(float)
    for own, size in zip(parts, sizes, strict=True):
        for part in own:
            values[part] += size
    nudges = {part: _OF_CELL * value for part, value in values.items() if value}
    nudged = yield from _nudged(cells.inputs, values, nudges)

    def by_cell(terms: Sequence[float]) -> Steps[Total]:
        return total(plan, map(terms.__getitem__, codes))

    def by_metric(result: Result) -> Steps[Linear]:
        slopes = _slopes(result, nudges, nudged)
        influence = [sum(slopes.get(part, 0.0) for part in own) for own in parts]
        return Linear([((yield from by_cell(influence)), 1.0)])

    # Four cells take fewer passes over the lines than their metrics would. Many classes take more.
    if cells.parts:
        return by_metric
    jobs = {cell: Job(by_cell([float(cell == other) for other in numbers])) for cell in nudges}

    def by_four_cells(result: Result) -> Steps[Linear]:
        slopes = []
        for cell, slope in _slopes(result, nudges, nudged).items():
            slopes.append(((yield from jobs[cell].awaited()), slope))
        return Linear(slopes)

    return by_four_cells


def of_influence(plan: Plan, preparing: Steps[Influence]) -> Steps[Linear]:
    """For a metric that gives its own influence values."""
    values, at_share = yield from preparing
    own = yield from total(plan, values)
    if at_share is None:
        return Linear([(own, 1.0)])
    weight = yield from total_weight(plan)
    share = own.value / weight.value
    return Linear([(own, 1 / weight.value), (weight, -share / weight.value)], at_share)


def standard_error(plan: Plan, metric: Linear) -> Steps[float]:
    draws, (largest, moves) = math.ceil(plan.size / plan.block), _moves(metric)
    variance = yield from _covariance(moves, moves)
    return largest * math.sqrt(max(variance, 0.0) * draws / (draws - 1))


def correlation(first: Linear, second: Linear) -> Steps[float]:
    ours, theirs = _moves(first)[1], _moves(second)[1]
    spread = (yield from _covariance(ours, ours)) * (yield from _covariance(theirs, theirs))
    return (yield from _covariance(ours, theirs)) / math.sqrt(spread) if spread > 0 else 0.0


def _covariance(
    ours: Sequence[tuple[Total, float]], theirs: Sequence[tuple[Total, float]]
) -> Steps[float]:
    covariance = 0.0
    for (one, move), (other, its_move) in product(ours, theirs):
        covariance += move * its_move * (yield from variances.correlation(one, other))
    return covariance


def _moves(metric: Linear) -> tuple[float, list[tuple[Total, float]]]:
    """The largest move that one total causes, and each total's as a share of it.

    Squaring the moves themselves would overflow for errors near the limits of doubles.
    """
    moves = [(one, move) for one, slope in metric.slopes if (move := slope * one.norm)]
    largest = max((abs(move) for _, move in moves), default=0.0)
    return largest, [(one, move / largest) for one, move in moves]


def _nudged(
    inputs: Callable[[Mapping[Name, float]], Inputs],
    totals: Mapping[Name, float],
    nudges: Mapping[Name, float],
) -> Steps[Resamples]:
    """The formulas' inputs with each total in turn nudged up, and then down."""
    nudged = []
    for name, nudge in nudges.items():
        nudged += [inputs({**totals, name: totals[name] + step}) for step in (nudge, -nudge)]
        yield None
    return as_columns(nudged)


def _slopes(result: Result, nudges: Mapping[Name, float], nudged: Resamples) -> dict[Name, float]:
    """The metric's slope in each total, by central differences of its own formula."""
    values = replicates(result, nudged) if nudges else ()
    rises = zip(nudges.items(), map(sub, values[::2], values[1::2]), strict=True)
    return {name: rise / (2 * nudge) for (name, nudge), rise in rises}
