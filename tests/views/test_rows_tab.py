"""The Rows tab lists the rows of the number that was clicked, in the order that it says."""

import math
import re
from random import Random

import pytest
from evidence_tables import mixed
from pages import CALCULATORS, soup
from rows_tab import Page

import metrics_core
from metrics_core.formula.numbers import count_text
from metrics_core.study import Dataset, Study
from metrics_core.tasks.binary.page import overview
from metrics_core.views.components.rows_link import ROWS_SETTINGS, rows_settings
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.translator import translator

ROWS = 90
PROBABILITIES = ("p_x", "p_y", "p_z")
ROLES = {
    "binary": {"label": "y", "score": ("a", "b")},
    "multiclass": {"label": "kind", "predicted": ("said", "guess"), "probability": PROBABILITIES},
    "regression": {"label": "truth", "predicted": ("new", "old")},
    "ranking": {"label": "y", "score": ("a", "b"), "query": "shop", "k": "2"},
}
OF_ROWS = {
    "plain": {},
    "weights": {"weight": "w"},
    "counts": {"count": "n"},
    "all three": {"weight": "w", "count": "n", "split": "part"},
}
OF_SCORES = OF_ROWS | {
    "lower": {"lower_is_positive": ("a",), "threshold": "0.4"},
    "equal bins": {"binning": "count", "bins": "4", "lower_is_positive": ("a",)},
    "highest": {"unit": "shop", "aggregate": "max", "count": "n"},
    "lowest": {"unit": "shop", "aggregate": "max", "lower_is_positive": ("a",)},
    "mean": {"unit": "shop", "aggregate": "mean", "split": "part"},
}


def untidy():
    """Columns for every calculator, with ties, blanks, weights of 0 and a split."""
    table, draw = mixed(ROWS, decimals=1), Random(4)
    table["part"] = [draw.choice(["test", "test", "test", "train"]) for _ in range(ROWS)]
    for name in ("a", "b", "said", "guess", "new", "old", "p_x", "amount", "site"):
        for row in draw.sample(range(ROWS), 4):
            table[name][row] = None
    table["kind"][7], table["said"][7], table["p_x"][7] = "x", "y", None
    table["w"][5] = table["n"][8] = 0
    return table


TABLE = untidy()


def page_of(name, **settings):
    return Page(TABLE, name, **ROLES[name] | settings)


def size(rows, settings):
    """What these rows add to a cell of a matrix, from their own columns."""
    if "aggregate" in settings:
        return len({row["shop"] for row in rows})
    factors = [settings[role] for role in ("weight", "count") if role in settings]
    return sum(math.prod(float(row[name]) for name in factors) for row in rows)


def check_cells(page, cells, settings):
    """Each cell's rows add up to it and its sentence says so, and no row is in two cells."""
    listed = []
    for cell in cells:
        value, rows = float(cell["data-value"]), page.click(cell).saved()
        assert size(rows, settings) == pytest.approx(value)
        said = rf"(: |weight of ){count_text(value)}[ ,]" if rows else "there are none"
        assert re.search(said, page.sentence)
        assert page.lines == [int(row["line"]) for row in rows[:20]]
        listed.append(rows)
    lines = [row["line"] for rows in listed for row in rows]
    assert len(set(lines)) == len(lines) > 0
    return listed


@pytest.mark.parametrize("case", OF_SCORES)
def test_a_cell_of_the_binary_matrix_leads_to_its_rows(case):
    page = page_of("binary", **OF_SCORES[case])
    cells = page.select("[data-count]", "matrix")
    for cell, rows in zip(cells, check_cells(page, cells, OF_SCORES[case]), strict=True):
        assert {row["outcome"] for row in rows} <= {cell["data-count"]}


def test_predicted_labels_have_rows_too():
    page = Page("label,predicted\n1,1\n0,1\n1,0\n0,0\n0,1\n", tab="rows")
    assert page.sentence == "Wrong predictions: 3 of 5 rows, in the table's order."
    assert page.choose("All rows").lines == [3, 4, 6, 2, 5]
    assert page.sentence == "All rows: 5 rows, the mistakes first."


