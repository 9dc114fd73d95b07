"""Files, drops and large pastes."""

import pytest
from playwright.sync_api import expect
from samples import AUC, workbook

DISPATCH = """(target, [type, text]) => {
  const data = new DataTransfer();
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  if (type === "drop") data.items.add(new File([text], "dropped.csv"));
  else data.setData("text/plain", text);
  target.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
}"""


def alternating(rows):
    """Odd scores are positive, so AUC is a little over a half."""
    return "label,score\n" + "".join(f"{n % 2},{n}\n" for n in range(rows))


def test_a_gbk_file_a_workbook_and_a_drop(calculator):
    page = calculator.open("zh/").page
    chinese = "真实标签,预测概率\r\n正,0.9\r\n正,0.4\r\n负,0.8\r\n负,0.3\r\n"
    calculator.open_file("成绩.csv", chinese.encode("gbk"))
    assert calculator.value("auc") == 0.75
    page.click("#open-columns")
    expect(page.locator(".columns-head #encoding")).to_contain_text("GBK")
    calculator.open_file("scores.xlsx", workbook())
    assert calculator.value("auc") == AUC
    page.click("#open-columns")
    expect(page.locator("#sheet")).to_be_attached()
    page.click("#show-results")
    page.locator("body").evaluate(DISPATCH, ["drop", "1,0.2\n0,0.7\n"])
    calculator.wait()
    assert calculator.value("auc") == 0
    page.get_by_role("button", name="改为越低越像正类").click()
    calculator.wait()
    assert calculator.value("auc") == 1
    calculator.open_file("paper.pdf", b"%PDF-1.7\n", state="error")
    assert "PDF" in calculator.alert()
    expect(page.locator("[data-metric=auc]")).to_be_hidden()


def test_questions_show_no_number_until_answered(calculator):
    page = calculator.open().page
    table = b"outcome,a,b\nGood,1,0.1\nPoor,2,0.9\nGood,3,0.5\nPoor,4,0.4\n"
    calculator.open_file("markers.csv", table, state="error")
    expect(page.locator("[data-metric=auc]")).to_be_hidden()
    page.select_option("#label", "outcome")
    page.select_option("#positive", "Poor")
    page.select_option("#score", "b")
    calculator.wait()
    assert calculator.value("auc") == 0.75
    page.click("#open-columns")
    page.click("#reading-options summary")
    page.select_option("#header", "0")
    calculator.wait("error")
    page.select_option("#header", "")
    page.click("#close-held")
    calculator.wait()
    assert calculator.value("auc") == 0.8125


def test_markup_stays_text(calculator):
    page = calculator.open().page
    tag, other = "<img src=x>", "</select><i>'"
    table = f"{tag},{other} score\n{tag},0.9\n{other},0.1\n{tag},<script>x</script>\n"
    calculator.open_file(f"{tag}.csv", table.encode(), state="error")
    page.click("#reading-options summary")
    page.select_option("#header", "1")
    page.select_option("#label", tag)
    page.select_option("#score", f"{other} score")
    page.select_option("#positive", tag)
    expect(page.locator("[role=alert]")).to_contain_text("<script>x</script>")
    page.click("#alert summary")
    page.locator("[data-line]").click()
    expect(page.locator("tr.focus input:focus")).to_have_value("<script>x</script>")
    page.get_by_role("button", name="Leave these rows out").click()
    calculator.wait()
    assert calculator.value("auc") == 1
    assert page.locator("main :is(img, i, script)").count() == 0


def test_an_example_brings_its_settings(calculator):
    page = calculator.open().page
    page.select_option("#examples", label="Real model: breast cancer diagnosis")
    calculator.wait()
    assert sum(calculator.count(cell) for cell in ("tp", "fn")) == 212


def test_a_large_paste_stays_out_of_the_text_area(calculator):
    page = calculator.open().page
    typed = page.input_value("#data")
    page.locator("#data").evaluate(DISPATCH, ["paste", alternating(200_000)])
    calculator.wait()
    assert calculator.value("auc") == pytest.approx(0.5 + 1 / 200_000)
    assert page.input_value("#data") == typed
    page.select_option("#slider_steps", "rank")
    page.check("[name=log_fpr]")
    calculator.wait()
    page.press("#slider", "End")
    page.press("#slider", "ArrowLeft")
    calculator.wait()
    assert (calculator.count("tp"), calculator.count("fp")) == (1, 0)
    expect(page.locator("[data-region=roc]")).to_contain_text("1e-6")
    page.reload()
    calculator.wait()
    assert (calculator.count("tp"), calculator.count("fp")) == (1, 0)


def test_long_work_can_be_cancelled_and_an_older_answer_never_wins(calculator):
    page = calculator.open().page
    (worker,) = page.workers
    # The worker takes the file and never answers, which is as long as work gets.
    worker.evaluate("() => { onmessage = () => {} }")
    calculator.open_file("large.csv", alternating(200_000).encode(), state="busy")
    page.click("#cancel")
    calculator.wait("error")
    assert "cancelled" in calculator.alert()
    page.click("#retry")
    calculator.wait()
    assert calculator.count("tp") == 50_001

    calculator.open_file("large.csv", alternating(400_000).encode(), state="busy")
    calculator.open_file("small.csv", b"1,0.9\n0,0.1\n")
    assert (calculator.value("auc"), calculator.count("tp")) == (1, 1)
