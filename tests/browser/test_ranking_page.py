import pytest
from playwright.sync_api import expect

QUERIES = (
    "query,doc,relevance,score,total_relevant\n"
    "a,first,1,0.9,4\na,second,0,0.5,4\na,third,1,0.5,4\nb,fourth,0,0.8,1\nb,fifth,1,0.2,1\n"
)


def test_moving_k_choosing_a_query_and_counting_what_was_never_retrieved(calculator):
    page = calculator.open("en/ranking/").page
    assert calculator.value("precision_at_k") == 0.6
    page.press("#slider", "ArrowLeft")
    calculator.wait()
    expect(page.locator("#k")).to_have_value("4")
    assert calculator.value("precision_at_k") == 0.75

    calculator.paste(QUERIES)
    page.fill("#k", "2")
    calculator.wait()
    assert calculator.value("precision_at_k") == 0.625
    expect(page.locator("[data-metric=precision_at_k]")).to_contain_text("0.5000 to 0.7500")

    page.get_by_role("button", name="Use these totals").click()
    expect(page.locator("[data-relevant=never_retrieved]")).to_have_text("2")
    assert calculator.value("recall_at_k") == (1.5 / 4 + 1) / 2

    page.locator(".query-table").get_by_role("button", name="b", exact=True).click()
    expect(page.locator(".ranked-list td.item")).to_have_text(["fourth", "fifth"])
    assert calculator.value("query_recall_at_k") == 1
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    assert "a,2,3,4,2,1.5,0.75,0.375," in download.value.path().read_text("utf-8")

    calculator.paste(QUERIES.replace(",4\n", ",1\n"))
    page.select_option("#total_relevant", "total_relevant")
    calculator.wait("error")
    assert "already holds 2 relevant" in calculator.alert()


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 375, "height": 700}}])
def test_in_chinese_on_a_phone(calculator):
    page = calculator.open("zh/ranking/").page
    page.select_option("#examples", label="电影推荐：4 星及以上算相关")
    expect(page.locator(".query-table tbody tr")).to_have_count(4)
    assert calculator.value("precision_at_k") == pytest.approx(7 / 12)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
