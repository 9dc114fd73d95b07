"""Models against each other (rule 24)."""

import pytest
from evidence_tables import MODELS, QUICK, mixed, note_keys, only, summary, values
from substitution import check_working

from metrics_core.problems import Refusal

TWO = (
    "label,A,B\n1,0.9,0.2\n1,0.8,0.7\n1,0.6,0.3\n1,0.4,0.5\n"
    "0,0.6,0.6\n0,0.3,0.8\n0,0.2,0.1\n0,0.1,0.5\n"
)


def alone(task, place):
    return {
        name: given[place] if isinstance(given, list) else given
        for name, given in MODELS[task].items()
    }


def thresholds(comparison):
    return [model.facts["threshold"] for model in comparison.parts["models"].values()]


def test_delongs_test_as_proc_gives_it():
    (comparison,) = summary("binary", TWO, label="label", score=["A", "B"], **QUICK).comparisons
    auc = comparison.differences["auc"]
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
    result = summary("regression", text, label="y", predicted=["a", "b"], **QUICK)
    mae = result.comparisons[0].differences["mae"]
    assert (mae.interval.bounds, mae.verdict) == ((-1, -1), "untested")


def test_resamples_are_paired():
    columns = mixed(60)
    columns["old"] = [value + 0.01 * (row % 2) for row, value in enumerate(columns["new"])]
    result = summary("regression", columns, **MODELS["regression"], **QUICK)
    bias = result.comparisons[0].differences["bias"]
    assert -0.01 < bias.interval.bounds[0] < bias.interval.bounds[1] < 0
    assert bias.verdict == "lower"


@pytest.mark.parametrize("task", MODELS)
def test_models_keep_their_own_rows_and_are_compared_on_shared_ones(task):
    columns = mixed(45)
    first, second = next(given for given in MODELS[task].values() if isinstance(given, list))
    columns[first][4] = columns[second][7] = columns[second][8] = None
    result = summary(task, columns, **MODELS[task], **QUICK)
    assert [model.rows.used for model in result.parts["models"].values()] == [44, 43]
    by_itself = values(summary(task, columns, **alone(task, 1)))
    assert values(result.parts["models"][second]).items() <= by_itself.items()
    shared = only(columns, [row not in (4, 7, 8) for row in range(45)])
    (compared,), (wanted,) = (
        result.comparisons,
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
    result = summary("binary", text, label="y", score=["a", "b"], threshold=0.3)
    assert thresholds(result) == [0.3, 20]
    assert "note.threshold_not_shared" in note_keys(result.parts["models"]["b"])
