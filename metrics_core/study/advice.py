"""Advice on how a table was read: columns that went unused, and a calculator that suits better."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Column
from metrics_core.reading.roles.calculators import other_calculator
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import shorten
from metrics_core.study.cache import Study, derived
from metrics_core.study.columns import LABEL, chosen_column, table
from metrics_core.study.dates import date_columns
from metrics_core.study.facets import FOLD, MODEL
from metrics_core.study.rows import COUNT, WEIGHT, taken_columns
from metrics_core.study.settings import Setting
from metrics_core.study.shapes import MODEL_COLUMN
from metrics_core.study.special_inputs import refuse_lists, refuse_matrix
from metrics_core.study.split import SPLIT
from metrics_core.study.time_options import TEST_FROM, TIME

T = TypeVar("T")
P = ParamSpec("P")

_MOST_PARTS, _MOST_FOLDS = 12, 100
# The refusals that the wrong calculator can cause, by their setting.
_OF_ROLES = {None, "label", "score", "predicted", "positive", "pair_classes", "skip_invalid"}


def _are_weights(column: Profile) -> bool:
    return column.is_numeric and min(column.numbers) >= 0 and set(column.numbers) != {1}


def _are_counts(column: Profile) -> bool:
    return _are_weights(column) and not column.has_fractions


def _are_parts(column: Profile) -> bool:
    return 1 < len(column.names) <= _MOST_PARTS and not column.has_fractions


def _are_folds(column: Profile) -> bool:
    return 1 < len(column.names) <= _MOST_FOLDS and not column.has_fractions


# Roles that apply only when chosen: their names without punctuation, and what their cells hold.
_OPTIONAL = (
    (COUNT, r"(row)?counts?1?|cnt|n|n(um)?rows|freq(uency)?|[数计]量|[计次频人例]数", _are_counts),
    (WEIGHT, r"(sampl(e|ing)|case|survey)?(weights?|wt)|w|(样本|抽样)?权重", _are_weights),
    (SPLIT, r"(data)?(split|set)|subset|part(ition|ind)?|(数据集?)?划分|数据集", _are_parts),
    (
        FOLD,
        r"(cv|k|test)?fold(id|no|num(ber)?|idx|index)?|cv|resample|(交叉验证)?折[数号次]?",
        _are_folds,
    ),
    (MODEL_COLUMN, r"(model|algorithm|classifier)(name|id)?|(模型|算法)(名称?)?", _are_parts),
)


def advice(study: Study, calculator: str, label: Column, used: Sequence[Column]) -> list[Message]:
    """The notes for a table's first model, which takes its results from the `used` columns."""
    if study[MODEL] is not None:
        return []
    suited = _other_calculator(study, calculator, label)
    return [*filter(None, [suited]), *unused_columns(study, [label, *used])]


def unused_columns(
    study: Study, used: Sequence[Column], only: Setting[str | None] | None = None
) -> Iterator[Message]:
    """Notes that offer a column for each optional role that it is named like, or for `only` one."""
    read, taken = table(study), {*used, *taken_columns(study)}
    names = {one: re.sub(r"[\W_]", "", one.name.casefold()) for one in read.columns}
    for setting, pattern, fits in _OPTIONAL:
        named = (one for one in names if one not in taken and re.fullmatch(pattern, names[one]))
        column = next((one for one in named if fits(Profile(read, one))), None)
        is_settled = column and (study[setting] or (setting is SPLIT and study[TEST_FROM]))
        if column and only in (None, setting) and not is_settled:
            remedy = {setting.name: column.reference}
            yield Message(
                f"reading.unused.{setting.name}", column=shorten(column.name), remedy=remedy
            )
    if only is None and study[TIME] is None:
        for column in date_columns(read, taken)[:1]:
            remedy = {TIME.name: column.reference}
            yield Message("reading.unused.time", column=shorten(column.name), remedy=remedy)


def suggests_calculator(
    current: str,
) -> Callable[[Callable[Concatenate[Study, P], T]], Callable[Concatenate[Study, P], T]]:
    """Makes a function's refusals name the calculator that the table suits, if that is another."""

    def decorate(read: Callable[Concatenate[Study, P], T]) -> Callable[Concatenate[Study, P], T]:
        @wraps(read)
        def suggesting(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if current != "multiclass":
                refuse_matrix(study)
            if current != "ranking":
                refuse_lists(study)
            # If the table or the truth's name is at fault, that is all there is to say.
            table(study)
            label = chosen_column(study, LABEL)
            try:
                return read(study, *args, **kwargs)
            except Refusal as refusal:
                is_open = (
                    refusal.setting in _OF_ROLES and "calculator" not in refusal.message.params
                )
                suited = is_open and _other_calculator(study, current, label)
                if not suited or suited in refusal.details:
                    raise
                raise Refusal(
                    refusal.message,
                    details=[suited, *refusal.details],
                    setting=refusal.setting,
                    choices=refusal.choices,
                ) from None

        return suggesting

    return decorate


@derived
def _other_calculator(study: Study, current: str, label: Column | None) -> Message | None:
    return other_calculator(table(study), current, label)
