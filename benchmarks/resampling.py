"""Runs in the browser: the bootstrap of AUC and AP alone, as the Compare tab drives it."""

from time import perf_counter

from metrics_core.evaluation.evidence import questions
from metrics_core.evaluation.study import Dataset, Study


def seconds_each(table: str, resamples: int) -> float:
    """With the preparation counted in. Blocks of one row make AUC a bootstrap too, not DeLong."""
    study = Study(Dataset(table), {"resamples": str(resamples), "block": "1"})
    start = perf_counter()
    (model,) = questions.models(study, "binary", ("auc", "ap")).finish()
    elapsed = perf_counter() - start
    if any(model.summary.intervals[key].resamples != resamples for key in ("auc", "ap")):
        raise AssertionError("not every resample was drawn")
    return elapsed / resamples
