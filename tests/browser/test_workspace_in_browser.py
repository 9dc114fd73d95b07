"""The layout of a calculator: its first screen, its tabs, and what pointing and enlarging show."""

import pytest
from playwright.sync_api import expect

from metrics_core.tasks import calculators

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
ON_SCREEN = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { top, bottom, left, right, height } = element.getBoundingClientRect();
  return height && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
}).length"""


def on_screen(page, selector):
    return page.evaluate(ON_SCREEN, selector)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("context_options", "cards"), [({}, 3), (PHONE, 1)])
def test_the_first_screen_holds_whole_cards(page, host, language, cards):
    page.route("**/*.wasm", lambda route: None)
    for task in calculators():
        page.goto(f"{host.url}{language}/{task.path}")
        assert on_screen(page, ".card") >= cards, task.name
        assert on_screen(page, ".purpose, #data, [role=tablist]") == 3
        tabs = page.locator("[role=tab]")
        assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1
    page.goto(f"{host.url}{language}/")
    assert on_screen(page, "#slider") == 1
    if cards == 3:
        assert on_screen(page, "#panel-metrics :is(.matrix, .chart)") == 3
    else:
        card, matrix = (page.locator(one).first.bounding_box() for one in (".card", ".matrix"))
        assert 0 <= matrix["y"] - card["y"] - card["height"] < 24


@pytest.mark.parametrize("context_options", [PHONE])
def test_a_phones_input_opens_as_it_is_used_and_long_counts_stay_in_their_cards(calculator):
    page = calculator.open().page
    short = page.locator("#data").bounding_box()["height"]
    expect(page.locator("#label")).to_be_hidden()
    page.focus("#data")
    assert page.locator("#data").bounding_box()["height"] > 2 * short
    top = page.locator("#data").bounding_box()["y"]
    calculator.paste("label,score\n1,0.9\n0,0.3\n")
    assert page.locator("#data").bounding_box()["y"] == top
    assert on_screen(page, "#label, #positive") == 2
    rare = page.locator("#share, .wording, #slider_steps").locator("visible=true")
    expect(rare).to_have_count(0)
    page.click("#more-input")
    expect(rare).to_have_count(3)
    page.get_by_text("Four counts", exact=True).click()
    for cell in ("tp", "fp", "fn", "tn"):
        page.fill(f"#{cell}", "1234567")
    calculator.wait()
    overflowing = "(all) => all.filter((one) => one.scrollWidth > one.clientWidth + 1).length"
    assert page.locator("[data-metric=mcc] .working").evaluate_all(overflowing) == 0


def test_tabs_views_folds_and_enlarging(calculator):
    page = calculator.open().page
    page.hover("[data-metric=precision]")
    expect(page.locator("#matrix-peek")).to_be_hidden()
    page.hover("[data-metric=balanced_accuracy]")
    page.evaluate("scrollTo(0, 800)")
    page.hover("[data-metric=f1]")
    expect(page.locator("#matrix-peek .fn")).to_contain_text("2")
    expect(page.locator("#matrix-peek .fn")).not_to_have_css("box-shadow", "none")
    expect(page.locator("#matrix-peek .tn")).to_have_css("box-shadow", "none")
    expect(page.locator("[data-count=fn]")).to_have_count(1)

    small = page.locator("[data-region=roc] .chart").bounding_box()["width"]
    page.get_by_role("button", name="Enlarge: ROC curve").click()
    large = page.get_by_role("dialog", name="ROC curve").locator(".chart")
    assert large.bounding_box()["width"] > 2 * small
    large.hover()
    expect(page.locator("#enlarged #reading")).to_contain_text("TPR")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Enlarge: ROC curve")).to_be_focused()

    page.get_by_text("Table", exact=True).click()
    page.check("#panel-metrics [name=intervals]")
    calculator.wait()
    expect(page.locator(".card")).to_have_count(0)
    expect(page.locator("tr[data-metric=recall]")).to_contain_text("[0.4093, 0.9285]")
    page.fill("#threshold", "0.35")
    calculator.wait()
    assert calculator.value("recall") == 7 / 8

    page.click("#tab-calibration")
    calculator.wait()
    expect(page.locator("#slider")).to_be_hidden()
    assert on_screen(page, "#panel-calibration :is(.answer, .chart)") == 3
    assert calculator.count("tp") == 7
    page.click("#bin-options summary")
    page.fill("#bins", "5")
    calculator.wait()
    page.reload()
    calculator.wait()
    expect(page.locator("#bins")).to_be_visible()

    page.click("#tab-groups")
    page.get_by_role("button", name="Open an example with groups").click()
    page.get_by_role("button", name="county hospital").first.click()
    expect(page.locator("#tab-rows")).to_be_focused()
    expect(page.locator("#panel-rows .answer")).to_contain_text("103 rows")
