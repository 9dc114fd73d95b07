"""What every calculator's tabs share: the opening sentence, the two views, and the actions."""

import pytest
from evidence_tables import tagged
from pages import CALCULATORS, regions_of, soup

from metrics_core.problems import Rule
from metrics_core.publish.lessons.course import lessons
from metrics_core.publish.site.courses import read_documents
from metrics_core.publish.site.examples import examples
from metrics_core.views.formats.csv import csv_text
from metrics_core.views.translator import LANGUAGES, translator

TABLE = csv_text(tagged(30))
FULL = {
    "binary": {"label": "y", "score": "a", "cost_fn": "5", "cost_fp": "2", "prevalence": "0.1"},
    "multiclass": {"label": "kind", "predicted": "said", "probability": ("p_x", "p_y", "p_z")},
    "multilabel": {"label": "tags", "predicted": "tagged", "score": "s_bug"},
    "regression": {"label": "truth", "predicted": "new", "tolerance": "0.3", "scale": "2"},
    "ranking": {"label": "y", "score": "a", "query": "shop", "k": "2"},
}
FOUR = "label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3\n"


def page(name, table=TABLE, language="en", **settings):
    return soup("".join(regions_of(name, table, language, **settings).values()))


def hooks(html):
    return sorted((one["data-metric"], one["data-value"]) for one in html.select("[data-metric]"))


@pytest.mark.parametrize(
    ("name", "settings", "sentence"),
    [
        (
            "binary",
            {},
            "At this threshold the model finds 6 of 8 positives, and raises a false alarm on 4 of "
            "12 negatives.",
        ),
        (
            "binary",
            {"input": "counts", "tp": "1", "fp": "1200", "fn": "0", "tn": "34000"},
            "The model finds 1 of 1 positive, and raises a false alarm on 1,200 of 35,200 "
            "negatives.",
        ),
        (
            "binary",
            {"tab": "threshold", "cost_fn": "1000", "cost_fp": "2.5", "cost_unit": "EUR"},
            "The rule score ≥ 0.5 raises 10 alerts (50.0% of the samples), catches 75.0% of the "
            "positives (6 of 8), and saves 5,990.00 EUR against flagging nothing.",
        ),
        (
            "multiclass",
            {},
            "The model gets 15 of 20 right. Its most common mistake is to take “fox” for “dog”.",
        ),
        (
            "regression",
            {"measure": "min"},
            "A prediction is off by 2.8333 min on average. On the whole the predictions run 0.5000 "
            "min too low.",
        ),
        ("ranking", {"k": "5"}, "The top 5 holds 3 of 6 relevant items."),
    ],
)
def test_a_tab_opens_on_its_answer(name, settings, sentence):
    assert page(name, examples(name)[0].text(), **settings).select_one(".answer").text == sentence


def test_the_threshold_tab_says_whether_the_slider_is_at_the_choice():
    def answer(**settings):
        return page("binary", FOUR, tab="threshold", choose="f1", **settings).select_one(".answer")

    assert "raises 3 alerts" in answer().text and "chosen below" not in answer().text
    assert answer(threshold="0.85").text.endswith("This is not the threshold chosen below.")


def test_the_calibration_tab_sets_the_mean_prediction_beside_the_share_of_positives():
    text = page("binary", FOUR, tab="calibration").select_one(".answer").text
    assert text.startswith("On average the model predicts 60.00%, and 50.00% of the samples are")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", CALCULATORS)
def test_the_table_has_the_hooks_and_intervals_of_the_cards(name, language):
    settings = FULL[name] | {"intervals": "true", "resamples": "5"}
    cards = page(name, language=language, **settings)
    table = page(name, language=language, **settings, metrics_view="table")
    assert table.select(".card") == []
    assert hooks(table) == hooks(cards) != []
    intervals = cards.select(".card-interval b")
    assert intervals
    for interval in intervals:
        key = interval.find_parent("article")["data-metric"]
        assert any(interval.text in row.text for row in table.select(f"[data-metric={key}]"))


