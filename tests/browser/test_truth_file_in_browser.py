"""The second file reaches Python, and stays with the table wherever that goes."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from metrics_core.cli import main

SCORES = "id,score\na,0.9\nb,0.4\nc,0.8\nd,0.3\n"
LABELS = "id,label\nd,0\nc,0\nb,1\na,1\n"
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
}"""


def truth_line(page):
    return page.locator(".truth-held").first


def choose_truth(calculator, text=LABELS, name="labels.csv", state="ready"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    calculator.page.set_input_files("#truth-file", file)
    calculator.wait(state)


def drop(calculator, files, state="ready"):
    calculator.page.evaluate(DROP, files)
    calculator.wait(state)


def press(calculator, selector, state="ready"):
    calculator.page.locator(selector).first.click()
    calculator.wait(state)


def test_it_stays_with_the_users_table_and_never_with_an_example(calculator, page):
    calculator.open().paste(SCORES, "error")
    # Too large for the session's storage, and with Chinese in its name.
    padded = "id,label,note\n" + "".join(f"{line},\n" for line in LABELS.split()[1:])
    padded += "".join(f"x{n},0,{'w' * 500}\n" for n in range(2100))
    choose_truth(calculator, padded, "答案.csv")
    assert calculator.value("auc") == 0.75
    calculator.open_file("corrected.csv", SCORES.replace("0.4", "0.85").encode())
    assert calculator.value("auc") == 1
    expect(truth_line(page)).to_contain_text("答案.csv (chosen before this table)")

    page.select_option("#examples", index=2)
    calculator.wait()
    expect(truth_line(page)).to_be_hidden()
    expect(page.locator("#undo")).to_contain_text("corrected.csv + 答案.csv")
    press(calculator, "#undo")
    press(calculator, ".truth-remove", "error")
    press(calculator, "#undo")
    calculator.open("zh/")
    assert calculator.value("auc") == 1
    expect(truth_line(page)).to_contain_text("答案.csv")

    page.evaluate(
        """async () => {
          const [{ name }] = await indexedDB.databases();
          await new Promise((done) => indexedDB.deleteDatabase(name).onsuccess = done);
        }"""
    )
    calculator.open("en/", "error")
    calculator.open_file("corrected.csv", SCORES.encode(), "error")
    expect(page.locator("#alert")).to_contain_text("did not keep the truth file 答案.csv")
    press(calculator, "#clear")
    expect(truth_line(page)).to_be_hidden()
    assert page.evaluate("sessionStorage.length") == 0


def test_two_dropped_files_make_a_link_and_a_report(calculator, page, tmp_path):
    calculator.open()
    drop(calculator, {"a.csv": SCORES, "b.csv": LABELS, "c.csv": LABELS})
    expect(page.locator("#too-many-files")).to_be_visible()
    page.evaluate(DROP, {"a.csv": LABELS, "b.csv": SCORES})
    press(calculator, ".truth-swap")
    assert calculator.value("auc") == 0.75
    files = {"labels.csv": LABELS, "scores.csv": SCORES}
    drop(calculator, files)
    expect(truth_line(page)).to_contain_text("labels.csv")

    page.click("#share")
    expect(page.locator("#share-sentence")).to_contain_text("the whole truth file")
    link = page.input_value("#share-address").removeprefix(calculator.host.url)
    page.click("#tab-report")
    with page.expect_download() as started:
        page.click("#save-report")
    report = started.value.path()
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    labels, scores = (str(tmp_path / name) for name in files)
    assert main(["replay", str(report), scores, "--truth-file", labels]) == 0

    other = calculator.in_new_tab().open(link)
    assert other.value("auc") == 0.75
    press(other, ".truth-remove", "error")
    other.page.evaluate(DROP, {"report.html": report.read_text("utf-8")})
    notice = other.page.locator("#report-notice")
    expect(notice).to_contain_text('from a second file, "labels.csv"')
    choose_truth(other, LABELS.replace("d,0", "d,1"))
    expect(notice).to_contain_text("is not the report's")
    choose_truth(other)
    expect(notice).to_contain_text("The report replays.")


def test_every_link_of_format_2_opens(calculator, page):
    """Links like these are in use, so they are never regenerated."""
    for link in json.loads(Path(__file__).with_name("format_2_links.json").read_text("utf-8")):
        calculator.open(f"{link['path']}#{link['fragment']}")
        assert calculator.value(link["metric"]) == pytest.approx(link["value"]), link["about"]
