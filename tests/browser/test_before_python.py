"""The sliders that move before Python has arrived."""

import pytest
from hosting import hold_back
from playwright.sync_api import expect

SHOWN = """() => [...document.querySelectorAll("[data-region]")].map((one) => one.innerHTML)"""


@pytest.mark.parametrize(
    "path", ["en/", "zh/", "en/learn/demos/twenty-samples/", "zh/learn/demos/one-error/"]
)
def test_the_slider_moves_at_once_and_python_takes_over_without_a_jump(calculator, page, path):
    release = hold_back(page, "**/runtime/*")
    calculator.open(path, state="loading")
    page.locator("main.starting").wait_for()
    slider, before = page.locator("input[type=range]"), page.evaluate(SHOWN)
    for _ in range(3):
        slider.press("PageDown")
    page.wait_for_function(f"(before) => `${{({SHOWN})()}}` !== `${{before}}`", arg=before)
    expect(page.locator("main")).to_have_attribute("data-results", "current")
    early = slider.input_value(), page.evaluate(SHOWN)
    release()
    calculator.wait()
    assert (slider.input_value(), page.evaluate(SHOWN)) == early


def test_the_examples_states_are_never_shown_for_other_input(calculator, page):
    hold_back(page, "**/runtime/*")
    calculator.open(state="loading")
    page.locator("main.starting").wait_for()
    page.press("#slider", "Home")
    expect(page.locator("[data-count=fn]").first).to_have_attribute("data-value", "0")
    page.fill("#beta", "3")
    page.press("#slider", "End")
    expect(page.locator("main")).to_have_attribute("data-results", "lagging")
    page.reload()
    page.fill("#data", "1,0.9\n0,0.2\n")
    page.press("#slider", "End")
    expect(page.locator("[data-count=tp]").first).to_be_hidden()
