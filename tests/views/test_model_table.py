"""The table that Compare opens on, what stands under it, and what a slider step draws again."""

import re

import pytest
from evidence_tables import MODELS, mixed, study
from pages import CALCULATORS, Worker, regions_of, rows, soup

from metrics_core.tasks.binary.page.distributions import MOST_DOTS
from metrics_core.views.evidence.model_table import model_table
from metrics_core.views.page.columns.assign import assign
from metrics_core.views.translator import LANGUAGES, translator

TABLE = mixed(90) | {
    "c": mixed(90, seed=2)["a"],
    "fold": [row // 3 % 5 for row in range(90)],
    "part": ["train"] * 48 + ["test"] * 42,
}
THREE = {"label": "y", "score": ("a", "b", "c"), "resamples": "5"}


def csv_of(columns):
    lines = [columns, *zip(*columns.values(), strict=True)]
    return "\n".join(",".join("" if c is None else str(c) for c in line) for line in lines)


def table_of(name="binary", source=TABLE, language="en", **settings):
    given = study(source, **{"tab": "compare", "resamples": 5, **MODELS[name], **settings})
    return model_table(given, CALCULATORS[name].evidence(), translator(language))


def headings(table):
    return [cell.text for cell in table.head[0]]


def drawn(source=TABLE, tab="compare", **settings):
    regions = regions_of("binary", csv_of(source), **{**THREE, **settings}, tab=tab)
    return {name: soup(html) for name, html in regions.items()}


def test_a_row_has_the_figures_of_a_paper_and_the_notes_say_what_they_rest_on():
    table = table_of(**THREE, choose="youden")
    assert headings(table) == [
        *("Model", "Rows", "AUC", "p", "p", "Threshold"),
        *("Recall", "Specificity", "Precision", "NPV", "Youden's J"),
    ]
    a, b, _ = table.body
    assert (a[2].text, a[2].bounds, a[4].text) == ("0.8160", ("0.7285", "0.9035"), "—")
    paired = drawn()["compare-differences"].select("tbody tr")[0].select("th, td")
    assert [paired[place].text for place in (0, 1, 4)] == ["a − b", "AUC", b[4].text]
    notes = " ".join(table.notes)
    for said in ("90 rows: 32 positive (1)", "highest Youden's J", "2 comparisons by Holm's"):
        assert said in notes
    assert "all 3 pairs" in " ".join(table_of(**THREE, all_pairs=True).notes)
    assert "Holm" not in " ".join(table_of().notes)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", MODELS)
def test_every_calculator_has_folds_and_both_parts(name, language):
    table = table_of(name, language=language, fold="fold", split="part")
    first, second = MODELS[name].get("score") or MODELS[name]["predicted"]
    assert [row[0].text for row in table.body] == [first, second] * 2
    assert table.body[0][1].text != table.body[2][1].text
    for row in table.body:
        assert sum(cell.small.startswith("±") for cell in row) >= 5
        assert sum(cell.bounds is not None for cell in row) == 1


def test_the_user_picks_the_columns_and_the_main_metric_stays():
    table = table_of(
        table_columns=["mcc", "p", "gone"], shown_metric="recall", table_intervals=True
    )
    assert headings(table) == ["Model", "Recall", "p", "MCC"]
    assert table.body[0][3].bounds and "McNemar" in " ".join(table.notes)
    ticks = drawn()["compare-columns"].select("[name=table_columns]")
    checked = [tick["value"] for tick in ticks if tick.has_attr("checked")]
    defaults = ticks[0]["data-defaults"].split()
    assert checked == [tick["value"] for tick in ticks if tick["value"] in defaults]
    assert len(checked) == 9
    assert "p" not in headings(table_of(unit="shop"))


def test_an_undefined_cell_has_one_word_and_a_note():
    table = table_of(threshold=2, table_intervals=True)
    cell = table.body[0][headings(table).index("Precision")]
    assert (cell.text, cell.small) == ("undefined", "")
    assert any(note.startswith("Precision: TP + FP = 0") for note in table.notes)


def test_a_long_threshold_is_shortened_only_as_far_as_no_row_changes_sides():
    def shown(below):
        source = {"y": [1, 0, 1, 0], "a": [0.123456789, below, 0.9, 0.01]}
        table = table_of(source=source, score="a", choose="youden")
        return table.body[0][headings(table).index("Threshold")].text

    assert (shown(0.1), shown(0.12345)) == ("≥ 0.1234", "≥ 0.123456")


def test_models_on_different_rows_say_so_and_are_offered_their_common_rows():
    gapped = TABLE | {"b": [None] * 10 + TABLE["b"][10:]}
    assert "(80 to 90)" in table_of(source=gapped).notes[0]
    assert table_of(source=gapped, common_rows=True).notes[0].startswith("80 rows")
    assert drawn(gapped)["compare-model-fields"].select("[name=common_rows]")
    assert not drawn()["compare-model-fields"].select("[name=common_rows]")


def test_the_combined_model_has_a_row_and_no_part_in_the_verdict():
    page = drawn(combine="true", all_pairs="true")
    assert "of 3 pairs: a does better than b" in page["compare-verdict"].text
    assert list(rows(page["compare-table"]).values())[3][3] == "—"
    assert "by an unadjusted likelihood-ratio test" in page["compare-table"].text
    assert len(page["compare-forest"].select("svg.forest circle")) == 3


def test_neither_ids_nor_figures_of_the_data_are_offered_to_judge():
    numbered = ("patient_id", "Subject", "住院号", "barthel_index")
    source = {name: [1 + row * 7 % 60 for row in range(90)] for name in numbered}
    source |= {
        "code": [230_000 + row * 7 % 90 for row in range(90)],
        "y": TABLE["y"],
        "a": TABLE["a"],
    }
    page = drawn(source, score="a", shown_metric="cost_flagging_nothing", cost_fn="5", cost_fp="1")
    assert [tick["value"] for tick in page["compare-fields"].select(".models input")] == [
        "barthel_index"
    ]
    offered = [one["value"] for one in page["compare-fields"].select("[name=shown_metric] option")]
    assert "cost" in offered and not {"cost_flagging_nothing", "prevalence"} & set(offered)
    assert page["compare-verdict"].text.startswith("AUC is")


@pytest.mark.parametrize(("size", "dots"), [(60, 60), (3000, 2 * MOST_DOTS)])
def test_a_dot_plot_has_a_dot_for_each_row_of_a_small_table_only(size, dots):
    source = {"y": [row % 2 for row in range(size)], "a": list(range(size))}
    region = drawn(source, score="a")["compare-distributions"]
    assert sum(path["d"].count("M") for path in region.select(".swarm")) == dots
    assert ("evenly spaced" in region.text) == (size > dots)
    median, low, high = map(float, re.findall(r"[\d.]+", rows(region)["a"][1]))
    assert (median, low, high) == pytest.approx(
        (size / 2, size / 4 + 0.5, 3 * size / 4 - 0.5), abs=0.5
    )


def test_groups_have_their_test_their_threshold_and_bands():
    page = drawn(tab="groups", group="amount", group_bands="2")
    assert "Cochran's Q" in page["group-test"].text
    notes = page["group-results"].select_one(".remarks").text
    assert "Threshold ≥ 0.5" in notes and "Cochran's Q" in notes
    assert [cells[0] for cells in rows(page["group-results"]).values()] == ["45", "45"]
    assert drawn(tab="groups", group="amount")["group-fields"].select("[data-set*=group_bands]")
    assert not drawn(tab="groups", group="site")["group-fields"].select("[name=group_bands]")


@pytest.mark.parametrize(
    ("tab", "moving"),
    [
        ("compare", {"table", "baselines", "model-fields", "curves-1-marker", "curves-2-marker"}),
        ("groups", {"results"}),
    ],
)
def test_a_slider_step_on_a_large_table_starts_no_job_and_draws_little(tab, moving):
    source = {
        key: cells
        for key, cells in mixed(21_000, decimals=3).items()
        if key in ("y", "a", "b", "site")
    }
    worker = Worker(csv_of(source), label="y", score=["a", "b"], group="site", tab=tab)
    worker.finish()
    answer = worker.ask(slider=[2, 5])
    assert not answer["pending"]
    own = (name.partition("-") for name in answer["regions"])
    assert {rest for prefix, _, rest in own if prefix in ("compare", "group")} == moving


def test_fold_is_a_role_in_the_columns_view():
    given, task = study(csv_of(TABLE), **THREE), CALCULATORS["binary"]
    assert assign(task, given, "fold", "fold")["fold"] == "fold"
