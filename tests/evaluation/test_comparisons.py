"""Models against each other, against baselines, and within groups (rules 24 to 26)."""

from itertools import compress

import pytest
from evidence_tables import mixed, note_keys, study, summary, values
from substitution import check_working

from metrics_core.inference import questions
from metrics_core.problems import Refusal

TWO = (
    "label,A,B\n1,0.9,0.2\n1,0.8,0.7\n1,0.6,0.3\n1,0.4,0.5\n"
    "0,0.6,0.6\n0,0.3,0.8\n0,0.2,0.1\n0,0.1,0.5\n"
)
MODELS = {
    "binary": {"label": "y", "score": ["a", "b"]},
    "regression": {"label": "truth", "predicted": ["new", "old"]},
    "multiclass": {"label": "kind", "predicted": ["said", "guess"]},
    "ranking": {"label": "y", "score": ["a", "b"], "query": "shop", "k": 2},
}
QUICK = {"intervals": True, "resamples": 30}


def only(columns, wanted):
    return {name: list(compress(cells, wanted)) for name, cells in columns.items()}


def alone(task, place):
    return {
        name: given[place] if isinstance(given, list) else given
        for name, given in MODELS[task].items()
    }


def thresholds(found):
    return [model.facts["threshold"] for model in found.parts["models"].values()]


def test_delongs_test_as_proc_gives_it():
    (found,) = summary("binary", TWO, label="label", score=["A", "B"], **QUICK).comparisons
    auc = found.differences["auc"]
    assert (auc.value, auc.test.z, auc.test.p) == pytest.approx(
        (0.5, 2.08893187146837, 0.0367138563627041)
    )
    assert auc.verdict == "better"
    for step in (*auc.test.working, *auc.interval.working):
        check_working(step)


def test_holm_can_withdraw_a_verdict():
    header, *rows = TWO.splitlines()
    text = "\n".join([f"{header},C", *(f"{row},{row.split(',')[1]}" for row in rows)])
    b, c = summary("binary", text, label="label", score=["A", "B", "C"], **QUICK).comparisons
    assert b.differences["auc"].test.p_holm == pytest.approx(2 * 0.0367138563627041)
    assert b.differences["auc"].verdict == "not_shown"
    assert {one.verdict for one in c.differences.values()} <= {"not_shown", "untested"}
    assert c.differences["f1"].interval.bounds == c.differences["ap"].interval.bounds == (0, 0)


def test_mcnemar_counts_the_rows_that_one_model_alone_gets_right():
    text = "y,a,b,n\nyes,yes,no,7\nno,no,yes,2\nno,yes,no,1\nyes,no,no,30\nno,no,no,50\n"
    settings = {"label": "y", "predicted": ["a", "b"], "count": "n"}
    accuracy = summary("binary", text, **settings).comparisons[0].differences["accuracy"]
    assert (accuracy.test.only_first, accuracy.test.only_second) == (9, 1)
    assert accuracy.test.p == 22 / 1024
    weighted = summary("binary", text, label="y", predicted=["a", "b"], weight="n")
    assert weighted.comparisons[0].differences["accuracy"].test is None


def test_a_difference_with_no_spread_proves_nothing():
    text = "y,a,b\n1,2,3\n5,6,7\n"
    found = summary("regression", text, label="y", predicted=["a", "b"], **QUICK)
    mae = found.comparisons[0].differences["mae"]
    assert (mae.interval.bounds, mae.verdict) == ((-1, -1), "untested")


def test_resamples_are_paired():
    columns = mixed(60)
    columns["old"] = [value + 0.01 * (row % 2) for row, value in enumerate(columns["new"])]
    found = summary("regression", columns, **MODELS["regression"], **QUICK)
    bias = found.comparisons[0].differences["bias"]
    assert -0.01 < bias.interval.bounds[0] < bias.interval.bounds[1] < 0
    assert bias.verdict == "lower"


