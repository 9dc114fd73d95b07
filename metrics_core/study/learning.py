"""Where a constant baseline's value comes from (rule 25)."""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeVar

from metrics_core.study import Study, attempt
from metrics_core.study.facets import first_model
from metrics_core.study.split import TRAIN, VALIDATION, split_column

T = TypeVar("T")
# Where a baseline's prediction comes from.
Origin = Literal["training", "before_test", "typed", "evaluated", "earlier", "column", "chance"]


class Learned(NamedTuple, Generic[T]):
    value: T
    source: Origin


def learn(
    study: Study,
    typed: T | None,
    from_training: Callable[[Study], T],
    from_evaluated: Callable[[Study], T],
) -> Learned[T]:
    """The typed value, else that of the training rows, else that of the evaluated rows.

    Training rows need only their truth: a model seldom has predictions for them. In a split by
    date, the earlier rows take their place.
    """
    if typed is not None:
        return Learned(typed, "typed")
    first = first_model(study)
    if split := split_column(first):
        part = VALIDATION if split.test_from else TRAIN
        if (value := attempt(from_training, first.facet(part=part))) is not None:
            return Learned(value, "before_test" if split.test_from else "training")
    return Learned(from_evaluated(first), "evaluated")
