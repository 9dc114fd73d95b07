"""What the scripts that make examples share."""

import csv
from collections.abc import Iterable
from typing import Any

from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from metrics_core.views.resources import SITE


def held_out_probabilities(model: Any, features: Any, labels: Any) -> Any:
    """Each row is predicted by a model that was fitted without it."""
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scaled = make_pipeline(StandardScaler(), model)
    return cross_val_predict(scaled, features, labels, cv=folds, method="predict_proba")


def write_example(name: str, /, **columns: Iterable[object]) -> None:
    with (SITE / "examples" / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        for row in zip(*columns.values(), strict=True):
            writer.writerow(f"{cell:.4g}" if isinstance(cell, float) else cell for cell in row)
