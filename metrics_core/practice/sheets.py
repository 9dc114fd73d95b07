"""A set of problems on paper: a worksheet for each variant, and the key to them all."""

from markupsafe import Markup

from metrics_core.formula import Undefined
from metrics_core.practice.address import VARIANTS, Address
from metrics_core.practice.content import all_steps, given_table
from metrics_core.practice.forms import set_name
from metrics_core.practice.problem import Problem
from metrics_core.practice.sets import Item, problem_set
from metrics_core.views.components import Cell, Content, Remark, Table, cells
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.result_text import last_step_text
from metrics_core.views.translator import Translator

_SHEET = Markup(
    '<section class="sheet"><header><h2>{title}</h2><p>{name}</p></header>{body}</section>\n'
)
_BLANK = Markup('<p class="blank">{}</p>')
_QUESTION = Markup('<li><p class="asked"><b>{}.</b> {}</p>{}{}</li>')


def sheets_html(address: Address, t: Translator) -> Markup:
    body = _key if address.sheet == "key" else _worksheet
    variants = (address._replace(variant=one, sheet="") for one in VARIANTS[: address.variants])
    return Markup().join(
        _SHEET.format(
            title=t(f"practice.sheet.{address.sheet}"),
            name=set_name(variant, t, with_variant=True),
            body=HtmlPrinter(t, "report").html(body(variant, t)),
        )
        for variant in variants
    )


def _numbered(address: Address) -> list[tuple[str, Item]]:
    """Numbers such as B7, so that a loose page still shows its variant."""
    return [(f"{address.variant}{n}", item) for n, item in enumerate(problem_set(address), 1)]


def _worksheet(address: Address, t: Translator) -> Content:
    printer, answer = HtmlPrinter(t, "report"), _BLANK.format(t("practice.form.answer"))
    questions = Markup().join(
        _QUESTION.format(
            number,
            t.say(item.problem.question),
            printer.html(given_table(item.problem, t)),
            answer,
        )
        for number, item in _numbered(address)
    )
    blanks = (_BLANK.format(t(f"practice.sheet.{name}")) for name in ("name", "class", "date"))
    return [
        Markup('<div class="blanks">{}</div>').format(Markup().join(blanks)),
        Remark(t("practice.how_to_answer"), "hint"),
        Markup("<ol>{}</ol>").format(questions),
    ]


def _key(address: Address, t: Translator) -> Content:
    head = cells(
        *(t(f"practice.sheet.{name}") for name in ("number", "answer", "working", "slips"))
    )
    body = [
        [
            Cell(number),
            Cell(last_step_text(item.problem.answer, t)),
            Cell(content=_working(item.problem, t)),
            Cell(content=_slips(item.problem, t)),
        ]
        for number, item in _numbered(address)
    ]
    link = Markup('<p class="hint">{} <a href="#{fragment}">#{fragment}</a></p>')
    return [
        Table(t("practice.sheet.key"), [head], body, style="data-table key", scrolls=False),
        link.format(t("practice.sheet.online"), fragment=address.fragment()),
    ]


def _working(problem: Problem, t: Translator) -> Content:
    lines = [t.say(problem.step)] if problem.step else []
    for result in problem.cards or [problem.answer]:
        name = "" if problem.cards == () else f"{t.say(result.metric.name)} = "
        lines += [name + all_steps(result, t)] if result.working() else []
    if isinstance(problem.answer.value, Undefined):
        lines.append(t.say(problem.answer.value.cause))
    return [Remark(line, "") for line in lines]


def _slips(problem: Problem, t: Translator) -> Content:
    line = Markup("<p><b>{}</b> {}</p>")
    if problem.answer.number is None:
        return line.format(0, t("practice.mark.not_zero"))
    if not problem.slips:
        return line.format(t("undefined.word"), t("practice.mark.zero_is_defined"))
    return [
        line.format(last_step_text(slip.result, t), t(f"practice.slip.{slip.name}"))
        for slip in problem.slips
    ]
