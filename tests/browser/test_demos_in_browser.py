"""The four demonstrations, projected and embedded."""

import pytest
from playwright.sync_api import expect

FITS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""


@pytest.mark.parametrize("context_options", [{"viewport": {"width": 1280, "height": 720}}])
def test_all_four_are_worked_by_mouse_and_keyboard(calculator, host):
    page = calculator.page

    def settle():
        calculator.wait()
        assert page.evaluate(FITS)

    # The page is complete without Python, and clicks made while it starts all count.
    host.lose("runtime/start.*")
    calculator.open("en/learn/demos/twenty-samples/", state="error")
    assert calculator.alert()
    assert calculator.count("tp") == 6
    host.mend()
    page.click("#retry")
    page.get_by_text("From the top").click()
    page.get_by_text("Next sample").click(click_count=3)
    settle()
    assert (calculator.count("tp"), calculator.count("fp")) == (2, 1)
    # The row of samples is part of the slider.
    fifteenth = page.locator(".cutting li").nth(14).bounding_box()
    page.mouse.click(fifteenth["x"] + fifteenth["width"], fifteenth["y"] + 10)
    settle()
    assert (calculator.count("tp"), calculator.count("fp")) == (8, 7)

    calculator.open("zh/learn/demos/pairs-and-area/")
    assert calculator.value("auc") == 0.75
    track = page.locator("[name=positive_score]").bounding_box()
    middle = track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + 0.4 * track["width"], middle)
    page.mouse.down()
    page.mouse.move(track["x"] + 0.77 * track["width"], middle, steps=8)
    page.mouse.up()
    settle()
    assert calculator.value("auc") == 0.875

    calculator.open("en/learn/demos/prevalence/")
    page.press("[name=batches]", "End")
    settle()
    assert (calculator.value("fpr"), calculator.value("precision")) == (0.1, 80 / 280)
    expect(page.locator("[name=batches]")).to_be_focused()
    expect(page.locator("[name=batches]")).to_have_attribute("aria-valuetext", "2,000")

    calculator.open("en/learn/demos/one-error/")
    page.get_by_role("button", name="Off by 10").click()
    page.press("[name=fifth]", "ArrowLeft")
    settle()
    assert (calculator.value("mae"), calculator.value("mape")) == (3, 3)


@pytest.mark.parametrize(
    "context_options", [{"viewport": {"width": 375, "height": 700}, "has_touch": True}]
)
def test_a_frame_fits_its_demonstration_and_answers_a_tap(page, host):
    script = host.path_of("assets/*/js/demo-frame.js")
    lesson = f"""<!doctype html>
    <iframe class="demo-frame" src="en/learn/demos/pairs-and-area/" width="345"></iframe>
    <script type="module" src="{script}"></script>"""
    page.route("**/lesson.html", lambda route: route.fulfill(body=lesson, content_type="text/html"))
    page.goto(host.url + "lesson.html")
    frame = page.frames[1]
    frame.get_by_text("Tie B and C").tap()
    expect(frame.locator("[data-metric=auc]")).to_have_attribute("data-value", "0.875")
    expect(frame.locator("nav")).to_be_hidden()
    assert frame.evaluate(FITS)
    assert frame.evaluate("innerHeight - document.body.offsetHeight") <= 1
