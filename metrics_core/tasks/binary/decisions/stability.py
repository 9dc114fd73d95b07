"""The interval of a chosen threshold, from repeating the choice in each resample (rule 31)."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import NamedTuple

from metrics_core.formula import Metric
from metrics_core.inference.bootstrap import Resamples, replicates, resample
from metrics_core.inference.findings import Interval
from metrics_core.inference.intervals import of_resamples
from metrics_core.inference.options import LEVEL, RESAMPLES, SEED
from metrics_core.inference.summary import Summary
from metrics_core.metrics.binary.confusion import RECALL, SPECIFICITY
from metrics_core.metrics.binary.resampled_choice import COUNTS, SIGNED_SCORE, choice_inputs
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.study import Study, derived
from metrics_core.study.facets import is_combined
from metrics_core.study.jobs import Job
from metrics_core.tasks.binary.decisions import choosing
from metrics_core.tasks.binary.decisions.ledgers import ledger, weights
from metrics_core.tasks.binary.options import CHOOSE, THRESHOLD_INTERVAL
from metrics_core.tasks.binary.plan import plan
from metrics_core.tasks.binary.sample import sample, sweep

LEFT_OUT_METRICS = (RECALL, SPECIFICITY)


class LeftOut(NamedTuple):
    """A metric on the rows that each resample left out: its mean and its percentiles."""

    metric: Metric
    mean: float | None
    spread: Interval


@dataclass(frozen=True)
class Stability:
    """The chosen `threshold`, which is None for flagging nothing, and how it varies."""

    threshold: float | None
    interval: Interval
    left_out: Mapping[str, LeftOut]
    resamples: int
    seed: int

    @property
    def remarks(self) -> list[Message]:
        interval = self.interval
        return [*filter(None, [interval.reason]), *interval.warnings]

    def fields(self) -> dict[str, object]:
        interval = self.interval
        return {
            "value": self.threshold,
            "interval": _ends(interval),
            "level": interval.level,
            "resampled": interval.drawn,
            "resamples": self.resamples,
            "dropped": interval.dropped,
            "seed": self.seed,
            "left_out": {
                key: {"value": one.mean, "interval": _ends(one.spread)}
                for key, one in self.left_out.items()
            },
            "notes": self.remarks,
        }


@derived
def stability(study: Study) -> Stability | None:
    """None unless it was asked for. While the resamples are drawn, its intervals are pending."""
    if not study[THRESHOLD_INTERVAL]:
        return None
    if (chosen := choosing.chosen(study)) is None:
        names = {"setting": THRESHOLD_INTERVAL, "choose": CHOOSE}
        remedy = {THRESHOLD_INTERVAL.name: ""}
        message = Message("problem.interval_needs_choice", **names, remedy=remedy)
        raise Refusal(message, setting=CHOOSE.name)
    rows, resamples = choosing.rows_chosen_on(study), study[RESAMPLES]
    interval = Interval(
        "bootstrap", study[LEVEL], reason=plan(rows).obstacle, drawn=plan(rows).drawn
    )
    left_out = {metric.key: LeftOut(metric, None, interval) for metric in LEFT_OUT_METRICS}
    if not interval.reason and (drawn := study.result_of(_resampling(rows))):
        for metric in LEFT_OUT_METRICS:
            values = replicates(metric.of(dict.fromkeys(COUNTS, 0)), drawn)
            left_out[metric.key] = LeftOut(
                metric, _mean(values), of_resamples(interval, resamples, values)
            )
        thresholds = map(sweep(rows).orient, drawn[SIGNED_SCORE])
        interval = _reworded(of_resamples(interval, resamples, thresholds))
    if is_combined(study):
        note = Message("stability.not_refitted", rule=Rule.THRESHOLD_INTERVAL)
        interval = replace(interval, warnings=[*interval.warnings, note])
    threshold = choosing.threshold_of(study, chosen.signed_score)
    return Stability(threshold, interval, left_out, resamples, study[SEED])


def summarise(study: Study) -> Summary:
    own = stability(study)
    return Summary([], facts={THRESHOLD_INTERVAL.name: own} if own else {})


@derived
def _resampling(rows: Study) -> Job[Resamples]:
    objective, data, drawn = rows[CHOOSE], sample(rows), replace(plan(rows), weights=None)
    assert objective is not None and data.scores is not None
    totals, limits = ledger(rows) if objective == "cost" else weights(rows), choosing.limits(rows)
    resampler = choice_inputs(totals, data.truth, data.scores, drawn.counts, objective, limits)
    return Job(resample(drawn, resampler, rows[RESAMPLES], rows[SEED]), is_slow=True)


def _reworded(interval: Interval) -> Interval:
    """The interval with its warnings in terms of a choice, and not of a metric."""
    own = {"interval.dropped": "stability.dropped", "interval.open_end": "stability.open_end"}
    warnings = [
        Message(own[one.key], **one.params | {"rule": Rule.THRESHOLD_INTERVAL})
        if one.key in own
        else one
        for one in interval.warnings
    ]
    return replace(interval, warnings=warnings)


def _mean(values: Sequence[float]) -> float | None:
    defined = list(filterfalse(math.isnan, values))
    return math.fsum(defined) / len(defined) if defined else None


def _ends(interval: Interval) -> list[float | None] | None:
    ends = [None if math.isinf(end) else end + 0.0 for end in interval.bounds or ()]
    return ends or None
