"""Nothing that the site needs is missing from Chrome 112, Firefox 115 or Safari 16.4."""

import re

import pytest
from browser_support import (
    OLDEST,
    class_members,
    newer_in_script,
    newer_in_stylesheet,
    newer_in_template,
)

from metrics_core.views.css import lowered
from metrics_core.views.resources import SITE, TEMPLATES, read_messages, stylesheet
from metrics_core.views.translator import LANGUAGES

pytestmark = pytest.mark.builds  # The first run fetches MDN's data.

# What an older browser can do without. Add a name only if the page works when it is missing.
OPTIONAL = {
    "ClipboardItem",  # files.js has another way to copy.
    *("content-visibility", "contain-intrinsic-size", "<iframe loading>"),  # Speed only.
    *("scrollbar-width", "scrollbar-gutter", "text-wrap", "font-family: math"),  # Looks only.
    *("<input autocapitalize>", "<textarea autocapitalize>"),  # For a phone's keyboard.
    *("@page", "break-after: avoid", "zoom"),  # The layout on paper.
}
# Looks only: without such a rule, a box with nothing in it keeps its place.
HIDES_AN_EMPTY_BOX = re.compile(r":has\([^()]*:empty\)(?= \{ display: none; \})")


def check(found):
    """Fails with one line for each file that needs something newer."""
    lacking = {name: sorted(newer - OPTIONAL) for name, newer in sorted(found.items())}
    lines = [f"{name}: {', '.join(newer)}" for name, newer in lacking.items() if newer]
    assert not lines, "\n".join(lines)


def test_scripts():
    paths = [*SITE.glob("static/**/*.js"), *SITE.parent.glob("metrics_core/publish/site/*.js")]
    assert len(paths) > 20
    scripts = {path.name: path.read_text("utf-8") for path in paths}
    ours = class_members("\n".join(scripts.values()))
    check({name: newer_in_script(script) - ours for name, script in scripts.items()})


def test_served_styles():
    names = [path.name for path in SITE.glob("styles/*.css")]
    assert len(names) > 20
    needed = {name: HIDES_AN_EMPTY_BOX.sub("", stylesheet(name)) for name in names}
    check({name: newer_in_stylesheet(lowered(styles)) for name, styles in needed.items()})


def test_templates():
    paths = list(TEMPLATES.rglob("*.html"))
    assert len(paths) > 20
    check({path.name: newer_in_template(path.read_text("utf-8")) for path in paths})


@pytest.mark.parametrize(
    ("find", "source", "expected"),
    [
        (newer_in_script, "Promise.withResolvers()", {"Promise.withResolvers", "withResolvers"}),
        (
            newer_in_script,
            "a.ariaInvalid = b.checkVisibility()",
            {"ariaInvalid", "checkVisibility"},
        ),
        (newer_in_script, "URL.parse(a); JSON.parse(b).at(1) // a.showPopover()", {"URL.parse"}),
        (newer_in_script, 'a.addEventListener("scrollend", b)', {"scrollend"}),
        (newer_in_script, "requestIdleCallback(f)", {"requestIdleCallback"}),
        (newer_in_script, "a.values().map(f); Object.values(a).map(f)", {"iterator helpers"}),
        (
            newer_in_stylesheet,
            "a:has(b):is(c) { top: 2lh; i { top: 0 } }",
            {":has", "lh", "nesting"},
        ),
        (newer_in_stylesheet, "a { color: light-dark(red, blue) }", {"light-dark()"}),
        (newer_in_stylesheet, "@media print { a { anchor-name: --a } }", {"anchor-name"}),
        (newer_in_stylesheet, "a { grid-template-rows: subgrid }", {"grid-template-rows: subgrid"}),
        (newer_in_template, '<div id="a" popover hidden><search>', {"<div popover>", "<search>"}),
    ],
)
def test_newer_features_are_found(find, source, expected):
    assert find(source) == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_notice_names_these_browsers(language):
    for name, version in OLDEST.items():
        notice = read_messages(language)["fault.browsers"].lower()
        assert ".".join(map(str, version)) in notice.partition(name)[2][:14]
