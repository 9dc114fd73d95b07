"""Recognises a table that suits another calculator than the one it was opened in."""

import re
from operator import eq

from metrics_core.problems import Message
from metrics_core.reading.roles.checks import clearest
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import OUTPUT, Hint, name_tokens
from metrics_core.reading.values.table import Table

_QUERY = re.compile(r"(query|查询词?)(id|编号)?|qid")
_MOST_COLUMNS = 200
# Classes beyond two that fill no more of a column than this are slips.
_SLIPS = 0.1
# Whole numbers that run higher than this are amounts, unless they mostly repeat.
_HIGHEST_CLASS = 20


def other_calculator(table: Table, current: str, label: Column | None) -> Message | None:
    """A message that names the calculator that the table suits, unless that is the current one."""
    columns = [Profile(table, one) for one in table.columns[:_MOST_COLUMNS] if not one.is_index]
    truth = Profile(table, label) if label else _likeliest_truth(columns)
    if truth is None:
        return None
    others = [one for one in columns if one.column != truth.column]
    outputs = clearest([one for one in others if one.hint & OUTPUT])
    outputs = outputs or (others if len(others) == 1 else [])
    queries = [one for one in others if _QUERY.fullmatch("".join(name_tokens(one.name)))]
    suited, column = _suited(truth, outputs, current), truth.column
    if queries and Hint.GRADE in truth.hint and any(one.is_numeric for one in outputs):
        suited, column = "ranking", queries[0].column
    if suited in (None, current):
        return None
    return Message(f"reading.suits.{suited}", column=shorten(column.name), calculator=suited)


def _likeliest_truth(columns: list[Profile]) -> Profile | None:
    named = [one for one in columns if Hint.TRUE in one.hint]
    named = named or clearest([one for one in columns if one.hint & (Hint.LABEL | Hint.GRADE)])
    named = named or [one for one in columns if not one.hint]
    if len(columns) == len(named) == 2 and not named[0].hint:
        return named[1] if named[1].is_binary and not named[0].is_binary else named[0]
    return named[0] if len(named) == 1 else None


def _suited(truth: Profile, outputs: list[Profile], current: str) -> str | None:
    size, kinds = truth.classes.total(), len(truth.classes)
    if truth.several_labels and any(one.several_labels for one in outputs):
        return "multilabel"
    if kinds == 2 and truth.is_binary and len(outputs) == 1 and outputs[0].is_soft_probability:
        return "binary"
    beyond_two = [count for _, count in truth.classes.most_common()[2:]]
    if truth.is_numeric and any(one.is_numeric for one in outputs):
        is_varied = kinds * 2 > size and (
            truth.has_fractions or max(truth.numbers) > _HIGHEST_CLASS
        )
        has_own_values = all(one.has_fractions and not one.is_probability for one in outputs)
        # A class is predicted exactly in many rows, and an amount in few.
        hits = max(sum(map(eq, truth.keys, one.keys)) for one in outputs)
        if kinds > 2 and (is_varied or has_own_values) and hits * 3 < size and not truth.is_binary:
            return "regression"
    if current == "regression" and truth.is_numeric:
        return None
    if sum(beyond_two) > _SLIPS * size and any(_repeats(truth, one) for one in outputs):
        return "multiclass"
    is_pair = kinds == 2 and any(map(truth.shares_classes, outputs))
    return "binary" if is_pair and current == "regression" else None


def _repeats(truth: Profile, output: Profile) -> bool:
    """Whether a model predicts more than two of the classes, or gives one's probability."""
    if output.is_soft_probability:
        return sum(count > 1 for count in truth.classes.values()) > 2
    return len(truth.classes.keys() & output.classes.keys()) > 2
