"""A lesson as a student meets it."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("lesson", "link", "metric", "value"),
    [
        ("zh/learn/confusion-matrix/", 1, "recall", 1 / 3),
        ("en/learn/accuracy/", 0, "accuracy", 0.988),
        ("en/learn/cost-and-capacity/", 0, "cost", 1450),
        ("zh/learn/top-k/", 0, "recall_at_k", 0.2),
    ],
)
def test_a_lesson_opens_its_data_in_the_calculator(calculator, host, lesson, link, metric, value):
    calculator.page.goto(host.url + lesson)
    calculator.page.locator(".open-data a").nth(link).click()
    calculator.wait()
    assert calculator.value(metric) == pytest.approx(value)


def test_the_live_calculator_answers(page, host):
    page.goto(host.url + "en/learn/precision-recall-f1/")
    frame = page.locator(".live-calculator iframe")
    frame.scroll_into_view_if_needed()
    inside = frame.content_frame
    expect(inside.locator("html")).to_have_attribute("data-state", "ready")
    inside.locator("#threshold").fill("0.85")
    expect(inside.locator("[data-metric=recall]").first).to_have_attribute("data-value", "0.25")


def test_charts_give_readings_and_answers_unfold_by_keyboard(page, host):
    page.goto(host.url + "en/learn/cost-and-capacity/")
    chart = page.locator("[data-readings]").first
    chart.scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")  # Scrolling hides the reading.
    chart.hover()
    expect(page.locator("#reading")).to_be_visible()
    answer = page.locator(".unfold-answer").first
    expect(answer.locator("ul")).to_be_hidden()
    answer.locator("summary").press("Enter")
    expect(answer.locator("ul")).to_be_visible()
    page.click("a[rel=next]")
    expect(page).to_have_url(host.url + "en/learn/top-k/")


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 320, "height": 700}}])
def test_no_lesson_scrolls_sideways_on_a_phone(page, host, site):
    page.route("**/runtime/**", lambda route: route.abort())  # The frames need not start.
    too_wide = []
    for lesson in [*site.glob("*/learn/index.html"), *site.glob("*/learn/*/index.html")]:
        page.goto(host.url + lesson.relative_to(site).as_posix())
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            too_wide.append(lesson.relative_to(site))
    assert too_wide == []
