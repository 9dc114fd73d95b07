"""The Compare and Groups tabs, through the function that the page's worker calls."""

import csv
import io
import json
import random
import re

import pytest
from evidence_tables import mixed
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
EVERY_METRIC = {**BOTH, "all_metrics": "true"}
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
    assert page["compare-verdict"].p["data-verdict"] == "better"
    assert "z = 2.0889, p = 0.0367" in page["compare-grounds"].text
    assert rows(page["compare-table"])["A"][1] == "0.9063 [0.6883, 1.0000]"
    assert rows(page["compare-differences"])["AUC"][:3] == ["0.9063", "0.4063", "+0.5000"]
    z = page["compare-working"].select_one("[data-metric=delong_z]")["data-value"]
    assert float(z) == pytest.approx(2.08893187146837)
    high = page["compare-working"].select_one("[data-metric=delong_high]")
    assert high["data-value"] == "1.0" and "min(1,1.124236)" in high.text
    assert "A AUC 0.9063 [0.6883, 1.0000]" in page["compare-curves-1"].select_one(".chart-key").text


def answer(text, name="binary", tab="compare", **settings):
    region = "compare-verdict" if tab == "compare" else "group-answer"
    return drawn(text, name, tab=tab, **settings)[region].text.strip()


def test_one_model_is_answered_with_its_interval_or_why_it_has_none():
    assert "0.9063 on these data" in (said := answer(TWO, **BOTH | {"score": "A"}))
    assert "between 0.6883 and 1.0000 (95% interval)" in said
    assert "between 0.6696 and 0.8876" in answer("", **COUNTS, shown_metric="recall")
    nothing_flagged = COUNTS | {"tp": "0", "fp": "0", "shown_metric": "precision"}
    assert answer("", **nothing_flagged).startswith("Precision is undefined on these data. TP + FP")
    assert "has no 95% interval. DeLong" in answer("y,s\n1,.9\n0,.2\n0,.3", resamples="2")
    assert "vary too little" in answer("y,s\n1,.9\n1,.8\n0,.2\n0,.3", resamples="2")


def test_a_table_without_any_interval_has_no_columns_for_them():
    table = drawn("relevance,score\n1,3\n0,2\n1,1", "ranking")["compare-models"]
    assert rows(table)["Recall@K"] == ["1.0000"]
    assert table.text.count("There is only one query") == 1


def test_costs_are_grouped_and_evenly_rounded():
    costs = {"cost_fn": "12000.5", "cost_fp": "1000", "shown_metric": "cost"}
    page = drawn(TWO, **BOTH, **costs)
    assert "13,000.50 for A and 27,001.00 for B" in page["compare-grounds"].text
    assert re.search(
        r"-14,000\.50 \(95% interval \[-\d\d,\d{3}\.\d\d, ", page["compare-grounds"].text
    )


def test_several_models_are_answered_in_one_sentence():
    draw = random.Random(2)
    lines = []
    for row in range(80):
        fair = row % 2 / 3 + draw.random()
        lines.append(f"{row % 2},{fair},{-fair},{row % 2 + draw.random()},{fair + 1},{-2 * fair}")
    text, given = "y,A,B,C,D,E\n" + "\n".join(lines), {"label": "y", "resamples": "2"}
    assert answer(text, **given, score=tuple("ABCDE")) == (
        "On AUC, allowing for chance, A does better than B and E; "
        "it does worse than C; it is not shown to differ from D."
    )
    assert "does better than B and E, each time" in answer(text, **given, score=tuple("ABE"))


@pytest.mark.parametrize(
    ("sites", "said"),
    [
        ("xyxyxyxy", "the 2 groups, AUC runs from 0.8750 (x) to 1.0000 (y); chance also makes"),
        ("xyxzxyxy", "the 2 of 3 groups where it is defined, AUC runs from 0.8750 (x)"),
        ("xxyyxxyy", "AUC is 1.0000 in each of the 2 groups."),
        ("xxxxxxxx", "only one group, x, where AUC is 0.9063"),
        ("xxxyxxxx", "defined in only one of the 2 groups, x, where it is 0.9583"),
        ("xxxxyyyy", "undefined in every group"),
        (" " * 8, "there are no groups"),
    ],
)
def test_groups_are_answered_with_their_range(sites, said):
    head, *lines = TWO.splitlines()
    text = "\n".join([head, *(line[:-1] + site for line, site in zip(lines, sites, strict=True))])
    assert said in answer(text, tab="groups", group="site", **BOTH | {"score": "A"})


