"""The export dialog of a figure and of a table, and a card's menu."""

import io
import struct
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pytest
from playwright.sync_api import expect

# Reading the clipboard by script would check its styles against the page's policy.
PASTED_HTML = """() => new Promise((resolve) => addEventListener("paste", (event) => {
  event.preventDefault();
  resolve(event.clipboardData.getData("text/html"));
}))"""


@pytest.fixture
def context_options():
    phone = {"width": 390, "height": 800}
    clipboard = ["clipboard-read", "clipboard-write"]
    return {"permissions": clipboard, "color_scheme": "dark", "viewport": phone}


def open_dialog(page, title):
    button = page.get_by_role("button", name=f"Export: {title}", exact=True)
    button.press("Enter")
    page.locator("#export-preview :is(img, table)").wait_for()
    return button


def saved(page, format):
    with page.expect_download() as download:
        page.press(f"#export-dialog [data-format={format}]", "Enter")
    expect(page.locator("#export-dialog")).to_be_hidden()
    return download.value.path().read_bytes()


def copied(page):
    expect(page.locator("#export-done")).to_have_text("Copied")
    page.evaluate("document.getElementById('export-done').textContent = ''")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_figure_is_edited_key_by_key_and_saved_at_its_size(calculator):
    page = calculator.open().page
    page.fill("#threshold", "0.7")
    calculator.wait()
    button = open_dialog(page, "ROC curve")
    dialog = page.locator("#export-dialog")
    assert dialog.evaluate("(d) => [d, ...d.children].every((e) => e.scrollWidth <= 390 - 24)")

    dialog.get_by_label("Title").focus()
    keyboard = page.context.new_cdp_session(page)
    for pinyin in ("q", "qu", "qux"):
        composed = {"text": pinyin, "selectionStart": len(pinyin), "selectionEnd": len(pinyin)}
        keyboard.send("Input.imeSetComposition", composed)
        page.wait_for_timeout(250)
    keyboard.send("Input.insertText", {"text": "曲线"})
    page.keyboard.type(" <A>", delay=250)
    expect(dialog.locator("img")).to_have_attribute("alt", "曲线 <A>")
    expect(dialog.get_by_label("Title")).to_be_focused()

    page.fill("#export-width", "12")
    page.press("[data-format=svg]", "Enter")
    expect(page.locator("#export-problem")).to_contain_text("from 40 to 300 mm")
    expect(page.locator("#export-width")).to_be_focused()
    page.keyboard.press("End")
    page.keyboard.type("7")
    page.select_option("#export-dpi", "600")
    svg = ElementTree.fromstring(saved(page, "svg"))
    assert {"曲线 <A>", "AUC = 0.813", "Threshold ≥ 0.7"} <= set(svg.itertext())
    assert (svg.get("width"), svg.find("{*}rect").get("fill")) == ("127mm", "#ffffff")
    expect(button).to_be_focused()

    open_dialog(page, "ROC curve")
    png = saved(page, "png")
    assert b"pHYs" + struct.pack(">IIB", 23622, 23622, 1) in png
    assert int.from_bytes(png[16:20]) == 3000


def test_a_table_and_a_card_are_saved_and_copied(calculator):
    page = calculator.open().page
    open_dialog(page, "Confusion matrix")
    page.get_by_label("Name: Actual positive").fill("=Ill")
    sheet = openpyxl.load_workbook(io.BytesIO(saved(page, "xlsx"))).active
    assert [cell.value for cell in sheet[2]] == ["=Ill", 6, 2, 8]
    open_dialog(page, "Confusion matrix")
    assert b"=Ill" in ZipFile(io.BytesIO(saved(page, "docx"))).read("word/document.xml")

    open_dialog(page, "Confusion matrix")
    page.click("[data-format=word]")
    assert "Actual negative\t4\t8\t12" in copied(page)
    page.evaluate(f"() => void (globalThis.pasted = ({PASTED_HTML})())")
    page.press("#data", "Control+v")
    assert "border-top:1.5pt solid" in page.evaluate("() => pasted")

    button = page.get_by_role("button", name="Export: Precision", exact=True)
    button.focus()
    for key in ("Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert r"\frac{6}{6 + 4}" in copied(page)
    expect(button).to_be_focused()
