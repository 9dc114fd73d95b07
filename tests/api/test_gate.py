"""`--require`, `--markdown`, and the order of the terminal's text and help."""

import re

import pytest
from evidence_tables import mixed
from markdown_it import MarkdownIt
from pages import soup

import metrics_core
from metrics_core import InputError, binary, counts, multiclass, ranking, regression
from metrics_core.cli import main
from metrics_core.inference import intervals
from metrics_core.tasks import TASKS
from metrics_core.views.text_width import text_width

# AUC is 0.75 for a, 0.5 for b and 1 for c. Recall of a is 1 in the north and 0 in the south.
TABLE = "y,a,b,c,site\n1,.9,.9,.9,north\n0,.8,.5,.1,north\n1,.4,.1,.8,south\n0,.3,.4,.2,south\n"
MODELS = ("--label", "y", "--score", "a", "--score", "b", "--score", "c", "--group", "site")
DATA = mixed(60)


@pytest.fixture
def gate(command):
    def run(*conditions, options=MODELS, output=("--json",), table=TABLE):
        required = [word for one in conditions for word in ("--require", one)]
        return command("binary", *options, *required, *output, table=table)

    return run


@pytest.mark.parametrize(
    ("condition", "value", "holds"),
    [
        ("auc>=0.75", 0.75, True),
        ("auc>0.75", 0.75, False),
        ("AUC ≤ 75%", 0.75, True),
        ("auc＜7.5e-1", 0.75, False),
        ("diff.auc>=-0.25", -0.25, True),
        ("diff.auc>=0", -0.25, False),
        ("diff.auc<=0", 0.25, False),
        ("groups.recall>=0.5", 0, False),
        ("groups.recall<=1", 1, True),
        ("groups.diff.auc>=0", 0, True),
        ("groups.precision>=0", None, False),
        ("groups.auc.low>=0", None, False),
    ],
)
def test_each_form_gives_the_worst_value_and_the_status(gate, condition, value, holds):
    done = gate(condition)
    (found,) = done.json["requirements"]
    assert (found["text"], found["value"], found["holds"]) == (condition, value, holds)
    assert ("reason" in found) == (value is None)
    assert (done.status, condition in done.error) == ((0, False) if holds else (3, True))
    assert done.json["metrics"]["auc"]["value"] == 0.75


def test_every_requirement_must_hold_and_the_text_ends_with_them(gate):
    done = gate("groups.recall>=0.5", "auc>=0.7", output=())
    assert done.status == 3
    assert done.out.splitlines()[-3:] == [
        "Requirements: 1 of 2 met",
        "FAIL  groups.recall>=0.5  in group south, the value is 0.0000",
        "PASS  auc>=0.7  the value is 0.7500",
    ]
    assert "requirements" not in gate().json


def test_with_all_pairs_a_difference_is_still_the_first_models(gate):
    checks = gate("diff.auc>=0", options=(*MODELS, "--all-pairs")).json["requirements"][0]["checks"]
    assert [(one["against"], one["value"]) for one in checks] == [("b", 0.25), ("c", -0.25)]


def test_an_end_is_that_of_the_interval_and_no_other_is_computed(monkeypatch):
    given = {"data": DATA, "group": "shop", "resamples": 30, "level": 0.9}
    whole = binary("y", ["a", "b"], intervals=True, **given)
    sampled, asked = intervals.sampled_interval, set()

    def noting(group, studies, results):
        asked.add(results[0].metric.key)
        return sampled(group, studies, results)

    monkeypatch.setattr(intervals, "sampled_interval", noting)
    required = ["f1.low>=0", "auc.high<=1", "diff.f1.high<=1", "groups.f1.low>=0", "ap>=0"]
    gated = binary("y", ["a", "b"], require=required, **given)
    assert [one.value for one in gated.requirements[:4]] == [
        whole.f1.interval[0],
        whole.auc.interval[1],
        whole.comparisons["b"].f1.interval[1],
        min(group.f1.interval[0] for group in whole.groups.values()),
    ]
    assert asked == {"f1"}
    assert (gated.f1.interval, gated.mcc.interval) == (whole.f1.interval, None)


@pytest.mark.parametrize(
    ("calculator", "given"),
    [
        (binary, {"labels": "y", "scores": "a", "cost_fn": 5, "cost_fp": 1, "partial_fpr": 0.2}),
        (multiclass, {"labels": "kind", "probabilities": ["p_x", "p_y", "p_z"]}),
        (regression, {"truth": "truth", "predicted": "new", "tolerance": 1}),
        (ranking, {"labels": "y", "scores": "a", "query": "shop", "k": 3}),
    ],
)
def test_every_metric_can_be_required(calculator, given):
    metrics = calculator(**given, data=DATA).metrics
    gated = calculator(**given, data=DATA, require=(f"{key}>=0" for key in metrics))
    expected = [None if one.reason else one.value for one in metrics.values()]
    assert [one.value for one in gated.requirements] == expected


def test_a_bound_is_not_missed_by_rounding():
    predicted = {"new": [1] * 89 + [0] * 11, "old": [1] * 90 + [0] * 10}
    required = ["diff.accuracy>=-0.01", "diff.accuracy>-0.01"]
    result = binary([1] * 100, predicted=predicted, require=required)
    assert list(map(bool, result.requirements)) == [True, False]
    (close,) = counts(tp=89_999, fp=0, fn=10_001, tn=0, require="recall>=0.9").requirements
    assert repr(close) == "FAIL  recall>=0.9  the value is 0.89999"


