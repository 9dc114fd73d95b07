"""Where the site cannot run it says so, and shows no figure beside the user's data."""

import pytest
from playwright.sync_api import expect
from samples import TEXT

# What each of these browsers lacks, and words of the reason that the page gives.
LACKS = {
    "WebAssembly": ("delete globalThis.WebAssembly", "too old"),
    "decompression": ("delete globalThis.DecompressionStream", "too old"),
    "a part of WebAssembly": (
        "WebAssembly.compileStreaming = () => WebAssembly.compile(new Uint8Array(8))",
        "too old",
    ),
    "module workers": (
        "globalThis.Worker = class extends Worker { constructor(url) { super(url) } }",
        "too old",
    ),
    "a function that a script calls": (
        "delete globalThis.MutationObserver.prototype.observe",
        "scripts",
    ),
}
FIGURES = "[data-metric]:visible, [data-count]:visible, .chart:visible, #columns-line:visible"


def check_that_it_says_so(calculator, reason):
    page = calculator.page
    calculator.wait("error")
    page.fill("#data", TEXT)
    calculator.wait("error")
    expect(page.locator("#alert")).to_be_visible()
    expect(page.locator("#alert")).to_contain_text(reason)
    expect(page.locator("#alert")).to_contain_text("Firefox 115")
    expect(page.locator(f"{FIGURES}, #progress:visible")).to_have_count(0)
    expect(page.locator("#data")).to_have_value(TEXT)


@pytest.mark.parametrize("lack", LACKS)
def test_a_browser_that_lacks_something(calculator, complaints, lack):
    removal, reason = LACKS[lack]
    calculator.page.add_init_script(removal)
    check_that_it_says_so(calculator.open(state="error"), reason)
    complaints[:] = [text for text in complaints if not text.startswith("page error")]


@pytest.mark.parametrize("script", ["page.js", "regions.js", "features/share.js"])
def test_a_script_that_does_not_arrive(calculator, host, script):
    host.lose(f"assets/*/js/{script}")
    check_that_it_says_so(calculator.open(state="error"), "scripts")


def test_a_script_that_does_not_parse(calculator, complaints):
    newer = {"body": "export const x = 1 |> f;", "content_type": "text/javascript"}
    calculator.page.route("**/js/regions.js", lambda route: route.fulfill(**newer))
    check_that_it_says_so(calculator.open("zh/regression/", state="error"), "脚本")
    complaints[:] = [text for text in complaints if not text.startswith("page error")]


def test_a_demonstration_stays_as_it_began(calculator, page):
    page.add_init_script(LACKS["WebAssembly"][0])
    calculator.open("en/learn/demos/prevalence/", state="error")
    expect(page.locator("#alert")).to_contain_text("Safari 16.4")
    expect(page.locator(".demo-controls input")).not_to_have_count(0)
    expect(page.locator(".demo-controls :enabled")).to_have_count(0)


@pytest.mark.parametrize("context_options", [{"java_script_enabled": False}])
def test_with_no_scripts_the_example_goes_when_the_user_types(page, host):
    page.goto(host.url + "en/")
    expect(page.locator(".results")).to_have_css("opacity", "1")
    page.fill("#data", TEXT)
    expect(page.locator(".results")).to_have_css("opacity", "0")
    page.focus(".brand")
    expect(page.locator(".results")).to_have_css("opacity", "0")
