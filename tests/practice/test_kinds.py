"""Every kind of problem against its oracle, over many seeds."""

from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest
from practice_oracles import ORACLES, read_off

from metrics_core.practice.address import Address
from metrics_core.practice.content import given_table
from metrics_core.practice.forms import solution_html, verdict_html
from metrics_core.practice.kinds import TOPICS
from metrics_core.practice.marking import mark
from metrics_core.practice.problem import as_answered
from metrics_core.practice.sets import problem_set
from metrics_core.views.resources import SITE, read_messages
from metrics_core.views.translator import LANGUAGES, translator

KINDS = {kind.name: (topic, kind) for topic, kinds in TOPICS.items() for kind in kinds}
SEEDS = 60


@cache
def problems(name):
    topic = KINDS[name][0]
    addresses = (Address(str(seed), (topic,), 2 * len(TOPICS[topic])) for seed in range(SEEDS))
    return [item.problem for one in addresses for item in problem_set(one) if item.kind == name]


def expected(name, problem):
    t = translator("en")
    table, question = given_table(problem, t), t.say(problem.question)
    rows = [[cell.text for cell in row] for row in (*table.head, *table.body)] if table else []
    return ORACLES[name](*read_off(question, rows), question)


def spellings(value):
    exact = [str(value)] if isinstance(value, Fraction) else []
    return [*exact, f"{float(value):.2f}", f"{float(value):.4f}", f"{float(value):.0%}"]


def test_each_lesson_is_a_topic_and_each_kind_has_an_oracle():
    lessons = sorted(SITE.glob("en/learn/[0-9]*.md"))
    assert list(TOPICS) == [path.stem[3:] for path in lessons]
    assert min(map(len, TOPICS.values())) >= 2
    assert sorted(kind.name for kinds in TOPICS.values() for kind in kinds) == sorted(ORACLES)


@pytest.mark.parametrize("name", KINDS)
def test_the_answer_and_the_slips_are_the_oracles(name):
    for problem in problems(name):
        answer, slips = expected(name, problem)
        if answer is None:
            assert problem.answer.number is None
            assert (mark(problem, "undefined").verdict, mark(problem, "0").verdict) == (
                "right",
                "wrong",
            )
            continue
        assert as_answered(problem.answer) == pytest.approx(float(answer), abs=1e-12)
        assert {mark(problem, text).verdict for text in spellings(answer)} == {"right"}
        assert mark(problem, "undefined").verdict == "wrong"
        assert len(problem.slips) >= 2 or answer == 0
        for slip in problem.slips:
            assert as_answered(slip.result) == pytest.approx(float(slips[slip.name]), abs=1e-12)
            for text in spellings(slips[slip.name]):
                assert mark(problem, text)[::2] == ("wrong", slip), text
        values = [answer, *(slips[slip.name] for slip in problem.slips)]
        assert all(abs(one - other) > 0.02 for one, other in combinations(values, 2))


@pytest.mark.parametrize("name", KINDS)
def test_the_answers_vary_and_some_are_undefined(name):
    answers = [problem.answer.number for problem in problems(name)]
    assert len(set(answers)) >= 5
    assert (None in answers) == bool(KINDS[name][1].draw_edge)
    assert answers.count(None) < 0.4 * len(answers)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", KINDS)
def test_every_part_has_its_words(name, language):
    t = translator(language)
    for problem in problems(name)[:12]:
        assert "{" not in t.say(problem.question)
        assert f'data-value="{problem.answer.value!r}"' in solution_html(problem, t) or (
            problem.cards == () and f"{problem.answer.number:g}" in solution_html(problem, t)
        )
        for slip in problem.slips:
            said = verdict_html(mark(problem, f"{as_answered(slip.result):.4f}"), t)
            assert t(f"practice.slip.{slip.name}") in said.unescape()


def test_every_slip_in_the_catalogue_occurs():
    used = {slip.name for name in KINDS for problem in problems(name) for slip in problem.slips}
    keys = (key for key in read_messages("en") if key.startswith("practice.slip."))
    assert used == {key.rpartition(".")[2] for key in keys}
