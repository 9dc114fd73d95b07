"""Practice problems as a student and a teacher meet them."""

import re

import pytest
from playwright.sync_api import expect
from test_accessibility import LOOKS, axe_source, faults  # noqa: F401
from test_offline import CONTROLLED

from metrics_core.practice.address import read_address
from metrics_core.practice.forms import forms_html
from metrics_core.publish.site.build import build_site
from metrics_core.views.translator import translator

# Its second problem asks for precision, with TP 7, FP 8 and FN 7. Its first is undefined.
WEEK = "seed=week3&topics=precision-recall-f1&each=4"
PRACTICE = "en/learn/practice/"


def problem(page, number):
    return page.locator("form.problem").nth(number - 1)


def answer(page, number, text, verdict):
    form = problem(page, number)
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")
    expect(form).to_have_attribute("data-verdict", verdict)
    return form


def test_a_student_slips_corrects_it_and_keeps_the_answers(calculator):
    page = calculator.open(f"{PRACTICE}#{WEEK}").page
    form = answer(page, 2, "about half", "open")
    expect(form.locator(".card")).to_have_count(0)
    answer(page, 2, "５０％", "wrong")
    expect(form.get_by_role("status")).to_contain_text("That is recall")
    assert calculator.value("precision") == 7 / 15
    answer(page, 2, "7 / 15", "right")
    problem(page, 1).get_by_role("textbox").focus()
    for key in ("Tab", "Tab", "Space"):
        page.keyboard.press(key)
    problem(page, 3).get_by_role("textbox").fill("0.")
    expect(page.locator(".tally")).to_have_text("2 of 4 right")

    page.reload()
    expect(page.locator(".tally")).to_have_text("2 of 4 right")
    page.click("a.language")
    expect(page.locator(".tally")).to_have_text("共 4 题，答对 2 题")
    typed = [field.input_value() for field in page.locator(".problem input").all()]
    assert typed == ["undefined", "7 / 15", "0.", ""]
    page.click("#clear-answers")
    page.reload()
    calculator.wait()
    expect(problem(page, 2).get_by_role("textbox")).to_have_value("")


def test_answers_saved_in_format_1_come_back(page, host):
    record = """{"format": 1, "answers": {
        "week3/A/precision-recall-f1/1": {"text": "", "sent": null},
        "week3/A/precision-recall-f1/2": {"text": "7/15", "sent": "7/15"}}}"""
    page.goto(host.url + "en/learn/")
    key = f"metric-cards {host.url.removeprefix(host.origin)} practice"
    page.evaluate("([key, record]) => sessionStorage.setItem(key, record)", [key, record])
    page.goto(f"{host.url}{PRACTICE}#{WEEK}")
    expect(problem(page, 1)).to_have_attribute("data-verdict", "shown")
    expect(problem(page, 2)).to_have_attribute("data-verdict", "right")


def test_the_browser_draws_the_same_problems_as_the_build(calculator):
    fragment = "seed=第三周&each=4&variant=C"
    page = calculator.open(f"zh/learn/practice/#{fragment}").page
    native = forms_html(read_address(fragment), translator("zh", home="../../"))
    text_of = "(html) => new DOMParser().parseFromString(html, 'text/html').body.textContent"
    assert page.text_content("#problems") == page.evaluate(text_of, native)


def test_a_lessons_set_shows_without_python_and_is_marked_after_a_retry(page, host):
    host.lose("runtime/practice.*")
    page.goto(host.url + "en/learn/top-k/")
    page.get_by_role("link", name="Practise this lesson").click()
    expect(page.locator("#problems h2")).to_have_text(["Top-K Read the lesson"])
    expect(page.locator("#retry")).to_be_visible()
    field = problem(page, 1).get_by_role("textbox")
    field.fill("1234")
    field.press("Enter")
    expect(problem(page, 1)).to_have_attribute("data-verdict", "")
    host.mend()
    page.click("#retry")
    expect(problem(page, 1)).to_have_attribute("data-verdict", "wrong")


