"""A card as text and as LaTeX."""

import pytest

import metrics_core
from metrics_core.formula.latex import latex_text
from metrics_core.views.components import Card
from metrics_core.views.exports.cards import card_latex, card_text
from metrics_core.views.resources import read_messages
from metrics_core.views.translator import translator

T = translator("en")
LABELS, SCORES = [1, 0, 1, 1, 0, 0, 1], [0.9, 0.8, 0.7, 0.35, 0.3, 0.1, 0.6]


@pytest.mark.parametrize(
    "evaluation",
    [
        metrics_core.binary(LABELS, SCORES, cost_fn=5, cost_fp=1, prevalence=0.01),
        metrics_core.regression([30, 25, -40, 3e-5], [31, 24, 42, 2e-7], tolerance=1, scale=2),
        metrics_core.multiclass(list("aabbcc"), list("abbbca")),
        metrics_core.ranking([1, 0, 2, 1], [4, 3, 2, 1], k=3),
    ],
    ids=["binary", "regression", "multiclass", "ranking"],
)
def test_a_cards_text_is_the_equation_that_the_terminal_prints(evaluation):
    for result in evaluation.metrics.values():
        assert card_text(Card(result._result), T).splitlines()[2] == repr(result)


def test_a_card_as_latex():
    result = metrics_core.counts(tp=6, fp=4, fn=2, tn=8).precision
    assert card_latex(Card(result._result), T).splitlines()[1:] == [
        r"\begin{align*}",
        r"\text{Precision} &= \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}} \\",
        r"&= \frac{6}{6 + 4} \\",
        r"&= \frac{6}{10} \\",
        "&= 0.6000",
        r"\end{align*}",
    ]


def test_an_undefined_card_says_why():
    card = Card(metrics_core.counts(tp=0, fp=0, fn=2, tn=8).precision._result)
    assert "= 0 / 0 = undefined\nTP + FP = 0: nothing was predicted" in card_text(card, T)
    assert "&= \\text{undefined}\n\\end{align*}\nTP + FP = 0" in card_latex(card, T)


def test_latex_has_a_command_for_every_symbol_that_our_english_uses():
    # These are the ones that LaTeX reads as they are.
    known = set("“”‘’—é")
    shown = "".join(text for key, text in read_messages("en").items() if key.startswith("metric."))
    assert {mark for mark in latex_text(shown) if not mark.isascii()} <= known
