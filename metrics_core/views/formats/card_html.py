"""The pieces of a card as HTML and MathML: its heading, its formula and its working."""

from functools import cache
from html import escape

from markupsafe import Markup

from metrics_core.formula import Expression, Metric
from metrics_core.formula.expression import Terms
from metrics_core.views.components.cards import heading
from metrics_core.views.result_text import last_step_digits, value_suffix
from metrics_core.views.translator import Translator

_MANY_NUMBERS = 6
# In characters of a step written as text.
_TOO_LONG_FOR_A_PHONE, _TOO_LONG_FOR_A_CARD = 70, 125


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
    """Browsers never break a line inside MathML, so a long sum is given term by term.

    A long fraction is also given as text, which the stylesheet shows where the card is too narrow.
    """
    if isinstance(step, Terms):
        first, *rest = t.mathml.terms(step)
        terms = "".join(_math(f'<mo form="infix">+</mo>{term}') for term in rest)
        return f'<span class="terms">{_math(f"<mo>=</mo>{first}")}{terms}</span>'
    math = _math(f"<mo>=</mo>{t.mathml.write(step)}")
    # Most steps are plainly short, and printing them twice would slow the slider.
    text = t.text.write(step) if math.count("<mn") >= _MANY_NUMBERS else ""
    if len(text) <= _TOO_LONG_FOR_A_PHONE:
        return f"<span>{math}</span>"
    style = "longer" if len(text) > _TOO_LONG_FOR_A_CARD else "long"
    return f'<span class="{style}">{math}<span class="as-text">= {escape(text)}</span></span>'


def last_step_html(metric: Metric, value: float, t: Translator) -> str:
    digits, suffix = t.mathml.number(last_step_digits(metric, value)), value_suffix(metric)
    return f"<span>{_math(f'<mo>=</mo>{digits}' + (suffix and f'<mi>{suffix}</mi>'))}</span>"


def _math(content: str) -> str:
    return f'<math displaystyle="true">{content}</math>'
