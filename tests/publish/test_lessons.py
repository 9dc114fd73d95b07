"""The lessons are whole in both languages, and their figures bear out what the prose claims."""

import re

import pytest
from bs4 import BeautifulSoup

from metrics_core.demos import DEMOS
from metrics_core.publish.lessons.course import lessons
from metrics_core.publish.site.courses import read_documents

# Worked by hand, in the order in which the English lesson gives them.
FIGURES = {
    "confusion-matrix": ["66.67%", "80%", "33.33%", "10%", "75%"],
    "accuracy": ["99%", "98.8%", "40%", "1%", "0.5", "95%", "0.9800", "99%", "50%"],
    "precision-recall-f1": ["0.6667", "0.6000", "0.5333", "0.2500", "0.3750", "undefined"],
    "roc-auc": ["0.8125", "0.8750", "0.7500", "0.7500", "0.7500", "0.6667", "0.25"],
    "prevalence": ["88.89%", "44.44%", "0.9110", "7.48%", "0.0917", "0.1391"],
    "cost-and-capacity": ["3,025", "1,450", "1,700", "0.6", "130", "1900", "0.3", "0.9"],
    "top-k": ["13", "0.8000", "0.2000", "0.7000", "0.3500", "0.8304", "0.6608", "0.2500"],
    "mae-rmse-mape": ["11.2000", "22.4054", "12.0000", "12.0000", "65.6667%", "68.6667%"],
    "calibration": ["0.1600", "0.5108", "98%", "85%", "0.1040", "0.0000", "0.5004", "0", "0.5"],
    "baselines-intervals-groups": [
        *("90%", "0.7500", "0.8750", "0.9000", "0.6696 to 0.8876", "11", "6", "+0.0250"),
        *("0.9000", "0.4000", "0.1682 to 0.6873"),
    ],
}


@pytest.fixture(scope="module")
def pages():
    return {
        (found.page.language, found.page.path.split("/")[1]): BeautifulSoup(
            found.html, "html.parser"
        )
        for found in read_documents(lessons())
    }


def results(html):
    return [figure.text.rpartition("= ")[2] for figure in html.select(".computed")]


def test_the_index_lists_every_lesson_in_order(pages):
    for language in ("en", "zh"):
        links = pages[language, ""].select("ol.page-list a")
        assert [link["href"] for link in links] == [f"../learn/{name}/" for name in FIGURES]


@pytest.mark.parametrize("name", FIGURES)
def test_the_figures_are_right(pages, name):
    found = iter(results(pages["en", name]))
    assert [figure for figure in FIGURES[name] if figure not in found] == []


@pytest.mark.parametrize("name", FIGURES)
def test_both_languages_give_the_same_numbers(pages, name):
    def numbers(html):
        cells = {element["data-value"] for element in html.select("[data-value]")}
        return cells | set(re.findall(r"\d[\d.,]*", " ".join(results(html))))

    assert numbers(pages["zh", name]) == numbers(pages["en", name])


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", FIGURES)
def test_a_lesson_opens_its_data_and_sets_exercises(pages, language, name):
    html = pages[language, name]
    assert html.select(".open-data a[href*='#share=']")
    folds = [[part["class"][0] for part in e.select("details")] for e in html.select(".exercise")]
    assert len(folds) >= 2
    assert all(found == ["unfold-hint", "unfold-answer"] for found in folds)


def test_each_demonstration_stands_in_a_lesson(pages):
    placed = [frame["data-demo"] for html in pages.values() for frame in html.select("[data-demo]")]
    assert sorted(placed) == sorted([*DEMOS] * 2)


def test_only_the_larger_study_shows_a_difference(pages):
    found = results(pages["en", "baselines-intervals-groups"])
    small, large = (found[i + 1] for i, text in enumerate(found) if text == "+0.0250")
    assert float(small.split()[0]) < 0 < float(large.split()[0])
