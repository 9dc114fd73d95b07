import pytest
from playwright.sync_api import expect

SELECTED_TEXT = "area => area.value.slice(area.selectionStart, area.selectionEnd)"


def test_from_a_pasted_table_to_its_worst_line(calculator, page):
    calculator.open("en/regression/")
    assert calculator.value("mae") == pytest.approx(34 / 12)
    calculator.paste("order,truth,predicted\nA,0.6,0.8\nB,0.1,0.3\nC,0,0.1\nD,2,3.5")
    assert calculator.value("mae") == pytest.approx(0.5)
    expect(page.locator("[data-metric=mape]")).to_contain_text("skips 1 row")

    page.get_by_text("Set a unit, a tolerance or a scale").click()
    page.fill("#tolerance", "0.2")
    page.fill("#measure", "kg")
    calculator.wait()
    assert calculator.value("beyond_tolerance") == 0.25
    expect(page.locator("[data-metric=mse] .value")).to_contain_text("kg²")

    calculator.give_role("order", "id")
    worst = page.locator(".largest-errors tbody tr").first
    expect(worst.locator("td")).to_have_text(["D", "2", "3.5", "1.5", "96.15%"])
    worst.get_by_role("button").click()
    assert page.locator("#data").evaluate(SELECTED_TEXT) == "D,2,3.5"

    page.fill("#tolerance", "-1")
    expect(page.locator("#tolerance")).to_have_attribute("aria-invalid", "true")
    assert "0 or more" in calculator.alert()


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 375, "height": 700}}])
def test_the_outlier_example_on_a_phone_in_chinese(calculator, page):
    calculator.open("zh/regression/")
    page.select_option("#examples", label="一个离群值")
    expect(page.locator("[data-metric=r2] .reason")).to_contain_text("真实值全都相同")
    assert (calculator.value("mae"), calculator.value("r2")) == (11.2, None)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
