"""The pieces of a card as HTML and MathML: its heading, its formula and its working."""

from functools import cache
from html import escape

from markupsafe import Markup

from metrics_core.formula import Expression, Metric
from metrics_core.formula.expression import Terms
from metrics_core.views.components.cards import heading
from metrics_core.views.result_text import last_step_digits, value_suffix
from metrics_core.views.translator import Translator


def formula_html(metric: Metric, t: Translator) -> Markup:
    return Markup(_math(t.mathml.write(metric.expression)))


@cache
def fixed_parts(metric: Metric, t: Translator) -> tuple[str, str, str, str]:
    """A card's title, question, formula and legend: printed once, and not at each slider step."""
    name, alias, question, legend, _, _ = map(escape, heading(metric, t))
    return (
        f"<h3>{name}<small>{alias}</small></h3>",
        f'<p class="question">{question}</p>',
        f'<div class="formula">{formula_html(metric, t)}</div>',
        f'<p class="legend">{legend}</p>' if legend else "",
    )


def step_html(step: Expression, t: Translator) -> str:
    """Browsers never break a line inside MathML, so a long sum is given term by term."""
    first, *rest = t.mathml.terms(step) if isinstance(step, Terms) else [t.mathml.write(step)]
    terms = "".join(_math(f'<mo form="infix">+</mo>{term}') for term in rest)
    style = ' class="terms"' if rest else ""
    return f"<span{style}>{_math(f'<mo>=</mo>{first}')}{terms}</span>"


def last_step_html(metric: Metric, value: float, t: Translator) -> str:
    digits, suffix = t.mathml.number(last_step_digits(metric, value)), value_suffix(metric)
    return f"<span>{_math(f'<mo>=</mo>{digits}' + (suffix and f'<mi>{suffix}</mi>'))}</span>"


def _math(content: str) -> str:
    return f'<math displaystyle="true">{content}</math>'
