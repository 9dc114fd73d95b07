import doctest
import math
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import metrics_core
from metrics_core import InputError, Undefined

LABELS, SCORES = [1, 1, 0, 0], [0.9, 0.4, 0.8, 0.3]
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "column", [list, tuple, iter, np.array, lambda values: pd.Series(values, index=[7, 3, 9, 1])]
)
def test_any_kind_of_column(column):
    result = metrics_core.binary(column(LABELS), column(SCORES))
    assert (result.auc.value, result.counts, result.threshold) == (0.75, (1, 1, 1, 1), 0.5)
    assert result.at(0.4).counts == (2, 1, 0, 1)


def test_a_result_prints_its_working():
    precision = metrics_core.counts(tp=6, fp=4, fn=2, tn=8).precision
    assert str(precision) == "TP / (TP + FP) = 6 / (6 + 4) = 6 / 10 = 0.6000"
    assert (precision.text, precision.reason) == ("0.6000", None)


def test_undefined_says_why_in_either_language():
    precision = metrics_core.counts(tp=0, fp=0, fn=1, tn=9, language="zh").precision
    assert isinstance(precision.value, Undefined)
    assert precision.reason == "TP + FP = 0：没有样本被判为正类。"


def test_a_float32_score_is_positive_at_its_own_threshold():
    scores = np.array([0.7, 0.1], dtype=np.float32)
    assert metrics_core.binary(np.array([True, False]), scores).at(scores[0]).counts.tp == 1


def test_the_curves_hold_every_threshold_and_each_can_be_used():
    result = metrics_core.binary(LABELS, SCORES)
    assert result.roc_curve() == [
        (math.inf, 0, 0),
        (0.9, 0, 0.5),
        (0.8, 0.5, 0.5),
        (0.4, 0.5, 1),
        (0.3, 1, 1),
    ]
    assert result.pr_curve() == [(0.9, 0.5, 1), (0.8, 0.5, 0.5), (0.4, 1, 2 / 3), (0.3, 1, 0.5)]
    for threshold, _, tpr in result.roc_curve():
        assert result.at(threshold).recall.value == tpr


def test_missing_values_are_left_out_and_counted():
    result = metrics_core.binary([*LABELS, None, 1], pd.Series([*SCORES, 0.5, math.nan]))
    assert result.to_dict()["rows"] == {"used": 4, "left_out": 2}
    assert "2 rows" in result.notes[0]


def test_options():
    result = metrics_core.binary(["b", "b", "a"], [1, 3, 2], positive="b", lower_is_positive=True)
    assert (result.threshold, result.counts) == (2, (1, 1, 1, 0))
    decided = metrics_core.binary(LABELS, predicted=[1, 0, 0, 0], beta=0.5)
    assert (decided.fbeta.value, decided.threshold) == (5 / 6, None)
    with pytest.raises(AttributeError, match="no metric 'auc'"):
        _ = decided.auc
    with pytest.raises(InputError, match="needs scores"):
        decided.at(0.5)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: metrics_core.binary([1, 0], [0.5]), "1 value"),
        (lambda: metrics_core.binary([1, 2], [0.5, 0.6]), "positive"),
        (lambda: metrics_core.binary([1, 0], [0.5, math.inf]), "line 2.*inf"),
        (lambda: metrics_core.binary([], []), "no data"),
        (lambda: metrics_core.binary(LABELS, SCORES, beta=0), "beta"),
        (lambda: metrics_core.binary(LABELS, SCORES).at(math.nan), "threshold"),
        (lambda: metrics_core.binary(LABELS, SCORES, language="fr"), "language"),
        (lambda: metrics_core.counts(tp=1.5, fp=0, fn=0, tn=0), "tp"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(InputError, match=words):
        call()


def test_a_notebook_shows_cards_without_dead_links():
    html = metrics_core.counts(tp=0, fp=0, fn=1, tn=9)._repr_html_()
    assert 'data-metric="accuracy" data-value="0.9"' in html
    assert "href" not in html


def test_neither_numpy_nor_pandas_is_imported():
    program = "import sys, metrics_core as m; m.binary([1], [1]); print(sorted(sys.modules))"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT)
    assert "'metrics_core.api.binary'" in modules
    assert "'numpy'" not in modules
    assert "'pandas'" not in modules


def test_examples_in_docstrings_hold():
    paths = [p for p in (ROOT / "metrics_core").rglob("*.py") if ">>> " in p.read_text("utf-8")]
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]
    outcomes = [doctest.testmod(import_module(name.removesuffix(".__init__"))) for name in names]
    assert all(outcome.attempted and not outcome.failed for outcome in outcomes)


def test_every_public_name_is_in_the_docs():
    documented = (ROOT / "docs" / "api.md").read_text("utf-8")
    for name in metrics_core.__all__:
        assert getattr(metrics_core, name)
        assert f"`{name}" in documented