@pytest.mark.parametrize("task", MODELS)
def test_models_keep_their_own_rows_and_are_compared_on_shared_ones(task):
    columns = mixed(45)
    first, second = next(given for given in MODELS[task].values() if isinstance(given, list))
    columns[first][4] = columns[second][7] = columns[second][8] = None
    found = summary(task, columns, **MODELS[task], **QUICK)
    assert [model.rows.used for model in found.parts["models"].values()] == [44, 43]
    by_itself = values(summary(task, columns, **alone(task, 1)))
    assert values(found.parts["models"][second]).items() <= by_itself.items()
    shared = only(columns, [row not in (4, 7, 8) for row in range(45)])
    (compared,), (wanted,) = (
        found.comparisons,
        summary(task, shared, **MODELS[task], **QUICK).comparisons,
    )
    assert compared.rows.used == 42
    for key, difference in compared.differences.items():
        assert difference.value == wanted.differences[key].value
        assert difference.interval.bounds == wanted.differences[key].interval.bounds


def test_each_model_has_its_threshold():
    columns, two = mixed(40), MODELS["binary"]
    assert thresholds(summary("binary", columns, **two, threshold=[0.3, 0.6])) == [0.3, 0.6]
    assert thresholds(summary("binary", columns, **two, threshold=0.3)) == [0.3, 0.3]
    assert thresholds(summary("binary", columns, **two, threshold=0.3, threshold_2=0.7)) == [
        0.3,
        0.7,
    ]
    chosen = [
        summary("binary", columns, **alone("binary", m), choose="f1").facts["threshold"]
        for m in (0, 1)
    ]
    assert thresholds(summary("binary", columns, **two, choose="f1")) == chosen
    with pytest.raises(Refusal):
        summary("binary", columns, **two, threshold=[0.1, 0.2, 0.3])


def test_a_threshold_is_not_shared_across_scales():
    text = "y,a,b\n1,0.9,40\n0,0.2,10\n1,0.4,30\n0,0.1,20\n"
    found = summary("binary", text, label="y", score=["a", "b"], threshold=0.3)
    assert thresholds(found) == [0.3, 20]
    assert "note.threshold_not_shared" in note_keys(found.parts["models"]["b"])


def test_binary_baselines_learn_from_training_rows_that_have_no_score():
    text = "y,s,part\n0,,train\n0,,train\n0,,train\n1,,train\n"
    text += "1,.8,test\n1,.4,test\n1,.7,test\n0,.3,test\n"
    found = summary("binary", text, label="y", score="s", split="part", baselines=True).parts[
        "baselines"
    ]
    assert values(found["majority"])["accuracy"] == 0.25
    assert values(found["prevalence"])["brier"] == 0.4375
    assert found["majority"].facts["source"] == "training"
    assert found["majority"].comparisons[0].differences["accuracy"].value == 0.5


def test_a_baseline_says_where_it_comes_from():
    def majority(**settings):
        found = summary("counts", "", tp=4, fp=2, fn=1, tn=9, baselines=True, **settings)
        return found.parts["baselines"]["majority"]

    assert (majority().facts["source"], values(majority())["accuracy"]) == ("evaluated", 11 / 16)
    typed = majority(baseline_prevalence=0.7)
    assert (typed.facts["source"], values(typed)["accuracy"]) == ("typed", 5 / 16)
    test = majority().comparisons[0].differences["accuracy"].test
    assert (test.only_first, test.only_second) == (4, 2)


def test_mean_and_median_baselines():
    text = "y,p,part\n1,1,train\n2,2,train\n9,9,train\n3,4,test\n7,6,test\n"
    found = summary(
        "regression", text, label="y", predicted="p", split="part", baselines=True
    ).parts["baselines"]
    assert values(found["median"])["mae"] == 3
    assert values(found["mean"])["mse"] == 5
    # The first test row looks back into the training rows.
    assert values(found["previous"])["mae"] == (6 + 4) / 2
    assert values(found["moving_average"])["mae"] == pytest.approx((1 + 7 / 3) / 2)


