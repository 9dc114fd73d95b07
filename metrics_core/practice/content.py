"""A problem's question and its working, made of the site's own tables and cards."""

from metrics_core.formula import Result
from metrics_core.formula.numbers import full_text
from metrics_core.metrics.binary.confusion import Confusion
from metrics_core.practice.problem import Problem
from metrics_core.problems import Message
from metrics_core.views.components import Box, Card, Cards, Content, Remark, Table, cells
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.result_text import last_step_text, steps_text
from metrics_core.views.translator import Translator


def given_table(problem: Problem, t: Translator) -> Content:
    def text(cell: Message | str | float) -> str:
        return t.name(cell) if isinstance(cell, Message | str) else full_text(cell)

    if problem.given is None:
        return ""
    if isinstance(problem.given, Confusion):
        return _matrix(problem.given, t)
    head, *body = (cells(*map(text, row)) for row in problem.given)
    return Table(t("site.table"), [head], body, style="data-table given", scrolls=False)


def working(problem: Problem, t: Translator) -> Content:
    results = [problem.answer] if problem.cards is None else problem.cards
    conclusion = t("practice.answer_is", steps=short_steps(problem.answer, t))
    return [
        Remark(t.say(problem.step), "step") if problem.step else "",
        _matrix(problem.matrix, t) if problem.matrix else "",
        Box("cards", Cards(list(map(Card, results)))) if results else Remark(conclusion, "step"),
    ]


def short_steps(result: Result, t: Translator) -> str:
    """The last step and the value, such as "6 / 8 = 0.7500"."""
    return " = ".join([*map(t.text.write, result.working()[-1:]), last_step_text(result, t)])


def all_steps(result: Result, t: Translator) -> str:
    """A line may break only before an equals sign or inside a long step."""
    return steps_text(result, t).replace("= ", "=\u00a0")


def _matrix(counts: Confusion, t: Translator) -> Table:
    return matrix_table(counts, t)._replace(shows_title=False)
