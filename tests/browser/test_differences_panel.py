from playwright.sync_api import expect


def test_the_panel_is_filled_only_while_open_and_follows_the_input(calculator, page):
    calculator.open().paste("label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3\n")
    tables = page.locator("[data-difference]")
    assert tables.count() == 0
    page.click("#differences summary")
    calculator.wait()
    assert "0.7917" in page.inner_text("[data-difference=pr_area]")
    assert "Keras" not in page.inner_text("#differences")
    page.fill("#threshold", "0.4")
    calculator.wait()
    page.reload()
    expect(page.locator("[data-difference=equal_score]")).to_contain_text("Keras")
    page.click("#differences summary")
    expect(tables).to_have_count(0)
