"""The projector mode and the QR code, as a teacher uses them."""

import pytest
from playwright.sync_api import expect
from samples import AUC, TEXT

from metrics_core.tasks import calculators
from metrics_core.views.page.qr_code import qr_code

STICKING_OUT = """() => [...document.querySelectorAll("#stage *, .pinned *")].filter((one) => {
  const box = one.getBoundingClientRect();
  const frame = one.closest(".fit-box")?.getBoundingClientRect() ?? new DOMRect(0, 0, 1280, 720);
  const isCut = box.right > frame.right + 2 || box.bottom > frame.bottom + 2;
  return box.width && !one.closest("svg svg") && isCut;
}).map((one) => one.outerHTML.slice(0, 80))"""


@pytest.fixture
def context_options():
    return {"viewport": {"width": 1280, "height": 720}}


def present(calculator):
    calculator.page.click("#present")
    wait_for_stage(calculator)


def wait_for_stage(calculator):
    expect(calculator.page.locator("[data-card]").first).to_be_visible()
    calculator.wait()


def revealed(calculator, *keys):
    """The cards that are revealed after these keys."""
    for key in keys:
        calculator.page.keyboard.press(key)
    calculator.wait()
    cards = calculator.page.locator("[data-card]:has([aria-expanded=true])")
    return [card.get_attribute("data-card") for card in cards.all()]


@pytest.mark.parametrize("task", calculators(), ids=lambda task: task.name)
def test_every_card_fits_the_projector(calculator, task):
    page = calculator.open(f"en/{task.path}").page
    present(calculator)
    assert revealed(calculator) == []
    page.keyboard.press("c")
    for box in page.locator("[data-choice=cards]").all():
        box.check()
    calculator.wait()
    page.click("#stage-done")
    assert len(revealed(calculator, "a")) == page.locator("[data-choice=cards]").count()
    for _ in range(page.locator(".stage-row").count()):
        assert page.evaluate(STICKING_OUT) == []
        assert page.evaluate("document.documentElement.scrollHeight") == 720
        revealed(calculator, "PageDown")
    expect(page.locator(".stage-row").last).to_be_visible()


def test_a_lecture_from_the_first_reveal_to_leaving(calculator):
    page = calculator.open().page
    calculator.paste(TEXT)
    present(calculator)
    assert f"{AUC:.4f}" not in page.locator("body").aria_snapshot()
    assert revealed(calculator, "PageDown", "ArrowRight", "4") == ["accuracy", "precision", "f1"]
    assert revealed(calculator, "PageUp") == ["accuracy", "precision"]
    page.click("[data-card=accuracy]")
    assert revealed(calculator) == ["precision"]

    # A clicker's keys go on revealing after the mouse has moved the slider.
    page.click("#slider", position={"x": 100, "y": 15})
    calculator.wait()
    threshold = page.input_value("#threshold")
    assert revealed(calculator, "ArrowRight") == ["accuracy", "precision"]
    assert page.input_value("#threshold") == threshold

    page.reload()
    wait_for_stage(calculator)
    assert revealed(calculator) == ["accuracy", "precision"]
    assert page.input_value("#threshold") == threshold
    assert revealed(calculator, "h") == []

    page.keyboard.press("Escape")
    expect(page.locator("#present")).to_be_focused()
    calculator.wait()
    assert page.input_value("#data") == TEXT
    assert calculator.value("auc") == AUC
    saved = page.evaluate("Object.entries(sessionStorage).find(([k]) => k.endsWith('binary'))[1]")
    assert "stage" not in saved

    present(calculator)
    page.go_back()
    expect(page.locator("#data")).to_be_visible()


def test_a_reload_shows_no_value_while_python_starts(calculator, host):
    page = calculator.page
    host.lose("runtime/start.*")
    page.goto(f"{host.url}zh/#present")
    calculator.wait("error")
    expect(page.locator("#retry")).to_be_visible()
    assert "0.7000" not in page.inner_text("body")
    page.click("[data-command=leave]")
    expect(page.locator("#data")).to_be_visible()


def test_the_qr_code_is_fetched_on_first_use_and_shown_large(calculator, host):
    page = calculator.open().page
    with page.expect_request("**/rest.*"):
        calculator.paste(TEXT)
    present(calculator)
    assert host.path_of("runtime/qr.*") not in host.requests
    page.keyboard.press("q")
    expect(page.locator("#qr-large")).to_be_visible()
    shown = page.get_attribute("#qr-large img", "src")
    assert shown == qr_code(page.input_value("#share-address"))
    assert page.locator("#qr-large img").bounding_box()["height"] > 625
    assert "segno" in (host.folder / "runtime/NOTICES.txt").read_text("utf-8")

    # The first Esc closes only the code.
    page.keyboard.press("Escape")
    assert revealed(calculator, "PageDown") == ["accuracy"]
    page.keyboard.press("Escape")
    calculator.paste("\n".join(f"{row % 2},{row**3 % 9973}" for row in range(600)))
    page.click("#share")
    expect(page.locator("#qr-sentence")).to_contain_text("too fine for a phone")
    expect(page.locator("#qr-small")).to_be_hidden()
    expect(page.locator("#share-address")).to_be_visible()
