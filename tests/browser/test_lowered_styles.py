"""Chromium computes the same styles from the served stylesheet as from its source."""

from metrics_core.views.resources import stylesheet

PAGES = ("zh/multiclass/", "en/learn/demos/one-error/", "en/")
# Each element's styles under the served sheet, and then under the source. Gives what differs.
DIFFERENCES = """(source) => {
  const served = document.styleSheets[0];
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(source);
  const namesIn = (rule) => [...rule.style ?? [], ...[...rule.cssRules ?? []].flatMap(namesIn)];
  const names = [...new Set(namesIn(sheet))].filter((name) => !name.startsWith("--"));
  const kinds = new Map([...document.querySelectorAll("html, body, body *")].map((element) => {
    let kind = "";
    for (let at = element; at; at = at.parentElement) kind += at.tagName + at.classList + at.id;
    return [kind, element];
  }));
  const read = () => [...kinds.values()].flatMap((element) => {
    const style = getComputedStyle(element);
    return names.map((name) => style.getPropertyValue(name));
  });
  const lowered = read();
  [served.disabled, document.adoptedStyleSheets] = [true, [sheet]];
  const written = read();
  [served.disabled, document.adoptedStyleSheets] = [false, []];
  const labels = [...kinds.keys()];
  return written.flatMap((value, at) => value === lowered[at] ? [] : [
    [labels[Math.floor(at / names.length)], names[at % names.length], value, lowered[at]]
  ]).slice(0, 5);
}"""
LOOKS = [
    ({"color_scheme": "light", "media": "screen"}, 1280),
    ({"color_scheme": "dark", "media": "screen"}, 390),
    ({"color_scheme": "dark", "media": "print"}, 800),
]


def test_pages_and_reports_look_the_same_in_light_in_dark_and_on_paper(page, host):
    page.route("**/runtime/*", lambda route: None)  # So that nothing on the page changes.
    for path in PAGES:
        page.goto(host.url + path)
        for media, width in LOOKS:
            page.emulate_media(**media)
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(DIFFERENCES, stylesheet()) == [], (path, media)

    page.emulate_media(color_scheme="dark", media="screen")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(232, 230, 225)"
    page.evaluate("document.documentElement.classList.add('report-document')")
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(30, 34, 40)"
    assert page.evaluate(DIFFERENCES, stylesheet()) == []
