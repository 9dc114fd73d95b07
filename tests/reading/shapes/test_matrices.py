import pytest

PRINTED = {
    "pandas with margins": (
        "Predicted   0   1  All\n"
        "Actual                \n"
        "0          37   7   44\n"
        "1           6  36   42\n"
        "All        43  43   86\n"
    ),
    "pandas, unnamed": "col_0   0   1\nrow_0        \n0      37   7\n1       6  36\n",
    "a data frame": "    0   1\n0  37   7\n1   6  36\n",
    "a data frame with long names": (
        "          Predicted 0  Predicted 1\n"
        "Actual 0           37            7\n"
        "Actual 1            6           36\n"
    ),
    "names with spaces": (
        "Predicted   big cat  small dog\n"
        "Actual                       \n"
        "big cat          37          7\n"
        "small dog         6         36\n"
    ),
    "R": "      predicted\nactual cat dog\n   cat  37   7\n   dog   6  36\n",
    "R, numbered": "      predicted\nactual  0  1\n     0 37  7\n     1  6 36\n",
    "R, unnamed": "   \n     0  1\n  0 37  7\n  1  6 36\n",
    "R, logical": "       \n        FALSE TRUE\n  0    37    7\n  1     6   36\n",
    "R's matrix": "     [,1] [,2]\n[1,]   37    7\n[2,]    6   36\n",
    "saved with margins": "Actual,0,1,All\n0,37,7,44\n1,6,36,42\nAll,43,43,86\n",
    "a corner": "actual\\predicted,cat,dog\ncat,37,7\ndog,6,36\n",
    "a corner, numbered": "actual/predicted,0,1\n0,37,7\n1,6,36\n",
    "a Chinese corner": "真实\\预测,阳性,阴性\n阳性,37,7\n阴性,6,36\n",
    "Chinese sides": ",预测为正,预测为负\n实际为正,37,7\n实际为负,6,36\n",
    "typed": (
        ",Predicted Positive,Predicted Negative\nActual Positive,37,7\nActual Negative,6,36\n"
    ),
    "Markdown": ("| | cat | dog |\n|---|---|---|\n| cat | 37 | 7 |\n| dog | 6 | 36 |\n"),
    "NumPy": "[[37  7]\n [ 6 36]]",
    "Python": "[[37, 7], [6, 36]]",
    "PyTorch": "tensor([[37,  7],\n        [ 6, 36]], device='cuda:0')",
    "with a title": "Confusion matrix:\n[[37  7]\n [ 6 36]]\n",
    "Weka": (
        "=== Confusion Matrix ===\n"
        "\n"
        "  a  b   <-- classified as\n"
        " 37  7 |  a = yes\n"
        "  6 36 |  b = no\n"
    ),
}


@pytest.mark.parametrize("text", PRINTED.values(), ids=PRINTED)
def test_a_matrix_is_recognised(evaluate, text):
    assert evaluate("multiclass", text).json["matrix"] == [[37, 7], [6, 36]]


@pytest.mark.parametrize("name", ["binary", "regression", "ranking"])
@pytest.mark.parametrize("text", [*list(PRINTED.values())[::3], "37,7\n6,36\n", "[[9, 1], [2, 8]]"])
def test_other_calculators_point_to_multiclass(evaluate, name, text):
    error = evaluate(name, text).error
    assert "multiclass calculator" in error
    assert "metrics-core counts" in error


def test_a_bare_square_is_a_question_only_where_it_could_be_rows(evaluate):
    error = evaluate("multiclass", "37,7\n6,36\n").error
    assert ("--matrix" in error, "--label 1" in error) == (True, True)
    assert evaluate("multiclass", "37,7\n7,37\n", "--label", "1").values["accuracy"] == 0
    assert evaluate("multiclass", "5 1 0\n2 3 0\n0 1 3\n").values["accuracy"] == 11 / 15
    assert evaluate("multiclass", "1,1\n0,1\n").values["accuracy"] == 0.5


def test_two_plain_rows_are_still_rows(evaluate):
    assert evaluate("regression", "30,31\n25,24\n").values["mae"] == 1
    assert evaluate("binary", "1,3\n0,9\n").values["auc"] == 0
    assert evaluate("regression", "37,7\n6,36\n", "--label", "1").values["mae"] == 30


def test_the_prediction_in_the_rows_is_asked_about(evaluate):
    text = "          Reference\nPrediction no yes\n       no  37   7\n"
    text += "       yes  6  36\n\n Kappa : 1\n"
    assert "--matrix-rows" in evaluate("multiclass", text).error
    found = evaluate("multiclass", text, "--matrix-rows", "predicted")
    assert found.json["matrix"] == [[37, 6], [7, 36]]


def test_shares_or_probabilities(evaluate):
    text = "true,cat,dog\ncat,0.8,0.2\ndog,0.3,0.7\n"
    as_rows, as_matrix = evaluate("multiclass", text), evaluate("multiclass", text, "--matrix")
    assert (as_rows.values["accuracy"], "--matrix" in as_rows.notes) == (1, True)
    assert (as_matrix.values["accuracy"], "sizes are unknown" in as_matrix.notes) == (0.75, True)
    assert evaluate("multiclass", "[[0.8 0.2]\n [0.3 0.7]]").values["accuracy"] == 0.75