def test_baselines_in_time_look_back_within_each_unit():
    text = "y,p,u\n1,1,a\n10,10,b\n2,2,a\n30,30,b\n4,5,a\n70,73,b\n"
    settings = {"label": "y", "predicted": "p", "unit": "u"}
    found = summary("regression", text, **settings, season=2).parts["baselines"]
    assert values(found["previous"])["mae"] == (1 + 20 + 2 + 40) / 4
    assert (found["seasonal"].rows.used, values(found["seasonal"])["mae"]) == (2, (3 + 60) / 2)
    assert found["seasonal"].comparisons[0].differences["mae"].first.value == 2
    with pytest.raises(Refusal):
        summary("regression", text, **settings, season=3)


def test_a_column_of_decisions_is_a_baseline_for_scores():
    text = "y,s,rule\n1,0.9,yes\n1,0.6,no\n0,0.2,yes\n0,0.1,no\n"
    rule = summary("binary", text, baseline_column="rule").parts["baselines"]["rule"]
    assert rule.comparisons[0].differences["accuracy"].value == 0.5


def test_multiclass_and_ranking_baselines():
    text = "y,said,p_a,p_b\na,a,.9,.1\na,a,.8,.2\na,b,.4,.6\nb,b,.3,.7\n"
    found = summary("multiclass", text, label="y", predicted="said", baselines=True, **QUICK).parts[
        "baselines"
    ]
    assert values(found["majority"])["accuracy"] == 0.75
    assert values(found["prevalence"])["brier"] == 0.375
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


@pytest.mark.parametrize("task", MODELS)
def test_a_group_is_its_rows_evaluated_alone(task):
    columns = mixed(60)
    settings = MODELS[task] | ({} if task == "ranking" else {"count": "n"})
    columns["site"][1] = columns[settings["label"] if task != "ranking" else "a"][2] = None
    found = summary(task, columns, **settings, group="site", **QUICK)
    assert {"note.no_group", "note.exploratory", "note.several_groups"} <= set(note_keys(found))
    north = found.parts["groups"]["north"]
    wanted = summary(
        task, only(columns, [site == "north" for site in columns["site"]]), **settings, **QUICK
    )
    assert north.rows == wanted.rows
    assert values(north).items() <= values(wanted).items()
    assert north.intervals.keys() > set()
    assert all(one.bounds == wanted.intervals[key].bounds for key, one in north.intervals.items())
    for key, difference in north.comparisons[0].differences.items():
        assert difference.interval.bounds == wanted.comparisons[0].differences[key].interval.bounds


def test_groups_take_the_threshold_of_the_whole():
    text = "y,s,g\n1,9,a\n0,7,a\n1,3,b\n0,1,b\n0,2,b\n"
    found = summary("binary", text, label="y", score="s", group="g", choose="f1", planned=True)
    assert [group.facts for group in found.parts["groups"].values()] == [
        {"positives": 1, "threshold": 3}
    ] * 2
    assert "note.planned" in note_keys(found)


def test_groups_are_limited_and_come_one_by_one():
    def grouped(groups):
        columns = {
            "y": [1, 0] * groups,
            "s": [0.7, 0.4] * groups,
            "g": [f"g{n // 2}" for n in range(2 * groups)],
        }
        return study(columns, label="y", score="s", group="g")

    work = questions.groups(grouped(1000), "binary", ("recall",))
    work.advance(0)
    assert (work.size, len(work.results)) == (1000, 1)
    assert questions.group_notes(grouped(1000), "binary")[-1].params["expected"] == 50
    with pytest.raises(Refusal) as refused:
        questions.groups(grouped(1001), "binary")
    assert refused.value.message.key == "problem.too_many_groups"
