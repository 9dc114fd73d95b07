"""A set of problems as forms to answer on the screen, and the feedback on an answer."""

from itertools import groupby

from markupsafe import Markup

from metrics_core.practice.address import VARIANTS, Address
from metrics_core.practice.answers import LONGEST_ANSWER
from metrics_core.practice.content import all_steps, given_table, working
from metrics_core.practice.marking import Mark
from metrics_core.practice.problem import Problem
from metrics_core.practice.sets import Item, problem_set
from metrics_core.views.components import Box, Remark
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.translator import Translator

# It is not a template, because every template that the browser can use is part of the first visit.
_FORM = Markup(
    '<form class="problem" data-problem="{name}" aria-labelledby="{id}" novalidate>'
    '<h3 id="{id}">{heading}</h3>'
    '<p class="asked" id="{id}.question">{question}</p>{given}'
    '<div class="reply"><label><span>{answer}</span>'
    '<input type="text" name="answer" maxlength="{longest}" autocomplete="off" spellcheck="false"'
    ' autocapitalize="off" aria-describedby="{id}.question"></label>'
    '<button class="leading">{check}</button>'
    '<button name="undefined" value="{word}">{undefined}</button>'
    '<button name="reveal" class="link">{reveal}</button></div>'
    '<div class="verdict" role="status"></div><div class="solution"></div></form>\n'
)
_TOPIC = Markup('<h2>{title} <a href="{home}learn/{topic}/">{link}</a></h2>\n')


def forms_html(address: Address, t: Translator, ids: str = "q", *, headed: bool = True) -> Markup:
    """`ids` starts the id of each problem. If `headed`, each topic has a heading."""
    html, numbered = Markup(), enumerate(problem_set(address), 1)
    for topic, items in groupby(numbered, lambda pair: pair[1].topic):
        if headed:
            title, link = t(f"practice.topic.{topic}"), t("practice.read_lesson")
            html += _TOPIC.format(title=title, home=t.home, topic=topic, link=link)
        html += Markup().join(_form(item, number, f"{ids}.{number}", t) for number, item in items)
    return html


def set_name(address: Address, t: Translator, *, with_variant: bool = False) -> str:
    if with_variant or address.variant != VARIANTS[0]:
        return t("practice.set_and_variant", seed=address.seed, variant=address.variant)
    return t("practice.set", seed=address.seed)


def verdict_html(mark: Mark, t: Translator) -> Markup:
    """Words alone, so that a screen reader can say them as they appear."""
    html = Markup("<p><b>{}</b> {}</p>").format(
        t(f"practice.verdict.{mark.verdict}"), t.say(mark.message)
    )
    if mark.slip and mark.slip.result.working():
        steps = t("practice.slip_gives", steps=all_steps(mark.slip.result, t))
        html += HtmlPrinter(t, "lesson").html(Remark(steps, "hint"))
    return html


def solution_html(problem: Problem, t: Translator) -> Markup:
    return HtmlPrinter(t, "lesson").html(Box("worked", working(problem, t)))


def _form(item: Item, number: int, id_: str, t: Translator) -> Markup:
    return _FORM.format(
        name=item.name,
        id=id_,
        heading=t("practice.problem", number=number),
        question=t.say(item.problem.question),
        given=HtmlPrinter(t, "lesson").html(given_table(item.problem, t)),
        longest=LONGEST_ANSWER,
        word=t("undefined.word"),
        **{name: t(f"practice.form.{name}") for name in ("answer", "check", "undefined", "reveal")},
    )
