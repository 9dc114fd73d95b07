"""`metrics-core build --content`, from the manual's own example to the folder it writes."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from metrics_core.publish.site.output import replace_output

MANUAL = Path(__file__).parents[2] / "docs" / "own-site.md"
pytestmark = pytest.mark.builds


@pytest.fixture
def course(tmp_path):
    blocks = re.findall(
        r"^`(my-course/\S+)`\n\n```\w+\n(.*?)```", MANUAL.read_text("utf-8"), re.M | re.S
    )
    assert len(blocks) == 3
    for name, text in blocks:
        write(tmp_path / name, text)
    return tmp_path / "my-course"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def read(folder):
    return BeautifulSoup((folder / "index.html").read_text("utf-8"), "html.parser")


def files(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_the_manuals_course_is_published(command, course, tmp_path):
    links = (
        "[a](01-first-week.md#exercise-1) [b](quiz.csv) [c](/learn/roc-auc/#only-the-order-matters)"
    )
    write(course / "en/2 作业.md", f"# Homework\n\n{links} [d](_draft.md)")
    write(course / "en/_draft.md", "# Not yet")
    write(course / "marks.csv", "not for students")
    out = tmp_path / "out"
    options = ("--content", str(course), "--out", str(out), "--base-url", "https://example.org/")
    done = command("build", *options)
    assert done.status == 0
    assert "作业.md:3: The link _draft.md leads to a file that is not published" in done.error

    first = read(out / "en/course/first-week")
    assert first.title.text == "The first week · Statistics 101"
    assert "The model flags 3 samples, and 66.67% of them are right." in first.text
    assert [link["hreflang"] for link in first.select("link[rel=alternate]")] == ["en"]
    assert [a.text for a in read(out / "en/course").select(".page-list a")] == [
        "The first week",
        "Homework",
    ]
    assert read(out / "zh").select_one("nav a[lang=en]").text == "Statistics 101"
    for folder in ("zh", "en/course", "en/course/first-week", "en/course/作业"):
        for link in read(out / folder).select(".masthead a, .lesson a[href]"):
            target = out / folder / unquote(link["href"].partition("#")[0])
            assert target.is_file() or (target / "index.html").is_file(), link
    assert [*out.rglob("marks.csv"), *out.rglob("_draft.md")] == []


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("en/b.md", "# B\n\n::: nonsense", ["b.md:3: "]),
        ("en/b.md", "# B\n[a](/nowhere/)\n[b](/conventions/#rule-99)", ["b.md:2: ", "b.md:3: "]),
        ("course.toml", "\naddress = 'learn'", ["course.toml:2: en/learn/ is one of"]),
    ],
)
def test_a_mistake_leaves_the_last_site_as_it_was(command, course, tmp_path, name, text, said):
    write(course / name, text)
    write(tmp_path / "out/.metric-cards", "index.html")
    write(tmp_path / "out/index.html", "earlier")
    done = command("build", "--content", str(course), "--out", str(tmp_path / "out"))
    assert done.status == 2
    assert [words for words in said if words not in done.error] == []
    assert files(tmp_path / "out") == [".metric-cards", "index.html"]
    assert (tmp_path / "out/index.html").read_text() == "earlier"


@pytest.mark.parametrize("out", [".", "..", "en"])
def test_the_pages_are_never_built_over(command, course, out):
    write(course.parent / ".metric-cards", "my-course/quiz.csv")
    before = files(course)
    assert command("build", "--content", str(course), "--out", str(course / out)).status == 2
    assert files(course) == before


def test_a_build_removes_only_what_an_earlier_one_wrote(tmp_path):
    out = tmp_path / "out"
    for name in ("first/old/page/index.html", "first/en/old.html", "second/new.html"):
        write(tmp_path / name, "built")
    replace_output(out, tmp_path / "first")
    for name in ("CNAME", "en/mine.txt", "slides/one.pdf", "../beside.txt"):
        write(out / name, "mine")
    with (out / ".metric-cards").open("a") as listed:
        listed.write(f"\n../beside.txt\n{tmp_path / 'beside.txt'}")
    replace_output(out, tmp_path / "second")
    kept = [".metric-cards", "CNAME", "en", "en/mine.txt", "new.html", "slides", "slides/one.pdf"]
    assert files(out) == kept
    assert (tmp_path / "beside.txt").exists()
