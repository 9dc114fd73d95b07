"""The directive that places practice problems, and the lessons' links to them."""

import pytest
from browser_support import newer_in_stylesheet
from bs4 import BeautifulSoup

from metrics_core.practice.kinds import TOPICS
from metrics_core.problems import Refusal
from metrics_core.publish.lessons.course import lessons, read_course
from metrics_core.publish.site.courses import read_documents
from metrics_core.views.components.refusals import refusal_text
from metrics_core.views.resources import SITE
from metrics_core.views.translator import translator


def read(folder, text):
    (folder / "practice.md").write_text(f"# Practice\n\n{text}\n", encoding="utf-8")
    return read_documents(read_course(folder))[-1]


def test_two_sets_in_a_page_called_practice(tmp_path):
    document = read(
        tmp_path,
        "::: practice top-k accuracy --seed Week3 --each=2\n"
        "::: practice accuracy,top-k --variant b",
    )
    html = BeautifulSoup(document.html, "html.parser")
    assert document.page.path == "course/practice/"
    assert [(one["data-address"], len(one.select("form"))) for one in html.select("section")] == [
        ("seed=week3&topics=accuracy,top-k&each=2", 4),
        ("seed=1&topics=accuracy,top-k&each=4&variant=B", 8),
    ]
    ids = [tag["id"] for tag in html.select("[id]")]
    assert len(set(ids)) == len(ids)
    assert len(html.select("[data-words]")) == 1
    assert not html.select(".card")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Write it as: ::: practice TOPIC…"),
        ("acuracy", "Did you mean accuracy?"),
        ("accuracy --sed 3", "Did you mean --seed?"),
        ("accuracy --seed", "--seed needs a value."),
        ("accuracy --seed 'week 3'", "“week 3” cannot be a seed."),
        ("accuracy --each 20", "runs from 1 to 8"),
        ("accuracy --variant Z", "no variant “Z”"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, line, said):
    with pytest.raises(Refusal) as refusal:
        read(tmp_path, f"::: practice {line}")
    text = refusal_text(refusal.value, translator("en", "command"))
    assert "practice.md:3: " in text
    assert said in text


def test_each_lesson_and_the_index_link_to_their_practice():
    linked = {
        (document.page.language, document.page.path): link.anchor
        for document in read_documents(lessons())
        for link in document.links
        if link.target == f"{document.page.language}/learn/practice/"
    }
    wanted = {"learn/": "", **{f"learn/{topic}/": f"topics={topic}" for topic in TOPICS}}
    assert linked == {(one, path): wanted[path] for one in ("en", "zh") for path in wanted}


@pytest.mark.builds  # The first run fetches MDN's data.
def test_the_stylesheet_suits_older_browsers_without_being_lowered():
    assert newer_in_stylesheet((SITE / "static" / "practice.css").read_text("utf-8")) == set()
