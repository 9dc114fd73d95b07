"""Runs in the browser: the bootstrap of AUC and AP alone, as the Compare tab drives it."""

from time import perf_counter

from metrics_core.inference import questions
from metrics_core.study import Dataset, Study


def seconds_each(table: str, resamples: int) -> float:
    """Each resample of AP yields AUC as well. Preparation and DeLong's interval are counted in."""
    study = Study(Dataset(table), {"resamples": str(resamples)})
    start = perf_counter()
    (model,) = questions.models(study, "binary", ("auc", "ap")).finish()
    elapsed = perf_counter() - start
    if model.summary.intervals["ap"].resamples != resamples:
        raise AssertionError("not every resample was drawn")
    return elapsed / resamples
