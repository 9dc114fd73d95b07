"""Prints a card as plain text or LaTeX."""

from collections.abc import Iterator

from metrics_core.formula import Undefined
from metrics_core.formula.latex import latex_text
from metrics_core.views import result_text
from metrics_core.views.components import Card, Content, Remark
from metrics_core.views.components.cards import CardInterval, heading
from metrics_core.views.exports.latex_source import latex_preamble, latex_source
from metrics_core.views.translator import Translator


def card_text(card: Card, t: Translator) -> str:
    result, own = card.result, heading(card.result.metric, t)
    title = "  ".join(filter(None, (own.name, result_text.value_text(result, t), card.aside)))
    steps = map(t.text.write, [result.metric.expression, *card.steps()])
    equation = " = ".join([*steps, result_text.last_step_text(result, t)])
    return "\n".join([title, own.question, equation, *_remarks(card, t)]) + "\n"


def card_latex(card: Card, t: Translator) -> str:
    metric, number = card.result.metric, card.result.number
    value = t.latex.name(t("undefined.word"), "", word=True)
    if number is not None:
        value = t.latex.number(result_text.last_step_digits(metric, number)) + latex_text(
            result_text.value_suffix(metric)
        )
    steps = [*map(t.latex.write, [metric.expression, *card.steps()]), value]
    name = t.latex.name(result_text.metric_name(metric, t), "", word=True)
    equation = f"\\begin{{align*}}\n{name} &= " + " \\\\\n&= ".join(steps) + "\n\\end{align*}"
    body = "\n".join([equation, *map(latex_source, _remarks(card, t))])
    return f"{latex_preamble(body)}{body}\n"


def _remarks(card: Card, t: Translator) -> Iterator[str]:
    result = card.result
    remarks: list[Content] = [Remark(heading(result.metric, t).legend), *card.foot]
    if isinstance(result.value, Undefined):
        remarks.insert(0, Remark(t.say(result.value.cause), rule=result_text.rule_of(result)))
    for one in remarks:
        if isinstance(one, CardInterval):
            yield f"{one.title} {one.bounds} {one.method}"
        elif isinstance(one, Remark) and one.text:
            yield f"{one.text} {t('rule', number=one.rule)}" if one.rule else one.text
