"""`--rows`, and the same from Python."""

import errno
import stat

import pytest
from rows_tab import records

import metrics_core
from metrics_core.api.files import write_file

TABLE = """\
id,outcome,new,old,part
a,1,0.9,0.2,test
b,0,0.7,,test

c,1,,0.8,test
d,1,0.1,0.6,train
e,1,0.4,0.6,test
"""
COLUMNS = ("--label", "outcome", "--score", "new", "--score", "old", "--split", "part")


def test_every_row_is_written_in_the_tables_order_with_each_models_outcome(command, tmp_path):
    path = tmp_path / "rows.csv"
    assert command("binary", *COLUMNS, "--rows", str(path), "--json", table=TABLE).json["counts"]
    assert path.read_text("utf-8").splitlines() == [
        "line,outcome_,outcome_old,id,outcome,new,old,part",
        "2,tp,fn,a,1,0.9,0.2,test",
        "3,fp,left_out,b,0,0.7,,test",
        "5,left_out,tp,c,1,,0.8,test",
        "6,other_part,other_part,d,1,0.1,0.6,train",
        "7,fn,tp,e,1,0.4,0.6,test",
    ]


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("multiclass", "truth,predicted\na,a\nb,a\n", {"outcome": ["right", "wrong"]}),
        (
            "regression",
            "truth,predicted\n0.6,0.8\n3,1\n2,2\n",
            {"outcome": ["too_high", "too_low", "exact"], "error": ["0.2", "-2.0", "0.0"]},
        ),
        (
            "ranking",
            "relevance,score\n0,0.1\n1,0.9\n",
            {"outcome": ["irrelevant_in_top", "relevant_in_top"], "rank": ["2", "1"]},
        ),
    ],
)
def test_each_calculator_writes_its_own_outcomes(command, tmp_path, name, table, expected):
    command(name, "--rows", str(tmp_path / "rows.csv"), table=table)
    rows = records((tmp_path / "rows.csv").read_text("utf-8"))
    assert {column: [row[column] for row in rows] for column in expected} == expected


def test_a_matrix_is_refused_and_an_earlier_file_stays(command, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("earlier")
    run = command("multiclass", "--rows", str(path), table=",a,b\na,5,1\nb,2,7\n")
    assert (run.status, path.read_text()) == (2, "earlier")
    assert "no rows to list" in run.error


def test_the_input_is_never_overwritten(command, tmp_path):
    path = tmp_path / "input.csv"
    path.write_text(TABLE)
    run = command("binary", str(path), *COLUMNS, "--rows", str(path))
    assert (run.status, path.read_text()) == (2, TABLE)
    assert "--rows names the input" in run.error


def test_a_write_that_fails_half_way_leaves_the_earlier_file_and_nothing_else(tmp_path):
    def pieces():
        yield "half"
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "rows.csv"
    path.write_text("earlier")
    with pytest.raises(OSError, match="No space") as raised:
        write_file(path, pieces())
    assert raised.value.filename == str(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    path, link = tmp_path / "rows.csv", tmp_path / "link.csv"
    path.touch(0o600)
    link.symlink_to(path)
    write_file(link, ["新"])
    assert (path.read_text("utf-8"), stat.S_IMODE(path.stat().st_mode)) == ("新", 0o600)


def test_python_gives_the_same_outcomes_and_rows_is_still_a_count():
    result = metrics_core.binary([1, 0, 1, None], [0.9, 0.7, 0.4, 0.1], cost_fn=5, cost_fp=2)
    assert result.rows == 3
    assert result.outcomes() == {
        "line": [1, 2, 3, 4],
        "outcome": ["tp", "fp", "fn", "left_out"],
        "cost": [0, 2, 5, None],
    }
    assert result.at(0.3).outcomes()["outcome"] == ["tp", "fp", "tp", "left_out"]
    assert result.outcomes_csv().splitlines()[:2] == [
        "line,outcome,cost,label,score",
        "1,tp,0,1,0.9",
    ]


def test_a_model_a_group_and_a_baseline_have_their_own_outcomes():
    scores = {"new": [0.9, 0.7, 0.1], "old": [0.1, 0.1, 0.1]}
    result = metrics_core.binary([1, 0, 0], scores, group=["x", "y", "x"], baselines=True)
    assert result.models["old"].outcomes() == {"line": [1, 2, 3], "outcome": ["fn", "tn", "tn"]}
    assert result.groups["x"].outcomes()["outcome"] == ["tp", "left_out", "tn"]
    assert result.baselines["majority"].outcomes()["outcome"] == ["fn", "tn", "tn"]


def test_what_has_no_rows_of_its_own_says_so():
    with pytest.raises(metrics_core.InputError, match="no rows to list"):
        metrics_core.counts(tp=1, fp=2, fn=3, tn=4).outcomes()
    of_class = metrics_core.multiclass(["a", "b"], ["a", "a"]).classes["a"]
    of_query = metrics_core.ranking([1, 0], [2, 1], query=["q", "r"]).query("q")
    for part in (of_class, of_query):
        with pytest.raises(metrics_core.InputError, match="whole evaluation"):
            part.outcomes()
