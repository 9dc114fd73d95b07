import pytest

from metrics_core.formula import Undefined
from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.tasks.multiclass.task import TASK


def summary(text, **settings):
    return TASK.summarise(Study(Dataset(text), settings))


def values(found):
    return {
        r.metric.key: None if isinstance(r.value, Undefined) else r.value for r in found.results
    }


def note(found, key):
    (params,) = [note.params for note in found.notes if note.key == key]
    return params


def test_a_class_never_predicted_and_a_class_never_true():
    found = summary("truth,predicted\na,a\na,a\na,a\na,d\na,b\nb,b\nb,b\nc,b\n")
    expected = {
        "accuracy": 0.625,
        "kappa": 0.41463414634146345,
        "mcc": 0.47295265146345866,
        "macro_precision": 0.375,
        "macro_recall": 0.4,
        "macro_f1": 0.35416666666666663,
        "weighted_precision": 0.75,
        "weighted_f1": 0.6354166666666666,
    }
    assert {key: values(found)[key] for key in expected} == pytest.approx(expected)
    never_predicted = {"precision": None, "recall": 0, "f1": 0, "support": 1}
    assert values(found.parts["classes"]["c"]) == never_predicted
    assert note(found, "multiclass.note.zeroed_precision")["classes"] == ("c",)
    assert note(found, "multiclass.note.zeroed_recall")["classes"] == ("d",)


def test_class_names_like_numbers():
    found = summary("truth,predicted\n2.1,2.1\n2.10,2.1\n2.10,2.10\nother,other\n4,4.0\n")
    assert found.facts["class_names"] == ["2.1", "2.10", "4", "other"]
    assert values(found)["macro_f1"] == pytest.approx(5 / 6)


def test_probabilities_are_matched_by_name():
    text = "truth,pear,fig,kiwi\npear,0.5,0.25,0.25\nfig,0.25,0.5,0.25\nkiwi,0.125,0.125,0.75\n"
    found = values(summary(text, probability=("kiwi", "pear", "fig")))
    assert (found["accuracy"], found["brier"]) == (1, 0.28125)
    assert found["log_loss"] == pytest.approx(0.5579921445238906)


def test_the_tables_first_column_wins_a_tie():
    found = summary("truth,b,a\na,0.5,0.5\nb,0.5,0.5\n", probability=("a", "b"))
    assert (found.facts["class_names"], found.facts["matrix"]) == (["b", "a"], [[1, 0], [1, 0]])


def test_a_column_for_a_class_that_never_occurs_counts_only_among_the_probabilities():
    found = summary("truth,p_a,p_b,p_c\na,0.5,0.25,0.25\nb,0.25,0.5,0.25\n")
    assert found.facts["class_names"] == ["a", "b"]
    assert [values(found)[key] for key in ("macro_f1", "brier", "macro_auc")] == [1, 0.375, 1]
    assert note(found, "multiclass.note.no_auc")["classes"] == ("c",)


def test_a_missing_cell_leaves_its_row_out_only_where_it_is_needed():
    found = summary("truth,predicted,a,b\na,a,0.5,0.5\nb,b,,0.9\nb,a,,0.9\nb,,0.25,0.75\na,?,1,0\n")
    assert (found.rows, values(found)["accuracy"]) == ((4, 1), 0.5)
    assert values(found)["brier"] == pytest.approx((0.5 + 0.125 + 0) / 3)
    assert note(found, "multiclass.note.own_rows")["count"] == 3
    assert values(found.parts["classes"]["?"])["auc"] is None


def test_logits_rank_and_decide_but_have_no_loss():
    found = summary("truth,a,b\na,2,-1\nb,-3,4\n", probability=("a", "b"))
    keys = ("accuracy", "macro_auc", "log_loss", "brier")
    assert [values(found)[key] for key in keys] == [1, 1, None, None]


def test_the_floor_and_the_sums_count_rows_and_not_lines():
    text = "truth,a,b,n\na,0,1,3\nb,0.5,0.25,4\n"
    found = summary(text, probability=("a", "b"), count="n", log_floor="0.25")
    assert values(found)["log_loss"] == pytest.approx(1.3862943611198906)
    assert note(found, "note.floored")["count"] == 3
    assert note(found, "multiclass.note.sums")["count"] == 4


