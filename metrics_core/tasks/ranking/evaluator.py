"""The evidence of ranked lists. Whole queries are resampled."""

from collections.abc import Sequence

from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Figures, Measure, Plan, ratio
from metrics_core.inference.evaluator import Adapter, Baseline, Family
from metrics_core.inference.summary import Summary
from metrics_core.metrics import resampled_sums
from metrics_core.metrics.ranking.definitions import NDCG, PRECISION, RECALL
from metrics_core.numerics.steps import Steps
from metrics_core.problems import Message
from metrics_core.reading import Column
from metrics_core.rules import Rule
from metrics_core.study import Study, derived
from metrics_core.study.rows import Rows
from metrics_core.tasks.ranking import columns, results
from metrics_core.tasks.ranking.cautions import cautions
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.sample import listed_relevant, sample

_KEYS = (NDCG.key, PRECISION.key, RECALL.key)


@derived
def _plan(study: Study) -> Plan:
    found = sample(study)
    return plans.of_queries(study, [found.rows.indexes[min(rows)] for rows in found.lists.rows])


def _means(study: Study) -> Steps[Measure]:
    cut = results.at_k(study)

    def figures(totals: Figures) -> Figures:
        judged = {key: ratio(totals[key], totals["judged"]) for key in (RECALL.key, NDCG.key)}
        return {PRECISION.key: totals[PRECISION.key] / totals["n"], **judged}

    def steps() -> Steps[Measure]:
        terms = {key: (value or 0.0 for value in cut.per_query[key]) for key in _KEYS}
        judged = (float(value is not None) for value in cut.per_query[RECALL.key])
        return (yield from resampled_sums.sums({**terms, "judged": judged}, figures))

    return steps()


_MEANS = Family(_KEYS, results.headline, _plan, _means)


class _Ranking(Adapter):
    headline = _KEYS

    def families(self, study: Study) -> Sequence[Family]:
        return [_MEANS]

    def rows(self, study: Study) -> Rows:
        return sample(study).rows

    def models(self, study: Study) -> Sequence[Column]:
        return columns.roles(study).scores

    def describe(self, study: Study) -> Summary:
        found = sample(study)
        facts = {"k": cutoff(study), "query_count": len(found.lists.rows)}
        return Summary([], found.rows.tally, {**facts, "positives": sum(listed_relevant(study))})

    def baselines(self, study: Study) -> Sequence[Baseline]:
        return [
            Baseline("random", "chance", Message("baseline_is.random", rule=Rule.BASELINES), {})
        ]

    def cautions(self, study: Study) -> list[Message]:
        return cautions(study)


ADAPTER = _Ranking()
