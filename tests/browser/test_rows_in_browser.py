import pytest
from evidence_tables import mixed
from playwright.sync_api import expect
from rows_tab import records

from metrics_core.views.formats.csv import csv_text


def test_from_a_cell_by_keyboard_to_the_saved_rows(calculator):
    page = calculator.open().page
    answer, lines = page.locator("#panel-rows .answer"), page.locator(".row-list tbody th")
    page.locator("#panel-metrics [data-count=fp] button").press("Enter")
    expect(answer).to_contain_text("False alarms, FP (threshold ≥ 0.5): 4 of 20 rows")
    expect(answer).to_be_in_viewport()
    expect(page.locator("#rows_menu :checked")).to_have_text("False alarms, FP")

    page.select_option("#rows_menu", label="All rows")
    expect(lines).to_have_count(20)
    heading = page.locator(".row-list").get_by_role("button", name="Line")
    heading.press("Enter")
    expect(answer).to_contain_text("ascending")
    page.keyboard.press("Enter")
    expect(answer).to_contain_text("descending")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all as CSV").click()
    saved = records(download.value.path().read_text("utf-8"))
    assert [row["line"] for row in saved] == lines.all_inner_texts()

    page.click("#tab-metrics")
    page.locator("#panel-metrics [data-count=fn]").click(position={"x": 8, "y": 8})
    expect(answer).to_contain_text("2 of 20 rows, the most confident mistake first")
    expect(page.locator("#rows_menu :checked")).to_have_text("Positives missed, FN")


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 390, "height": 664}}])
def test_a_wide_table_scrolls_in_its_own_box_on_a_phone(calculator):
    page, table = calculator.open("zh/multiclass/").page, mixed(60)
    others = {f"备注{place}": table["shop"] for place in range(12)}
    columns = {"truth": table["kind"], "predicted": table["said"], **others}
    calculator.open_file("wide.csv", csv_text(columns).encode())
    page.locator(".pairs button").first.click()
    expect(page.locator("#panel-rows .answer")).to_contain_text("真实为")
    expect(page.locator("#panel-rows .answer")).to_be_in_viewport()
    box = page.locator("#panel-rows .scroller")
    assert box.evaluate("box => box.scrollWidth > box.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
