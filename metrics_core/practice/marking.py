"""Marks an answer, and names the slip that would have given it."""

from fractions import Fraction
from typing import Literal, NamedTuple

from metrics_core.formula import Result
from metrics_core.practice.answers import Answer, read_answer
from metrics_core.practice.problem import Problem, Slip, as_answered
from metrics_core.problems import Message, Refusal

LEAST_DECIMALS = 2
# Results are doubles, so even an exact answer differs by their last digits.
_NOISE = 1e-9
_CLOSE = 0.01


class Mark(NamedTuple):
    """An answer that is `open` is neither right nor wrong: the student is asked to retype it."""

    verdict: Literal["right", "wrong", "open"]
    message: Message
    slip: Slip | None = None


def mark(problem: Problem, typed: str) -> Mark:
    try:
        answer = read_answer(typed)
    except Refusal as refusal:
        return Mark("open", refusal.message)
    right = as_answered(problem.answer)
    if answer.value is None or right is None:
        return _mark_undefined(answer.value, right)
    if _agrees(answer, right):
        return Mark("right", Message("practice.mark.right"))
    slips = [
        (slip, value) for slip in problem.slips if (value := as_answered(slip.result)) is not None
    ]
    for slip, value in slips:
        if _agrees(answer, value):
            return _slipped(slip)
    if _is_close(answer, right):
        return Mark("open", Message("practice.mark.close"))
    if _lacks_percent_sign(answer, problem.answer):
        return Mark("open", Message("practice.mark.percent_sign"))
    for slip, value in slips:
        if answer.decimals is not None and abs(answer.value - value) < _CLOSE:
            return _slipped(slip)
    return Mark("wrong", Message("practice.mark.wrong"))


def _slipped(slip: Slip) -> Mark:
    return Mark("wrong", Message(f"practice.slip.{slip.name}"), slip)


def _mark_undefined(typed: Fraction | None, right: float | None) -> Mark:
    if right is not None:
        key = "practice.mark.defined" if right else "practice.mark.zero_is_defined"
        return Mark("wrong", Message(key))
    if typed is None:
        return Mark("right", Message("practice.mark.right"))
    return Mark("wrong", Message("practice.mark.no_number" if typed else "practice.mark.not_zero"))


def _agrees(answer: Answer, value: float) -> bool:
    """Whether it is the value itself, or the value rounded to two decimals or more."""
    is_rounded = answer.decimals is not None and answer.decimals >= LEAST_DECIMALS
    return _within(answer, value, _half_unit(answer) if is_rounded else 0)


def _is_close(answer: Answer, value: float) -> bool:
    """Whether it is rounded to one decimal, cut short, or off in its last digits."""
    if answer.decimals is None:
        return False
    return _within(
        answer, value, _half_unit(answer) if answer.decimals == 1 else _CLOSE - 2 * _NOISE
    )


def _lacks_percent_sign(answer: Answer, right: Result) -> bool:
    """Whether it is a number such as 75, where the metric is a share."""
    is_share = right.metric.kind == "percent" or right.metric.range[1] == 1
    is_plain = answer.decimals is not None and not answer.is_percentage
    return is_share and is_plain and answer.value is not None and 1 < abs(answer.value) <= 100


def _half_unit(answer: Answer) -> float:
    return 0.5 * 10.0 ** -(answer.decimals or 0)


def _within(answer: Answer, value: float, reach: float) -> bool:
    return answer.value is not None and abs(answer.value - value) <= reach + _NOISE
