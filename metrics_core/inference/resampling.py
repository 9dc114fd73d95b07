"""The jobs of inference. Each is kept, however far it has come, until a setting it read changes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from metrics_core.formula import Result
from metrics_core.inference import delong
from metrics_core.inference.bootstrap import Plan, Resamples, resample
from metrics_core.inference.evaluator import Cells, MetricGroup
from metrics_core.inference.options import RESAMPLES, SEED
from metrics_core.metrics.resampling import MatrixCell, cell_sums
from metrics_core.numerics.steps import Steps, batches
from metrics_core.study import Study, derived
from metrics_core.study.jobs import Job

# How many rows two models put into each pair of cells.
CrossTable = Mapping[tuple[MatrixCell, MatrixCell], int]


@derived
def resampling(study: Study, group: MetricGroup) -> Job[Resamples]:
    plan, resampler, draws = group.plan(study), group.resampler, (study[RESAMPLES], study[SEED])
    assert resampler is not None
    if not isinstance(resampler, Cells):
        return Job(resample(plan, resampler(study), *draws))
    if plan.is_plain:
        cells, counts = zip(*sorted(resampler.sizes(study).items()), strict=True)
        return Job(_by_cells(resampler, cells, list(map(int, counts)), *draws))
    return Job(resample(plan, cell_sums(resampler.lines(study) or (), resampler.inputs), *draws))


@derived
def paired_resampling(first: Study, second: Study, group: MetricGroup) -> list[Job[Resamples]]:
    """Two models on the same resamples. A matrix's are drawn from the models' cross table."""
    joint = cross_table(first, second, group)
    if joint is None:
        return [resampling(first, group), resampling(second, group)]
    resampler, draws = group.resampler, (first[RESAMPLES], first[SEED])
    assert isinstance(resampler, Cells)

    def of_side(side: int) -> Steps[Resamples]:
        pairs, counts = zip(*sorted((yield from joint.awaited()).items()), strict=True)
        return (yield from _by_cells(resampler, [pair[side] for pair in pairs], counts, *draws))

    return [Job(of_side(0)), Job(of_side(1))]


@derived
def cross_table(first: Study, second: Study, group: MetricGroup) -> Job[CrossTable] | None:
    """The two models' cross table. None unless the rows can be resampled by their cells."""
    cells, plan = group.resampler, group.plan(first)
    if not isinstance(cells, Cells) or not plan.is_plain:
        return None
    ours, theirs = cells.lines(first), cells.lines(second)
    if ours is not None and theirs is not None:
        return Job(_cross_table(ours, theirs, plan.counts)).finish_if_small(plan.lines)
    # A matrix alone can be paired only with a constant prediction.
    sizes = {cell: int(size) for cell, size in cells.sizes(first).items() if size}
    constant = next((cell[1] for cell, size in cells.sizes(second).items() if size), 0)
    constants = [(truth, constant) for truth, _ in sizes]
    return Job(_cross_table(sizes, constants, list(sizes.values()))).finish_if_small(len(sizes))


@derived
def delong_error(first: Study, second: Study | None, group: MetricGroup) -> Job[Result]:
    """The standard error of the first model's AUC, or of its difference from the second's."""
    ours, theirs = _placements(first, group), _placements(second, group) if second else None

    def steps() -> Steps[Result]:
        minus = None if theirs is None else (yield from theirs.awaited())
        return (yield from delong.standard_error((yield from ours.awaited()), minus))

    return Job(steps()).finish_if_small(group.plan(first).lines)


@derived
def _placements(study: Study, group: MetricGroup) -> Job[delong.Sides]:
    assert group.scored is not None
    return Job(delong.placements(group.scored(study)))


def _by_cells(
    resampler: Cells, cells: Iterable[MatrixCell], counts: Sequence[int], resamples: int, seed: int
) -> Steps[Resamples]:
    plan = Plan("rows", sum(counts), counts)
    return resample(plan, cell_sums(cells, resampler.inputs), resamples, seed)


def _cross_table(
    first: Iterable[MatrixCell], second: Iterable[MatrixCell], counts: Sequence[int] | None
) -> Steps[CrossTable]:
    joint: Counter[tuple[MatrixCell, MatrixCell]] = Counter()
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
