"""Weighted kappa against every pair of rows, and the order that it rests on."""

from random import Random

import pytest
from evidence_tables import summary, values
from multiclass_oracles import weighted_kappas
from pages import regions_of, soup

import metrics_core
from metrics_core.inference import plans
from metrics_core.problems import Refusal


def kappas(found):
    return {key: value for key, value in values(found).items() if key.startswith("kappa_")}


def graded(rows, seed):
    draw = Random(seed)
    truth = draw.choices(range(5), k=rows)
    said = [min(max(place + draw.choice([-3, -1, 0, 0, 0, 1]), 0), 4) for place in truth]
    return truth, said, draw.choices([0.5, 1, 3], k=rows)


@pytest.mark.parametrize("seed", range(10))
def test_numbers_are_ordered_by_value_and_count_by_place(seed):
    truth, said, weights = graded(40, seed)
    name = [-1, 0.5, 2, 10, 100].__getitem__
    columns = {"true": list(map(name, truth)), "pred": list(map(name, said)), "w": weights}
    found = summary("multiclass", columns, label="true", predicted="pred", weight="w")
    assert kappas(found) == pytest.approx(
        weighted_kappas([*zip(truth, said, weights, strict=True)])
    )


def test_a_class_that_never_occurs_keeps_its_place_and_the_matrix_follows_the_order():
    truth, said = ["low", "so, so", "high", "high"], ["low", "high", "high", "low"]
    result = metrics_core.multiclass(truth, said, order=["low", "so, so", "good", "high"])
    expected = weighted_kappas([(0, 0, 1), (1, 3, 1), (3, 3, 1), (3, 0, 1)])
    assert result.kappa_linear.value == pytest.approx(expected["kappa_linear"])
    assert result.kappa_quadratic.value == pytest.approx(expected["kappa_quadratic"])
    assert result.matrix == [[1, 0, 0], [0, 0, 1], [1, 0, 1]]
    assert "(1 × 0 + 2 × 1 + 3 × 1) / (1 × 0.5 + 2 × 0.5 + 3 × 1.5)" in result.kappa_linear.steps


def test_words_have_no_order_and_one_class_has_no_kappa():
    assert kappas(summary("multiclass", "true,pred\na,b\nb,b\nc,c\n")) == {}
    assert summary("multiclass", "true,pred\n3,3\n3,3\n").result("kappa_linear").number is None


def test_a_group_keeps_the_places_of_all_rows():
    columns = {"true": [1, 2, 4, 4, 3], "pred": [2, 4, 4, 1, 3], "site": list("aaaab")}
    group = summary("multiclass", columns, group="site").parts["groups"]["a"]
    expected = weighted_kappas([(1, 2, 1), (2, 4, 1), (4, 4, 1), (4, 1, 1)])
    assert kappas(group) == pytest.approx(expected)


def test_a_matrix_takes_an_order():
    result = metrics_core.multiclass(
        matrix=[[2, 0, 1], [0, 1, 0], [0, 1, 1]], classes="acb", order="a，b，c"
    )
    expected = weighted_kappas([(0, 0, 2), (0, 1, 1), (2, 2, 1), (1, 2, 1), (1, 1, 1)])
    assert result.kappa_quadratic.value == pytest.approx(expected["kappa_quadratic"])


@pytest.mark.parametrize(("order", "key"), [("a,b", "not_in_order"), ("a,b,c,a", "twice_in_order")])
def test_a_bad_order_is_refused(order, key):
    with pytest.raises(Refusal) as refused:
        summary("multiclass", "true,pred\na,b\nb,b\nc,c\n", order=order)
    assert (refused.value.message.key, refused.value.setting) == (
        f"multiclass.problem.{key}",
        "order",
    )


def test_a_large_table_is_linearised_to_nearly_the_bootstraps_interval(monkeypatch):
    monkeypatch.setattr(plans, "LARGE_TABLE", 100)
    columns = dict(zip(("true", "pred"), graded(2000, 0), strict=False))
    linear, resampled = (
        summary("multiclass", columns, intervals=True, **more).intervals["kappa_quadratic"]
        for more in ({}, {"resamples": 500})
    )
    assert (linear.method, resampled.method) == ("linearised", "bootstrap")
    assert linear.bounds == pytest.approx(resampled.bounds, abs=0.006)


def test_the_page_has_the_field_and_then_the_cards():
    text = "true,pred\na,b\nb,b\nc,c\n"
    assert soup(regions_of("multiclass", text)["order"]).select("input[name=order]")
    cards = soup(regions_of("multiclass", text, order="a,b,c")["order-cards"]).select(
        "[data-metric]"
    )
    assert [card["data-metric"] for card in cards] == ["kappa_linear", "kappa_quadratic"]
