"""What the page does by script in place of a feature that older browsers lack."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("context_options", [{"permissions": ["clipboard-read"]}])
def test_a_table_is_copied_without_clipboard_items(calculator, page):
    page.add_init_script("delete globalThis.ClipboardItem")
    calculator.open()
    page.click("[data-region=matrix] [data-exports]")
    page.click("[data-format=markdown]")
    expect(page.locator("#export-done")).to_have_text("Copied")
    assert "| Actual positive | 6 | 2 | 8 |" in page.evaluate("navigator.clipboard.readText()")


def test_pointing_at_a_pair_marks_it_on_both_charts(page, host):
    page.goto(host.url + "en/learn/demos/pairs-and-area/")
    page.locator(".pair-1").first.hover()
    expect(page.locator(".pair-1").last).to_have_css("stroke-width", "3px")
    page.hover("h1")
    expect(page.locator(".pair-1").last).to_have_css("stroke-width", "0.8px")
