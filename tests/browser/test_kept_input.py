"""The user's input is never lost, and never mixed with an example."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from metrics_core.views.page.share import settings_fragment, share_fragment

OWN = "label,score,n\n1,0.9,3\n0,0.8,1\n1,0.4,2\n0,0.3,5\n"
LARGE = b"label,score,patient\n" + b"1,0.75,secret-name\n0,0.25,secret-name\n" * 120_000

# Reads the database as anyone who has the disk could.
ON_DISK = """async () => {
  const done = (request) => new Promise((ok) => request.onsuccess = () => ok(request.result));
  const [{ name }] = await indexedDB.databases();
  const database = await done(indexedDB.open(name));
  const pieces = await done(database.transaction("pieces").objectStore("pieces").getAll());
  database.close();
  const texts = pieces.map((piece) => new TextDecoder("latin1").decode(piece));
  return { bytes: texts.join("").length, readable: texts.some((text) => text.includes("secret")) };
}"""


def choose_example(calculator, name):
    page = calculator.page
    value = page.get_attribute(f"#examples option[value$='/{name}.csv']", "value")
    page.select_option("#examples", value)
    calculator.wait()


def reload(calculator, state="ready"):
    calculator.page.reload()
    calculator.wait(state)


def undo(calculator):
    calculator.page.click("#undo")
    calculator.wait()


def wait_until_on_disk(page, copies):
    for _ in range(300):
        if page.evaluate(ON_DISK)["bytes"] // len(LARGE) == copies:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"not {copies} copies on disk: {page.evaluate(ON_DISK)}")


def test_undo_brings_back_everything_that_was_replaced(calculator, page):
    calculator.open()
    choose_example(calculator, "ties")
    calculator.paste(OWN)
    expect(page.locator("#undo")).to_be_hidden()
    calculator.give_role("n", "count")
    page.get_by_text("Four counts", exact=True).click()
    page.fill("#tp", "41")
    page.locator(".switch label", has=page.locator("[name=input][value=table]")).click()
    for name in ("ties", "card_fraud"):
        choose_example(calculator, name)
    page.evaluate("(link) => { location.hash = link; }", share_fragment("1,0.2\n0,0.7\n", {}))
    expect(page).to_have_url(calculator.host.url + "en/")
    page.goto(calculator.host.url + "en/learn/roc-auc/")
    calculator.open("en/#" + settings_fragment({"input": "counts"}))
    undo(calculator)
    assert page.input_value("#tp") == "41"
    assert (page.input_value("#data"), calculator.count("tn")) == (OWN, 5)

    calculator.open_file("a.csv", b"y,p\n1,0.9\n0,0.1\n")
    calculator.open_file("b.csv", b"y,p\n1,0.1\n0,0.9\n")
    undo(calculator)
    assert (page.inner_text("#held-name"), calculator.value("auc")) == ("a.csv", 1)
    undo(calculator)
    assert (page.input_value("#data"), calculator.count("tn")) == (OWN, 5)
    undo(calculator)
    assert (page.inner_text("#held-name"), calculator.value("auc")) == ("b.csv", 0)
    page.click("#clear")
    expect(page.locator("#undo")).to_be_hidden()


def test_rows_replace_an_untouched_example_and_join_the_users_own(calculator, page):
    calculator.open()
    page.click("#data")
    page.keyboard.insert_text(OWN)
    assert page.input_value("#data") == OWN
    page.keyboard.insert_text("1,0.7,1\n0,0.1,1\n")
    assert page.input_value("#data") == OWN + "1,0.7,1\n0,0.1,1\n"

    choose_example(calculator, "ties")
    page.click(".language")
    page.wait_for_url("**/zh/")
    calculator.wait()
    page.click("#data")
    # This way of inserting is not even announced by "beforeinput".
    page.evaluate("(text) => document.execCommand('insertText', false, text)", OWN)
    calculator.wait()
    assert (page.input_value("#data"), calculator.value("auc")) == (OWN, 0.75)


def test_choices_follow_the_columns(calculator, page):
    calculator.open().open_file("table.csv", OWN.encode())
    calculator.give_role("n", "count")
    page.fill("#threshold", "0.35")
    calculator.wait()
    calculator.open_file("table.csv", OWN.replace("0.4,2", "0.4,7").encode())
    assert calculator.count("tp") == 10
    expect(page.locator("#carried")).to_contain_text("Kept")
    page.get_by_role("button", name="Start afresh").click()
    calculator.wait()
    assert (calculator.count("tp"), page.inner_text("#carried")) == (1, "")

    choose_example(calculator, "card_fraud")
    page.click("#close-held")
    calculator.wait()
    expect(page.locator("#carried")).to_contain_text("Time")
    calculator.paste(OWN)
    assert [page.input_value(name) for name in ("#cost_fn", "#choose")] == ["", ""]
    expect(page.locator(".columns")).not_to_contain_text("Time")


def test_a_large_file_is_kept_encrypted_for_as_long_as_a_tab_needs_it(calculator, page):
    calculator.open().open_file("large.csv", LARGE)
    wait_until_on_disk(page, copies=1)
    assert not page.evaluate(ON_DISK)["readable"]
    assert page.evaluate("localStorage.length") == 0

    page.goto(calculator.host.url + "zh/regression/")
    page.click("#borrow")
    calculator.wait()
    assert calculator.value("mae") == 0.25
    # A window that a page opens gets a copy of its session storage, as a duplicated tab does.
    with page.expect_popup() as opened:
        page.evaluate("() => { open('../learn/roc-auc/') }")
    duplicate = opened.value
    duplicate.wait_for_load_state()
    page.click("#clear")
    assert page.evaluate("sessionStorage.length") == 0

    closing = calculator.in_new_tab().open()
    closing.open_file("left.csv", LARGE)
    wait_until_on_disk(page, copies=2)
    closing.page.close()
    reload(calculator)
    wait_until_on_disk(page, copies=1)
    duplicate.goto(calculator.host.url + "zh/")
    expect(duplicate.locator("[data-count=tp]")).to_have_attribute("data-value", "120000")
    duplicate.click("#clear")
    wait_until_on_disk(page, copies=0)


def test_a_link_waits_for_a_file_to_be_saved(calculator, page):
    calculator.open()
    page.evaluate("""() => {
      const encrypt = crypto.subtle.encrypt.bind(crypto.subtle);
      const allowed = new Promise((resolve) => globalThis.goOn = resolve);
      crypto.subtle.encrypt = (...args) => allowed.then(() => encrypt(...args));
    }""")
    calculator.open_file("large.csv", LARGE)
    page.click(".language")
    expect(page.locator("#still-saving")).to_be_visible()
    page.evaluate("goOn()")
    page.wait_for_url("**/zh/")
    calculator.wait()
    assert calculator.count("tp") == 120_000


def test_a_table_that_was_not_saved_is_asked_for_and_keeps_its_choices(calculator, page):
    page.add_init_script("""
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
    """)
    calculator.open().open_file("large.csv", LARGE)
    expect(page.locator("#not-saved")).to_be_visible()
    page.fill("#threshold", "0.8")
    reload(calculator, "error")
    expect(page.locator("#held-lost")).to_be_visible()
    expect(page.locator("[data-count=tp]")).to_be_hidden()
    calculator.paste("label,score,patient\n1,0.75,a\n0,0.25,b\n")
    expect(page.locator("#held")).to_be_hidden()
    assert (calculator.count("tp"), calculator.count("fn")) == (0, 1)


def test_bad_lines_of_a_large_paste_can_be_mended(calculator, page):
    lines = ["标签,分数", *["1,0.9", "0,0.1"] * 1500]
    lines[7], lines[2500] = "1,oops", "0,?!"
    calculator.open()
    page.click("#data")
    page.keyboard.insert_text("\r\n".join(lines))
    calculator.wait("error")
    expect(page.locator("[data-count=tp]")).to_be_hidden()
    page.locator("[data-mend]").first.focus()
    for bad, good in (("oops", "0.2"), ("?!", "0.75")):
        expect(page.locator("[data-mend]:focus")).to_have_value(bad)
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(good)
        page.keyboard.press("Enter")
    expect(page.locator("#show-results")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#columns")).to_be_hidden()
    page.reload()
    calculator.wait()
    assert [calculator.count(cell) for cell in ("tp", "fn", "fp", "tn")] == [1499, 1, 1, 1499]


def test_a_reload_brings_back_bad_input_and_no_figures(calculator, page):
    calculator.open().paste(OWN + "1,oops,1\n", state="error")
    reload(calculator, "error")
    expect(page.locator("[data-count=tp]")).to_be_hidden()
    page.get_by_text("Four counts", exact=True).click()
    page.fill("#tn", "x")
    expect(page.locator("[role=alert]")).to_contain_text('"x"')
    expect(page.locator("[role=alert] button")).to_have_count(0)
    reload(calculator, "error")
    assert page.input_value("#tn") == "x"
    expect(page.locator("[data-count=tp]")).to_be_hidden()


@pytest.mark.parametrize("format", [1, 2, 3])
def test_saved_input_of_every_format_opens(calculator, page, format):
    """Tabs hold input like this, so these files are never regenerated."""
    path = Path(__file__).with_name(f"format_{format}_saved_input.json")
    saved = json.loads(path.read_text("utf-8"))
    page.goto(calculator.host.url + "en/conventions/")
    page.evaluate(
        """async ({ session, database, pieces }) => {
          Object.assign(sessionStorage, session);
          if (!pieces) return;
          const request = indexedDB.open(database);
          request.onupgradeneeded = () => {
            const store = request.result.createObjectStore("pieces");
            for (const [key, bytes] of pieces) store.put(Uint8Array.from(bytes).buffer, key);
          };
          await new Promise((resolve) => request.onsuccess = resolve);
        }""",
        saved,
    )
    for case in saved["expected"]:
        if case.get("undo"):
            undo(calculator)
        else:
            calculator.open(case["path"])
        assert calculator.value(case["metric"]) == pytest.approx(case["value"]), case