def test_a_percentage_is_on_the_metrics_own_scale():
    result = regression([100, 100], [108, 92], require=["mape<=10%", "mape<=7%", "mape<=10"])
    assert [one.holds for one in result.requirements] == [True, False, True]


def test_no_group_at_all_is_no_pass():
    (found,) = binary([1, 0], [0.9, 0.1], group=[None, None], require="groups.auc>=0").requirements
    assert (found.holds, found.value) == (False, None)


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("acu>=0.5", 'no metric "acu". Did you mean auc?'),
        ("groups.sensitivity>=0.5", "Did you mean recall?"),
        ("zzz>=0.5", "Its metrics are accuracy, "),
        ("auc", "in quotes"),
        ("", "cannot read"),
        ("auc=0.5", "cannot read"),
        ("auc.mid>=0.5", "cannot read"),
        ("auc>=nan", "cannot read"),
        ("auc>=1e999", "cannot read"),
        ("groups.auc>=0.5", "with --group"),
        ("diff.auc>=0", "only one"),
    ],
)
def test_a_condition_is_refused_before_any_resampling(gate, monkeypatch, condition, said):
    monkeypatch.delattr(intervals, "sampled_interval")
    done = gate("f1.low>=0", condition, options=("--label", "y", "--score", "a", "--intervals"))
    assert (done.status, done.out) == (2, "")
    assert said in done.error


def test_python_refuses_and_reports(tmp_path):
    with pytest.raises(InputError, match="是不是想写 macro_f1"):
        multiclass(["a", "b"], ["a", "b"], require="macro_fl>=0.5", language="zh")
    result = binary([1, 1, 0, 0], [0.9, 0.4, 0.8, 0.3], require="recall.low>=0.9")
    assert result.to_dict()["requirements"][0]["holds"] is False
    metrics_core.report(result, tmp_path / "r.html", data=tmp_path / "d.csv")
    assert metrics_core.replay(tmp_path / "r.html", tmp_path / "d.csv")


def test_markdown_has_the_verdicts_and_tables_and_names_stay_text(gate):
    name = "<img src=x>|[a](b) *c*"
    done = gate("groups.recall>=0.5", output=["--markdown"], table=TABLE.replace("south", name))
    page = soup(MarkdownIt().enable("table").render(done.out))
    assert done.status == 3
    assert page.li.text == f"❌ FAIL groups.recall>=0.5 in group {name}, the value is 0.0000"
    rows = [[cell.text for cell in row.select("td")] for row in page.select("tbody tr")]
    assert rows[0][:4] == ["a", "4", "0.5", "0.7500"]
    assert name in (row[0] for row in rows) and not page.select("img, a, em")
    assert "Brier score" in page.details.text
    assert gate(output=["--markdown", "--json"]).status == 2


def test_the_text_starts_with_the_columns_the_notes_and_the_values(command):
    text = command("binary", "--label", "y", "--score", "a", table=TABLE + ",.5,.5,.5,north\n").out
    columns, notes, values, *rest = text.split("\n\n")
    assert columns.startswith("Truth: y · Score: a") and notes.startswith("Note: ")
    assert re.search(r"^AUC +0\.7500$", values, re.MULTILINE) and "=" not in values
    assert any("TP / (TP + FP)" in block for block in rest)


@pytest.mark.parametrize(("language", "heading"), [("en", "A gate for CI"), ("zh", "达标检查")])
@pytest.mark.parametrize("name", TASKS)
def test_help_has_an_example_and_then_subjects(capsys, name, language, heading):
    with pytest.raises(SystemExit):
        main([name, "--help", "--lang", language])
    text = capsys.readouterr().out
    assert text.splitlines()[5].startswith(f"  metrics-core {name} ")
    assert f"{heading}:\n  --require CONDITION" in text and "\noptions:" not in text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_fits_the_terminal_and_names_the_kind_of_each_value(capsys, monkeypatch, language):
    monkeypatch.setenv("COLUMNS", "80")
    with pytest.raises(SystemExit):
        main(["binary", "--help", "--lang", language])
    text = capsys.readouterr().out
    assert max(map(text_width, text.splitlines()[6:])) <= 80
    assert all(one in text for one in ("--score COLUMN", "--seed N", "'diff.auc.low>=-0.01'"))


def test_a_finding_says_which_number_it_is():
    scores = {"a": [0.9, 0.4, 0.8, 0.3], "b": [0.6, 0.2, 0.7, 0.3]}
    require = ["recall.low>=0", "diff.auc>=0"]
    end, difference = metrics_core.binary([1, 1, 0, 0], scores, require=require).requirements
    assert repr(end) == "PASS  recall.low>=0  the interval's lower end is 0.0945"
    assert repr(difference) == "PASS  diff.auc>=0  against b, the difference is 0.5000"


def test_the_table_of_differences_has_the_interval_that_was_required():
    truth, models = list("abc" * 20), {"new": list("abc" * 19 + "aaa"), "old": list("abb" * 20)}
    result = metrics_core.multiclass(truth, models, require="diff.macro_f1.low>0", resamples=200)
    differences = result.comparisons["old"]
    assert differences.macro_f1.interval[0] == result.requirements[0].value
    assert differences.kappa.interval is None