def test_weights_keep_raw_counts_and_rows_left_out_bring_no_class():
    text = (
        "truth,predicted,w,n,part\na,a,0.5,2,test\na,b,3,1,test\nb,b,2,4,test\n"
        "c,c,0,1,test\nd,d,1,1,train\ne,,1,1,test\n"
    )
    found = summary(text, weight="w", count="n", split="part")
    assert found.facts["class_names"] == ["a", "b"]
    assert found.facts["matrix"] == [[1, 3], [0, 8]]
    assert found.facts["raw_matrix"] == [[2, 1], [0, 4]]
    b = found.parts["classes"]["b"]
    assert (b.counts, b.raw_counts, found.rows.used) == ((8, 3, 0, 1), (4, 1, 0, 2), 7)


def test_more_classes_than_a_byte_holds():
    rows = "".join(f"c{k},c{k}\nc{k},c{(k + 1) % 300}\n" for k in range(300))
    found = values(summary("truth,predicted\n" + rows))
    assert (found["macro_f1"], found["kappa"]) == pytest.approx((0.5, 149 / 299))


@pytest.mark.parametrize(
    "text",
    [
        ",x,y,z\nx,5,1,0\ny,2,3,0\nz,0,1,3\n",
        ",z,x,y\nx,,5,1\ny,,2,3\nz,3,,1\n",
        "x,y,z\n5,1,0\n2,3,0\n0,1,3\n",
        "x,5,1,0\ny,2,3,0\nz,0,1,3\n",
        "5 1 0\n2 3 0\n0 1 3\n",
        "true\\pred,0,1,2\n0,5,1,0\n1,2,3,0\n2,0,1,3\n",
        "[[ 5  1  0]\n [ 2  3  0]\n [ 0  1  3]]",
        "array([[5, 1, 0],\n       [2, 3, 0],\n       [0, 1, 3]], dtype=int64)",
        ",x,y,z,Total\nx,5,1,0,6\ny,2,3,0,5\nz,0,1,3,4\nTotal,7,5,3,15\n",
        "Predicted x y z All\nActual\nx 5 1 0 6\ny 2 3 0 5\nz 0 1 3 4\nAll 7 5 3 15\n",
        ",预测晴,预测阴,预测雨\n实际晴,5,1,0\n实际阴,2,3,0\n实际雨,0,1,3\n",
    ],
)
def test_the_forms_of_a_matrix(text):
    found = summary(text, matrix="true")
    assert (found.facts["matrix"], found.rows) == ([[5, 1, 0], [2, 3, 0], [0, 1, 3]], (15, 0))
    assert values(found)["mcc"] == pytest.approx(0.5932304315188924)


def test_a_matrix_with_an_empty_corner_is_recognised():
    assert summary(",x,y\nx,5,1\ny,2,3\n").facts["matrix"] == [[5, 1], [2, 3]]


def test_a_cross_table_may_lack_a_column():
    found = summary(",x,y\nx,5,1\ny,2,3\nz,1,0\n", matrix="true")
    assert found.facts["matrix"] == [[5, 1, 0], [2, 3, 0], [1, 0, 0]]


def test_a_matrix_may_have_the_prediction_in_its_rows():
    found = summary("Prediction,x,y\nx,5,1\ny,2,3\n", matrix="true", matrix_rows="predicted")
    assert found.facts["matrix"] == [[5, 2], [1, 3]]


def test_huge_counts_stay_exact():
    found = summary(f",x,y\nx,{10**20 + 1},1\ny,0,1e30\n", matrix="true")
    assert found.facts["matrix"] == [[10**20 + 1, 1], [0, 10**30]]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (",x,y\nx,5,-1\ny,2,3\n", "cells"),
        (",x,y\nx,5,NA\ny,2,3\n", "cells"),
        ("[[5, 1], [2]]", "cells"),
        ("5,1,0\n2,3,0\n", "not_square"),
        (",x,x\nx,5,1\ny,2,3\n", "same_name"),
        (",a,b\nx,5,1\ny,2,3\n", "unmatched"),
        (",x,Y\nx,5,1\ny,2,3\n", "unmatched"),
        (",x,y,Total\nx,5,1,6\ny,2,3,9\n", "totals"),
        ("Prediction,x,y\nx,5,1\ny,2,3\n", "which_way"),
    ],
)
def test_a_faulty_matrix_is_refused(text, problem):
    with pytest.raises(Refusal) as raised:
        summary(text, matrix="true")
    assert raised.value.message.key == f"multiclass.problem.{problem}"
