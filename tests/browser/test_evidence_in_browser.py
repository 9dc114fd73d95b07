"""The Compare and Groups tabs, and the bootstrap that runs behind them."""

from playwright.sync_api import expect

MARKERS = (
    "outcome,A,B,C\n1,0.9,0.2,7\n1,0.8,0.7,9\n1,0.6,0.3,4\n1,0.4,0.5,8\n"
    "0,0.6,0.6,3\n0,0.3,0.8,5\n0,0.2,0.1,6\n0,0.1,0.5,2\n"
)


def start_a_long_bootstrap(calculator):
    page = calculator.open().page
    page.click("#tab-compare")
    page.click("#interval-options summary")
    page.fill("#resamples", "1000000")
    expect(page.locator("[data-region=compare-models]")).to_contain_text("1,000,000")
    expect(page.locator("#long-work")).to_be_visible()
    return page


def test_markers_lead_to_a_verdict_and_keep_their_thresholds(calculator):
    page = calculator.open().page
    calculator.open_file("markers.csv", MARKERS.encode(), "error")
    page.get_by_role("alert").get_by_role("button", name="A", exact=True).click()
    page.click("#tab-compare")
    page.locator(".models").get_by_label("B").check()
    calculator.wait()
    expect(page.locator("#panel-compare .answer")).to_contain_text("On AUC, A does better than B")
    expect(page.locator("[data-region=compare-grounds]")).to_contain_text("p = 0.0367")
    head = page.locator("[data-region=compare-table] thead")
    page.click("#table-columns summary")
    page.locator("#table-columns").get_by_label("NPV", exact=True).uncheck()
    page.locator("#table-columns").get_by_label("MCC").check()
    expect(head).to_contain_text("PrecisionYouden's JMCC")
    calculator.wait()
    assert page.locator("#panel-compare .pending").count() == 0
    page.get_by_label("Threshold of B").clear()
    page.get_by_label("Threshold of B").press_sequentially("0.25")
    page.select_option("#score", "B")
    expect(page.locator("#panel-compare .answer")).to_contain_text("On AUC, B does worse than A")
    page.locator(".models").get_by_label("C").check()
    page.get_by_label("Threshold of C").fill("6")
    page.locator(".models").get_by_label("A").uncheck()
    page.locator(".models").get_by_label("A").check()
    calculator.wait()
    expect(page.locator("#threshold")).to_have_value("0.25")
    expect(page.get_by_label("Threshold of A")).to_have_value("0.5")
    expect(page.get_by_label("Threshold of C")).to_have_value("6")


def test_markers_are_combined_with_one_tick_which_goes_with_the_second_marker(calculator):
    page = calculator.open().page
    calculator.open_file("markers.csv", MARKERS.encode(), "error")
    page.get_by_role("alert").get_by_role("button", name="B", exact=True).click()
    page.click("#more-areas summary")
    page.fill("#partial_fpr", "0.5")
    page.fill("#partial_recall", "0.5")
    expect(page.locator("#partial_fpr")).to_have_value("")
    expect(page.locator("#more-areas [data-metric=partial_auc]")).to_contain_text("from 0.5 to 1")
    page.click("#tab-compare")
    page.locator(".models").get_by_label("C").check()
    page.get_by_label("Combine the scores").check()
    expect(page.locator("#combination")).to_contain_text("optimistic")
    page.get_by_label("Threshold of the combination").fill("0.3")
    page.locator(".models").get_by_label("A").check()
    expect(page.locator("[data-region=compare-fit-notes]")).to_contain_text("separation")
    page.locator(".models").get_by_label("A").uncheck()
    expect(page.locator(".model-table tr", has_text="Combined")).to_contain_text("≥ 0.3")
    page.locator(".models").get_by_label("C").uncheck()
    calculator.wait()
    expect(page.get_by_label("Combine the scores")).to_have_count(0)
    expect(page.locator("[data-region=compare-problem]")).to_be_empty()


def test_the_slider_answers_during_a_bootstrap_which_can_be_stopped_and_resumed(calculator):
    page = start_a_long_bootstrap(calculator)
    page.locator("#slider").press("Home")
    expect(page.locator("[data-region=compare-models] tr", has_text="Specif")).to_contain_text(
        "0.0000"
    )
    expect(page.locator("[data-region=compare-models]")).to_contain_text("computing…")
    page.wait_for_function("() => document.getElementById('long-work-bar').value > 0")
    assert page.get_attribute("html", "data-state") == "busy"
    assert "slow" not in page.get_attribute("#main", "class")

    page.locator("#long-work").get_by_role("button", name="Cancel").click()
    calculator.wait()
    expect(page.locator("[data-region=compare-models]")).to_contain_text("stopped")
    page.locator("#long-work").get_by_role("button", name="Resume").click()
    expect(page.locator("[data-region=compare-models]")).to_contain_text("computing…")
    page.fill("#resamples", "50")
    calculator.wait()
    expect(page.locator("#long-work")).to_be_hidden()
    assert page.locator("#panel-compare .pending").count() == 0


def test_an_action_waits_for_its_intervals_without_holding_up_the_slider(calculator):
    page = start_a_long_bootstrap(calculator)
    page.click("#tab-metrics")
    calculator.wait()
    page.evaluate(
        """async () => {
          const { exchange } = await import(document.querySelector("script[src$='/page.js']").src);
          exchange.act("report", { styles: "" }).then((file) => globalThis.outcome = [file]);
        }"""
    )
    expect(page.locator("#long-work")).to_be_visible()
    page.locator("#slider").press("Home")
    expect(page.locator("[data-count=fn]")).to_have_attribute("data-value", "0")
    assert page.evaluate("globalThis.outcome") is None
    page.locator("#long-work").get_by_role("button", name="Cancel").click()
    calculator.wait()
    assert page.evaluate("globalThis.outcome") == [None]


def test_names_of_models_and_groups_stay_text(calculator):
    page, name = calculator.open().page, "<img src=x><b>&amp;"
    lines = (f"{row % 2},{row / 20},{row % 7 / 7},{name}{row // 6}" for row in range(12))
    calculator.paste(f"label,score,{name},site\n" + "\n".join(lines))
    page.click("#tab-compare")
    page.locator(".models").get_by_label(name).check()
    expect(page.locator("#panel-compare .answer")).to_contain_text(name)
    # A legend sets each model's area in bold itself.
    assert page.locator("#panel-compare :is(img, b:not(.chart-key b))").count() == 0
    expect(page.locator("#panel-compare .chart-key").first).to_contain_text(name)
    page.click("#tab-groups")
    page.select_option("#group", "site")
    expect(page.locator("#panel-groups tbody th").first).to_have_text(f"{name}0")
    assert page.locator("#panel-groups :is(img, b)").count() == 0


def test_a_narrow_screen_says_that_a_table_scrolls_only_when_it_does(calculator):
    page = calculator.open().page
    page.click("#tab-compare")
    calculator.wait()
    box = page.locator("[data-region=compare-table] .scroller")
    room_above = "box => box.firstElementChild.offsetTop - box.offsetTop"
    page.set_viewport_size({"width": 390, "height": 800})
    assert box.evaluate("box => box.scrollWidth > box.clientWidth")
    assert box.evaluate(room_above) == 20
    assert "Scroll sideways" in box.evaluate("box => getComputedStyle(box, '::before').content")
    page.set_viewport_size({"width": 810, "height": 800})
    assert box.evaluate("box => box.scrollWidth === box.clientWidth")
    assert box.evaluate(room_above) == 0