@pytest.mark.parametrize("case", OF_SCORES)
def test_a_calibration_bin_leads_to_its_rows(case):
    settings = OF_SCORES[case]
    page = page_of("binary", **settings, tab="calibration")
    bins = [row for row in page.select("tbody tr", "reliability") if row.button]
    assert len(bins) > 2
    for one in bins:
        rows, shown = page.click(one).saved(), [cell.text for cell in one.select("td")]
        everything, positives = shown[1:3] if "weight" in settings else shown[:2]
        assert count_text(size(rows, settings)) == everything
        of_positives = [row for row in rows if row["outcome"] in ("tp", "fn")]
        assert count_text(size(of_positives, settings)) == positives


@pytest.mark.parametrize("case", [*OF_ROWS, "likeliest"])
def test_the_multiclass_matrices_and_pairs_lead_to_their_rows(case):
    settings = OF_ROWS.get(case, {})
    page = page_of("multiclass", **settings, focus_class="y")
    if case == "likeliest":
        kept = {name: TABLE[name] for name in ("kind", *PROBABILITIES)}
        page = Page(kept, "multiclass", label="kind", probability=PROBABILITIES)
    heat = [cell for cell in page.select("td[data-value]", "heat-map") if cell.button]
    one_class, pairs = page.select("[data-count]", "one-class"), page.select("tbody tr", "confused")
    assert (len(heat), len(one_class), len(pairs)) == (9, 4, 6)
    check_cells(page, heat, settings)
    check_cells(page, one_class, settings)
    for pair in pairs:
        rows = page.click(pair).saved()
        named = {f"{row['kind']} → {row.get('said') or row['predicted']}" for row in rows}
        assert (named, count_text(size(rows, settings))) == ({pair.th.text}, pair.td.contents[0])


def test_merged_classes_of_a_folded_matrix_are_no_links():
    table = {"truth": [*range(60)] * 2, "predicted": [*range(60), *range(1, 60), 0]}
    page = Page(table, "multiclass", label="truth", predicted="predicted")
    assert page.select("td.rest[title]") and not page.select("td.rest button")
    check_cells(page, [cell for cell in page.select("td.wrong") if cell.button][:3], {})


@pytest.mark.parametrize("settings", [{}, {"lower_is_positive": ("a",), "split": "part"}])
def test_a_query_leads_to_its_items_in_rank_order(settings):
    page = page_of("ranking", **settings)
    for query in page.select(".query-table tbody tr"):
        rows, (*_, hits, relevant, items) = page.click(query).saved(), query.select("td")
        scores, outcomes = [float(row["a"]) for row in rows], [row["outcome"] for row in rows]
        assert {row["shop"] for row in rows} == {query.button.text}
        assert scores == sorted(scores, reverse=not settings)
        assert [int(row["rank"]) for row in rows] == [scores.index(one) + 1 for one in scores]
        assert len(rows) == int(items.text)
        assert sum(one.startswith("relevant") for one in outcomes) == int(relevant.text)
        sure, tied = outcomes.count("relevant_in_top"), sum("tied" in one for one in outcomes)
        places = min(2, len(rows)) - sum("in_top" in one for one in outcomes)
        by_chance = outcomes.count("relevant_tied") * places / tied if tied else 0
        assert count_text(sure + by_chance) == hits.text


@pytest.mark.parametrize("name", ROLES)
def test_a_group_leads_to_its_rows(name):
    page = page_of(name, group="site", split="part", tab="groups")
    page.finish()
    links = {link.text: link for link in page.select("[data-set*=rows_of]")}
    first = {"multiclass": "said", "regression": "new"}.get(name, "a")
    for group in ("north", "south"):
        rows = page.click(links[group]).saved()
        cells = zip(TABLE["site"], TABLE["part"], TABLE[first], strict=True)
        expected = [
            line
            for line, (site, part, said) in enumerate(cells, 2)
            if (site, part) == (group, "test") and said is not None
        ]
        assert sorted(int(row["line"]) for row in rows) == expected
        assert page.sentence.startswith(f"Group “{group}”")
        assert f": {len(expected)} rows" in page.sentence


def test_units_are_merged_within_a_group_as_the_groups_tab_does():
    columns = {"unit": TABLE["shop"], "aggregate": "max", "group": TABLE["site"]}
    groups = metrics_core.binary(TABLE["y"], TABLE["a"], **columns).groups
    page = page_of("binary", unit="shop", aggregate="max", group="site")
    for name, group in groups.items():
        rows = page.set(**rows_settings("group", name)).saved()
        units = {row["shop"]: row["outcome"] for row in rows}
        cells = tuple(map([*units.values()].count, ("tp", "fp", "fn", "tn")))
        assert cells == group.counts


