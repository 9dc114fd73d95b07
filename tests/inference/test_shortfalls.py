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


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize(("halfway", "expected"), [(7, ["interval.near_the_limit"]), (9, [])])
def test_an_auc_that_rests_on_few_rows_out_of_order_is_warned_of(halfway, expected, direction):
    """Each of `halfway` positives lies below half of the negatives."""
    scores = [200] * (60 - halfway) + [49.5] * halfway + list(range(100))
    columns = {"y": [1] * 60 + [0] * 100, "a": [direction * score for score in scores]}
    interval = summary("binary", columns, **BINARY, intervals=True, resamples=10).intervals["auc"]
    assert [warning.key for warning in interval.warnings] == expected


@pytest.mark.parametrize("key", ["cost", "saving", "amount_recall", "saving_vs_current"])
@pytest.mark.parametrize(("large", "expected"), [(2, []), (4, ["interval.few_amounts"])])
def test_money_that_rests_on_few_amounts_is_warned_of(key, large, expected):
    """26 misses, and one amount in five is large. They count as 26 × 9/10 or 26 × 16/25."""
    columns = {
        "y": [1] * 60 + [0] * 60,
        "a": [0.2] * 26 + [0.8] * 34 + [0.2] * 30 + [0.8] * 30,
        "amount": [large, 1, 1, 1, 1] * 24,
    }
    money = {"cost_fn": "amount", "cost_fp": 1, "amount": "amount", "current_threshold": 0.9}
    given = summary("binary", columns, **BINARY, **money, intervals=True, resamples=400)
    assert [warning.key for warning in given.intervals[key].warnings] == expected
