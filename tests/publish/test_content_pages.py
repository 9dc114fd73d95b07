"""What a folder of pages becomes, and what its author is told when it is wrong."""

import io
import re
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup

from metrics_core.problems import Refusal
from metrics_core.publish.lessons.course import read_course
from metrics_core.publish.lessons.directives import DIRECTIVES
from metrics_core.publish.site.courses import read_documents
from metrics_core.tasks import calculators
from metrics_core.views.components.refusals import refusal_text
from metrics_core.views.translator import translator

MANUAL = Path(__file__).parents[2] / "docs" / "own-site.md"
QUIZ = "label,score\n1,0.9\n0,0.8\n1,0.4\n0,0.3\n"
OPENING = "# Week one\n\n::: data quiz binary quiz.csv --threshold 0.4\n"
CHARTS = {task.name: task.page().lesson_charts for task in calculators()}
TABLES = {
    "binary": QUIZ,
    "multiclass": "label,predicted\n<b>,<b>\n<b>,v1.5\nv1.5,v1.5\nfox,fox\n",
    "regression": "actual,predicted\n1,2\n2,2\n3,5\n",
    "ranking": "relevance,score\n1,3\n0,2\n1,1\n",
}


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, content in {"quiz.csv": QUIZ, **files}.items():
            path = tmp_path / "course" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "course"

    return write


@pytest.fixture
def page(folder):
    """The HTML of a page whose fourth line starts `text`."""

    def read(text, files=None):
        root = folder({"en/week.md": OPENING + text, **(files or {})})
        return BeautifulSoup(read_documents(read_course(root))[-1].html, "html.parser")

    return read


def complaint(root, language="en"):
    with pytest.raises(Refusal) as refusal:
        read_documents(read_course(root))
    return refusal_text(refusal.value, translator(language, "command")).replace(f"{root}/", "")


def figures(html):
    return [figure.text.replace("\u00a0", " ") for figure in html.select(".computed")]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("quiz.tp", "2"),
        ("quiz.total", "4"),
        ("quiz.rows.used", "4"),
        ("quiz.threshold --threshold 0.123456789", "0.123456789"),
        ("quiz.recall as percent", "100%"),
        ("quiz.recall --threshold=0.85", "0.5000"),
        ("quiz.recall --threshold -1e3 as short", "1"),
        ("quiz.precision --threshold 1 as percent", "undefined"),
        ("quiz.auc --lower-is-positive score", "0.2500"),
        ("quiz.cost --cost-fp 12000 --cost-fn 1", "12,000"),
        ("quiz.threshold --threshold '' --choose cost --cost-fp 1 --cost-fn 0", "Flag nothing"),
        ("'quiz.bins.[0.5, 1].observed' --bins 2", "0.5000"),
    ],
)
def test_figures(page, written, shown):
    assert [text.lower() for text in figures(page(f"{{{{ {written} }}}}"))] == [shown.lower()]


def test_an_interval_may_be_open(page):
    data = "label,predicted,w\n" + "1,1,1\n" * 9 + "1,0,1\n0,1,1\n" + "0,0,1\n" * 9
    text = "::: data x binary x.csv --weight w\n{{ x.lr_positive --intervals as interval }}"
    assert figures(page(text, {"x.csv": data}))[0].endswith(" to ∞")


