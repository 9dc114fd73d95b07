"""With `data`, strings name the columns of a frame."""

import datetime
import inspect

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import metrics_core
from metrics_core import InputError, binary, multiclass, ranking, regression
from metrics_core.api import frames
from metrics_core.api.arguments import Options
from metrics_core.tasks import TASKS

COLUMNS = {
    "fraud": [1, 1, 0, 0, 1, 0, None, 0],
    "new": [0.9, 0.4, 0.8, 0.3, 0.7, 0.1, 0.5, 0.2],
    "old": [0.6, 0.2, 0.7, 0.3, 0.5, 0.4, 0.5, None],
    "segment": list("aaaabbbb"),
    "paid": [10, 30, 5, 5, 60, 5, 5, 5],
    "day": [datetime.date(2026, 1, 1 + row // 4) for row in range(8)],
    "unused": [[row] for row in range(8)],
}
every_frame = pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table, dict])


@every_frame
def test_strings_name_columns_and_the_result_keeps_the_names(frame):
    result = binary(
        "fraud", "new", data=frame(COLUMNS), group="segment", amount="paid", time="day",
        cost_fn="paid", cost_fp="2",
    )  # fmt: skip
    assert (result.rows, result.auc.value) == (7, pytest.approx(10 / 12))
    assert result.groups["a"].auc.value == 0.75
    assert (result.cost.value, result.daily.days) == (32, 2)
    assert result.to_dict()["columns"] == {
        "label": "fraud", "score": ["new"], "group": "segment", "amount": "paid", "time": "day",
        "cost_fn": "paid",
    }  # fmt: skip


@every_frame
def test_several_models_are_a_list_of_names_or_a_mapping_to_them(frame):
    data = frame(COLUMNS)
    assert list(binary("fraud", ["new", "old"], data=data).models) == ["new", "old"]
    renamed = binary("fraud", {"A": "new", "B": COLUMNS["old"]}, data=data)
    assert renamed.models["B"].auc.value == pytest.approx(4 / 9)
    assert "old" in binary("fraud", "new", data=data, baselines="old").baselines


@pytest.mark.parametrize("lower", [True, "new", ["new"]])
def test_a_direction_reaches_a_named_column(lower):
    result = binary("fraud", "new", data=COLUMNS, lower_is_positive=lower)
    assert result.auc.value == pytest.approx(2 / 12)


def test_a_column_may_have_the_name_of_another_role():
    data = {"score": [1, 1, 0, 0]}
    assert (
        binary("score", [0.9, 0.4, 0.8, 0.3], data=data, lower_is_positive=True).auc.value == 0.25
    )


@every_frame
def test_the_other_calculators(frame):
    pets = {"is": ["cat", "dog", "dog"], "cat": [0.8, 0.6, 0.1], "dog": [0.2, 0.4, 0.9]}
    pets["both"] = [[0.8, 0.2], [0.6, 0.4], [0.1, 0.9]]
    for given in (
        {"probabilities": ["cat", "dog"]},
        {"probabilities": "both", "classes": ["cat", "dog"]},
    ):
        assert multiclass("is", data=frame(pets), **given).matrix == [[1, 0], [1, 1]]
    numbers = frame({"y": [1, 2], "p": [2, 5], "w": [3, 1]})
    assert regression("y", "p", data=numbers, weights="w").mae.value == 1.5
    lists = frame({"got": [["a", "b"], ["c", "d"]], "gold": [["a"], ["d"]]})
    assert ranking(retrieved="got", relevant="gold", data=lists, k=2).mrr_at_k.value == 0.75
    assert (
        ranking("fraud", "new", query="segment", data=frame(COLUMNS), k=1).precision_at_k.value == 1
    )


@pytest.mark.parametrize("frame", [pl.DataFrame, pa.table])
def test_columns_and_whole_frames_need_no_data_keyword(frame):
    truth, scores = frame(COLUMNS)["fraud"], frame({name: COLUMNS[name] for name in ("new", "old")})
    assert binary(truth, scores).models["new"].auc.value == pytest.approx(10 / 12)
    chances = frame({"cat": [0.8, 0.1], "dog": [0.2, 0.9]})
    assert multiclass(["cat", "dog"], probabilities=chances).accuracy.value == 1


def test_a_pandas_index_and_numbered_columns_can_be_named():
    data = pd.DataFrame(COLUMNS).set_index("segment").rename(columns={"new": 1})
    assert list(binary("fraud", "1", data=data, group="segment").groups) == ["a", "b"]


@pytest.mark.parametrize(
    ("scores", "data", "said"),
    [
        ("nwe", COLUMNS, 'no column "nwe".*fraud, new, old'),
        (["new", "new"], COLUMNS, 'both called "new"'),
        ("new", pd.DataFrame([[1, 2, 3]], columns=["fraud", "new", "new"]), 'both called "new"'),
        ("new", "table.csv", "given a path"),
        ("new", pd.Series([1]), "given a Series"),
    ],
)
def test_what_cannot_be_found_is_refused(scores, data, said):
    with pytest.raises(InputError, match=said):
        binary("fraud", scores, data=data)


def test_every_keyword_that_takes_a_column_can_name_one():
    annotations = dict(Options.__annotations__)
    for name in TASKS.keys() - {"counts"}:
        parameters = inspect.signature(getattr(metrics_core, name)).parameters
        annotations |= {key: one.annotation for key, one in parameters.items()}
    of_columns = {key for key, kind in annotations.items() if "Iterable[typing.Any]" in str(kind)}
    not_of_rows = {"classes", "vector_classes", "matrix", "order"}
    assert of_columns - not_of_rows == frames.ONE_COLUMN | frames.SEVERAL_COLUMNS


def test_series_with_different_indexes_get_a_note():
    truth, scores = pd.Series([1, 1, 0, 0]), pd.Series([0.9, 0.4, 0.8, 0.3])
    shuffled = binary(truth, scores.sort_values())
    assert "paired by position" in shuffled.notes[0]
    assert "paired by position" in shuffled.at(0.2).notes[0]
    assert "索引" in binary("y", scores[::-1], data=truth.to_frame("y"), language="zh").notes[0]
    assert not any("index" in note for note in binary(truth, scores).notes)


@pytest.mark.parametrize(
    ("theirs", "ours"), [("sample_weight", "weights"), ("pos_label", "positive")]
)
def test_a_keyword_of_scikit_learn_gets_our_name(theirs, ours):
    with pytest.raises(TypeError, match=f"'{theirs}'; here it is called '{ours}'"):
        binary([1, 0], [0.9, 0.1], **{theirs: 1})
