"""Markdown as teachers write it: in Chinese, with front matter, drafts and aligned equations."""

import pytest
from bs4 import BeautifulSoup

from metrics_core.problems import Refusal
from metrics_core.publish.lessons.course import read_course
from metrics_core.publish.lessons.links import withheld_warnings
from metrics_core.publish.lessons.syntax import markdown
from metrics_core.publish.site.courses import read_documents
from metrics_core.views.components.refusals import refusal_text
from metrics_core.views.translator import translator


@pytest.fixture
def read(tmp_path):
    """The pages of a course that holds `text` as en/a.md, and these other files."""

    def documents(text, files=None):
        for name, content in {"en/a.md": text, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode())
        return read_documents(read_course(tmp_path))[1:]

    return documents


def complaint(read, text, files=None, language="en"):
    with pytest.raises(Refusal) as refusal:
        read(text, files)
    return refusal_text(refusal.value, translator(language, "command"))


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("**注意：**阈值", "<strong>注意：</strong>阈值"),
        ("**注意：**AUC", "<strong>注意：</strong>AUC"),
        ("**Note:**阈值", "<strong>Note:</strong>阈值"),
        ("这叫**“召回率”**，即", "这叫<strong>“召回率”</strong>，即"),
        ("用**`auc`**表示", "用<strong><code>auc</code></strong>表示"),
        ("见*（附录）*一节", "见<em>（附录）</em>一节"),
        ("***重要！***请看", "<em><strong>重要！</strong></em>请看"),
        ("**甲：**一，**乙：**二", "<strong>甲：</strong>一，<strong>乙：</strong>二"),
        ("[**注意：**阈值](a)", '<a href="a"><strong>注意：</strong>阈值</a>'),
        ("[甲*](a)*乙*", '<a href="a">甲*</a><em>乙</em>'),
        ("长 * 宽 * 高", "长 * 宽 * 高"),
        ("** 注意**", "** 注意**"),
        ("列_名_甲", "列_名_甲"),
        ("\\*\\*注意：\\*\\*阈值", "**注意：**阈值"),
        ("**Note:**text", "**Note:**text"),
    ],
)
def test_emphasis_needs_no_space_in_chinese(written, shown):
    assert markdown().renderInline(written) == shown


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("---\ntitle: Other\ntags:\n  - roc\n---\n# Week\n\nText", "Week"),
        ("\ufeff---\r\nauthor: Li\r\n---\r\n\r\n# Week\r\n\r\nText", "Week"),
        ("---\n---\n# Week\n\nText", "Week"),
        ("---\n# A comment\ntitle: 'Week 1: ROC' # Or 2\n...\nText", "Week 1: ROC"),
        ('+++\ntitle = "第一周"\ndraft = false\n+++\nText', "第一周"),
        ("---\ntitle: <b>\n---\nText", "<b>"),
    ],
)
def test_front_matter_is_not_shown_and_may_give_the_title(read, text, title):
    (page,) = read(text)
    shown = BeautifulSoup(page.html, "html.parser").find_all()
    assert [(one.name, one.text) for one in shown] == [("h1", title), ("p", "Text")]
    assert page.title == title


def test_text_between_two_rules_is_no_front_matter(read):
    assert "Welcome" in read("---\n\n# Week\n\nWelcome\n\n---\n")[0].html


def test_front_matter_counts_in_a_mistakes_line(read):
    assert "a.md:5: " in complaint(read, "---\ntitle: Week\n---\n\n::: nonsense")


@pytest.mark.parametrize("field", ["draft: true", "published: False"])
def test_a_page_marked_as_a_draft_is_left_out(read, field):
    assert [page.title for page in read("# A", {"en/b.md": f"---\n{field}\n---\n# B"})] == ["A"]


@pytest.mark.parametrize("link", ["[x]({})", "![x]({})"])
@pytest.mark.parametrize(
    "name",
    [
        "_draft.md",
        "en/_old/b.MD",
        "README.md",
        "notes/b.md",
        "_marks.csv",
        ".keys/b.txt",
        "en/c.md",
    ],
)
def test_a_link_does_not_publish_what_is_left_out(read, link, name):
    text, files = f"# A\n\n{link.format(f'../{name}')}", {name: "---\ndraft: true\n---\n# Secret"}
    (page,) = read(text, files)
    assert [link.file for link in page.links] == [None]
    assert not BeautifulSoup(page.html, "html.parser").select("[href], [src]")
    (warning,) = withheld_warnings(page.links)
    said = translator("en", "command").say(warning)
    assert f"a.md:3: The link ../{name} leads to a file that is not published" in said
    assert "不会发布" in translator("zh", "command").say(warning)


def test_a_picture_may_lie_in_an_editors_folder(read):
    (page,) = read("# A\n\n![x](_images/x.svg)", {"en/_images/x.svg": "<svg/>"})
    assert [link.file.name for link in page.links] == ["x.svg"]


ALIGNED = "\\begin{aligned}\na &= 1 \\\\\n&= 2\n\\end{aligned}"


@pytest.mark.parametrize(
    ("written", "cells"),
    [
        (f"$$\n{ALIGNED}\n$$", [["a", "=1"], ["", "=2"]]),
        (f"So:\n$$\n{ALIGNED}\n$$\nand so on.", [["a", "=1"], ["", "=2"]]),
        (ALIGNED.replace("aligned", "align*"), [["a", "=1"], ["", "=2"]]),
        ("$$\\begin{gathered} a \\\\ b \\end{gathered}$$", [["a"], ["b"]]),
        ("\\begin{equation}\na = 1\n\\end{equation}", [["a=1"]]),
        ("$$\\begin{dcases} 1 & x \\\\ 0 & y \\end{dcases}$$", [["1", "x"], ["0", "y"]]),
    ],
)
def test_equations_on_several_lines(read, written, cells):
    html = BeautifulSoup(read(f"# A\n\n{written}")[0].html, "html.parser")
    rows = html.select(".scroller > math[display=block] mtr")
    assert [[cell.text for cell in row.select("mtd")] for row in rows] == cells
    assert "$" not in html.text


def test_an_unknown_environment_lists_those_that_work(read):
    said = complaint(read, "# A\n\n$$\\begin{tabular}x\\end{tabular}$$")
    assert "\\begin{tabular}" in said
    assert "aligned" in said
