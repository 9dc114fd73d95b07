"""The binary page, used as a person would."""

import re

import pytest
from pages import regions_of
from playwright.sync_api import expect

FOUR = "label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3\n"
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}

# Attributes are compared in any order.
DIFFERING_REGIONS = """(regions) => Object.keys(regions).filter((name) => {
  const shown = document.querySelector(`[data-region=${name}]`).cloneNode(true);
  const wanted = shown.cloneNode(false);
  wanted.innerHTML = regions[name];
  return !shown.isEqualNode(wanted);
})"""


def matrix(calculator):
    return tuple(calculator.count(cell) for cell in ("tp", "fp", "fn", "tn"))


@pytest.mark.parametrize("context_options", [{"java_script_enabled": False}])
def test_the_example_is_readable_without_javascript(calculator, host):
    calculator.page.goto(host.url + "zh/")
    assert (calculator.value("auc"), matrix(calculator)) == (0.8125, (6, 4, 2, 8))
    expect(calculator.page.locator("[data-metric=precision] math").first).to_be_visible()
    expect(calculator.page.locator("#progress")).to_be_hidden()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_paste_and_drag_give_the_same_html_as_cpython(calculator, language):
    page = calculator.open(f"{language}/").page
    calculator.paste(FOUR)
    assert (calculator.value("auc"), matrix(calculator)) == (0.75, (1, 1, 1, 1))
    dot = page.locator("[data-region=roc-marker] circle").get_attribute("cy")

    box = page.locator("#slider").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.36, middle, steps=12)
    page.mouse.up()
    calculator.wait()
    threshold = page.input_value("#threshold")
    assert re.fullmatch(r"0\.3[4-7]", threshold)
    assert (calculator.value("recall"), matrix(calculator)) == (1, (2, 1, 0, 1))
    assert page.locator("[data-region=roc-marker] circle").get_attribute("cy") != dot

    native = regions_of("binary", FOUR, language, threshold=threshold)
    del native["count-fields"]
    assert page.evaluate(DIFFERING_REGIONS, native) == []


def test_keys_and_fields_set_exact_values_and_nothing_jumps(calculator):
    page = calculator.open().page
    layout = "[...document.querySelectorAll('.card')].map((card) => card.offsetTop)"
    before = page.evaluate(layout)
    page.fill("#threshold", "0.35")
    calculator.wait()
    assert (page.input_value("#slider"), calculator.count("tp")) == ("35", 7)
    page.press("#slider", "ArrowLeft")
    calculator.wait()
    assert (page.input_value("#threshold"), calculator.count("tp")) == ("0.34", 8)
    expect(page.locator("#slider")).to_be_focused()
    page.fill("#beta", "1")
    calculator.wait()
    assert calculator.value("fbeta") == calculator.value("f1")

    page.press("#slider", "End")
    calculator.wait()
    assert calculator.value("precision") is None
    assert page.evaluate(layout) == before
    reason = page.locator("[data-metric=precision] .reason")
    expect(reason).to_contain_text("TP + FP = 0")
    reason.get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text("Rule 1")


def test_input_while_python_starts_is_kept(calculator, host):
    page, waiting = calculator.page, []
    page.route("**/*.wasm", lambda route: waiting.append(route))
    page.goto(host.url + "en/")
    page.fill("#data", FOUR)
    page.fill("#slider", "35")
    expect(page.locator("#progress")).to_be_visible()
    calculator.wait("loading")
    waiting[0].continue_()
    calculator.wait()
    assert (page.input_value("#threshold"), matrix(calculator)) == ("0.35", (2, 1, 0, 1))


def test_a_bad_line_keeps_the_text_and_marks_the_results(calculator):
    page, text = calculator.open().page, FOUR + "1,<b>high</b>\n"
    calculator.paste(FOUR)
    calculator.paste(text, state="error")
    assert page.input_value("#data") == text
    expect(page.locator(".stale")).to_be_visible()
    page.get_by_role("button", name="line 6, column score").click()
    selected = "(area) => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert page.locator("#data").evaluate(selected) == "1,<b>high</b>"
    page.get_by_role("button", name="Leave these rows out").click()
    calculator.wait()
    assert calculator.value("auc") == 0.75
    expect(page.locator(".stale")).to_be_hidden()
    expect(page.locator("#columns-line")).to_contain_text("4 rows · 1 left out")


def test_four_counts_explain_the_missing_curves(calculator):
    page = calculator.open().page
    page.get_by_text("Four counts", exact=True).click()
    for cell, count in {"tp": "15", "fp": "45", "fn": "5", "tn": "935"}.items():
        page.fill(f"#{cell}", count)
    calculator.wait()
    assert calculator.value("f1") == 0.375
    expect(page.locator("#panel-metrics .inapplicable")).to_be_visible()
    expect(page.locator("[data-metric=auc], #slider")).to_have_count(0)
    page.fill("#tp", "-1")
    calculator.wait("error")
    expect(page.locator("#tp")).to_have_attribute("aria-invalid", "true")


def test_pointing_lights_cells_and_reads_curves(calculator):
    page = calculator.open().page
    page.locator("[data-region=roc-marker] circle").hover(force=True)
    expect(page.locator("#reading")).to_contain_text("TPR 0.7500 · FPR 0.3333")
    page.hover("[data-metric=precision]")
    expect(page.locator("[data-count=fp]")).not_to_have_css("box-shadow", "none")
    expect(page.locator("[data-count=fn]")).to_have_css("box-shadow", "none")


def test_input_survives_reload_and_language_until_cleared(calculator, host):
    page = calculator.open().page
    calculator.paste(FOUR)
    page.fill("#threshold", "0.4")
    page.get_by_role("link", name="中文").click()
    page.wait_for_url("**/zh/")
    calculator.wait()
    assert (page.input_value("#data"), matrix(calculator)) == (FOUR, (2, 1, 0, 1))

    calculator.open_file("kept.csv", "正,0.1\n负,0.9\n".encode("gbk"))
    page.get_by_role("link", name="English").click()
    page.wait_for_url("**/en/")
    calculator.wait()
    assert (page.inner_text("#held-name"), calculator.value("auc")) == ("kept.csv", 0)
    other_tab = page.context.new_page()
    other_tab.goto(host.url + "en/")
    assert other_tab.evaluate("sessionStorage.length + localStorage.length") == 0
    other_tab.close()

    page.click("#clear")
    calculator.wait()
    assert (calculator.value("auc"), page.input_value("#threshold")) == (0.8125, "0.5")
    page.reload()
    assert page.evaluate("sessionStorage.length") == 0


@pytest.mark.parametrize("context_options", [PHONE])
def test_a_phone_has_one_column_and_a_pinned_slider(calculator):
    page = calculator.open("zh/").page
    page.locator("[data-metric=mcc]").scroll_into_view_if_needed()
    expect(page.locator("#slider")).to_be_in_viewport()
    page.locator("#slider").tap(position={"x": 40, "y": 12})
    calculator.wait()
    assert float(page.input_value("#threshold")) < 0.2
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize(
    ("context_options", "language"), [({"locale": "zh-CN"}, "zh"), ({"locale": "de-DE"}, "en")]
)
def test_the_root_leads_to_the_readers_language(page, host, language):
    page.goto(host.url)
    expect(page).to_have_url(f"{host.url}{language}/")
