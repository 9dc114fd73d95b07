import csv

import pytest
from pages import regions_of, soup

from metrics_core.metrics.ranking.definitions import QUERY_METRICS
from metrics_core.publish.site.examples import examples
from metrics_core.study import Dataset, Study
from metrics_core.tasks.ranking.page.query_table import export
from metrics_core.views.translator import translator

MANY = "query,relevance,score\n" + "".join(f"q{n},1,{n}\nq{n},0,9.5\n" for n in range(300))


def page(text, language="en", **settings):
    return soup("".join(regions_of("ranking", text, language, **settings).values()))


def listed_queries(**settings):
    return [name.text for name in page(MANY, k="1", **settings).select(".query-table button.link")]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("example", examples("ranking"), ids=lambda example: example.name)
@pytest.mark.parametrize("k", ["1", "5000"])
def test_each_example_has_one_card_for_each_hook(example, language, k):
    drawn = page(example.text(), language, **{**example.settings, "k": k, "tab": ""})
    for metric in QUERY_METRICS:
        (card,) = drawn.select(f"[data-metric={metric.key}]")
        assert 0 <= float(card["data-value"]) <= 1


def test_the_list_shows_a_tie_across_the_cut_and_adds_up_to_dcg():
    drawn = page("relevance,score\n1,5\n3,4\n,4\n0,4\n1,3", k="2")
    rows = drawn.select(".ranked-list tbody tr")
    assert [row.th.text for row in rows] == ["1", "2–4", "2–4", "2–4", "5"]
    assert [" ".join(row["class"]) for row in rows[:3]] == ["in", "shared cut", "shared"]
    assert [row.select("td")[-1].text for row in rows[:2]] == ["1.0000", "0.6309"]
    assert "1.6309" in drawn.select_one("[data-metric=dcg_at_k] .value").text
    assert "0.5000 to 1.0000" in drawn.select_one("[data-metric=precision_at_k]").text


def test_a_long_list_keeps_the_cut_in_view():
    text = "relevance,score\n" + "".join(f"{n % 2},{n}\n" for n in range(500))
    assert page(text, k="250").select_one(".ranked-list .cut th").text == "250"


def test_one_row_with_nothing_relevant():
    drawn = page("relevance,score\n0,1")
    assert drawn.select_one("[data-metric=ndcg_at_k]")["data-value"] == "undefined"


def test_the_table_of_queries_is_paged_searched_and_ordered():
    assert listed_queries(query_search="Q299") == ["q299"]
    assert len(listed_queries(query_page="999")) == 15
    assert set(listed_queries(query_order="lowest_ndcg")[:10]) == {f"q{n}" for n in range(10)}
    assert not set(listed_queries(query_order="highest_ndcg")) & {f"q{n}" for n in range(10)}


def test_names_stay_text():
    text = "query,doc,relevance,score\n<i>a</i>,<i>b</i>,1,2\n=1+1,c,0,1"
    assert not page(text, id="doc").select("i")
    written = export(Study(Dataset(text), {}), translator("en")).text
    rows = list(csv.DictReader(written.removeprefix("\ufeff").splitlines()))
    assert [(row["query"], row["recall_at_k"]) for row in rows] == [
        ("<i>a</i>", "1.0"),
        ("'=1+1", ""),
    ]


def test_a_narrow_range_gets_more_decimals():
    text = "relevance,score\n" + "1,9\n" * 30_000 + "1,1\n0,1\n"
    card = page(text, k="30001").select_one("[data-metric=precision_at_k]")
    assert "0.999967 to 1.000000" in card.text
