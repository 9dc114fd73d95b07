import math

import pytest
from playwright.sync_api import expect


def test_from_pasted_probabilities_to_their_bins_and_floor(calculator, page):
    calculator.open()
    calculator.paste("label,score\n0,0\n1,0.3\n0,0.35\n1,0.92\n0,1\n")
    page.click("#tab-calibration")
    calculator.wait()
    assert calculator.value("ece") == 0.254
    rows = page.locator(".reliability tbody tr")
    expect(rows.nth(3)).to_contain_text("[0.3, 0.4)")
    expect(rows.nth(3)).to_contain_text("0.0945 – 0.9055")
    expect(page.locator("[data-metric=calibration_slope]")).to_contain_text("2 rows have")

    page.click("#bin-options summary")
    page.fill("#log_floor", "0.01")
    page.fill("#bins", "2")
    page.select_option("#binning", "count")
    calculator.wait()
    expect(rows).to_have_count(2)
    assert calculator.value("log_loss") == pytest.approx(-math.log(0.3 * 0.65 * 0.92 * 0.01) / 5)
    expect(page.locator("[data-metric=log_loss]")).to_contain_text("1 row gave")

    calculator.paste("label,score\n1,1.2\n0,0.4\n")
    assert calculator.value("brier") is None
    expect(page.locator("#panel-calibration")).to_contain_text("run from 0.4 to 1.2")