@pytest.mark.parametrize(
    ("text", "settings", "region"),
    [
        (TWO, {**BOTH, "tab": "compare", "shown_metric": "f1"}, "compare-verdict"),
        (TWO, {**BOTH, "tab": "compare", "shown_metric": "f1", "score": "A"}, "compare-verdict"),
        (many_groups(30), {"tab": "groups", "group": "site", "resamples": "2"}, "group-answer"),
    ],
    ids=["two models", "one model", "groups"],
)
def test_a_sentence_that_is_awaited_has_its_room_already(text, settings, region):
    worker = Worker(text, **settings)
    waiting = soup(worker.regions[region]).p
    worker.finish()
    done = soup(worker.regions[region]).p
    assert waiting.text.endswith("…") and not done.text.endswith("…")
    assert waiting["data-room"] == done["data-room"]
    assert len(done.text) <= len(done["data-room"])


@pytest.mark.parametrize(
    ("settings", "opened"),
    [
        ({"level": "0.9", "baseline_prevalence": "0.2"}, []),
        ({"level": "7"}, ["interval-options"]),
        ({"seed": "x"}, ["interval-options"]),
        ({"block": "0"}, ["interval-options"]),
        ({"baseline_prevalence": "2"}, ["baseline-options"]),
        ({"score": "A", "baseline_column": "B", "threshold_2": "x"}, ["baseline-options"]),
        ({"tab": "groups", "group": "site", "resamples": "1"}, ["group-interval-options"]),
    ],
)
def test_a_fold_opens_when_a_setting_in_it_is_at_fault(settings, opened):
    regions = Worker(TWO, **{**BOTH, "tab": "compare", **settings}).regions
    folds = soup(regions.get("compare-options") or regions["group-options"]).select("details")
    assert len(folds) == (2 if "group" in settings else 3)
    assert [fold["id"] for fold in folds if fold.has_attr("open")] == opened


def test_a_control_appears_only_when_the_data_has_a_use_for_it():
    def controls(text, tab, **settings):
        page = drawn(text, tab=tab, **{"resamples": "2", **settings})
        shown = ("compare-fields", "compare-model-fields") if tab == "compare" else ["group-fields"]
        return [control["name"] for name in shown for control in page[name].select("[name]")]

    plain = "y,s\n1,.9\n0,.2"
    assert controls(plain, "compare") == ["shown_metric"]
    assert controls(TWO, "compare", **BOTH) == [
        *("score", "shown_metric", "combine", "choose"),
        *("threshold_2", "lower_is_positive", "same_alerts"),
    ]
    assert controls(plain, "groups") == controls("", "groups", **COUNTS) == []
    assert controls(TWO, "groups", **BOTH) == ["group"]
    assert controls(TWO, "groups", **BOTH, group="site") == ["group", "shown_metric"]
    assert controls(many_groups(21), "groups", group="site")[2:] == ["group_order", "group_search"]


def test_the_report_of_a_long_table_offers_to_skip_its_intervals():
    def offer(rows, **settings):
        page = drawn("y,s\n" + "1,.9\n0,.2\n" * (rows // 2), tab="report", **settings)
        button = page["report-saving"].select_one("[data-set]")
        return button and json.loads(button["data-set"]), page["report-options"].details.get("open")

    assert offer(100) == (None, None)
    assert offer(12_000) == ({"report_without": ["intervals"]}, None)
    assert offer(12_000, report_without="intervals") == (None, "")


def test_each_model_has_its_own_threshold():
    table = rows(drawn(TWO, **BOTH, threshold="0.6", threshold_2="0.25")["compare-table"])
    assert table["A"][4:7] == ["≥ 0.6", "0.7500", "0.7500"]
    assert table["B"][4:7] == ["≥ 0.25", "0.7500", "0.2500"]


def test_four_counts_get_intervals_and_a_baseline_and_are_told_why_no_more():
    page = drawn("", **COUNTS)
    recall = rows(page["compare-models"])["Recall (sensitivity)"]
    assert recall == ["0.8000", "[0.6696, 0.8876]", "Wilson"]
    majority = rows(page["compare-baselines"])["Majority class"]
    assert majority[:4] == ["Accuracy", "0.9000", "0.9500", "-0.0500"]
    assert "needs a table" in page["compare-fields"].text
    assert "Groups need a table" in drawn("", tab="groups", **COUNTS)["group-answer"].text


def test_only_columns_that_could_be_a_model_are_offered():
    fields = drawn(TWO, label="label", score="A", resamples="2")["compare-fields"]
    (tick,) = fields.select(".models input")
    assert (tick["name"], tick["value"], tick["data-member"]) == ("score", "B", "A")


def test_a_mistyped_level_is_said_in_the_tab_and_leaves_the_page_standing():
    page = drawn(TWO, **BOTH, level="7")
    assert "Confidence level" in page["compare-problem"].text
    assert page["compare-options"].select_one("#level")["value"] == "7"
    assert page["slider"].input and not page["compare-models"].text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "example"), EVERY_EXAMPLE, ids=lambda x: getattr(x, "name", x))
