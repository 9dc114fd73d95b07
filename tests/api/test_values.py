"""Results act as their numbers, survive pickling, and become data frames."""

import copy
import math
import operator
import pickle
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from evidence_tables import mixed

import metrics_core
from metrics_core import binary, counts, multiclass, multilabel, ranking, regression

RESULT = binary([1, 1, 0, 0], [0.9, 0.4, 0.8, 0.3])
UNDEFINED = RESULT.at(2).precision
DATA = mixed(40) | {
    "part": ["validation", "test"] * 20,
    "day": [f"2026-01-{1 + row // 4:02}" for row in range(40)],
}
OPERATIONS = [getattr(operator, name) for name in "add sub mul truediv floordiv mod pow".split()]  # noqa: SIM905
OPERATIONS += [operator.lt, operator.le, operator.gt, operator.ge]


def test_a_metric_converts_and_formats():
    auc = RESULT["auc"]
    assert auc is RESULT.auc
    assert (float(auc), round(auc, 1), int(RESULT.alerts), -auc, abs(auc)) == (
        0.75,
        0.8,
        2,
        -0.75,
        0.75,
    )
    assert (f"{auc:.3f}", f"{auc:.0%}", f"{RESULT.alerts:d}") == ("0.750", "75%", "2")
    assert f"{auc}" == str(auc) and "= 0.7500" in str(auc)
    assert auc == 0.75 and auc != 0.5 and auc == pytest.approx(0.75) and {0.75: 1}[auc]
    assert math.isclose(auc, 0.75) and max(auc, RESULT.recall) is auc
    assert np.mean([auc, RESULT.recall]) == sum([auc, RESULT.recall]) / 2 == 0.625
    assert (np.array([0.5, 1]) < auc).tolist() == [True, False]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_metric_calculates_as_its_value_and_an_undefined_one_never_does(operation):
    assert operation(RESULT.auc, 2) == operation(0.75, 2)
    assert operation(2, RESULT.auc) == operation(2, 0.75)
    assert operation(RESULT.auc, RESULT.recall) == operation(0.75, 0.5)
    for operands in ((UNDEFINED, 1), (1, UNDEFINED), (RESULT.auc, UNDEFINED)):
        with pytest.raises(TypeError, match="nothing was predicted positive"):
            operation(*operands)


@pytest.mark.parametrize("convert", [float, int, round, abs, math.isnan, "{:.2f}".format])
def test_an_undefined_metric_is_no_number(convert):
    with pytest.raises(TypeError):
        convert(UNDEFINED)


def test_what_worked_on_an_object_still_does():
    assert UNDEFINED != 0 and UNDEFINED in [UNDEFINED] and "undefined" in f"{UNDEFINED}"
    assert RESULT.at(2).recall and RESULT.at(2).recall == 0
    assert "auc" in RESULT and "mae" not in RESULT
    assert not pd.api.types.is_list_like(RESULT)
    with pytest.raises(KeyError, match="there are accuracy"):
        RESULT["acu"]


def test_a_metric_serves_as_a_setting_and_a_difference_as_a_number():
    assert RESULT.at(RESULT.auc).threshold == 0.75
    two = binary([1, 1, 0, 0], {"new": [9, 8, 2, 1], "old": [9, 4, 8, 3]})
    assert two.comparisons["old"]["auc"] > 0 and f"{two.comparisons['old'].auc:+.2f}" == "+0.25"


def test_points_have_names_and_are_still_tuples():
    roc, pr = RESULT.roc_curve()[2], RESULT.pr_curve()[1]
    assert (roc.threshold, roc.fpr, roc.tpr) == roc == (0.8, 0.5, 0.5)
    assert list(pd.DataFrame([pr])) == ["threshold", "recall", "precision"]


@pytest.mark.parametrize("kind", [int, float, np.int64])
def test_a_class_or_group_answers_to_its_value_and_not_its_place(kind):
    truth, said = ([*map(kind, one)] for one in ([-1, 0, 0, 5], [-1, 0, 5, 5]))
    result = multiclass(truth, said, group=truth)
    assert result.classes[0].recall == result.groups[kind(0)].accuracy == 0.5
    assert 5 in result.classes and result.classes.get(1) is None
    with pytest.raises(KeyError):
        result.classes[1]


