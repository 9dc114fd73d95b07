"""Where a constant baseline's value comes from (rule 25)."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from metrics_core.inference.evaluator import Baseline, Family
from metrics_core.inference.findings import Source
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study, attempt
from metrics_core.study import facets as variants
from metrics_core.study.split import split_column

T = TypeVar("T")


class Learned(NamedTuple, Generic[T]):
    value: T
    source: Source


def learn(
    study: Study,
    typed: T | None,
    from_training: Callable[[Study], T],
    from_evaluated: Callable[[Study], T],
) -> Learned[T]:
    """Training rows need only their truth: a model seldom has predictions for them."""
    if typed is not None:
        return Learned(typed, "typed")
    first = first_model(study)
    if split_column(first) is not None:
        found = attempt(from_training, first.facet(part="train"))
        if found is not None:
            return Learned(found, "training")
    return Learned(from_evaluated(first), "evaluated")


def first_model(study: Study) -> Study:
    return variants.of_model(variants.on_all_rows(study), variants.FIRST)


def constant(
    name: str, value: object, shown: object, source: Source, families: list[Family] | None = None
) -> Baseline:
    origin = Message(f"baseline_source.{source}")
    how = Message(f"baseline_is.{name}", value=shown, source=origin, rule=Rule.BASELINES)
    return Baseline(name, source, how, {"predicts": value}, families)
