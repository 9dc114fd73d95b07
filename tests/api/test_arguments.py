"""A slip in a call gets a message that says what to write, and options are keywords too."""

import pytest
from pages import soup

import metrics_core
from metrics_core import InputError, binary, multiclass, ranking, regression


@pytest.mark.parametrize("name", metrics_core.__all__)
def test_every_public_name_is_its_own_object(name):
    assert getattr(metrics_core, name).__name__ == name


def test_a_name_needs_a_frame():
    with pytest.raises(InputError, match=r'"site" is text .* give its frame as data'):
        binary([1, 0], [0.9, 0.2], group="site")
    with pytest.raises(InputError, match="Read the file first"):
        regression("y", "p", data="predictions.csv")


def test_a_wrong_key_lists_the_right_ones():
    result = binary([1, 0], {"new": [0.9, 0.2], "old": [0.1, 0.2]})
    with pytest.raises(KeyError, match="there are new, old"):
        result.models["nwe"]
    with pytest.raises(KeyError, match="there are accuracy"):
        result.comparisons["old"]["acc"]


def test_replay_refuses_an_unknown_language():
    with pytest.raises(InputError, match="en, zh"):
        metrics_core.replay(__file__, language="fr")


def test_a_ranking_is_of_the_test_rows():
    split = ["train", "train", "test", "test"]
    result = ranking([1, 0, 0, 1], [2, 1, 2, 1], query=list("aabb"), split=split, k=2)
    assert (result.rows, result.mrr_at_k.value) == (2, 0.5)


def test_a_matrix_may_have_the_predictions_in_its_rows():
    assert multiclass(matrix=[[5, 1], [2, 3]], matrix_rows="predicted").matrix == [[5, 2], [1, 3]]


def test_a_notebook_shows_the_folds_and_names_a_class():
    result = multiclass(list("abab"), {"m": list("abaa")}, fold=[1, 1, 2, 2])
    assert "0.7500" in soup(result._repr_html_()).pre.text.splitlines()[0]
    assert soup(result.classes["b"]._repr_html_()).select_one("tbody th").text == "m · b"


def test_macro_auc_lists_the_classes_as_the_matrix_does():
    probabilities = {"c": [1, 0, 0], "b": [0, 1, 0], "a": [0, 0, 0]}
    result = multiclass(list("abc"), list("abc"), probabilities=probabilities)
    assert result.macro_auc.steps.startswith("(0.5 + 1 + 0.25) / 3")
