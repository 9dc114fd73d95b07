"""What a binary model's periods add to their metrics: alerts a day, and drift (rule 33)."""

import math
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import NamedTuple

from metrics_core.formula import Result
from metrics_core.inference.periods import period_title
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary import drift
from metrics_core.numerics.sums import total
from metrics_core.problems import Message
from metrics_core.study import Study, attempt, derived
from metrics_core.study.periods import periods
from metrics_core.study.split import over_all_parts, part_name, split_column
from metrics_core.tasks.binary.daily import Daily, alerts_by_day
from metrics_core.tasks.binary.decisions.choosing import rows_chosen_on
from metrics_core.tasks.binary.options import DAILY_CAPACITY
from metrics_core.tasks.binary.sample import has_scores, sample, sweep


class Reference(NamedTuple):
    """The rows that every period's scores are compared with. They may be one `period`."""

    study: Study
    title: Message
    period: str | None = None


class Drift(NamedTuple):
    """The shares of a period's scores and of the reference's in the bins between the `edges`."""

    edges: Sequence[float]
    actual: Sequence[float]
    expected: Sequence[float]
    psi: Result
    by_chance: Result


def period_summaries(study: Study, studies: Mapping[str, Study]) -> dict[str, Summary]:
    """The alerts a day and the drift of each period. `studies` are the periods' own, by name."""
    by_day, summaries = alerts_by_day(over_all_parts(study)), {}
    against = reference(study, studies).study if has_scores(study) else None
    for name, rows in studies.items():
        own = {day: by_day[day] for day in periods(study)[name].days if day in by_day}
        sizes = {"period_alerts": total(own.values()), "days_with_rows": len(own)}
        results = [drift.ALERTS_PER_DAY.of(sizes)]
        if against:
            shift = drift_of(rows, against)
            results += shift.psi, shift.by_chance
        summaries[name] = Summary(results, facts={"daily": Daily.of(own, study[DAILY_CAPACITY])})
    return summaries


def reference(study: Study, studies: Mapping[str, Study]) -> Reference:
    """The rows that choose the threshold or, if a split has none with scores, the first period."""
    split = split_column(study)
    if split and split.choosing and attempt(sample, rows := rows_chosen_on(study)):
        return Reference(rows, Message("periods.reference_part", part=part_name(split.choosing)))
    name, first = next(iter(studies.items()))
    return Reference(first, period_title(study, name), name)


@derived
def drift_of(study: Study, against: Study) -> Drift:
    edges, expected, size = _binned(against)
    actual = drift.bin_shares(sweep(study), edges)
    by_chance = drift.psi_by_chance(actual, expected, _effective_rows(study), size)
    return Drift(edges, actual, expected, drift.psi(actual, expected), by_chance)


@derived
def _binned(study: Study) -> tuple[list[float], list[float], float]:
    """The reference's edges, its own shares, and its size."""
    data = sample(study)
    edges = drift.decile_edges(sweep(study), counted=not data.rows.has_weight_column)
    return edges, drift.bin_shares(sweep(study), edges), _effective_rows(study)


def _effective_rows(study: Study) -> float:
    """The number of rows or, with weights, that of equal rows which would tell as much (Kish)."""
    data = sample(study)
    if data.weights is None or not data.rows.has_weight_column:
        return data.tally.used
    whole = total(data.weights)
    lines = zip(data.weights, (None if data.units else data.rows.counts) or repeat(1), strict=False)
    return 1 / math.fsum((weight / whole) ** 2 / count for weight, count in lines)
