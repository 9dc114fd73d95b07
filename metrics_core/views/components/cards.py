"""A result as a card: the question, the value, the formula and the substitution."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from metrics_core.formula import Expression, Metric, Result, Undefined
from metrics_core.formula.expression import Terms, symbols
from metrics_core.views.formats import result_text
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_NOTHING = Markup()
_CELLS = ("TP", "FP", "FN", "TN")
# Formulas longer than this, written as text, get a card of double width.
_WIDE = 36
# With numbers this large the steps no longer fit side by side.
_LONG_NUMBER = 1000


class Heading(NamedTuple):
    """What a card shows whatever the data."""

    key: str
    name: str
    alias: str
    question: str
    legend: str
    formula: Markup
    cells: str
    size: str


class Card(NamedTuple):
    """`steps` are MathML. `exact` and `value` are numerals or our own words, never the user's."""

    heading: Heading
    exact: str
    value: str
    aside: str
    steps: list[str]
    reason: str
    rule: int
    extra: Markup


def card(result: Result, t: Translator, *, unit: str = "", extra: Markup | None = None) -> Card:
    """`unit` stands beside the value, and `extra` at the foot of the card."""
    metric, value = result.metric, result.value
    steps = [_step(step, t) for step in result.working()]
    if isinstance(value, Undefined):
        exact, aside, reason, steps = "undefined", "", t.say(value.cause), steps[-1:]
    else:
        exact, aside, reason = repr(value), unit or result_text.percentage(result), ""
        digits = t.mathml.number(result_text.value_digits(metric, value))
        suffix = result_text.value_suffix(metric)
        steps.append(_math(f"<mo>=</mo>{digits}" + (suffix and f"<mi>{suffix}</mi>")))
    return Card(
        heading(metric, t),
        exact,
        result_text.value_text(result, t),
        aside,
        steps,
        reason,
        result_text.rule_of(result),
        extra or _NOTHING,
    )


def card_list(cards: Iterable[Card], t: Translator, *, magnitude: float = 0) -> Markup:
    """`magnitude` is the largest number the working may hold.

    It decides the layout once for the data, so that nothing jumps while the slider moves.
    """
    listed = [(_escaped(one.heading), *one[1:]) for one in cards]
    return fragment("cards", t, cards=listed, stacked=magnitude >= _LONG_NUMBER)


@lru_cache(maxsize=256)
def _escaped(heading: Heading) -> tuple[str, ...]:
    """Once, and not at each step of the slider, where escaping took a fifth of the time."""
    return tuple(str(escape(text)) for text in heading)


@cache
def heading(metric: Metric, t: Translator) -> Heading:
    key = result_text.metric_key(metric)
    names = {symbol.name for symbol in symbols(metric.expression)}
    return Heading(
        metric.key,
        t(f"{key}.name"),
        t.optional(f"{key}.alias"),
        t(f"{key}.question"),
        t.optional(f"{key}.legend"),
        Markup(_math(t.mathml.write(metric.expression))),
        " ".join(cell.lower() for cell in _CELLS if cell in names),
        _size(metric, t, has_legend=bool(t.optional(f"{key}.legend"))),
    )


def _size(metric: Metric, t: Translator, *, has_legend: bool) -> str:
    """A class in the stylesheet: more width for a long formula, more lines for long decimals."""
    expression = metric.expression
    if has_legend or "Σ" in (text := t.text.write(expression)) or len(text) > _WIDE:
        return "wide"
    return "stacked" if any(symbol.word for symbol in symbols(expression)) else ""


def _step(step: Expression, t: Translator) -> str:
    """Browsers never break a line inside MathML, so a long sum is given term by term."""
    first, *rest = t.mathml.terms(step) if isinstance(step, Terms) else [t.mathml.write(step)]
    return _math(f"<mo>=</mo>{first}") + "".join(_math(f'<mo form="infix">+</mo>{x}') for x in rest)


def _math(content: str) -> str:
    return f'<math displaystyle="true">{content}</math>'