def test_mistakes_come_most_confident_first_and_right_rows_least():
    page = Page("y,p\n1,0.9\n0,0.5\n1,1e-20\n0,0.8\n1,0.5\n1,1e-30\n1,0.3\n0,0.2\n", tab="rows")
    assert page.sentence == (
        "Wrong predictions (threshold ≥ 0.5): 5 of 8 rows, the most confident mistake first."
    )
    assert page.choose("All rows").lines == [7, 4, 5, 8, 3, 6, 9, 2]
    assert page.choose("False alarms, FP").set(threshold="0.1").lines == [5, 3, 9]
    assert page.set(lower_is_positive=("p",), threshold="0.6").lines == [9, 3]


@pytest.mark.parametrize("case", OF_SCORES)
@pytest.mark.parametrize("miss", ["amount", "7"])
def test_with_costs_the_costliest_is_first_and_they_add_up_to_the_card(case, miss):
    page = page_of("binary", **OF_SCORES[case], cost_fn=miss, cost_fp="3", tab="threshold")
    card = float(page.select("[data-metric=cost]")[0]["data-value"])
    rows = page.set(tab="rows").saved()
    if "aggregate" in OF_SCORES[case]:
        rows = [*{row["shop"]: {"cost": row["unit_cost"]} for row in rows}.values()]
    costs = [float(row["cost"] or -1) for row in rows]
    assert costs == sorted(costs, reverse=True)
    assert sum(cost for cost in costs if cost > 0) == pytest.approx(card)
    assert "the costliest mistake first" in page.sentence


def test_multiclass_mistakes_go_by_the_probability_of_the_predicted_class():
    rows = page_of("multiclass", tab="rows").saved()
    given = [float(row[f"p_{row['said']}"]) if row["p_x"] else -1 for row in rows]
    assert given == sorted(given, reverse=True) == [float(r["confidence"] or -1) for r in rows]
    assert given[-1] == -1


def test_regression_has_the_largest_error_first_and_agrees_with_the_tolerance():
    page = page_of("regression", tolerance="0.3", count="n")
    share = float(page.select("[data-metric=beyond_tolerance]")[0]["data-value"])
    beyond, every = page.set(tab="rows").saved(), page.choose("All rows").saved()
    errors = [round(float(row["new"]) - float(row["truth"]), 1) for row in every]
    assert [float(row["error"]) for row in every] == errors
    assert sorted(errors, key=abs, reverse=True) == errors and 0.3 in errors
    assert size(beyond, {"count": "n"}) / size(every, {"count": "n"}) == pytest.approx(share)
    assert all((row["outcome"] == "too_high") == (float(row["error"]) > 0.3) for row in every)


def test_ranking_has_the_worst_queries_first_and_those_without_ndcg_last():
    page = Page("query,y,score\na,1,2\nn,0,1\nb,1,1\na,0,1\nb,0,2\n", "ranking", tab="rows")
    assert page.lines == [6, 4, 2, 5, 3]


@pytest.mark.parametrize("name", ["binary", "multiclass"])
def test_two_models_disagree_on_the_rows_that_both_have(name):
    page, (ours, theirs) = page_of(name, tab="rows"), ("a", "b")
    right = {
        m: [p if p is None else (p >= 0.5) == y for p, y in zip(TABLE[m], TABLE["y"], strict=True)]
        for m in "ab"
    }
    if name == "multiclass":
        ours, theirs = "said", "guess"
        right = {
            m: [p and p == y for p, y in zip(TABLE[m], TABLE["kind"], strict=True)]
            for m in (ours, theirs)
        }
    for better, worse in ((ours, theirs), (theirs, ours)):
        rows = page.choose(f"“{better}” is right and “{worse}” is wrong").saved()
        pairs = enumerate(zip(right[better], right[worse], strict=True), 2)
        expected = [line for line, pair in pairs if pair == (True, False)]
        assert sorted(int(row["line"]) for row in rows) == expected != []
        assert all(row["outcome"] != row[f"outcome_{theirs}"] for row in rows)


