"""How many independent draws a table has, in all and in its scarcest class or cell (rule 23)."""

from collections.abc import Callable, Iterable
from itertools import repeat
from operator import eq

from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Cells, MetricGroup
from metrics_core.inference.variances import total_weight
from metrics_core.metrics.binary.sweep import OTHER_CLASS
from metrics_core.numerics.steps import Steps, batches
from metrics_core.study import Study, derived
from metrics_core.study.jobs import Job

# With this many draws the normal approximation is good enough, so counting stops here.
ENOUGH = 30


@derived
def fewest_draws(study: Study, group: MetricGroup) -> Job[int]:
    """The least number of rows, units or blocks that any of the group's strata has.

    A class that is never predicted, as by a baseline, has no cells: they are empty by design.
    """
    plan, strata = group.plan(study), group.strata
    known, masks = [plan.size // plan.block], list[Iterable[int]]()
    if isinstance(strata, Cells):
        sizes = strata.sizes(study)
        predicted = {cell[1] for cell, size in sizes.items() if size}
        cells = [cell for cell in sizes if cell[1] in predicted]
        if plan.is_plain:
            known += (int(sizes[cell]) for cell in cells)
        else:
            masks += (map(eq, strata.of_lines(study), repeat(cell)) for cell in cells)
    elif strata is not None:
        members = strata(study)
        masks += members, members.translate(OTHER_CLASS)

    def steps() -> Steps[int]:
        for mask in masks:
            known.append((yield from _draws_with(plan, mask)))
        return min(ENOUGH, *known)

    # The first few lines nearly always settle it.
    job = Job(steps())
    job.step()
    return job.finish_if_small(plan.lines)


@derived
def effective_draws(study: Study, plan_of: Callable[[Study], Plan]) -> Job[float]:
    """How many draws of equal weight would tell as much as these: (Σ w)² / Σ w², after Kish."""
    plan = plan_of(study)

    def steps() -> Steps[float]:
        weight = yield from total_weight(plan)
        return 1 / (plan.block / plan.size + (weight.norm / weight.value) ** 2)

    return Job(steps()).finish_if_small(plan.lines if plan.weights or plan.units else 0)


def _draws_with(plan: Plan, mask: Iterable[int]) -> Steps[int]:
    """How many draws hold a line of the mask. A line belongs to the block of its first row."""
    draws = iter(plan.units or plan.blocks())
    sizes = plan.counts if plan.counts and plan.drawn == "rows" else repeat(1)
    each, seen = zip(draws, sizes, strict=False), dict[int, int]()
    for batch in batches(mask, 512):
        # The mask comes first, so that its end takes nothing more from the lines.
        seen.update(line for wanted, line in zip(batch, each, strict=False) if wanted)
        if sum(seen.values()) >= ENOUGH:
            break
        yield None
    return sum(seen.values())
