"""Models against predictions that need no model, and the warnings that follow (rule 25)."""

import pytest
from evidence_tables import QUICK, note_keys, summary, values

from metrics_core.problems import Refusal


def test_binary_baselines_learn_from_training_rows_that_have_no_score():
    text = "y,s,part\n0,,train\n0,,train\n0,,train\n1,,train\n"
    text += "1,.8,test\n1,.4,test\n1,.7,test\n0,.3,test\n"
    baselines = summary("binary", text, label="y", score="s", split="part", baselines=True).parts[
        "baselines"
    ]
    assert values(baselines["majority"])["accuracy"] == 0.25
    assert values(baselines["prevalence"])["brier"] == 0.4375
    assert baselines["majority"].facts["source"] == "training"
    assert baselines["majority"].comparisons[0].differences["accuracy"].value == 0.5


def test_a_baseline_says_where_it_comes_from():
    def majority(**settings):
        result = summary("counts", "", tp=4, fp=2, fn=1, tn=9, baselines=True, **settings)
        return result.parts["baselines"]["majority"]

    assert (majority().facts["source"], values(majority())["accuracy"]) == ("evaluated", 11 / 16)
    typed = majority(baseline_prevalence=0.7)
    assert (typed.facts["source"], values(typed)["accuracy"]) == ("typed", 5 / 16)
    test = majority().comparisons[0].differences["accuracy"].test
    assert (test.only_first, test.only_second) == (4, 2)


def test_mean_and_median_baselines():
    text = "y,p,part\n1,1,train\n2,2,train\n9,9,train\n3,4,test\n7,6,test\n"
    baselines = summary(
        "regression", text, label="y", predicted="p", split="part", baselines=True
    ).parts["baselines"]
    assert values(baselines["median"])["mae"] == 3
    assert values(baselines["mean"])["mse"] == 5
    # The first test row looks back into the training rows.
    assert values(baselines["previous"])["mae"] == (6 + 4) / 2
    assert values(baselines["moving_average"])["mae"] == pytest.approx((1 + 7 / 3) / 2)


def test_baselines_in_time_look_back_within_each_unit():
    text = "y,p,u\n1,1,a\n10,10,b\n2,2,a\n30,30,b\n4,5,a\n70,73,b\n"
    settings = {"label": "y", "predicted": "p", "unit": "u"}
    baselines = summary("regression", text, **settings, season=2).parts["baselines"]
    assert values(baselines["previous"])["mae"] == (1 + 20 + 2 + 40) / 4
    assert (baselines["seasonal"].rows.used, values(baselines["seasonal"])["mae"]) == (
        2,
        (3 + 60) / 2,
    )
    assert baselines["seasonal"].comparisons[0].differences["mae"].first.value == 2
    with pytest.raises(Refusal):
        summary("regression", text, **settings, season=3)


def test_a_column_of_decisions_is_a_baseline_for_scores():
    text = "y,s,rule\n1,0.9,yes\n1,0.6,no\n0,0.2,yes\n0,0.1,no\n"
    rule = summary("binary", text, baseline_column="rule").parts["baselines"]["rule"]
    assert rule.comparisons[0].differences["accuracy"].value == 0.5


def test_multiclass_and_ranking_baselines():
    text = "y,said,p_a,p_b\na,a,.9,.1\na,a,.8,.2\na,b,.4,.6\nb,b,.3,.7\n"
    baselines = summary(
        "multiclass", text, label="y", predicted="said", baselines=True, **QUICK
    ).parts["baselines"]
    assert values(baselines["majority"])["accuracy"] == 0.75
    assert values(baselines["prevalence"])["brier"] == 0.375
    matrix = summary("multiclass", ",a,b\na,5,1\nb,2,3\n", matrix=True, baseline_class="b", **QUICK)
    accuracy = matrix.parts["baselines"]["majority"].comparisons[0].differences["accuracy"]
    assert (accuracy.second.value, accuracy.test.only_first, accuracy.test.only_second) == (
        5 / 11,
        5,
        2,
    )
    ranked = summary(
        "ranking", "y,s\n1,4\n0,3\n0,2\n0,1\n", label="y", score="s", k=2, baselines=True
    )
    assert values(ranked.parts["baselines"]["random"])["precision_at_k"] == 0.25


@pytest.mark.parametrize(
    ("task", "text", "wanted"),
    [
        ("binary", "label,score\n1,0.1\n0,0.9\n", "note.worse_than_constant"),
        ("binary", "label,predicted\n1,0\n0,1\n", "note.worse_than_constant"),
        ("binary", "label,score\n1,0.02\n0,0.01\n", "note.worse_than_prevalence"),
        ("binary", "label,score\n" + "1,0.9\n0,0.1\n" * 10, "note.almost_perfect"),
        ("regression", "truth,predicted\n1,3\n2,1\n", "note.worse_than_mean"),
        ("multiclass", "truth,predicted\na,b\nb,c\nc,a\n", "note.worse_than_chance"),
        ("ranking", "relevance,score\n1,0\n" + "0,1\n" * 11, "note.worse_than_random"),
    ],
)
def test_warnings_are_in_every_summary(task, text, wanted):
    assert wanted in note_keys(summary(task, text))


def test_two_right_rows_are_no_sign_of_leakage():
    assert note_keys(summary("binary", "label,score\n1,0.9\n0,0.1\n")) == []
