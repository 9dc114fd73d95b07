import pytest

from metrics_core import InputError
from metrics_core.api.multiclass import multiclass

TRUTH = ["cat", "cat", "dog", "fox"]
PREDICTED = ["cat", "dog", "dog", "fox"]
ROWS = [[0.5, 0.25, 0.25], [0.25, 0.5, 0.25], [0, 1, 0], [0.25, 0.25, 0.5]]
TABLE = "label,predicted\ncat,cat\ncat,dog\ndog,dog\nfox,fox\n"


def test_python_and_the_command_give_the_same_document(command):
    document = command("multiclass", "--json", table=TABLE).json
    assert multiclass(TRUTH, PREDICTED).to_dict() == document
    assert document["matrix"] == [[1, 1, 0], [0, 1, 0], [0, 0, 1]]
    assert document["most_confused"] == [{"truth": "cat", "predicted": "dog", "count": 1}]
    assert document["classes"]["dog"]["metrics"]["precision"]["value"] == 0.5


def test_the_terminal_shows_the_matrix_and_the_working(command):
    lines = [" ".join(line.split()) for line in command("multiclass", table=TABLE).out.splitlines()]
    assert {"cat 1 1 0 2", "Total 1 2 1 4", "cat → dog 1"} <= set(lines)
    assert "Σ Pₖ / K = (1 + 0.5 + 1) / 3 = 2.5 / 3 = 0.8333" in lines


def test_a_matrix_takes_no_column_options(command):
    refused = command("multiclass", "--matrix", "--weight", "x", table=",x,y\nx,1,2\ny,3,4\n")
    assert (refused.status, "--weight" in refused.error) == (2, True)


@pytest.mark.parametrize("names", [("cat", "dog", "fox"), ("label", "matrix", "weight"), (2, 1, 0)])
def test_probabilities_as_rows_or_as_named_columns(names):
    truth = [names[0], *names]
    by_rows = multiclass(truth, probabilities=ROWS, classes=names, weights=[1, 1, 1, 1])
    columns = dict(zip(names, zip(*ROWS, strict=True), strict=True))
    by_name = multiclass(truth, probabilities=columns)
    assert by_rows.brier.value == by_name.brier.value == (0.375 + 0.875 + 0 + 0.375) / 4
    assert list(by_name.classes) == list(map(str, names))
    assert by_name.classes[str(names[1])].roc_curve()[1] == (1, 0, 1)
    assert by_name.classes[str(names[1])].pr_curve()[0] == (1, 1, 1)


def test_a_matrix_as_rows():
    result = multiclass(matrix=[[5, 1], [2, 3]])
    assert (result.matrix, result.classes["1"].counts) == ([[5, 1], [2, 3]], (3, 1, 2, 5))
    with pytest.raises(InputError, match="no probability column"):
        result.classes["1"].roc_curve()


def test_names_stay_text_in_a_notebook():
    html = multiclass(["<b>", "x"], ["<b>", "<b>"])._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ({"labels": TRUTH}, TypeError, "give labels with"),
        ({"labels": TRUTH, "probabilities": ROWS}, TypeError, "give classes"),
        ({"labels": TRUTH, "matrix": ROWS}, TypeError, "takes no labels"),
        ({"labels": TRUTH, "probabilities": ROWS, "classes": ["cat"]}, InputError, "differ"),
        ({"labels": TRUTH, "probabilities": {"cat": [1] * 4}}, InputError, "dog, fox"),
        ({"matrix": [[1, 2], [3]]}, InputError, "same length"),
        ({"matrix": [[1, 2], [3, None]]}, InputError, "cannot be read"),
        ({"matrix": [[1, 2], [3, 4]], "classes": ["a", "a"]}, InputError, "Two classes"),
        ({"labels": TRUTH, "predicted": TRUTH, "weights": [1, 1, -1, 1]}, InputError, "line 3"),
    ],
)
def test_faulty_arguments(arguments, error, text):
    with pytest.raises(error, match=text):
        multiclass(**arguments)