EVIDENCE = {"data": DATA, "group": "shop", "intervals": True, "resamples": 20, "baselines": True}
EVALUATIONS = {
    "binary": lambda: binary(
        "y", ["a", "b"], split="part", choose="cost", cost_fn=5, cost_fp=1, time="day",
        every="week", threshold_interval=True, require="groups.auc.low>=0.5", language="zh",
        **EVIDENCE,
    ),
    "combined": lambda: binary("y", ["a", "b"], combine=True, fold="shop", data=DATA),
    "iterators": lambda: binary(iter([1, 0, None]), iter([0.9, 0.2, 0.4]), wording="clinical"),
    "counts": lambda: counts(tp=0, fp=0, fn=1, tn=9, intervals=True, resamples=20),
    "multiclass": lambda: multiclass(
        "kind", "said", probabilities=["p_x", "p_y", "p_z"], **EVIDENCE
    ),
    "multilabel": lambda: multilabel(["a|b", "b", ""], ["a", "b", "a"], require="micro_f1>0.5"),
    "matrix": lambda: multiclass(matrix=[[5, 1], [2, 3]]),
    "regression": lambda: regression("truth", "new", tolerance=1, **EVIDENCE),
    "ranking": lambda: ranking("y", ["a", "b"], query="day", k=2, **EVIDENCE),
}  # fmt: skip


@pytest.mark.parametrize("name", EVALUATIONS)
def test_a_result_survives_pickling_whole(name):
    result = EVALUATIONS[name]()
    members = [*result.groups.values(), *getattr(result, "classes", {}).values()]
    for one in (result, *members[:1], *members[-1:]):
        loaded = pickle.loads(pickle.dumps(one))
        assert (loaded.to_dict(), repr(loaded)) == (one.to_dict(), repr(one))
        assert loaded._repr_html_() == one._repr_html_()
        assert loaded.to_frame().equals(one.to_frame())
    for part in (*result.metrics.values(), *result.comparisons.values(), *result.requirements):
        assert repr(pickle.loads(pickle.dumps(part))) == repr(part)


def test_a_loaded_result_keeps_its_data_as_it_was_read(tmp_path):
    scores = [0.9, 0.4, 0.8, 0.3]
    result = binary([1, 1, 0, 0], scores)
    scores.reverse()
    for loaded in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert loaded.at(0.4).counts == (2, 1, 0, 1) and loaded.auc == result.auc
        metrics_core.report(loaded, tmp_path / "r.html", data=tmp_path / "d.csv")
        assert metrics_core.replay(tmp_path / "r.html", tmp_path / "d.csv")


def test_a_frame_has_a_row_for_each_model_group_and_metric():
    scores = {"new": [0.9, 0.4, 0.8, 0.3, 0.7], "old": [0.1, 0.2, 0.7, 0.3, 0.5]}
    result = binary([1, 1, 0, 0, 1], scores, group=list("aaaab"), intervals=True, resamples=20)
    table = result.to_frame().fillna({"group": "all"}).set_index(["metric", "model", "group"])
    assert table.index.is_unique and len(table.loc["auc"]) == 6
    assert table.value["auc", "new", "a"] == 0.75 and table.value["auc", "old", "a"] == 0
    assert tuple(table.loc[("auc", "new", "all"), ["low", "high"]]) == result.auc.interval
    assert math.isnan(table.value["auc", "old", "b"])
    assert table.reason["auc", "old", "b"] == result.groups["b"].auc.reason
    assert set(result.models["old"].to_frame().model) == {"old"}
    assert set(result.groups["b"].to_frame().group) == {"b"}


def test_a_frame_of_another_library():
    assert RESULT.to_frame("polars").to_dicts() == RESULT.to_frame("pyarrow").to_pylist()
    assert RESULT.to_frame("polars").row(0) == ("score", None, "accuracy", 0.5, None, None, None)


def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert metrics_core.__version__ == project["project"]["version"]
