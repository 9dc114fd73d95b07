"""Divides a study's scores into ten bands. `tables.deciles` prints them."""

from metrics_core.metrics.binary.deciles import Band, bands
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.results import unweighted_sweep
from metrics_core.tasks.binary.sample import has_scores, sweep


@derived
def deciles(study: Study) -> list[Band]:
    if not has_scores(study):
        raise Refusal(Message("problem.needs_scores"))
    return bands(sweep(study), unweighted_sweep(study))


def decile_columns(study: Study) -> dict[str, list[object]]:
    return dict(zip(Band._fields, map(list, zip(*deciles(study), strict=True)), strict=True))
