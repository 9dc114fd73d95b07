"""Warnings for the intervals that tend to fall short of their level (rule 22).

Each limit comes from `scripts/interval_coverage.py`.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from metrics_core.formula import Metric
from metrics_core.inference.evaluator import Cells, MetricGroup
from metrics_core.inference.findings import Interval
from metrics_core.inference.scarcity import ENOUGH, effective_draws, fewest_draws
from metrics_core.problems import Message, Rule
from metrics_core.study import Study

_FEW_DRAWS, _FEW_IN_A_CELL, _FEW_OUT_OF_ORDER, _FEW_AMOUNTS = 20, 10, 4, 20


def shortfalls(
    interval: Interval, metric: Metric, group: MetricGroup, studies: Sequence[Study]
) -> Iterator[Message]:
    """The warnings for one model's interval, or for that of two models' difference."""
    if interval.method in ("delong", "bootstrap", "linearised"):
        yield from filter(None, [_too_few(metric, group, studies), metric.interval.remark])
    if interval.is_a_point:
        yield Message("interval.no_width", rule=Rule.INTERVALS)


def near_the_limit(interval: Interval, auc: float, smaller_class: float) -> Interval:
    """DeLong's interval, warned of if it rests on only a few rows that are out of order."""
    out_of_order = smaller_class * min(auc, 1 - auc)
    # A scarce class, a clipped end and an interval of no width have warnings of their own.
    is_warned = smaller_class < ENOUGH or interval.warnings or interval.is_a_point
    if interval.pending or is_warned or out_of_order >= _FEW_OUT_OF_ORDER:
        return interval
    return replace(interval, warnings=[Message("interval.near_the_limit", rule=Rule.INTERVALS)])


def _too_few(metric: Metric, group: MetricGroup, studies: Sequence[Study]) -> Message | None:
    """The first reason, if any, to think that the rows are too few."""
    first, plan = studies[0], group.plan(studies[0])

    def warning(key: str, fewest: int) -> Message:
        drawn = Message(f"drawn.{plan.drawn}")
        return Message(f"interval.{key}", drawn=drawn, fewest=fewest, rule=Rule.INTERVALS)

    if plan.size // plan.block < _FEW_DRAWS:
        return warning("few", _FEW_DRAWS)
    draws = first.result_of(effective_draws(first, group.plan)) or math.inf
    fewest = [first.result_of(fewest_draws(study, group)) for study in studies]
    key, least = ("cell", _FEW_IN_A_CELL) if isinstance(group.strata, Cells) else ("class", ENOUGH)
    if group.strata and any(count is not None and count < least for count in fewest):
        return warning(f"scarce_{key}", least)
    if group.rarest_share and group.rarest_share(first) * plan.size < ENOUGH:
        return warning("scarce_class", ENOUGH)
    if group.amounts and min(map(group.amounts, studies)) < _FEW_AMOUNTS:
        return warning("few_amounts", _FEW_AMOUNTS)
    if draws < metric.interval.needs:
        is_uneven = plan.size // plan.block >= metric.interval.needs
        return warning("uneven" if is_uneven else "few_for_metric", metric.interval.needs)
    return None
