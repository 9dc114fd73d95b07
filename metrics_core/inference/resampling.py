"""The jobs of inference. Each is kept, however far it has come, until a setting it read changes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from metrics_core.formula import Result
from metrics_core.inference import delong
from metrics_core.inference.bootstrap import Plan, Resamples, resample
from metrics_core.inference.evaluator import Cells, MetricGroup
from metrics_core.inference.options import RESAMPLES, SEED
from metrics_core.metrics.binary.ranks import Ranks
from metrics_core.metrics.resampling import MatrixCell, cell_sums
from metrics_core.numerics.masks import paired
from metrics_core.numerics.steps import Steps, batches, packed
from metrics_core.study import Study, derived
from metrics_core.study.cache import reused
from metrics_core.study.facets import member
from metrics_core.study.jobs import Job
from metrics_core.study.time_options import EVERY

# How many rows two models put into each pair of cells.
CrossTable = Mapping[tuple[MatrixCell, MatrixCell], int]


@derived
def resampling(study: Study, group: MetricGroup) -> Job[Resamples]:
    plan, resampler, draws = group.plan(study), group.resampler, (study[RESAMPLES], study[SEED])
    assert resampler is not None
    if not isinstance(resampler, Cells):
        return Job(resample(plan, resampler(study), *draws), is_slow=True)
    if plan.is_plain:
        cells, counts = zip(*sorted(resampler.sizes(study).items()), strict=True)
        return Job(_by_cells(resampler, cells, list(map(int, counts)), *draws), is_slow=True)
    return Job(
        resample(plan, cell_sums(resampler.of_lines(study), resampler.inputs), *draws),
        is_slow=True,
    )


@derived
def paired_resampling(first: Study, second: Study, group: MetricGroup) -> list[Job[Resamples]]:
    """Two models on the same resamples. A matrix's are drawn from the models' cross table."""
    joint = cross_table(first, second, group) if isinstance(group.resampler, Cells) else None
    if joint is None:
        return [resampling(first, group), resampling(second, group)]
    resampler, draws = group.resampler, (first[RESAMPLES], first[SEED])
    assert isinstance(resampler, Cells)

    def of_side(side: int) -> Steps[Resamples]:
        pairs, counts = zip(*sorted((yield from joint.awaited()).items()), strict=True)
        return (yield from _by_cells(resampler, [pair[side] for pair in pairs], counts, *draws))

    return [Job(of_side(side), is_slow=True) for side in (0, 1)]


@derived
def cross_table(first: Study, second: Study, group: MetricGroup) -> Job[CrossTable] | None:
    """The two models' cross table. None unless the rows can be resampled by their cells."""
    cells, plan = group.cells, group.plan(first)
    if cells is None or not plan.is_plain:
        return None
    predicted = {cell[1] for cell, size in cells.sizes(second).items() if size}
    if len(predicted) > 1:
        ours, theirs = cells.lines(first), cells.lines(second)
        # A matrix alone is paired only with a constant prediction.
        assert ours is not None and theirs is not None
        if cells.parts is None and plan.counts is None:
            return Job(_binary_cross_table(*ours, theirs[1])).finish_if_small(plan.lines)
        lines = zip(*ours, strict=True), zip(*theirs, strict=True)
        return Job(_cross_table(*lines, plan.counts)).finish_if_small(plan.lines)
    # Beside a constant, such as a baseline, the first model's matrix says it all.
    sizes = {cell: int(size) for cell, size in cells.sizes(first).items() if size}
    constants = [(truth, min(predicted, default=0)) for truth, _ in sizes]
    return Job(_cross_table(sizes, constants, list(sizes.values()))).finish_if_small(len(sizes))


@derived
def delong_error(first: Study, second: Study | None, group: MetricGroup) -> Job[Result]:
    """The standard error of the first model's AUC, or of its difference from the second's."""
    narrowed, plan = member(first), group.plan(first)
    # Models are not compared within periods, so nothing else there would use the ranks.
    is_alone = second is None and narrowed and narrowed[0] is EVERY and plan.counts is None
    if is_alone and group.sweep:
        ours = Job(delong.unpaired_sides(group.sweep(first)))
    else:
        ours = _placements(first, group)
    theirs = _placements(second, group) if second else None

    def steps() -> Steps[Result]:
        minus = None if theirs is None else (yield from theirs.awaited())
        return (yield from delong.standard_error((yield from ours.awaited()), minus))

    return Job(steps()).finish_if_small(plan.lines)


@derived
def _placements(study: Study, group: MetricGroup) -> Job[delong.Sides]:
    assert group.ranks is not None
    return reused(study, _placing, group.ranks(study), group.plan(study).counts)


def _placing(ranks: Job[Ranks], counts: Sequence[int] | None) -> Job[delong.Sides]:
    return Job(delong.placements(ranks.awaited(), counts))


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


def _binary_cross_table(*columns: Iterable[int]) -> Steps[CrossTable]:
    """The same table from the truth and two predictions of 0 or 1, counted as bytes."""
    masks = []
    for column in columns:
        masks.append(
            bytes(column if isinstance(column, bytes) else (yield from packed(column, "B")))
        )
    codes = paired(paired(masks[0], masks[1]), masks[2])
    cells = enumerate(product((0, 1), repeat=3))
    return {((y, a), (y, b)): rows for code, (y, a, b) in cells if (rows := codes.count(code))}
