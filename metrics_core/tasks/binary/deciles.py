"""A study's decile table, as bands and as named columns."""

from metrics_core.metrics.binary.deciles import Band, bands
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.problems import Message, Refusal
from metrics_core.study import Study, derived
from metrics_core.tasks.binary.results import unweighted
from metrics_core.tasks.binary.sample import has_scores, sample, sweep


@derived
def deciles(study: Study) -> list[Band]:
    if not has_scores(study):
        raise Refusal(Message("problem.needs_scores"))
    rows = unweighted(study) if sample(study).rows.has_weight_column else sweep(study)
    assert isinstance(rows, Sweep)
    return bands(sweep(study), rows)


def decile_columns(study: Study) -> dict[str, list[object]]:
    return dict(zip(Band._fields, map(list, zip(*deciles(study), strict=True)), strict=True))
