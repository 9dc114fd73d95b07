"""Every result names the columns that it used, and says where its left-out rows are."""

import pytest

from metrics_core import binary

TABLE = """site,label,a,b,w,amount
x,1,0.9,0.2,1,10
x,0,0.8,0.1,2,20
y,1,0.4,0.7,1,5
y,0,0.3,0.6,1,8
"""


def test_json_has_each_role_under_its_option(command):
    options = ["--score", "a", "--score", "4", "--weight", "W", "--group", "site"]
    costs = ["--cost-fn", "amount", "--cost-fp", "2"]
    assert command("binary", "--json", *options, *costs, table=TABLE).json["columns"] == {
        "label": "label",
        "score": ["a", "b"],
        "weight": "w",
        "cost_fn": "amount",
        "group": "site",
    }


@pytest.mark.parametrize(
    ("name", "table", "line"),
    [
        ("binary", "1,0.9\n0,0.2\n", "Truth: Column 1 · Score: Column 2"),
        ("multiclass", "pred,actual\na,a\nb,c\n", "Truth: actual · Prediction: pred"),
        ("regression", "y,y_hat\n1.5,2\n3,2.5\n", "Truth: y · Prediction: y_hat"),
        ("ranking", "qid,rel,score\nq,1,0.5\nq,0,0.2\n", "Truth: rel · Score: score · Query: qid"),
    ],
)
def test_the_terminal_and_the_report_start_with_the_columns(command, tmp_path, name, table, line):
    report = tmp_path / "report.html"
    assert command(name, "--report", str(report), table=table).out.splitlines()[0] == line
    assert line in report.read_text("utf-8")


def test_a_notebook_names_the_models():
    result = binary([1, 0], {"old": [0.6, 0.7], "<new>": [0.9, 0.1]})
    assert "Score: old, &lt;new&gt;" in result._repr_html_()


def test_typed_counts_have_no_columns(command):
    cells = ["--tp", "1", "--fp", "2", "--fn", "3", "--tn", "4"]
    assert "columns" not in command("counts", "--json", *cells).json


def test_an_ignored_column_is_never_guessed(command):
    table = "label,score,prob\n1,0.9,0.1\n0,0.2,0.8\n"
    assert command("binary", table=table).status == 2
    result = command("binary", "--json", "--ignore", "prob", table=table).json
    assert result["columns"] == {"label": "label", "score": ["score"]}


def test_many_invalid_rows_cast_doubt_on_the_reading_first(command):
    rows = ["1,0.9", "0,0.1"] * 20

    def refusal(bad):
        return command("binary", table="\n".join(["label,score", *rows, *["1,x"] * bad])).error

    assert "--separator" not in refusal(4)
    many = refusal(5)
    assert many.index("--separator") < many.index("line 42") < many.index("--skip-invalid")


def test_a_long_list_of_left_out_lines_says_where_the_rest_are(command):
    def notes(blank):
        table = "label,score\n1,0.9\n0,0.1\n" + "1,NA\n" * blank
        return command("binary", "--json", table=table).json["notes"][0]

    assert "--rows" in notes(11) and "--rows" not in notes(10)