def test_every_example_has_both_tabs(name, example, language):
    settings = {**example.settings, "resamples": "5"}
    settings.pop("tab", None)
    compare = drawn(example.text(), name, language, "compare", **settings)
    groups = drawn(example.text(), name, language, "groups", **settings)
    assert not compare["compare-problem"].text + groups["group-problem"].text
    assert rows(compare["compare-table"]) and rows(compare["compare-baselines"])
    assert len(compare["compare-verdict"].select(".answer")) == 1
    assert len(groups["group-answer"].select(".answer")) == 1
    has_two = example.name == "two_models"
    assert bool(compare["compare-forest"].svg) == has_two
    assert len(groups["group-plots"].select("svg.forest")) == 2 * has_two


def test_groups_show_their_sizes_metrics_and_paired_differences():
    page = drawn(TWO, tab="groups", group="site", **BOTH)
    assert "exploratory" in page["group-notes"].text
    assert [cell[:6] for cell in rows(page["group-results"])["x"][:3]] == ["4", "2", "0.8750"]
    assert rows(page["group-results"], 1)["y"][1:4] == ["1.0000", "0.3750", "+0.6250"]
    link = json.loads(page["group-results"].select_one("tbody th button")["data-set"])
    assert (link["tab"], link["rows_of"]) == ("rows", ["group", "x"])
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
    worker = Worker(TWO, tab="compare", **EVERY_METRIC)
    table = rows(soup(worker.regions["compare-models"]))
    assert worker.first["pending"]
    assert (table["AUC"][0], table["F1"][0]) == ("0.9063 [0.6883, 1.0000]", "0.7500 computing…")
    assert "or unfinished" in worker.regions["compare-forest"]
    assert not worker.finish()["pending"]
    assert "or unfinished" not in worker.regions["compare-forest"]
    at_once = drawn(TWO, **EVERY_METRIC)
    for region in ("compare-models", "compare-differences", "compare-baselines", "compare-forest"):
        assert soup(worker.regions[region]) == at_once[region]


def test_a_slider_step_keeps_the_resamples_that_it_does_not_change():
    worker = Worker(TWO, tab="compare", **EVERY_METRIC)
    worker.finish()
    worker.ask(slider=[1, 4])
    table = rows(soup(worker.regions["compare-models"]))
    assert "computing" in table["F1"][0] and "computing" not in table["AP"][0]


def test_stopped_work_says_so():
    worker = Worker(TWO, tab="compare", **EVERY_METRIC)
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
        printed = ((heading, HtmlPrinter(t, "report").html(content)) for heading, content in parts)
        return {heading: html for heading, html in printed if html}

    assert sections(score="A") == {}
    assert list(sections(score="A", intervals="true")) == ["Metrics"]
    every = sections(intervals="true", baselines="true", group="site")
    assert list(every) == ["Comparison of models", "Baselines", "Groups"]
    assert "computing" not in "".join(every.values())
    assert not soup("".join(every.values())).select("input, select, button")


def test_a_marker_that_runs_the_other_way_is_turned_with_one_click():
    (button,) = drawn(TWO, **BOTH)["compare-notes"].select("button")
    turned = drawn(TWO, **BOTH, **json.loads(button["data-set"]))
    assert rows(turned["compare-table"])["B"][1].startswith("0.5938")
    assert not turned["compare-notes"].select("button")


def test_a_difference_without_a_test_is_never_drawn_as_not_significant():
    given = {"label": "label", "score": ("A", "B"), "shown_metric": "f1"}
    study, t = Study(Dataset(TWO), given), translator("en")
    sections = dict(report_sections(study, CALCULATORS["binary"].evidence(), t, []))
    key = soup(HtmlPrinter(t, "report").html(sections["Comparison of models"])).select(".chart-key")
    assert "not significant, or not tested" in key[0].text


def test_a_combined_model_adds_no_rows_or_plots_that_could_hold_no_verdict():
    given = {"label": "y", "score": ("a", "b"), "combine": "true", "resamples": "40"}
    columns = mixed(90)
    table = "\n".join(
        ",".join(map(str, row)) for row in (columns, *zip(*columns.values(), strict=True))
    )

    def nested_rows(**more):
        listed = drawn(table, **given, **more)["compare-differences"].select("tbody tr")
        return [row.td.text for row in listed if "Combined" in row.th.text]

    assert nested_rows() == ["AUC"] and "Recall" in nested_rows(all_metrics="true")
    groups = drawn(table, tab="groups", group="kind", **given)
    assert "a − b" in groups["group-plots"].text and "Combined" not in groups["group-plots"].text
    assert "minus Combined" in groups["group-results"].select_one("details").text


def test_a_warning_that_holds_in_every_period_does_not_list_them():
    lines = (
        f"{y},0.{y * 3 + n},2026-03-0{day}" for day in (1, 2, 3) for y in (0, 1) for n in (1, 5, 6)
    )
    table = "label,score,day\n" + "\n".join(lines)
    page = drawn(table, tab="groups", time="day", every="day")
    assert "AUC, in every period: With fewer" in page["period-results"].select_one(".remarks").text
