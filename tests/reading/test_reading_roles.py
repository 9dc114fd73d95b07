"""Guessing the roles of columns."""

import pytest
from reading_support import as_table, refusal

from metrics_core.reading import (
    Roles,
    binary_roles,
    match_probabilities,
    multiclass_roles,
    ranking_roles,
    regression_roles,
)

GUESS = {
    "binary": lambda table: binary_roles(table, None, (), ()),
    "multiclass": lambda table: multiclass_roles(table, None, (), ()),
    "regression": lambda table: regression_roles(table, None, ()),
    "ranking": lambda table: ranking_roles(table, None, ()),
}


def summary(roles: Roles) -> str:
    """The truth, then scores, predictions and probabilities."""
    groups = [roles.label], roles.scores, roles.predicted, roles.probabilities
    return "|".join(",".join(column.name for column in group) for group in groups)


@pytest.mark.parametrize(
    ("task", "text", "expected"),
    [
        ("binary", "y_pred,y_true\n1,1\n0,1", "y_true||y_pred|"),
        ("binary", "truth,guess\nill,well\nwell,well", "truth||guess|"),
        ("binary", "label,score\n1,1\n0,0", "label|score||"),
        ("binary", "y_true,y_pred,y_prob\n1,1,.9\n0,1,.2", "y_true|y_prob||"),
        ("binary", "label,true_label,score\n1,1,.9\n0,1,.2", "true_label|score||"),
        ("binary", "age,label,total_score,weight\n50,1,.9,2\n61,0,.2,1", "label|total_score||"),
        ("binary", "y,pred\n" + "1,1\n0,0\n" * 400 + "1,0.5", "y|pred||"),
        ("binary", "85,1\n40,0\n60,1", "2|1||"),
        ("multiclass", "id,obs,pred,confidence\n1,a,b,.9\n2,b,b,.4", "obs||pred|"),
        ("multiclass", "kind,.pred_a,.pred_b\na,.8,.2\nb,.1,.9", "kind|||.pred_a,.pred_b"),
        ("multiclass", "y,p_a,p_b,p_c\na,.8,.1,.1\nb,.1,.8,.1", "y|||p_a,p_b,p_c"),
        ("multiclass", "truth,0,1\n0,.8,.2\n1,.1,.9", "truth|||0,1"),
        ("regression", "预测值,真实值\n2,1\n2,2", "真实值||预测值|"),
        ("regression", "predicted_weight,weight\n1,2\n3,4", "weight||predicted_weight|"),
        ("regression", "solubility,prediction,weight\n1,2,3", "solubility||prediction|"),
        ("ranking", "query,doc,score,relevance\n1,a,.9,1\n1,b,.2,0", "relevance|score||"),
    ],
    ids=range(16),
)
def test_roles_are_found(task: str, text: str, expected: str) -> None:
    assert summary(GUESS[task](as_table(text))) == expected


@pytest.mark.parametrize(
    ("task", "text", "setting", "choices"),
    [
        ("binary", "label,p,groundtruth\n1,.9,1\n0,.4,1", "label", ("label", "groundtruth")),
        ("binary", "label,p,biopsy\n1,.9,0\n0,.4,1", "label", ("label", "biopsy")),
        ("binary", "label,prob_a,prob_b\n1,.1,.9\n0,.6,.4", "score", ("prob_a", "prob_b")),
        ("binary", "y_true,y_pred,age\n1,1,50\n0,1,61", "score", ("y_pred", "age")),
        ("binary", "label,score,age\n1,,50\n0,,61", "score", ("score", "age")),
        ("regression", "y,pred_a,pred_b\n1,2,3", "predicted", ("pred_a", "pred_b")),
        ("ranking", "rel,rank\n1,1\n0,2", "score", ("rank",)),
    ],
)
def test_doubt_is_a_question(task: str, text: str, setting: str, choices: tuple[str, ...]) -> None:
    asked = refusal(GUESS[task], as_table(text))
    assert (asked.setting, asked.choices) == (setting, choices)


def test_chosen_columns_leave_the_rest_to_guess_from() -> None:
    table = as_table("7,0.9,1\n9,0.4,1\n8,0.8,0")
    assert summary(binary_roles(table, None, (), (), taken=table.columns[:1])) == "3|2||"
    assert summary(binary_roles(table, "3", ["2", "1"], ())) == "3|2,1||"
    assert refusal(binary_roles, table, "3", ["3"], ()).message.key == "reading.two_roles"


def test_a_swap_is_noted() -> None:
    assert [note.key for note in GUESS["binary"](as_table("0.9,1\n0.4,0")).notes] == [
        "reading.swapped"
    ]


@pytest.mark.parametrize(
    ("header", "classes", "expected"),
    [
        ("F,VF", ["VF", "F"], ("F", "VF")),
        ("prob_b,prob_a", ["a", "b"], ("b", "a")),
        ("p_gray_fox,p_fox", ["fox", "gray fox"], ("gray fox", "fox")),
        ("p10,p1,p0", ["0", "1", "10"], ("10", "1", "0")),
        ("prob_a,prob_b,prob_c", ["a", "b"], ("a", "b", "c")),
        ("狗的概率,猫的概率", ["猫", "狗"], ("狗", "猫")),
    ],
)
def test_probabilities_match_by_name(
    header: str, classes: list[str], expected: tuple[str, ...]
) -> None:
    columns = as_table(f"{header}\n0.5,0.5", header=1).columns
    assert match_probabilities(classes, columns) == expected


def test_probabilities_never_match_by_order() -> None:
    columns = as_table("p1,p2\n0.5,0.5").columns
    assert refusal(match_probabilities, ["cat", "dog"], columns).setting == "probability"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("label,a,b\na,0.6,0.4\nc,0.3,0.7\nb,0.1,0.9", "reading.no_probability"),
        ("label,p_a,p_b\na,2.2,-0.2\nb,0.3,0.7", "reading.not_probabilities"),
    ],
)
def test_columns_named_after_classes_are_refused_for_their_own_fault(text, key):
    refused = refusal(GUESS["multiclass"], as_table(text))
    assert (refused.message.key, refused.setting) == (key, "probability")
