import json
import random
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
from hosting import hold_back
from playwright.sync_api import expect

from metrics_core.views.page.share import MOST_BYTES, MOST_CHARACTERS, share_fragment

PAIRS = "label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3\n"
LINK = share_fragment(PAIRS, {"threshold": "0.35"})
OWN = "label,score\n1,0.9\n0,0.1\n"
# Links like these are in use. They are never regenerated.
FORMAT_1 = [
    link
    for name in ("format_1_links.json", "format_1_links_of_release_0_2.json")
    for link in json.loads(Path(__file__).with_name(name).read_text("utf-8"))
]


def packed(payload):
    return "share=1." + urlsafe_b64encode(zlib.compress(payload)).decode().rstrip("=")


def follow(page, fragment):
    page.evaluate("(fragment) => { location.hash = fragment; }", fragment)


def opened(calculator):
    """The page takes a link out of the address once it has read it."""
    expect(calculator.page).to_have_url(calculator.page.url.partition("#")[0])
    calculator.wait()


def make_link(calculator):
    calculator.page.click("#share")
    expect(calculator.page.locator("#share-sentence")).to_contain_text("contains")
    return calculator.page.input_value("#share-address").removeprefix(calculator.host.url)


def test_every_link_of_format_1_opens(calculator, page):
    for link in FORMAT_1:
        page.goto(f"{calculator.host.url}{link['path']}#{link['fragment']}")
        opened(calculator)
        assert calculator.value(link["metric"]) == pytest.approx(link["value"]), link["about"]


def test_later_edits_outlast_anchors_a_reload_and_a_change_of_language(calculator, page):
    calculator.open(f"en/#{LINK}。")
    assert (calculator.value("auc"), calculator.count("tp")) == (0.75, 2)
    calculator.paste(PAIRS + "1,0.95\n")
    follow(page, "main")
    page.reload()
    calculator.wait()
    assert (calculator.count("tp"), calculator.alert()) == (3, "")
    page.click(".language")
    page.wait_for_url("**/zh/")
    calculator.wait()
    assert calculator.count("tp") == 3


def test_a_link_is_made_on_request_and_withdrawn_by_a_change(calculator, page):
    calculator.open()
    calculator.open_file("scores.csv", PAIRS.encode("utf-16"))
    made = make_link(calculator)
    assert "#" not in page.url
    calculator.open_file("large.csv", b"label,score\n" + b"1,0.5\n0,0.25\n" * 80_000)
    expect(page.locator("#share-address")).to_be_hidden()
    page.click("#share")
    expect(page.locator("#share-sentence")).to_contain_text("1,000,000")

    page.get_by_text("Four counts", exact=True).click()
    assert len(make_link(calculator)) < 200

    other = calculator.in_new_tab().open(made)
    other.page.reload()
    other.wait()
    assert (other.value("auc"), other.page.inner_text("#held-name")) == (0.75, "scores.csv")


def test_a_bad_link_gets_a_message_and_loses_nothing(calculator, page):
    calculator.open().paste(OWN)
    page.goto("about:blank")
    calculator.open(f"en/#{LINK[:-3]}")
    assert "cut off" in calculator.alert()
    expect(page.locator("[data-metric=recall]")).to_be_visible()
    for fragment, said in [
        ("share=3.abc", "newer version"),
        (LINK[:30] + LINK[30:].swapcase(), "damaged"),
        (packed(b"source=text\n\n".ljust(MOST_BYTES + 1, b"[")), "more than a link may"),
        ("share=", "damaged"),
        (packed(random.Random(0).randbytes(MOST_CHARACTERS * 3 // 4)), "more than a link may"),
        (packed(b"source=text\n\n\xff"), "damaged"),
    ]:
        follow(page, fragment)
        expect(page.locator("[role=alert]")).to_contain_text(said)
        assert (page.input_value("#data"), calculator.value("auc")) == (OWN, 1)
    calculator.paste(PAIRS)
    assert (calculator.value("auc"), calculator.alert(), "#" in page.url) == (0.75, "", False)


def test_while_python_starts_the_example_is_hidden_and_typing_is_kept(calculator, page):
    release = hold_back(page, "**/*wasm*")
    calculator.open(f"en/#{LINK}", state="loading")
    expect(page.locator("#data")).to_have_value(PAIRS)
    for hook in ("[data-count=tp]", "[data-metric=recall] .value", "#columns-line"):
        expect(page.locator(hook)).to_be_hidden()
    expect(page.locator("#awaited")).to_be_visible()
    page.fill("#data", OWN)
    release()
    calculator.wait()
    assert (page.input_value("#data"), calculator.value("auc")) == (OWN, 1)
    expect(page.locator("[data-count=tp]")).to_be_visible()


def test_what_was_typed_before_the_script_ran_comes_first(calculator, page):
    calculator.open().paste(PAIRS + "1,0.1\n")
    page.goto("about:blank")
    release = hold_back(page, "**/js/page.js")
    page.goto(f"{calculator.host.url}en/#{LINK}", wait_until="commit")
    page.fill("#data", OWN)
    release()
    calculator.wait()
    assert calculator.value("auc") == 1
    page.click("#open-link")
    opened(calculator)
    assert calculator.value("auc") == 0.75
    for text in (OWN, PAIRS + "1,0.1\n"):
        page.click("#undo")
        assert page.input_value("#data") == text


def test_the_example_never_stands_in_for_a_refused_link(calculator, page):
    calculator.open("en/#" + share_fragment(PAIRS + "1,oops\n", {}), state="error")
    assert "oops" in calculator.alert()
    expect(page.locator("[data-count=tp]")).to_be_hidden()


def test_a_framed_calculator_keeps_apart_from_the_tab(calculator, page):
    calculator.open().paste(OWN)
    page.goto(f"{calculator.host.url}en/conventions/")
    saved = page.evaluate("JSON.stringify(sessionStorage)")
    add_frame = """(src) => document.body.prepend(
        Object.assign(document.createElement("iframe"), { src, width: 900, height: 700 }))"""
    page.evaluate(add_frame, f"../#{LINK}")
    frame = page.locator("iframe").first.content_frame
    expect(frame.locator("[data-metric=auc]").first).to_have_attribute("data-value", "0.75")
    expect(frame.locator(".masthead")).to_be_hidden()
    assert frame.locator("#open-in-full").get_attribute("href").endswith(LINK)

    page.evaluate(add_frame, "../")
    frame.locator("html[data-state=ready]").wait_for()
    assert frame.locator("#data").input_value() != OWN
    assert page.evaluate("JSON.stringify(sessionStorage)") == saved
