"""How a typed answer is read, and the rule for rounding."""

from fractions import Fraction

import pytest

from metrics_core.metrics.binary.confusion import PRECISION, RECALL, Confusion
from metrics_core.practice.answers import read_answer
from metrics_core.practice.marking import mark
from metrics_core.practice.problem import Problem, Slip, ask
from metrics_core.problems import Refusal


def precision_problem(tp, fp, fn=5):
    values = Confusion(tp, fp, fn, 9).values()
    slips = [Slip("recall", RECALL.of(values))] if tp else []
    return Problem(ask("precision"), None, PRECISION.of(values), slips)


@pytest.mark.parametrize(
    "typed",
    [
        *("3/4", " 3 / 4 ", "6/8", "1.5/2", "3÷4", "0.75", ".75", "0,75", "+0.750", "= 0.75"),
        *("75%", "75 %", "75.0%", "３／４", "０．７５", "７５％", "0。75", "。75", "3、4"),
        *("　0.75　", "百分之75", "4分之3", "≈0.75"),
    ],
)
def test_ways_to_write_three_quarters(typed):
    assert read_answer(typed).value == Fraction(3, 4)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *(("1,450", 1450), ("1 450", 1450), ("1，450", 1450), ("0,450", "0.45"), ("12.", 12)),
        *(("2 1/4", "2.25"), ("-2 1/4", "-2.25"), ("−3/40", "-0.075"), ("－５％", "-0.05")),
        *(("Undefined", None), ("ｕｎｄｅｆｉｎｅｄ", None), ("无定义。", None), ("未定义", None)),
    ],
)
def test_other_answers(typed, value):
    assert read_answer(typed).value == (None if value is None else Fraction(value))


@pytest.mark.parametrize(
    "typed",
    ["", " ", "abc", "7 5", "1/2/3", "3/(3+1)", "0.7.5", "1½", "2²", "1e9", "%", "0/0", "9" * 5000],
)
def test_what_cannot_be_read_is_not_marked(typed):
    with pytest.raises(Refusal):
        read_answer(typed)
    assert mark(precision_problem(2, 1), typed).verdict == "open"


@pytest.mark.parametrize(
    ("counts", "typed", "verdict", "said"),
    [
        *(((2, 1), one, "right", "right") for one in ("4/6", "0.67", "0.667", "67%", "66.7%")),
        *(((2, 1), one, "open", "close") for one in ("0.66", "0.7", "0.666", "66%", "0.670")),
        *(((2, 1), one, "wrong", "wrong") for one in ("0.68", "0.6", "1", "67/100", "0.67%")),
        *(((2, 1), one, "wrong", "recall") for one in ("2/7", "0.29", "0.28", "28.6%")),
        ((2, 1), "66.7", "open", "percent_sign"),
        ((2, 1), "undefined", "wrong", "defined"),
        *(((1, 7), one, "right", "right") for one in ("0.12", "0.13", "0.125", "12.5%")),
        ((3, 3), "0.5", "right", "right"),
        ((0, 3), "0/3", "right", "right"),
        ((0, 3), "undefined", "wrong", "zero_is_defined"),
        ((0, 0), "无定义", "right", "right"),
        ((0, 0), "0%", "wrong", "not_zero"),
        ((0, 0), "1", "wrong", "no_number"),
        ((0, 0), "0/0", "open", "zero"),
    ],
)
def test_marks(counts, typed, verdict, said):
    marked = mark(precision_problem(*counts), typed)
    assert (marked.verdict, marked.message.key.rpartition(".")[2]) == (verdict, said)
