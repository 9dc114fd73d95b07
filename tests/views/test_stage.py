"""The projector mode shows what was chosen, and no value that was not revealed."""

import re

import pytest
from pages import CALCULATORS, Worker, regions_of, soup

from metrics_core.formula.numbers import result_text
from metrics_core.publish.site.examples import examples
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.translator import LANGUAGES

TABLE = "label,score\n1,0.9\n1,0.8\n0,0.7\n1,0.6\n0,0.55\n1,0.3\n1,0.25\n0,0.2\n0,0.1\n"
# Examples that bring out each calculator's curves, and a choice of class, label or query.
RICHEST = {
    "binary": "home",
    "multiclass": "home",
    "multilabel": "scores",
    "regression": "deliveries",
    "ranking": "searches",
}


def stage(name, source, language="en", **settings):
    """All that is sent to the page, as one document."""
    fixed = CALCULATORS[name].fixed
    return soup(
        "".join(regions_of(name, source, language, stage="true", **fixed | settings).values())
    )


def on_example(name, language="en", **settings):
    example = next(one for one in examples(name) if one.name == RICHEST[name])
    return stage(name, example.text(), language, **{**example.settings, **settings})


def offered(page, choice):
    return tuple(
        one["value"]
        for one in page.select(f"[data-choice={choice}] option, input[data-choice={choice}]")
    )


def values(page):
    return {
        card["data-card"]: card.select_one(".value b").text for card in page.select("[data-card]")
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", CALCULATORS)
def test_no_hidden_value_is_anywhere_in_the_page(name, language):
    first = on_example(name, language)
    cards, pictures = offered(first, "cards"), offered(first, "left")
    declared = calculator_page(CALCULATORS[name]).stage
    assert set(pictures) == {"none", *(picture.key for picture in declared.pictures)}
    assert list(values(first)) == list(declared.first_cards)

    shown = values(on_example(name, language, stage_cards=cards, stage_revealed=cards))
    secrets = {value for value in shown.values() if re.fullmatch(r"-?\d+\.\d{4}", value)}
    assert len(secrets) > 4
    for picture in pictures:
        page = on_example(
            name, language, stage_cards=cards, stage_left=picture, shares_of="truth", intervals="1"
        )
        assert set(values(page).values()) == {"?"}
        assert not page.select("[data-readings], [data-metric], .answer, .heat td[title]")
        assert not any("%" in cell.text for cell in page.select(".heat td"))
        # A rank's own gain is data, though it may happen to equal a metric.
        for cell in page.select(".ranked-list td:last-child"):
            cell.decompose()
        assert [value for value in secrets if value in str(page)] == []


def test_a_revealed_card_has_its_value_and_its_working_and_the_others_do_not():
    page = stage("binary", TABLE, threshold="0.5", stage_revealed=("precision",))
    assert values(page) == {"accuracy": "?", "precision": "0.6000", "recall": "?", "f1": "?"}
    assert "33+2" in page.select_one("[data-card=precision] .steps").text
    assert not page.select("[data-card=recall] mn")


def test_a_curve_gives_its_area_once_that_card_is_revealed():
    auc = result_text(15 / 20)
    assert auc not in str(stage("binary", TABLE, stage_cards=("auc",)))
    page = stage("binary", TABLE, stage_cards=("auc",), stage_revealed=("auc",))
    assert page.select_one(".caption b").text == auc


def test_a_hidden_card_does_not_say_that_it_is_undefined():
    asked = {"threshold": "2", "stage_cards": ("precision",)}
    assert "undefined" not in str(stage("binary", TABLE, **asked))
    card = stage("binary", TABLE, **asked, stage_revealed=("precision",)).select_one("[data-card]")
    assert "undefined" in card.select_one(".value").text
    assert "predicted positive" in card.select_one(".remark").text


def test_an_interval_comes_with_the_revealed_value():
    page = stage("binary", TABLE, threshold="0.5", intervals="true", stage_revealed=("precision",))
    assert "0.2307" in page.select_one("[data-card=precision] .remark").text  # Wilson, 3 of 5.


def test_hidden_counts_leave_the_matrix_and_the_samples():
    page = stage("binary", TABLE, stage_counts_hidden="true")
    assert not re.search(r"\d", str(page.select_one(".matrix")))
    assert [one.text for one in page.select(".tally")] == ["FN ?", "TP ?", "TN ?", "FP ?"]
    assert page.select_one(".samples")["aria-label"] == "The samples by score"


def test_hidden_counts_take_the_shading_with_them():
    heat = on_example("multiclass", stage_counts_hidden="true").select_one(".heat")
    assert not re.search(r"\d|nought", "".join(map(str, heat.select("td"))))


def test_cards_stand_in_rows_in_the_chosen_order():
    keys = ("recall", "gone", "npv", "fpr", "accuracy", "mcc", "auc")
    page = stage("binary", TABLE, stage_cards=keys, stage_row="7")
    rows = [(list(values(row)), row.has_attr("hidden")) for row in page.select(".stage-row")]
    assert rows == [(["recall", "npv", "fpr", "accuracy"], True), (["mcc", "auc"], False)]


def test_typed_counts_have_a_matrix_and_no_curve_whatever_tab_is_open():
    counts = {"input": "counts", "tp": "3", "fp": "1", "fn": "2", "tn": "4"}
    view = {"tab": "report", "metrics_view": "table", "stage_right": "roc-0"}
    page = stage("binary", "", **counts, **view, stage_revealed=("precision",))
    assert offered(page, "right") == ("none", "matrix-0")
    assert values(page)["precision"] == "0.7500"


def test_a_link_is_the_same_while_presenting():
    plain = Worker(TABLE, threshold="0.5").act("share")
    presenting = Worker(TABLE, threshold="0.5", stage="true", stage_revealed=["f1"]).act("share")
    assert presenting["fragment"] == plain["fragment"] != ""