def test_beta_can_be_set_in_the_table_too():
    assert page("binary", FOUR, metrics_view="table").select("[data-metric=fbeta] #beta")


def test_what_cannot_apply_is_one_line_that_keeps_its_hooks():
    html = page("binary", "label,score\n1,9\n0,3\n1,2\n", tab="calibration")
    (line,) = html.select(".inapplicable")
    assert html.select(".card") == []
    assert {"log_loss", "brier", "ece"} < {
        key for key, value in hooks(line) if value == "undefined"
    }
    assert "not probabilities" in line.text


def test_a_zero_divisor_keeps_its_card():
    card = page("binary", FOUR, threshold="1").select_one(".card[data-metric=precision]")
    assert "TP + FP = 0" in card.text


def test_every_card_links_to_a_lesson_that_exists():
    paths = {f"{one.page.path}" for one in read_documents(lessons())}
    for name, task in CALCULATORS.items():
        for tab in task.page().tabs:
            cards = page(name, **FULL[name], tab=tab).select(".card")
            links = {card.select_one(".lesson-link")["href"] for card in cards}
            assert links
            assert {link.removeprefix("../") for link in links} <= paths


def test_a_card_links_to_its_own_lesson():
    html = page("binary", FOUR)
    linked = {
        key: html.select_one(f"[data-metric={key}] .lesson-link")["href"] for key in ("auc", "f1")
    }
    assert linked == {"auc": "learn/roc-auc/", "f1": "learn/precision-recall-f1/"}
    working = page("binary", TABLE, label="y", score="a", tab="compare", resamples="2")
    assert {link["href"] for link in working.select(".lesson-link")} == {
        "learn/baselines-intervals-groups/"
    }


@pytest.mark.parametrize("name", CALCULATORS)
def test_every_part_has_an_export_button_that_names_it(name):
    for region in map(soup, regions_of(name, TABLE, **FULL[name]).values()):
        if region.select(".preview"):
            continue
        titles = {one["data-part"]: one["data-title"] for one in region.select("[data-part]")}
        labels = {one["data-exports"]: one["aria-label"] for one in region.select("[data-exports]")}
        assert labels == {part: f"Export: {title}" for part, title in titles.items()}


def test_money_is_grouped_and_has_two_decimals():
    counts = {"input": "counts", "tp": "5000", "fp": "7", "fn": "1200", "tn": "3"}
    html = page("binary", "", **counts, tab="threshold", cost_fn="1000", cost_fp="0.5")
    shown = {
        card["data-metric"]: card.select_one(".value").contents[0] for card in html(class_="card")
    }
    assert (shown["cost"], shown["cost_flagging_everything"]) == ("1,200,003.50", "5.00")
    assert (shown["cost_per_1000"], shown["alerts"]) == ("193,237.28", "5,007")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_has_words_for_its_link(language):
    assert len({translator(language)(f"convention.{rule:d}") for rule in Rule}) == len(Rule)


@pytest.mark.parametrize(
    ("k", "ranks"),
    [("10", [*range(1, 13)]), ("20", [1, 2, 3, "⋮", *range(15, 23)])],
)
def test_the_ranked_list_starts_at_rank_1_and_names_its_items(k, ranks):
    table = "doc,relevance,score\n" + "".join(f"d{i},{i % 2},{100 - i}\n" for i in range(1, 31))
    rows = page("ranking", table, k=k).select(".ranked-list tbody tr")
    assert [row.th.text for row in rows] == list(map(str, ranks))
    assert rows[0].td.text == "d1"


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_table_without_groups_offers_an_example_that_has_some(name):
    listed = {example.name: example for example in examples(name)}
    offer = page(name, examples(name)[0].text(), tab="groups").select_one("[data-example]")
    assert listed[offer["data-example"]].settings["group"]
