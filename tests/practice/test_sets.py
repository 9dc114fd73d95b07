"""An address gives everyone the same set, for good."""

import json
from pathlib import Path

import pytest

from metrics_core.browser import handle
from metrics_core.practice.address import VARIANTS, Address, read_address
from metrics_core.practice.content import given_table
from metrics_core.practice.requests import page_words
from metrics_core.practice.sets import problem_set
from metrics_core.views.translator import LANGUAGES, translator

# Links like these are in students' hands. If one fails, mend the code and not this file.
RELEASED = json.loads(Path(__file__).with_name("released_sets.json").read_text("utf-8"))


def numbers_of(item):
    """A problem without its wording, which may be improved."""
    problem = item.problem
    table = given_table(problem, translator("en"))
    rows = table.body if table else []
    stated = [value for value in problem.question.params.values() if isinstance(value, int | float)]
    given = " | ".join(" ".join(cell.text for cell in row[1:]) for row in rows)
    answer = "undefined" if problem.answer.number is None else f"{problem.answer.number:.6f}"
    return f"{item.kind} {stated} [{given}] {answer}"


def ask(language, address, **more):
    request = {"words": page_words(translator(language)), "address": address, **more}
    return json.loads(handle(json.dumps({"practice": request}), None, print))


@pytest.mark.parametrize("fragment", RELEASED)
def test_a_released_link_keeps_its_problems(fragment):
    assert list(map(numbers_of, problem_set(read_address(fragment)))) == RELEASED[fragment]


def test_more_topics_and_more_problems_leave_the_others_alone():
    few = problem_set(read_address("seed=a&topics=roc-auc&each=2"))
    many = problem_set(read_address("seed=a&topics=accuracy,roc-auc,top-k&each=5"))
    assert few == many[5:7]
    assert len({item.name for item in many}) == 15


@pytest.mark.parametrize("seed", ["1", "week3", "期中"])
def test_variants_have_the_same_kinds_and_other_answers(seed):
    sets = [problem_set(Address(seed, each=8, variant=letter)) for letter in VARIANTS]
    for items in zip(*sets, strict=True):
        assert len({item.kind for item in items}) == 1
        answers = [item.problem.answer.number for item in items]
        if items[0].problem.slips:
            assert all(map(lambda a, b: a != b, answers, answers[1:]))
        else:
            assert set(answers) <= {0, None}


@pytest.mark.parametrize(
    "fragment",
    [
        "seed=week3&topics=accuracy,top-k&each=4",
        "topics=top-k,accuracy,top-k&seed=WEEK3&",
        "seed=ｗｅｅｋ３&topics=accuracy，top-k&variant=a",
        "seed=week3%26topics=accuracy%2Ctop-k",
    ],
)
def test_spellings_of_one_address(fragment):
    assert read_address(fragment) == Address("week3", ("accuracy", "top-k"), 4)


def test_an_address_reads_back():
    for address in (Address(), Address("第三周", variant="C"), Address(sheet="key", variants=6)):
        assert read_address(address.fragment()) == address


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("fragment", "quoted"),
    [
        *(("topics=acuracy", "acuracy"), ("topics=", ""), ("sed=1", "sed"), ("hello", "hello")),
        *(("seed=", ""), ("seed=a b", "a b"), ("seed=<b>", "<b>"), ("seed=1&seed=2", "seed")),
        *(("each=0", "0"), ("each=9", "9"), ("each=²", "²"), ("variant=AB", "AB")),
        *(("variants=7", "7"), ("sheet=x", "x"), ("seed=" + "9" * 5000, "9" * 40 + "…")),
    ],
)
def test_a_bad_address_is_refused_and_quoted(language, fragment, quoted):
    assert f"“{quoted}”" in ask(language, fragment)["refusal"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_worksheet_holds_no_answers_and_its_key_holds_them_all(language):
    sheets, key = (
        ask(language, f"each=4&variants=3&sheet={s}")["html"] for s in ("worksheets", "key")
    )
    assert sheets.count("<li>") == key.count('<th scope="row">') == 3 * 40
    assert " = " not in sheets
    for letter in "ABC":
        for number, item in enumerate(problem_set(Address(each=4, variant=letter)), 1):
            shown = key.partition(f">{letter}{number}</th><td>")[2].partition("<")[0]
            if item.problem.answer.number is None:
                assert shown == translator(language)("undefined.word")
            else:
                assert float(shown.rstrip("%")) == pytest.approx(
                    item.problem.answer.number, abs=6e-5
                )


def test_the_working_is_withheld_from_an_answer_that_is_not_marked():
    names = [item.name for item in problem_set(Address())]
    marks = ask("en", "", answers=dict(zip(names, ["?", "1234", None], strict=False))).values()
    assert [(one["verdict"], bool(one["solution"])) for one in marks] == [
        ("open", False),
        ("wrong", True),
        ("shown", True),
    ]


def test_a_short_quiz_has_at_most_one_undefined_answer():
    quizzes = (Address(str(seed), ("precision-recall-f1",), 4) for seed in range(100))
    answers = ([item.problem.answer.number for item in problem_set(quiz)] for quiz in quizzes)
    assert {quiz.count(None) for quiz in answers} == {0, 1}
