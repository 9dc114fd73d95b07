import pytest

import metrics_core


@pytest.fixture
def truth(tmp_path):
    (path := tmp_path / "truth.csv").write_text("patient,ill\n3,1\n2,0\n1,1\n")
    return path


def replays(result, folder, **second):
    metrics_core.report(result, folder / "report.html", data=folder / "data.csv")
    return bool(metrics_core.replay(folder / "report.html", folder / "data.csv", **second))


def test_every_calculator_takes_a_truth_file(truth):
    joined = {"id": [1, 2, 3], "truth_file": truth}
    assert metrics_core.binary(None, [0.9, 0.5, 0.4], **joined).auc.value == 0.5
    assert metrics_core.multiclass(None, [1, 0, 1], **joined).accuracy.value == 1
    assert metrics_core.regression("ill", [1, 3, 1], **joined).mae.value == 1
    assert metrics_core.ranking(None, [3, 2, 1], k=2, **joined).recall_at_k.value == 0.5


def test_a_report_with_a_truth_file_replays(truth, tmp_path):
    result = metrics_core.binary("ill", [0.9, 0.5, 0.4], id=[1, 2, 3], truth_file=truth)
    assert replays(result, tmp_path, truth_file=truth)


def test_the_truth_comes_from_one_place(truth):
    with pytest.raises(TypeError, match="name of its column"):
        metrics_core.binary([1, 0], [0.9, 0.5], id=[1, 2], truth_file=truth)
    with pytest.raises(TypeError, match="give id"):
        metrics_core.binary(None, [0.9, 0.5], truth_file=truth)


def test_one_row_for_each_model(tmp_path):
    long = {"id": [1, 2, 1, 2], "model_column": ["a", "a", "b", "b"]}
    result = metrics_core.binary([1, 0, 1, 0], [0.9, 0.1, 0.3, 0.4], **long)
    assert {name: one.auc.value for name, one in result.models.items()} == {"a": 1, "b": 0}
    assert result.at({"a": 0.5, "b": 0.2}).models["b"].recall.value == 1
    assert replays(result, tmp_path)


def test_lists_of_ids(tmp_path):
    retrieved, relevant = [["a", 'b "c"', "文"], (1, 2)], [{'b "c"', "z"}, {2: 3}]
    result = metrics_core.ranking(retrieved=retrieved, relevant=relevant, query=["p", "q"])
    assert result.per_query()["recall_at_k"] == {"p": 0.5, "q": 1}
    assert replays(result, tmp_path)
    with pytest.raises(TypeError, match="order"):
        metrics_core.ranking(retrieved=[{"a", "b"}], relevant=[["a"]])
