from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from substitution import evaluate_text

from metrics_core.formula import Metric, Series, Sum, Symbol, Undefined, absolute, sqrt
from metrics_core.formula.notations import LaTeX, MathML, Text

a, b, c = map(Symbol, "abc")


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (a - (b - c), "a - (b - c)"),
        (a - b - c, "a - b - c"),
        (a / (b * c), "a / (b·c)"),
        (a * (b / c), "a·(b / c)"),
        ((a + b) ** 2, "(a + b)²"),
        (-(a + b), "-(a + b)"),
        (2 * a * (b + c), "2a(b + c)"),
        (sqrt(a + b) / absolute(a - c), "√(a + b) / |a - c|"),
        (Symbol("R_k-1") + Symbol("c_FN"), "Rₖ₋₁ + c_FN"),
    ],
)
def test_brackets_stand_only_where_needed(expression, text):
    assert Text().write(expression) == text


def test_latex_and_mathml_stack_fractions():
    expression = Symbol("TP") / (Symbol("TP") + Symbol("β") ** 2)
    assert LaTeX().write(expression) == r"\frac{\mathrm{TP}}{\mathrm{TP} + {\beta }^2}"
    fraction = ElementTree.fromstring(MathML().write(expression))
    assert (fraction.tag, [part.tag for part in fraction]) == ("mfrac", ["mi", "mrow"])


def test_a_word_is_escaped():
    word = Symbol("x", word=True)
    assert MathML(lambda _: "<b>&").write(word) == '<mi mathvariant="normal">&lt;b&gt;&amp;</mi>'
    assert LaTeX(lambda _: "5%_\\").write(word) == r"\text{5\%\_\textbackslash{}}"


expressions = st.recursive(
    st.sampled_from([a, b, c]),
    lambda inner: st.one_of(
        st.builds(lambda x, y: x + y, inner, inner),
        st.builds(lambda x, y: x - y, inner, inner),
        st.builds(lambda x, y: x * y, inner, inner),
        st.builds(lambda x, y: x / y, inner, inner),
        st.builds(lambda x: -x, inner),
        st.builds(lambda x: x**2, inner),
    ),
    max_leaves=6,
)


@given(expressions, st.fixed_dictionaries(dict.fromkeys("abc", st.integers(-9, 9))))
def test_any_substitution_reads_back_as_its_value(expression, values):
    result = Metric("any", expression).of(values)
    for step in result.working():
        if isinstance(result.value, Undefined):
            with pytest.raises(ZeroDivisionError):
                evaluate_text(Text().write(step))
        else:
            assert evaluate_text(Text().write(step)) == pytest.approx(result.value, abs=1e-9)
        ElementTree.fromstring(MathML().write(step))


def test_a_sum_shows_its_first_terms_and_then_its_total():
    mean = Metric("mean", Sum("squares", a**2) / b)
    result = mean.of({"squares": Series(30, 4, [{"a": -1}, {"a": 2}]), "b": 4})
    assert [Text().write(step) for step in result.working()] == ["((-1)² + 2² + …) / 4", "30 / 4"]
    assert result.value == 7.5


def test_undefined_spreads_and_cannot_become_a_number():
    ratio = Metric("ratio", a / b)
    value = Metric("more", ratio.symbol + 1).of({"a": 1, "b": 0}).value
    assert value.cause.params["quantity"] == b
    for use in (float, bool, lambda x: x + 1, lambda x: x < 1):
        with pytest.raises(TypeError):
            use(value)


def test_a_result_beyond_doubles_is_undefined():
    assert isinstance(Metric("big", a * a).of({"a": 1e200}).value, Undefined)
    assert isinstance(Metric("big", a + 1).of({"a": float("inf")}).value, Undefined)
