"""The long computations, each kept until a setting that it rests on changes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from metrics_core.formula import Result
from metrics_core.inference import delong
from metrics_core.inference.bootstrap import Plan, Replicates, resample
from metrics_core.inference.evaluator import Cells, Family
from metrics_core.inference.options import RESAMPLES, SEED
from metrics_core.inference.work import Job
from metrics_core.metrics import resampled_sums
from metrics_core.metrics.multiclass.matrix import Cell
from metrics_core.metrics.resampled_sums import Joint
from metrics_core.numerics.steps import Steps
from metrics_core.study import Study, derived


class _Placements(NamedTuple):
    job: Job[delong.Sides]
    errors_against: WeakKeyDictionary[Job[delong.Sides], Job[Result]]


@derived
def resamples(study: Study, family: Family) -> Job[Replicates]:
    plan, measure, draws = family.plan(study), family.measure, (study[RESAMPLES], study[SEED])
    assert measure is not None
    if not isinstance(measure, Cells):
        return Job(resample(plan, measure(study), *draws))
    if plan.is_plain:
        cells, counts = zip(*sorted(measure.tally(study).items()), strict=True)
        return Job(_of_cells(measure, cells, list(map(int, counts)), *draws))
    return Job(
        resample(plan, resampled_sums.cells(measure.lines(study) or (), measure.figures), *draws)
    )


def paired_resamples(
    first: Study, second: Study, family: Family, joint: Job[Joint] | None
) -> list[Job[Replicates]]:
    """Two models' figures on the same resamples. Those of a `joint` table are drawn from it."""
    if joint is None:
        return [resamples(first, family), resamples(second, family)]
    measure, draws = family.measure, (first[RESAMPLES], first[SEED])
    assert isinstance(measure, Cells)

    def of_side(side: int) -> Steps[Replicates]:
        pairs, counts = zip(*sorted((yield from joint.awaited()).items()), strict=True)
        return (yield from _of_cells(measure, [pair[side] for pair in pairs], counts, *draws))

    return [Job(of_side(0)), Job(of_side(1))]


def cross_table(first: Study, second: Study, family: Family) -> Job[Joint] | None:
    """None unless the family's rows can be resampled by their cells."""
    cells, plan = family.measure, family.plan(first)
    if not isinstance(cells, Cells) or not plan.is_plain:
        return None
    ours, theirs = cells.lines(first), cells.lines(second)
    if ours is not None and theirs is not None:
        return Job(resampled_sums.cross_table(ours, theirs, plan.counts)).hurried(plan.lines)
    # A matrix alone can be paired only with a constant prediction.
    tally = {cell: int(size) for cell, size in cells.tally(first).items() if size}
    constant = next((cell[1] for cell, size in cells.tally(second).items() if size), 0)
    constants = [(truth, constant) for truth, _ in tally]
    return Job(resampled_sums.cross_table(tally, constants, list(tally.values()))).hurried(
        len(tally)
    )


@derived
def standard_error(study: Study, family: Family) -> Job[Result]:
    return _error_of(_placements(study, family).job).hurried(family.plan(study).lines)


def paired_error(first: Study, second: Study, family: Family) -> Job[Result]:
    ours, theirs = _placements(first, family), _placements(second, family).job
    if theirs not in ours.errors_against:
        ours.errors_against[theirs] = _error_of(ours.job, theirs).hurried(family.plan(first).lines)
    return ours.errors_against[theirs]


@derived
def _placements(study: Study, family: Family) -> _Placements:
    assert family.scored is not None
    return _Placements(Job(delong.placements(family.scored(study))), WeakKeyDictionary())


def _error_of(ours: Job[delong.Sides], theirs: Job[delong.Sides] | None = None) -> Job[Result]:
    def steps() -> Steps[Result]:
        minus = None if theirs is None else (yield from theirs.awaited())
        return (yield from delong.standard_error((yield from ours.awaited()), minus))

    return Job(steps())


def _of_cells(
    measure: Cells, cells: Iterable[Cell], counts: Sequence[int], resamples: int, seed: int
) -> Steps[Replicates]:
    plan = Plan("rows", sum(counts), counts)
    return resample(plan, resampled_sums.cells(cells, measure.figures), resamples, seed)
