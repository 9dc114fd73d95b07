"""Runs in the browser: the bootstrap of AUC and AP alone, as the Compare tab drives it."""

from time import perf_counter

from metrics_core.inference.models import results_of
from metrics_core.study import Dataset, Study
from metrics_core.tasks.binary.evaluator import EVALUATOR


def seconds_each(table: str, resamples: int) -> float:
    """Each resample of AP yields AUC as well. Preparation and DeLong's interval are counted in."""
    study = Study(Dataset(table), {"resamples": str(resamples)})
    start = perf_counter()
    summary = results_of(study, EVALUATOR, ("auc", "ap"))
    elapsed = perf_counter() - start
    if summary.intervals["ap"].resamples != resamples:
        raise AssertionError("not every resample was drawn")
    return elapsed / resamples