def test_two_forecasts_are_compared_by_their_errors_as_written():
    table = "truth,new,old\n0.6,0.8,0.4\n1,1.1,3\n1,5,2\n1,1,\n1,2,9\n"
    page = Page(table, "regression", **ROLES["regression"], tab="rows")
    assert page.choose("“new” is closer than “old”").lines == [6, 3]
    assert page.choose("“old” is closer than “new”").lines == [4]
    assert page.set(tolerance="0.5").choose("“new” is right and “old” is wrong").lines == [3]


def test_two_rankings_are_compared_by_the_side_of_the_cut():
    table = "y,a,b\n1,4,1\n0,3,4\n1,2,3\n0,1,2\n"
    page = Page(table, "ranking", label="y", score=("a", "b"), k="2", tab="rows")
    assert page.choose("“a” is right and “b” is wrong").lines == [2]
    assert page.choose("“b” is right and “a” is wrong").lines == [4]


def test_any_column_sorts_both_ways_with_numbers_as_numbers_and_blanks_last():
    table = "y,p,age,line\n1,0.1,9,b\n1,0.2,,C\n0,0.6,100,\n0,0.7,-20,a\n1,0.9,?,d\n"
    page = Page(table, label="y", score="p", tab="rows").choose("All rows")
    worst_first = page.lines
    expected = {
        "age": ([5, 2, 4, 3, 6], [4, 2, 5, 3, 6]),
        "line": ([5, 2, 3, 6, 4], [6, 3, 2, 5, 4]),
        "Line": ([2, 3, 4, 5, 6], [6, 5, 4, 3, 2]),
        "Outcome": ([5, 4, 2, 3, 6], [6, 2, 3, 5, 4]),
    }
    for title, orders in expected.items():
        for direction, lines in zip(("ascending", "descending"), orders, strict=True):
            assert page.sort_by(title).lines == lines == [int(r["line_"]) for r in page.saved()]
            assert page.select(f"[aria-sort={direction}]")[0].text == title
            assert page.sentence.endswith(f"sorted by “{title}” in {direction} order.")
    assert page.click(page.select("button[data-set]", "rows-controls")[0]).lines == worst_first


@pytest.mark.parametrize("name", ROLES)
def test_every_entry_of_the_menu_and_every_heading_works_in_chinese(name):
    costs = {"cost_fn": "amount", "cost_fp": "1"}
    page = Page(TABLE, name, "zh", **ROLES[name], **costs, group="site", tab="rows")
    for text in page.menu():
        assert page.choose(text).sentence.startswith(text)
    everything = sorted(row["line"] for row in page.choose("全部数据").saved())
    for button in page.select("thead button", "rows-table"):
        assert sorted(row["line"] for row in page.click(button).saved()) == everything
        assert "升序" in page.sentence


def test_the_pages_hold_every_row_once_across_the_blocks_of_a_large_table():
    table = {name: mixed(5000, decimals=4)[name] for name in ("y", "a")}
    page = Page(table, label="y", score="a", tab="rows").choose("All rows")
    rows = page.saved()
    assert all(float(row["a"]) == table["a"][int(row["line"]) - 2] for row in rows)
    gaps = [round(abs(int(row["y"]) - float(row["a"])), 4) for row in rows]
    assert (len(rows), gaps) == (5000, sorted(gaps, reverse=True))
    for number in (2, 77, 250):
        shown = page.set(rows_page=str(number)).select("tbody tr", "rows-table")
        on_page = [(row.th.text, row.select("td")[-1].text) for row in shown]
        assert on_page == [(row["line"], row["a"]) for row in rows[20 * number - 20 : 20 * number]]


STALE = [
    *({"rows_of": address} for address in (["bin", "[0, 0.123)"], ["group", "east"], ["cell"])),
    *({"rows_of": address} for address in (["pair", "x"], ["class", "q", "tp"], ["query", "?"])),
    *({"rows_menu": text} for text in ('["better", "gone"]', "{", "7")),
    *({"rows_sort": key, "rows_descending": "true"} for key in ("column:gone", "cost")),
    {"rows_page": "x"},
]


