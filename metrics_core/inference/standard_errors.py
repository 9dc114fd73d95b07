"""The jobs that linearise a large table's metrics, for one model or for two on the same rows."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from metrics_core.formula import Result
from metrics_core.inference import linearisation
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Cells, MetricGroup
from metrics_core.inference.linearisation import Linear, Lineariser
from metrics_core.inference.resampling import cross_table
from metrics_core.metrics.resampling import MatrixCell
from metrics_core.numerics.steps import Steps
from metrics_core.study import Study, derived
from metrics_core.study.jobs import Job


class StandardErrors(NamedTuple):
    """A metric's standard error under each model, and the correlation of two models' estimates.

    A quantile's error is that of the share of rows below it, which `at_shares` turn into values.
    """

    by_model: Sequence[float]
    at_shares: Sequence[Callable[[float], float] | None]
    correlation: float = 0.0

    @property
    def is_finite(self) -> bool:
        return all(map(math.isfinite, [*self.by_model, self.correlation]))


@derived
def standard_errors(
    first: Study, second: Study | None, group: MetricGroup, key: str
) -> Job[StandardErrors]:
    """The standard errors of the metric with this key, which must be defined for each model."""
    plan, studies = group.plan(first), [first, second] if second else [first]
    if second and (sides := _by_cross_table(first, second, group)):
        models = [
            _applied(side.awaited(), _result(study, group, key))
            for side, study in zip(sides, studies, strict=True)
        ]
    else:
        models = [_linear(study, group, key).awaited() for study in studies]

    def steps() -> Steps[StandardErrors]:
        metrics, errors = [], []
        for model in models:
            metrics.append((yield from model))
            errors.append((yield from linearisation.standard_error(plan, metrics[-1])))
        correlation = (yield from linearisation.correlation(*metrics)) if second else 0.0
        return StandardErrors(errors, [metric.at_share for metric in metrics], correlation)

    # Four cells take no time, so their intervals follow the slider. Two models need their table.
    joint = cross_table(first, second, group) if second else None
    is_counted = not second or (joint is not None and joint.finished)
    is_instant = plan.is_plain and group.cells and not group.cells.parts and is_counted
    return Job(steps()).finish_if_small(0 if is_instant else plan.lines)


@derived
def _linear(study: Study, group: MetricGroup, key: str) -> Job[Linear]:
    result = _result(study, group, key)
    if callable(group.influence):
        return Job(linearisation.of_influence(group.plan(study), group.influence(study, result)))
    return Job(_applied(_lineariser(study, group).awaited(), result))


@derived
def _lineariser(study: Study, group: MetricGroup) -> Job[Lineariser]:
    plan, cells = group.plan(study), group.cells
    if cells is None:
        assert callable(group.resampler)
        return Job(linearisation.of_sums(plan, group.resampler(study)))
    if plan.is_plain:
        lines, counts = zip(*sorted(cells.sizes(study).items()), strict=True)
        return Job(_by_cells(cells, lines, list(map(int, counts))))
    return Job(linearisation.of_cells(plan, cells, cells.of_lines(study)))


@derived
def _by_cross_table(first: Study, second: Study, group: MetricGroup) -> list[Job[Lineariser]]:
    """Two matrices over the cells of their cross table, if they have one."""
    joint, cells = cross_table(first, second, group), group.cells
    if joint is None or cells is None:
        return []

    def of_side(side: int) -> Steps[Lineariser]:
        pairs, counts = zip(*sorted((yield from joint.awaited()).items()), strict=True)
        return (yield from _by_cells(cells, [pair[side] for pair in pairs], counts))

    return [Job(of_side(0)), Job(of_side(1))]


def _by_cells(
    cells: Cells, lines: Sequence[MatrixCell], counts: Sequence[int]
) -> Steps[Lineariser]:
    """Independent rows that share a cell count as one line, so their number costs nothing."""
    return linearisation.of_cells(Plan("rows", sum(counts), counts), cells, lines)


def _applied(preparing: Steps[Lineariser], result: Result) -> Steps[Linear]:
    lineariser = yield from preparing
    return (yield from lineariser(result))


def _result(study: Study, group: MetricGroup, key: str) -> Result:
    return group.results_for(study, (key,))[0]
