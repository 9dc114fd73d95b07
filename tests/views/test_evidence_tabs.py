"""The Compare and Groups tabs, through the function that the page's worker calls."""

import csv
import io
import random

import pytest
from pages import CALCULATORS, Worker, regions_of, rows, soup

from metrics_core.publish.site.examples import examples
from metrics_core.study import Dataset, Study
from metrics_core.views.evidence.tabs import report_sections
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.translator import LANGUAGES, translator

# The expected figures are pROC's: DeLong's interval of A, and his test of A against B.
TWO = (
    "label,A,B,site\n1,0.9,0.2,x\n1,0.8,0.7,y\n1,0.6,0.3,x\n1,0.4,0.5,y\n"
    "0,0.6,0.6,x\n0,0.3,0.8,y\n0,0.2,0.1,x\n0,0.1,0.5,y\n"
)
BOTH = {"label": "label", "score": ("A", "B"), "resamples": "40"}
COUNTS = {"input": "counts", "tp": "40", "fp": "90", "fn": "10", "tn": "860", "resamples": "40"}
EVERY_EXAMPLE = [(name, example) for name in CALCULATORS for example in examples(name)]


def drawn(text, name="binary", language="en", tab="compare", **settings):
    regions = regions_of(name, text, language, **settings, tab=tab)
    return {region: soup(html) for region, html in regions.items()}


def many_groups(count):
    draw = random.Random(1)
    lines = (
        f"{row % 2},{draw.random() + row % 2 / 3:.3f},g{group:04}"
        for group in range(count)
        for row in range(6)
    )
    return "label,score,site\n" + "\n".join(lines)


def test_two_models_get_a_verdict_a_table_and_their_arithmetic():
    page = drawn(TWO, **BOTH)
    assert page["compare-verdict"].div["data-verdict"] == "better"
    assert "z = 2.0889, p = 0.0367" in page["compare-verdict"].text
    assert rows(page["compare-models"])["AUC"][0] == "0.9063 [0.6883, 1.0000]"
    assert rows(page["compare-differences"])["AUC"][:3] == ["0.9063", "0.4063", "+0.5000"]
    z = page["compare-working"].select_one("[data-metric=delong_z]")["data-value"]
    assert float(z) == pytest.approx(2.08893187146837)
    assert "A · AUC 0.9063 [0.6883, 1.0000]" in page["compare-curves"].select_one(".chart-key").text


def test_each_model_has_its_own_threshold():
    table = rows(drawn(TWO, **BOTH, threshold="0.6", threshold_2="0.25")["compare-models"])
    assert table["Threshold"][:2] == ["≥ 0.6", "≥ 0.25"]
    assert [cell[:6] for cell in table["Specificity"][:2]] == ["0.7500", "0.2500"]


def test_four_counts_get_intervals_and_a_baseline_and_are_told_why_no_more():
    page = drawn("", **COUNTS)
    recall = rows(page["compare-models"])["Recall (sensitivity)"]
    assert recall == ["0.8000", "[0.6696, 0.8876]", "Wilson"]
    majority = rows(page["compare-baselines"])["Majority class"]
    assert majority[:4] == ["Accuracy", "0.9000", "0.9500", "-0.0500"]
    assert "needs a table" in page["compare-fields"].text
    assert "Groups need a table" in drawn("", tab="groups", **COUNTS)["group-fields"].text


def test_only_columns_that_could_be_a_model_are_offered():
    fields = drawn(TWO, label="label", score="A", resamples="2")["compare-fields"]
    (tick,) = fields.select(".models input")
    assert (tick["name"], tick["value"], tick["data-member"]) == ("score", "B", "A")


def test_a_mistyped_level_is_said_in_the_tab_and_leaves_the_page_standing():
    page = drawn(TWO, **BOTH, level="7")
    assert "Confidence level" in page["compare-problem"].text
    assert page["compare-fields"].select_one("#level")["value"] == "7"
    assert page["matrix"].table and not page["compare-models"].text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "example"), EVERY_EXAMPLE, ids=lambda x: getattr(x, "name", x))
def test_every_example_has_both_tabs(name, example, language):
    settings = {**example.settings, "resamples": "5"}
    settings.pop("tab", None)
    compare = drawn(example.text(), name, language, "compare", **settings)
    groups = drawn(example.text(), name, language, "groups", **settings)
    assert not compare["compare-problem"].text + groups["group-problem"].text
    assert rows(compare["compare-models"]) and rows(compare["compare-baselines"])
    has_two = example.name == "two_models"
    assert bool(compare["compare-forest"].svg) == has_two
    assert len(groups["group-results"].select("svg.forest")) == 2 * has_two


