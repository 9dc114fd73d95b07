import io
import sys

import pytest

from metrics_core.cli import main
from metrics_core.publish.site.examples import examples

HOME = examples("binary")[0].text()


def test_json_of_the_home_example(command):
    printed = command("binary", "--json", table=HOME).json
    assert (printed["format"], printed["task"], printed["threshold"]) == (1, "binary", 0.5)
    assert printed["rows"] == {"used": 20, "left_out": 0}
    assert printed["counts"] == {"tp": 6, "fp": 4, "fn": 2, "tn": 8}
    assert printed["metrics"]["auc"]["value"] == 78 / 96
    assert printed["metrics"]["ap"]["value"] == pytest.approx(0.7607142857142857)
    assert printed["metrics"]["precision"] == {
        "value": 0.6,
        "text": "0.6000",
        "formula": "TP / (TP + FP)",
        "steps": "6 / (6 + 4) = 6 / 10 = 0.6000",
    }


def test_counts_have_no_rows_or_curves_and_undefined_is_null(command):
    printed = command("counts", "--tp=0", "--fp=0", "--fn=100", "--tn=9900", "--json").json
    assert not {"rows", "threshold"} & set(printed)
    assert "auc" not in printed["metrics"]
    mcc = printed["metrics"]["mcc"]
    assert (mcc["value"], mcc["text"], mcc["rule"]) == (None, "undefined", 3)
    assert "TP + FP = 0" in mcc["reason"]


@pytest.mark.parametrize(("language", "name"), [("en", "Precision"), ("zh", "精确率")])
def test_text_shows_the_cards(command, language, name):
    out = command("binary", "--lang", language, table=HOME).out
    assert f"{name}  0.6000  60.00%" in out
    assert "TP / (TP + FP) = 6 / (6 + 4) = 6 / 10 = 0.6000" in out


def test_standard_input_and_the_locale(monkeypatch, capsys):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO("正,0.9\n负,0.1\n".encode("gbk")))
    )
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert main(["binary", "-"]) == 0
    assert "准确率  1.0000" in capsys.readouterr().out


def test_a_negative_threshold_in_any_spelling(command):
    printed = command("binary", "--threshold", "-1e-3", "--json", table="1,0\n0,-1\n").json
    assert printed["threshold"] == -0.001


def test_a_reversed_ranking_is_noted_and_not_flipped(command):
    printed = command("binary", "--json", table="1,0.1\n0,0.9\n").json
    assert printed["metrics"]["auc"]["value"] == 0
    assert "under 0.5" in printed["notes"][0]


@pytest.mark.parametrize(
    ("arguments", "table", "words"),
    [
        (["binary"], "label,score\n# note\n1,0.9\n0,high\n", ["line 4", "high", "--skip-invalid"]),
        (["binary"], "label,score\n2,0.8\n1,0.6\n", ["--positive"]),
        (["binary", "--beta", "0"], HOME, ["--beta", "above 0"]),
        (["binary", "--threshold", "nan"], HOME, ["--threshold"]),
        (["binary", "--score", "prob"], HOME, ["prob", "score"]),
        (["binary"], b"%PDF-1.7\n", ["PDF"]),
        (["binary", "absent.csv"], None, ["absent.csv"]),
        (["counts", "--tp=-1", "--fp=1", "--fn=1", "--tn=1"], None, ["--tp"]),
        (["counts", "--tp=1", "--fp=1", "--fn=1"], None, ["--tn"]),
        (["serve", "--port", "70000"], None, ["70000"]),
    ],
)
def test_refusals_exit_with_2_and_name_the_cause(command, arguments, table, words):
    done = command(*arguments, table=table)
    assert (done.status, done.out) == (2, "")
    assert [word for word in words if word not in done.error] == []


def test_the_build_leaves_a_foreign_folder_alone(command, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    assert command("build", "--out", str(tmp_path)).status == 2
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_the_only_numbers_beside_the_labels_are_the_scores(command):
    printed = command(
        "binary", "--json", table="label,rating,remarks\n1,5,clear\n0,2,blurred\n0,3,ok\n"
    )
    assert printed.json["metrics"]["auc"]["value"] == 1


@pytest.mark.parametrize("name", ["binary", "multiclass", "multilabel", "regression", "ranking"])
def test_an_id_column_takes_no_other_role(command, name):
    printed = command(name, "--id", "1", "--json", table="7,1,1\n8,0,0\n9,1,0\n").json
    assert printed["rows"] == {"used": 3, "left_out": 0}


@pytest.mark.parametrize("option", ["--lower-is-positive", "--complement"])
def test_a_direction_for_a_column_that_is_no_score_is_refused(command, option):
    printed = command("binary", option, "age", table="label,score,age\n1,0.9,30\n0,0.2,41\n")
    assert printed.status == 2
    assert f"{option} names column age" in printed.error