def test_choices_go_into_the_address_and_a_bad_one_is_explained(calculator):
    page = calculator.open(PRACTICE).page
    page.click("#choose summary")
    page.click("#no-topics")
    page.get_by_label("Precision, recall and F1").check()
    page.get_by_label("Seed").fill("Week3")
    page.get_by_role("button", name="Show these problems").click()
    expect(page.locator("#link")).to_have_value(f"{calculator.host.url}{PRACTICE}#{WEEK}")
    page.click("#fresh")
    expect(page.locator("#set-name")).to_have_text(re.compile(r"Set \d{5} · 4 problems"))
    page.go_back()
    expect(page.locator("#set-name")).to_have_text("Set week3 · 4 problems")
    page.locator("a.skip").press("Enter")
    assert "topics=precision-recall-f1" in page.url

    page.goto(f"{calculator.host.url}{PRACTICE}?seed=7&topics=<i>top")
    expect(page.get_by_role("alert")).to_contain_text("There is no topic “<i>top”")
    expect(problem(page, 1)).to_be_hidden()


def test_worksheets_and_their_key_print_apart(calculator):
    def pages():
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))

    page = calculator.open(f"{PRACTICE}#{WEEK}").page
    page.click("#teacher summary")
    page.select_option("#variants", "3")
    page.get_by_role("button", name="Worksheets").click()
    expect(page.locator(".sheet h2")).to_have_text(["Worksheet"] * 3)
    assert pages() == 3
    page.get_by_role("button", name="Answer key").click()
    expect(page.locator(".key tr", has_text="A2").locator("td").first).to_have_text("0.4667")
    page.emulate_media(media="print")
    assert page.inner_text("body").startswith("Answer key")
    page.emulate_media(media="screen")
    page.locator(".sheet a").last.click()
    expect(page.locator("#set-name")).to_have_text("Set week3, variant C · 4 problems")


@pytest.mark.parametrize(("language", "context_options"), LOOKS)
def test_every_view_is_accessible(calculator, faults, language):  # noqa: F811
    page = calculator.open(f"{language}/learn/practice/#each=4").page
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    page.evaluate("document.querySelectorAll('[name=reveal]').forEach((one) => one.click())")
    answer(page, 1, "?", "open")
    answer(page, 2, "1234", "wrong")
    found = {"problems": faults()}
    for fragment, shown in (
        ("sheet=worksheets", "ol"),
        ("sheet=key", ".key"),
        ("x", "#bad-reason"),
    ):
        page.evaluate("(fragment) => location.hash = fragment", fragment)
        page.locator(f"main {shown}").first.wait_for()
        found[fragment] = faults()
    assert {where: listed for where, listed in found.items() if listed} == {}


@pytest.mark.parametrize("context_options", [{"service_workers": "allow"}])
def test_it_works_offline(calculator, host):
    page = calculator.open().page
    page.evaluate(CONTROLLED)
    host.stop()
    calculator.open(f"{PRACTICE}#{WEEK}")
    answer(page, 2, "0.47", "right")


def test_other_pages_start_without_it(calculator, host):
    host.lose("runtime/practice.*")
    calculator.open().paste("1,0.9\n0,0.2")
    assert [path for path in host.requests if "practice" in path and "runtime/" not in path] == []


def test_a_teachers_page_called_practice_marks_its_own_sets(page, host, faults, tmp_path):  # noqa: F811
    course = tmp_path / "course"
    course.mkdir()
    (course / "practice.md").write_text(
        "# Homework\n\n## Pause\n\n::: practice precision-recall-f1 --seed week3 --each 2\n\n"
        "## More\n\n::: practice top-k --each 1\n"
    )
    host.folder = tmp_path / "site"
    build_site(host.folder, content=course)
    page.goto(host.url + "en/course/practice/")
    assert not any(path.startswith("runtime/") for path in host.requests)
    answer(page, 2, "7/15", "right")
    answer(page, 3, "1234", "wrong")
    assert faults() == []
    page.reload()
    expect(page.locator(".tally")).to_have_text(["1 of 2 right", "0 of 1 right"])
