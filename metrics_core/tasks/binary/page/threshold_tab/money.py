"""What the threshold in use costs and saves, and the intervals of those savings."""

from collections.abc import Mapping

from metrics_core.formula import Result
from metrics_core.inference.findings import Interval
from metrics_core.inference.options import INTERVALS
from metrics_core.study import Study, attempt, derived
from metrics_core.tasks.binary.decisions import outcomes
from metrics_core.tasks.binary.page.mode import counts, from_table
from metrics_core.tasks.binary.threshold import signed_threshold

SAVINGS = ("saving", "saving_vs_current")


@derived
def money_results(study: Study) -> dict[str, Result]:
    if from_table(study):
        cut = signed_threshold(study)
        results = [
            *outcomes.costs_at(study, cut),
            *outcomes.amount_recall(study, cut),
            *outcomes.against_today(study, cut),
        ]
    else:
        results = outcomes.costs_of_counts(study, counts(study))
    return {result.metric.key: result for result in results}


def saving_intervals(study: Study) -> Mapping[str, Interval]:
    """All on request. The saving against today's threshold always has its interval."""
    wanted = SAVINGS if study[INTERVALS] else SAVINGS[1:]
    keys = tuple(key for key in wanted if key in money_results(study))
    if not keys:
        return {}
    # Imported only now, since they bring the whole of inference with them.
    from metrics_core.inference.intervals import intervals
    from metrics_core.tasks.binary import counts_evaluator, evaluator

    groups = (evaluator if from_table(study) else counts_evaluator).EVALUATOR.metric_groups
    # A slip in a field of another tab, such as the level, is for that tab to report.
    return attempt(lambda study: intervals(study, groups(study), keys), study) or {}
