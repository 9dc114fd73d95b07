"""The warnings beside intervals that rest on too few rows."""

import pytest
from evidence_tables import mixed, summary

BINARY = {"label": "y", "score": "a"}
REGRESSION = {"label": "truth", "predicted": "new"}
MULTICLASS = {"label": "kind", "predicted": "said"}
ROWS = mixed(120)


@pytest.mark.parametrize(
    ("task", "changed", "settings", "key", "warned"),
    [
        ("binary", {}, BINARY, "auc", []),
        ("binary", {}, BINARY, "f1", []),
        ("binary", {"y": [1] * 29 + [0] * 91}, BINARY, "auc", ["scarce_class"]),
        ("binary", {"y": [1] * 29 + [0] * 91}, BINARY, "recall", []),
        ("binary", {}, BINARY | {"threshold": 0.7}, "f1", ["scarce_cell"]),
        ("binary", {"w": [100] + [1] * 119}, BINARY | {"weight": "w"}, "brier", ["uneven"]),
        ("multiclass", {}, MULTICLASS, "macro_f1", []),
        ("multiclass", {"kind": ["x"] * 100 + ["y"] * 20}, MULTICLASS, "kappa", ["scarce_class"]),
        ("regression", {}, REGRESSION, "mse", []),
        ("regression", {}, REGRESSION | {"unit": "shop"}, "mse", ["few_for_metric"]),
        ("regression", {}, REGRESSION, "p90_ae", []),
        ("regression", {}, REGRESSION, "p95_ae", ["few_for_metric"]),
    ],
)
def test_an_interval_is_warned_of_by_what_it_rests_on(task, changed, settings, key, warned):
    given = summary(task, ROWS | changed, **settings, intervals=True, resamples=10, level=0.9)
    keys = [one.key.removeprefix("interval.") for one in given.intervals[key].warnings]
    assert [one for one in keys if one not in ("few_resamples", "no_width")] == warned
