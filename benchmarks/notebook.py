"""The peer: what an analyst would run natively, with pandas and scikit-learn."""

from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn import metrics

_THRESHOLD_CALLS: tuple[Callable[[Any, Any], object], ...] = (
    metrics.confusion_matrix,
    metrics.accuracy_score,
    metrics.precision_score,
    metrics.recall_score,
    metrics.f1_score,
    lambda truth, flagged: metrics.fbeta_score(truth, flagged, beta=2),
    metrics.balanced_accuracy_score,
    metrics.matthews_corrcoef,
)


class Run(NamedTuple):
    """In seconds. `step` is the part of `whole` that a new threshold would repeat."""

    whole: float
    step: float
    auc: float


def evaluate(path: Path) -> Run:
    start = perf_counter()
    table = pd.read_csv(path)
    if table["label"].dtype != int:
        table = table.dropna()
        table["label"] = (table["label"] == "yes").astype(int)
    truth, scores = table["label"].to_numpy(), table["score"].to_numpy()
    auc = metrics.roc_auc_score(truth, scores)
    metrics.average_precision_score(truth, scores)
    metrics.roc_curve(truth, scores)
    metrics.precision_recall_curve(truth, scores)
    flagged = (scores >= 0.5).astype(int)
    middle = perf_counter()
    for call in _THRESHOLD_CALLS:
        call(truth, flagged)
    end = perf_counter()
    return Run(end - start, end - middle, auc)


def resample_seconds(path: Path, resamples: int) -> float:
    table, draw = pd.read_csv(path), np.random.default_rng(0)
    truth, scores = table["label"].to_numpy(), table["score"].to_numpy()
    start = perf_counter()
    for _ in range(resamples):
        rows = draw.integers(len(truth), size=len(truth))
        metrics.roc_auc_score(truth[rows], scores[rows])
        metrics.average_precision_score(truth[rows], scores[rows])
    return (perf_counter() - start) / resamples
