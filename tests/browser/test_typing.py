"""Controls used key by key, and in any order."""

import random

import pytest
from playwright.sync_api import expect

from metrics_core.views.page.share import share_fragment

_random = random.Random(0)
TABLE = "label,score,n,amount,site\n" + "".join(
    f"{row % 2},{_random.betavariate(2 + row % 2, 2):.3f},{row % 3 + 1},{row},{'AB'[row // 12]}\n"
    for row in range(24)
)
# Each passes through text that is refused on the way.
TYPED = [
    ("metrics", "beta", "0.5"),
    ("metrics", "threshold", "-1.5"),
    ("metrics", "threshold", ".7"),
    ("calibration", "log_floor", "1e-7"),
    ("threshold", "cost_fn", "amount"),
]
VALUES = {
    "beta": ["0.5", "3"],
    "threshold": [".7", "0.25"],
    "cost_fn": ["amount", "20"],
    "cost_fp": ["1.5", "4"],
    "min_recall": [".6"],
    "bins": ["4", "12"],
    "log_floor": ["1e-7"],
}
ROLES = {"count": "n", "weight": "amount"}
MENUS = ["choose", "binning", "slider_steps", "group"]
TABS = ["metrics", "threshold", "calibration", "groups"]

SHOWN = """() => ({
  regions: [...document.querySelectorAll(".results [data-region], [data-region=columns-used]")]
    .map((region) => [region.dataset.region, region.textContent]).filter(([, text]) => text),
  values: [...document.querySelectorAll("[data-value]")].map(({ dataset }) => dataset.value),
  controls: [...document.querySelectorAll("main [name], #slider")]
    .map(({ name, value, checked }) => [name, value, checked]),
})"""
OPEN_FOLDS = """() => document.querySelectorAll(".panel details.options")
  .forEach((fold) => fold.open = true)"""


def bring(calculator, how):
    if how == "file":
        calculator.open_file("table.csv", TABLE.encode())
    else:
        calculator.paste(TABLE)


def settle(page):
    page.locator("html[data-state=ready], html[data-state=error]").wait_for(state="attached")
    return page.get_attribute("html", "data-state")


@pytest.mark.parametrize("how", ["file", "paste"])
def test_a_half_typed_setting_keeps_its_field_its_focus_and_the_results(calculator, page, how):
    bring(calculator.open(), how)
    for tab, name, text in TYPED:
        page.click(f"#tab-{tab}")
        calculator.wait()
        page.evaluate(OPEN_FOLDS)
        field, panel = page.locator(f"#{name}"), page.locator(f"#panel-{tab}")
        field.click()
        page.keyboard.press("ControlOrMeta+a")
        cards, refused = panel.locator(".card:visible").count(), []
        for typed in (text[: end + 1] for end in range(len(text))):
            top = field.bounding_box()["y"]
            page.keyboard.type(typed[-1])
            if settle(page) == "error":
                refused.append(typed)
                assert field.get_attribute("aria-invalid") == "true"
                expect(page.locator("#field-reason")).to_be_visible()
                assert f'"{typed}"' in page.inner_text("#field-reason")
                assert f'"{typed}"' in calculator.alert()
                expect(page.locator(".stale")).to_be_visible()
                assert panel.locator(".card:visible").count() == cards > 0
                assert field.bounding_box()["y"] == pytest.approx(top, abs=1)
            expect(field).to_be_focused()
            assert field.input_value() == typed
        assert refused and text not in refused
        assert field.get_attribute("aria-invalid") is None
        expect(page.locator("#field-reason")).to_be_hidden()


@pytest.mark.parametrize(("how", "seed"), [("file", 1), ("paste", 2)])
def test_a_random_walk_ends_as_a_fresh_page_with_its_settings(calculator, page, how, seed):
    """The walk keeps its own account of the settings, and seldom waits for an answer."""
    bring(calculator.open(), how)
    rng, chosen = random.Random(seed), {}
    for _ in range(40):
        page.evaluate(OPEN_FOLDS)
        offered = [name for name in (*VALUES, *MENUS, "slider") if page.is_visible(f"#{name}")]
        name = rng.choice([*offered, *ROLES, "tab", "tab", "example"])
        if name == "tab":
            chosen["tab"] = rng.choice(TABS)
            page.click(f"#tab-{chosen['tab']}")
            settle(page)
        elif name == "example":
            page.select_option("#examples", index=rng.randint(2, 4))
            page.click("#undo")
            settle(page)
        elif name in ROLES:
            calculator.give_role(ROLES[name], name)
            chosen[name] = ROLES[name]
        elif name == "slider":
            for _ in range(3):
                page.press("#slider", rng.choice(["ArrowLeft", "ArrowRight", "PageUp"]))
            settle(page)
            chosen["threshold"] = page.input_value("#threshold")
        elif name in VALUES:
            chosen[name] = rng.choice(VALUES[name])
            page.press(f"#{name}", "ControlOrMeta+a")
            page.keyboard.type(chosen[name])
        else:
            menu = page.locator(f"#{name}")
            options = menu.evaluate("(menu) => [...menu.options].map(({ value }) => value)")
            columns = {"group": ["", "site"]}
            chosen[name] = rng.choice(columns.get(name, options))
            menu.select_option(chosen[name])
        if name in ("cost_fn", "cost_fp", "min_recall", *MENUS):
            clears = page.get_attribute(f"#{name}", "data-clears") or ""
            chosen = {one: text for one, text in chosen.items() if one not in clears.split()}
    calculator.wait()
    settings = {name: text for name, text in chosen.items() if text}
    assert len(settings) > 4
    fresh = calculator.in_new_tab().open("en/#" + share_fragment(TABLE, settings))
    for tab in TABS:
        for one in (calculator, fresh):
            one.page.click(f"#tab-{tab}")
            one.wait()
        walked, wanted = (one.page.evaluate(SHOWN) for one in (calculator, fresh))
        assert walked == wanted, (tab, settings)
