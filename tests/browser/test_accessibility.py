"""Every page, and every tab of each, against axe-core's WCAG 2.2 AA rules."""

import pytest
from npm_files import npm_text

from metrics_core.publish.site.examples import examples
from metrics_core.tasks import calculators

PATHS = {task.name: task.path for task in calculators()}
AUDIT = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const options = { runOnly: tags, resultTypes: ["violations"], iframes: false, preload: false };
  const { violations } = await axe.run(document, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
}"""
# Between them the two looks cover both languages, both widths and both colour schemes.
LOOKS = [
    ("en", {"color_scheme": "light"}),
    ("zh", {"color_scheme": "dark", "viewport": {"width": 375, "height": 740}}),
]


@pytest.fixture(scope="module")
def axe_source():
    return npm_text("axe-core/axe.min.js")


@pytest.fixture
def faults(page, axe_source):
    """What axe finds in the page as it stands, and whether it scrolls sideways."""

    def audit():
        if page.evaluate("typeof axe") == "undefined":
            page.evaluate(f"() => {{ {axe_source} }}")
        wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return page.evaluate(AUDIT) + ["scrolls sideways"] * wide

    return audit


def test_the_audit_can_fail(page, host, faults):
    page.goto(host.url + "en/conventions/")
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    assert any(fault.startswith("label:") for fault in faults())


@pytest.mark.parametrize(("language", "context_options"), LOOKS)
@pytest.mark.parametrize("name", PATHS)
def test_each_tab_of_a_calculator(calculator, faults, name, language):
    page, found = calculator.open(f"{language}/{PATHS[name]}").page, {}
    if page.is_visible("#more-input"):
        page.click("#more-input")
    found["first screen"] = faults()
    for kind in ("figure", "table") if name == "binary" else ():
        page.locator(f"[data-exports][data-kind={kind}]:visible").first.click()
        page.locator("#export-preview > *").first.wait_for()
        found[f"export of a {kind}"] = faults()
        page.keyboard.press("Escape")
    page.click("#open-columns")
    page.click("#reading-options summary")
    found["columns"] = faults()
    page.click("#show-results")
    # The last example is the fullest: more columns, and real model output.
    page.select_option("#examples", index=len(examples(name)))
    calculator.wait()
    for tab in page.get_by_role("tab").all():
        tab.click()
        calculator.wait()
        found[tab.get_attribute("id")] = faults()
    assert {where: listed for where, listed in found.items() if listed} == {}


@pytest.mark.parametrize(("language", "context_options"), LOOKS)
def test_every_other_page(page, host, faults, language):
    calculators = {f"{language}/{path}index.html" for path in PATHS.values()}
    paths = {
        p.relative_to(host.folder).as_posix() for p in host.folder.glob(f"{language}/**/*.html")
    }
    found = {}
    for path in sorted(paths - calculators):
        page.goto(host.url + path)
        found[path] = faults()
    assert len(found) > 0
    assert {where: listed for where, listed in found.items() if listed} == {}


def test_the_keyboard_alone_reaches_the_slider_the_tabs_and_an_export(calculator):
    page = calculator.open().page

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"{selector} cannot be reached")

    tab_to("#slider")
    page.keyboard.press("End")
    calculator.wait()
    assert calculator.count("tp") == 0
    tab_to("[aria-label='Export: Confusion matrix']")
    page.keyboard.press("Enter")
    page.locator("#export-preview table").wait_for()
    tab_to("[data-format=csv]")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename.endswith(".csv")
    page.focus("#clear")
    tab_to("[role=tab]")
    page.keyboard.press("ArrowRight")
    calculator.wait()
    tab_to("#choose")
    page.keyboard.type("Highest F")
    calculator.wait()
    assert (page.input_value("#choose"), calculator.count("tp")) == ("f1", 8)


@pytest.mark.parametrize("context_options", [{"color_scheme": "dark"}])
def test_the_projector_mode(calculator, faults):
    page = calculator.open("en/multiclass/#present").page
    page.click("[data-card=precision]")
    calculator.wait()
    assert faults() == []
    page.keyboard.press("c")
    assert faults() == []