def test_the_manuals_figures_are_what_it_says(page):
    rows = re.findall(r"^\| `(\{\{ quiz.*?)` \| (.*) \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert len(rows) >= 5
    assert figures(page("\n".join(row[0] for row in rows))) == [row[1] for row in rows]


def test_the_manual_lists_every_directive_and_chart():
    manual = MANUAL.read_text("utf-8")
    assert [name for name in DIRECTIVES if f"`::: {name}" not in manual] == []
    for kind, charts in CHARTS.items():
        listed = ", ".join(f"`{name}`" for name in charts) or "None"
        assert f"| `{kind}` | {listed} |" in manual


def test_options_hold_for_their_own_line_only(page):
    html = page(
        "::: data strict quiz --threshold 0.85\n"
        "{{ quiz.tp --threshold 1 }} {{ quiz.tp }} {{ strict.tp }}\n"
        "::: card quiz precision --threshold 0.8\n::: matrix quiz"
    )
    assert figures(html) == ["0", "2", "1"]
    assert html.select_one("[data-metric=precision]")["data-value"] == "0.5"
    assert [cell["data-value"] for cell in html.select("[data-count]")] == ["2", "0", "1", "1"]


@pytest.mark.parametrize(("kind", "chart"), [(k, chart) for k in CHARTS for chart in CHARTS[k]])
def test_every_chart_is_drawn_without_controls(page, kind, chart):
    costs = "--cost-fp 1 --cost-fn 3" if chart == "cost" else ""
    html = page(f"::: data x {kind} x.csv\n::: chart x {chart} {costs}", {"x.csv": TABLES[kind]})
    assert html.select(".placed svg[role=img], .placed table")
    assert html.select("input, select, button, .placed [id], [style]") == []


def test_a_part_may_have_a_dot_in_its_name(page):
    text = "::: data x multiclass x.csv\n{{ x.classes.v1.5.precision }}\n"
    html = page(text + "::: card x classes.v1.5.precision", {"x.csv": TABLES["multiclass"]})
    assert figures(html) == ["0.5000"]
    assert html.select_one(".card")["data-value"] == "0.5"


def test_a_card_shows_an_interval_on_request(page):
    plain, asked = page("::: card quiz recall\n::: card quiz recall --intervals").select(".card")
    assert "0.3424" in asked.text
    assert "0.3424" not in plain.text


def test_a_heading_takes_no_name_that_is_in_use(page):
    html = page("## Main\n## Exercise 1\n::: exercise\n:::\n## Main")
    names = [element["id"] for element in html.select("[id]")]
    assert names == ["main-1", "exercise-1-1", "exercise-1", "main-2"]


def test_text_stays_text(page):
    html = page(
        "::: data x multiclass x.csv\n::: table x\n::: matrix x\n::: open x <b>\n"
        "<b>bold</b> $\\text{<b>}$ {{ x.class_names.1 }}\n::: exercise <b>\n:::\n",
        {"x.csv": "label,predicted\n<b>,<b>\n<b>,z\nz,z\n"},
    )
    assert html.select("b") == []
    assert figures(html) == ["<b>"]


def test_code_prices_and_escapes_are_left_alone(page):
    html = page("`{{ a }}` \\{\\{ $5 or $10\n\n```\n::: nonsense\n甲\n乙\n```\n\n上一行\n下一行")
    assert [p.text for p in html.select("p")] == ["{{ a }} {{ $5 or $10", "上一行下一行"]
    assert html.pre.text == "::: nonsense\n甲\n乙\n"


def test_an_aligned_column_needs_no_inline_style(page):
    assert page("| a |\n|--:|\n| {{ quiz.tp }} |").td.attrs == {"class": ["align-right"]}


def test_exercises_are_numbered_and_folded(page):
    html = page("::: exercise\nA\n::: hint\nB\n::: answer\nC\n:::\nD\n\n::: exercise Home\nE\n:::")
    first, second = html.select(".exercise")
    assert [part.text.split() for part in first.select("details:not([open])")] == [
        ["Hint", "B"],
        ["Worked", "answer", "C"],
    ]
    assert second.text.split() == ["Exercise", "2", "Home", "E"]
    assert "D" not in first.text


def test_a_workbook_and_another_encoding_are_read_and_linked(page):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["label", "score"], [1, 0.9], [0, 0.2]):
        book.active.append(row)
    book.save(saved)
    html = page(
        "::: data a binary a.xlsx\n::: data b binary b.csv --encoding gbk\n"
        "{{ a.auc }} {{ b.auc --score 分数 }}\n::: open a\n::: open b",
        {"a.xlsx": saved.getvalue(), "b.csv": "标签,分数\n1,0.1\n0,0.2\n".encode("gbk")},
    )
    assert figures(html) == ["1.0000", "0.0000"]
    assert [a["href"].partition("=")[0] for a in html.select("a")] == ["../../#share"] * 2


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("::: crad quiz auc", 4, "Did you mean card?"),
        ("::: card quiz precison", 4, "Did you mean precision?"),
        ("::: card quiz", 4, "::: card NAME METRIC"),
        ("::: card other auc", 4, "No data is called “other”"),
        ("::: card quiz auc --treshold 1", 4, "Did you mean --threshold?"),
        ("::: card quiz auc --threshold", 4, "--threshold needs a value"),
        ("::: card quiz auc --threshold high", 4, 'found "high"'),
        ("::: card quiz auc --score nope", 4, "--score"),
        ("::: open quiz it's", 4, "not closed"),
        ("::: open quiz --tab nope", 4, "no tab “nope”"),
        ("::: chart quiz pie", 4, "no chart “pie”"),
        ("::: chart quiz cost", 4, "cannot be drawn"),
        ("::: data c counts --tp 1 --fp 1 --fn 1 --tn 1\n::: chart c roc", 5, "cannot be drawn"),
        ("::: data c counts --tp 1", 4, "--fp"),
        ("::: data quiz binary quiz.csv", 4, "in use"),
        ("::: data x binary", 4, "::: data NAME KIND FILE"),
        ("::: data x survival quiz.csv", 4, "no kind of data"),
        ("::: data x binary gone.csv", 4, "no file gone.csv"),
        ("::: data x binary bad.csv", 4, "line 3"),
        ("::: data x binary ../../secret.csv", 4, "outside"),
        ("::: data x binary linked.csv", 4, "linked.csv"),
        (f"::: data x binary {'x' * 5000}", 4, ""),
        ("::: demo thirty-samples", 4, "twenty-samples"),
        ("::: formulas sums.math", 4, "sums.math"),
        ("::: formulas nowhere.AUC", 4, "nowhere.AUC"),
        ("::: contents", 4, "index.md"),
        ("one\ntwo {{ quiz.nope }}", 5, "“nope”"),
        ("| a |\n|---|\n| b |\n| {{ quiz.nope }} |", 7, "“nope”"),
        ("- one\n\n  > two\n  > {{ quiz.auc as pie }}", 7, "as pie"),
        ("{{ quiz.auc", 4, "NAME.METRIC"),
        ("{{ quiz }}", 4, "NAME.METRIC"),
        ("{{ quiz.rows }}", 4, "used, left_out"),
        ("{{ quiz.tp as steps }}", 4, "as steps"),
        ("{{ quiz.auc as interval }}", 4, "--intervals"),
        ("$x = {{ quiz.auc }}$", 4, "between dollar signs"),
        ("one\n$\\fraq{1}{2}$", 5, "\\fraq"),
        ("\n$$\n\\begin{grid}x\\end{grid}\n$$", 5, "\\begin{grid}"),
        ("$\\frac{1}$", 4, "incomplete"),
        ("$x^$", 4, "incomplete"),
        ("${x$", 4, "incomplete"),
        ("one\n[two](gone.md)", 5, "gone.md"),
        ("[out](../../secret.csv)", 4, "outside"),
        ("![a](https://example.org/a.png)", 4, "must be a file"),
        ("::: exercise\nOpen", 4, "not closed"),
        ("::: answer", 4, "in that order"),
        ("::: exercise\n::: answer\n::: hint\n:::", 6, "in that order"),
        (":::", 4, "in that order"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_names_its_file_and_line(folder, tmp_path, text, line, said):
    root = folder({"en/week.md": OPENING + text, "bad.csv": "label,score\n1,0.5\n0,x\n1,0.2\n"})
    (tmp_path / "secret.csv").write_text(QUIZ)
    (root / "linked.csv").symlink_to(tmp_path / "secret.csv")
    assert complaint(root).startswith(f"en/week.md:{line}: ")
    assert said in complaint(root)
    assert complaint(root, "zh").startswith(f"en/week.md:{line}: ")


@pytest.mark.parametrize(
    ("files", "opening"),
    [
        ({"en/a.md": "No heading"}, "en/a.md:1: A page needs a title"),
        ({"en/a.md": "# A\n\n标题".encode("gbk")}, "en/a.md:3: This file is not in UTF-8"),
        ({"en/1-a.md": "# A", "en/2-A.md": "# B"}, "en/2-A.md:1: This page would have the same"),
        ({"en/a.md": "# A", "b.md": "# B"}, "b.md:1: This page has no language"),
        ({"a.md": "# A", "course.toml": "\ntitle = Oops"}, "course.toml:2: This is not valid"),
        ({"a.md": "# A", "course.toml": "\n\ntitel = 'A'"}, "course.toml:3: There is no setting"),
        ({"a.md": "# A", "course.toml": "title = 3"}, "course.toml:1: Write the title"),
        ({"a.md": "# A", "course.toml": "address = '../up'"}, "course.toml:1: The address"),
        ({"a.md": "x", "b.md": "y"}, "There are 2 mistakes in the pages:\n  a.md:1:"),
    ],
)
def test_a_mistake_in_the_folder(folder, files, opening):
    assert complaint(folder(files)).startswith(opening)


def test_a_folder_without_pages_is_refused(folder, tmp_path):
    assert "has no pages" in complaint(folder({"README.md": "# Mine"}))
    assert "no folder" in complaint(tmp_path / "absent")


def test_pages_go_by_their_numbers_and_loose_ones_by_their_script(folder):
    files = {"10 复习.md": "# 复习", "9-ROC.md": "\ufeff# 曲线\r\n", "_draft.md": "{{"}
    documents = read_documents(read_course(folder(files)))
    assert [(found.page.language, found.page.path, found.title) for found in documents] == [
        ("zh", "course/", "course"),
        ("zh", "course/roc/", "曲线"),
        ("zh", "course/复习/", "复习"),
    ]
