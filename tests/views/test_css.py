"""Lowering a stylesheet. tests/browser/test_lowered_styles.py compares the two in a browser."""

import re

import pytest

import metrics_core
from metrics_core.views.css import lowered


@pytest.mark.parametrize(
    ("parent", "nested", "selector"),
    [
        (".a", ".b, > i", ".a .b, .a > i"),
        (".a .b", "&:hover", ".a .b:hover"),
        (".a, #b", "i", ":is(.a, #b) i"),
        (".a, #b", "&.c", ":is(.a, #b).c"),
        (".a .b", ".c &", ".c :is(.a .b)"),
        (".a .b", "& + &", ".a .b + :is(.a .b)"),
        (".a", "+ .c &", ".a + .c :is(.a)"),
        (".a", ":not(&)", ":not(:is(.a))"),
        (".a", "i:hover", ".a i:hover"),
        (":is(a, b)", '[title="x, &"]', ':is(a, b) [title="x, &"]'),
        (".a", "li:nth-child(2n+1)", ".a li:nth-child(2n+1)"),
    ],
)
def test_a_nested_selector(parent, nested, selector):
    assert lowered(f"{parent} {{ {nested} {{ top: 0 }} }}") == f"{selector} {{ top: 0; }}"


def test_declarations_keep_their_order_around_rules_and_conditions():
    source = "a { top: 1px; @media print { top: 2px; b { top: 3px } } top: 4px !important }"
    assert lowered(source).splitlines() == [
        "a { top: 1px; }",
        "@media print {",
        "a { top: 2px; }",
        "a b { top: 3px; }",
        "}",
        "a { top: 4px !important; }",
    ]


def test_other_at_rules_are_copied():
    source = "@keyframes spin { from { rotate: 0deg } }\n@page { margin: 16mm; }"
    assert lowered(source) == source


def test_prefixes_and_fallbacks_come_first():
    assert lowered('a::after { content: "/" / ""; user-select: none }') == (
        'a::after { content: "/"; content: "/" / ""; '
        "-webkit-user-select: none; user-select: none; }"
    )


@pytest.mark.parametrize("source", ["a { top 0 }", "a", "a::after { &:hover { top: 0 } }"])
def test_what_a_browser_would_drop_is_an_error(source):
    with pytest.raises(ValueError, match="CSS"):
        lowered(source)


def test_a_notebook_gets_lowered_styles_that_stay_inside_the_cards():
    html = metrics_core.counts(tp=1, fp=2, fn=3, tn=4)._repr_html_()
    styles = re.search("<style>(.*)</style>", html, re.DOTALL)[1]
    assert not re.search(r"light-dark\(|&", styles)
    rules = [line for line in styles.splitlines() if line[0] not in "@}"]
    assert len(rules) > 50
    assert [rule for rule in rules if not re.match(r"(:is\()*\.metric-cards", rule)] == []


def test_a_report_gets_lowered_styles(command, tmp_path):
    command("binary", "--report", str(tmp_path / "report.html"), table="1,0.9\n0,0.1\n")
    styles = (tmp_path / "report.html").read_text("utf-8").partition("</style>")[0]
    assert "--if-dark" in styles
    assert not re.search(r"light-dark\(|&[:. ]", styles)