@pytest.mark.parametrize("name", ROLES)
def test_what_is_left_from_other_data_falls_back_quietly(name):
    page = page_of(name, tab="rows", group="site")
    fresh, settings = (page.sentence, page.lines), page.settings
    for stale in STALE:
        page.settings = settings
        assert (page.set(**stale).sentence, page.lines) == fresh
        selected = page.select("#rows_menu [selected]")[0]["value"]
        assert selected == stale.get("rows_menu", selected)
    assert page.set(rows_page="999").lines
    dropped = [one for one in calculator_page(CALCULATORS[name]).of_data if one.of_data]
    assert set(ROWS_SETTINGS) <= set(dropped)


def test_a_model_without_mistakes_opens_on_all_rows():
    page = Page("1,0.9\n0,0.1\n", tab="rows")
    assert page.sentence == "All rows (threshold ≥ 0.5): 2 rows, the least confident first."
    assert page.choose("Wrong predictions").sentence.endswith("there are none.")


@pytest.mark.parametrize(
    ("name", "table", "settings"),
    [
        ("binary", "", {"input": "counts", "tp": "1", "fp": "2", "fn": "3", "tn": "4"}),
        ("multiclass", "", {"input": "typed"}),
        ("multiclass", ",a,b\na,5,1\nb,2,7\n", {}),
    ],
)
def test_counts_and_matrices_have_no_links_and_one_line(name, table, settings):
    page = Page(table, name, **settings)
    assert page.select("[data-count]") and not page.select("[data-set*=rows_of]")
    assert page.set(tab="rows").sentence.startswith("There are no rows to list")
    assert page.regions["rows-controls"] == page.regions["rows-table"] == ""


def test_the_users_text_stays_text():
    notes = ["<img src=x>", "=1+1", "-2.5", "-2+3", 'a, "b"\nc']
    quoted = ('1,0.1,"' + note.replace('"', '""') + '"\n' for note in notes)
    page = Page("y,p,<b>@x\n" + "".join(quoted), label="y", score="p", tab="rows")
    assert [row.select("td")[-1].text for row in page.select("tbody tr", "rows-table")] == notes
    assert not page.select("img, b", "rows-table")
    saved = [row["<b>@x"] for row in page.saved()]
    assert saved == ["<img src=x>", "'=1+1", "-2.5", "'-2+3", 'a, "b"\nc']


def test_a_lessons_matrix_has_no_links():
    study = Study(Dataset("1,0.9\n0,0.1\n"), {})
    matrix = overview.matrix(study, translator("en"))
    on_page, in_lesson = (
        soup(HtmlPrinter(translator("en"), surface).html(matrix))
        for surface in ("calculator", "lesson")
    )
    assert (len(on_page.select("td button")), in_lesson.select("button")) == (4, [])
    assert in_lesson.table.text == on_page.table.text


@pytest.mark.parametrize("name", ROLES)
def test_a_report_made_with_rows_open_holds_no_row_and_no_link(name):
    table = TABLE | {"note": [f"secret{row}" for row in range(ROWS)]}
    without = {"report_without": ("intervals", "baselines")}
    page = Page(table, name, **ROLES[name], **without, tab="rows", rows_sort="column:note")
    assert "secret" in page.regions["rows-table"]
    html = page.act("report", styles="")["text"]
    assert not re.search("secret|rows_of|rows_sort|row-list", html)
    assert not soup(html).select("button")


def test_a_notebook_has_no_links():
    results = (
        metrics_core.binary([1, 0], [0.9, 0.1]),
        metrics_core.multiclass(["a", "b"], ["a", "a"]),
    )
    for result in results:
        html = soup(result._repr_html_())
        assert html.select("td[data-value]") and not html.select("button")


def test_a_wide_table_shows_the_columns_in_use_first_and_saves_them_in_its_own_order():
    table = "id,site,age,note,old,label,new\n7,north,50,x,0.8,1,0.2\n8,south,60,y,0.1,0,0.4\n"
    page = Page(table, label="label", score=("new", "old"), tab="rows")
    headings = [button.text for button in page.select("thead button", "rows-table")]
    assert headings[-7:] == ["old", "label", "new", "id", "site", "age", "note"]
    assert list(page.saved()[0])[-7:] == ["id", "site", "age", "note", "old", "label", "new"]


@pytest.mark.parametrize("k", [1, 254, 255, 256, 299])
def test_the_top_of_a_long_list_has_k_items(k):
    result = metrics_core.ranking([1] * 300, list(range(300)), k=k)
    assert result.outcomes()["outcome"].count("relevant_in_top") == k