def test_groups_show_their_sizes_metrics_and_paired_differences():
    page = drawn(TWO, tab="groups", group="site", **BOTH)
    assert "exploratory" in page["group-notes"].text
    assert [cell[:6] for cell in rows(page["group-results"])["x"][:3]] == ["4", "2", "0.8750"]
    assert rows(page["group-results"], 1)["y"][1:4] == ["1.0000", "0.3750", "+0.6250"]
    planned = drawn(TWO, tab="groups", group="site", planned="true", **BOTH)
    assert "exploratory" not in planned["group-notes"].text


def test_a_thousand_groups_are_paged_ordered_searched_and_exported():
    worker = Worker(many_groups(1000), tab="groups", group="site")
    assert worker.first["pending"]
    worker.finish()

    def listed(**settings):
        worker.settings = {"tab": "groups", "group": "site", **settings}
        assert not worker.ask()["pending"]
        return rows(soup(worker.regions["group-results"]))

    assert list(listed(group_page="50")) == [f"g{group:04}" for group in range(980, 1000)]
    assert list(listed(group_search="G0777")) == ["g0777"]
    lowest = [float(cells[2][:6]) for cells in listed(group_order="lowest").values()]
    file = worker.act("export", name="groups")
    every = [float(row["auc"]) for row in csv.DictReader(io.StringIO(file["text"]))]
    assert len(every) == 1000
    assert lowest == pytest.approx(sorted(every)[:20], abs=1e-4)


def test_closed_forms_come_at_once_and_the_bootstrap_in_steps_with_the_same_figures():
    worker = Worker(TWO, tab="compare", **BOTH)
    table = rows(soup(worker.regions["compare-models"]))
    assert worker.first["pending"]
    assert (table["AUC"][0], table["F1"][0]) == ("0.9063 [0.6883, 1.0000]", "0.7500 computing…")
    assert not worker.finish()["pending"]
    at_once = drawn(TWO, **BOTH)
    for region in ("compare-models", "compare-differences", "compare-baselines", "compare-forest"):
        assert soup(worker.regions[region]) == at_once[region]


def test_a_slider_step_keeps_the_resamples_that_it_does_not_change():
    worker = Worker(TWO, tab="compare", **BOTH)
    worker.finish()
    worker.ask(slider=[1, 4])
    table = rows(soup(worker.regions["compare-models"]))
    assert "computing" in table["F1"][0] and "computing" not in table["AP"][0]


def test_stopped_work_says_so():
    worker = Worker(TWO, tab="compare", **BOTH)
    assert worker.ask(paused=True)["pending"]
    assert rows(soup(worker.regions["compare-models"]))["F1"][0] == "0.7500 stopped"


def test_cards_have_intervals_only_when_asked():
    assert not drawn("", tab="metrics", **COUNTS)["threshold-cards"].select(".card-interval")
    cards = drawn("", tab="metrics", intervals="true", **COUNTS)["threshold-cards"]
    assert cards.select_one("[data-metric=recall] .card-interval b").text == "[0.6696, 0.8876]"
    assert len(cards.select(".card-interval")) == len(cards.select(".card"))


@pytest.mark.parametrize(
    ("name", "text", "settings", "warning"),
    [
        ("binary", "label,score\n" + "1,0.9\n0,0.1\n" * 10, {}, "leakage"),
        ("binary", "", {**COUNTS, "tp": "1", "tn": "1"}, "reversed"),
        ("multiclass", "truth,predicted\n" + "a,b\nb,c\nc,a\n", {}, "reversed"),
        ("regression", "truth,predicted\n1,3\n2,2\n3,1\n", {}, "worse than"),
        ("ranking", "relevance,score\n" + "0,2\n" * 10 + "1,1\n" * 5, {}, "random order"),
    ],
)
def test_warnings_are_on_the_first_screen_wherever_the_slider_is(name, text, settings, warning):
    for slider in ({}, {"threshold": "0.1", "k": "1"}, {"threshold": "0.9", "k": "15"}):
        assert warning in drawn(text, name, tab="metrics", **settings, **slider)["notes"].text


def test_the_report_gets_what_its_settings_ask_for_finished():
    def sections(**settings):
        study, t = Study(Dataset(TWO), {**BOTH, **settings}), translator("en")
        parts = report_sections(study, CALCULATORS["binary"].evidence(), t, [])
        return {heading: HtmlPrinter(t, "report").html(content) for heading, content in parts}

    assert sections(score="A") == {}
    assert list(sections(score="A", intervals="true")) == ["Intervals"]
    every = sections(intervals="true", baselines="true", group="site")
    assert list(every) == ["Baselines", "Comparison of models", "Groups"]
    assert "computing" not in "".join(every.values())
    assert not soup("".join(every.values())).select("input, select, button")
