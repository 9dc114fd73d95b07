"""Data that runs in rows, in place of columns."""

import pytest
from reading_support import as_table, binary, columns, multiclass, note_keys, refusal, regression

PAIRS = [(3, 2.5), (-0.5, 0), (2, 2), (7, 8)]


@pytest.mark.parametrize(
    "text",
    [
        "y_true = [3, -0.5, 2, 7]\ny_pred = [2.5, 0.0, 2, 8]",
        ">>> y_pred = [2.5, 0.0, 2, 8]\n>>> y_true = [3, -0.5, 2, 7]\n>>> r2_score(y_true, y_pred)",
        "import numpy as np\na = np.array([3, -0.5,\n  2, 7,])  # cm\nb = np.array([2.5, 0, 2, 8])",
        "array([ 3. , -0.5,  2. ,  7. ], dtype=float32)\ntensor([2.5, 0.0, 2, 8], device='cpu')",
        "[ 3.  -0.5  2.   7. ]\n[2.5 0.  2.  8. ]",
        "obs <- c(3, -0.5, 2, 7)\npred <- c(2.5, 0, 2, 8)",
        "y = [3; -0.5; 2; 7];\nyhat = [2.5; 0; 2; 8];",
        "真实值：3, -0.5, 2, 7\n预测值：2.5，0，2，8。",
        "真实值：3、-0.5、2、7\n\n预测值：2.5 0 2 8",
        "actual,3,-0.5,2,7\npredicted,2.5,0,2,8",
        "Sales\n\nactual;3;-0,5;2;7;\npredicted;2,5;0;2;8;",
        ",0,1,2,3\ny_true,3,-0.5,2,7\ny_pred,2.5,0,2,8",
        "id\ta\tb\tc\td\ny_true\t3\t-0.5\t2\t7\ny_pred\t2.5\t0\t2\t8",
        "3 -0.5 2 7\n2.5 0 2 8",
    ],
)
def test_rows_become_columns_with_a_note(text):
    assert regression(text) == PAIRS
    assert note_keys(text) == ["data_in_rows"]


@pytest.mark.parametrize(
    "text",
    [
        "y_true = ['cat', \"a, b\", 'cat', 'fox']\ny_pred = ['cat', 'cat', 'a, b', 'fox']",
        'cat,"a, b",cat,fox\ncat,cat,"a, b",fox',
    ],
)
def test_classes_in_rows(text):
    assert multiclass(text) == [("cat", "cat"), ("a, b", "cat"), ("cat", "a, b"), ("fox", "fox")]


@pytest.mark.parametrize("mark", [",", " ", "\t"])
def test_rows_longer_than_the_limit_on_columns(mark):
    text = mark.join("10" * 15_000) + "\n" + mark.join(["0.75", "0.25"] * 15_000)
    assert binary(text) == [(1, 0.75), (0, 0.25)] * 15_000


@pytest.mark.parametrize(
    "text",
    [
        "37,7\n6,36",
        "[[37 7]\n [6 36]]",
        "[[37, 7, 1, 0], [6, 36, 2, 1]]",
        "[37, 7]\n[6, 36]",
        "cat: 37, 7\ndog: 6, 36",
        "cat,37,7,44\ndog,6,36,42",
        "true,cat,dog,fox,hen\ncat,37,7,2,1",
        "predicted  0   1\nactual\n0  37   7\n1   6  36",
        "actual positive,37,7\nactual negative,6,36",
        "1,0.9,0.8,0.7,0.6\n0,0.1,0.2,0.3,0.4",
        "s1,1,0.9,0.8,0.7\ns2,0,0.1,0.2,0.3",
        "label,a,b,c,d\n1,0.9,0.8,0.7,0.6",
        "true,pred,note\noutput,target,x\ntarget,output,y",
    ],
)
def test_matrices_and_short_tables_stay_as_they_are(text):
    assert "data_in_rows" not in note_keys(text)


def test_an_option_wins():
    assert columns("1,0,1\n0.9,0.2,0.4", data_in="rows") == {
        "1": ["1", "0", "1"],
        "2": ["0.9", "0.2", "0.4"],
    }
    for options in ({"data_in": "columns"}, {"header": 0}):
        assert as_table("3,1,2,7\n2,1,2,8", **options).row_count == 2


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("y_true = [1, 0, 1]\ny_pred = [1, 0]", "unequal_lengths"),
        ("label,1,0,1\nscore,0.9,0.2", "unequal_lengths"),
        ("[1 0 1 ... 0 1]\n[1 1 1 ... 0 0]", "shortened_list"),
    ],
)
def test_lists_that_are_not_whole(text, key):
    assert refusal(as_table, text).message.key == f"reading.{key}"


def test_a_missing_value_keeps_its_place():
    assert regression("y_true = [3, None, 2, 7]\ny_pred = [2, 1, , 8]") == [(3, 2), (7, 8)]
