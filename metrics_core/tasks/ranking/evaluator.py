"""The evaluator of ranked lists: its summary, and the bootstrap of whole queries."""

from metrics_core.formula.numbers import count_text
from metrics_core.inference import plans
from metrics_core.inference.bootstrap import Plan
from metrics_core.inference.evaluator import Baseline, Evaluator, MetricGroup
from metrics_core.inference.summary import Summary
from metrics_core.metrics.ranking.definitions import OVER_QUERIES
from metrics_core.problems import Message, Rule
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking import columns, judgements, notes, results
from metrics_core.tasks.ranking.columns import PER_QUERY
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.results import cautions
from metrics_core.tasks.ranking.sample import RELEVANT_FROM, listed_relevant, sample


def _summarise(study: Study) -> Summary:
    data, cut, where = sample(study), results.at_k(study), results.relevant_items(study)
    facts: dict[str, object] = {"k": cutoff(study), "lower_ranks_first": columns.lower_first(study)}
    if column := columns.query_column(study):
        facts |= {"query_column": column.name, "query_count": len(data.names)}
    if study[RELEVANT_FROM] is not None:
        facts["relevant_from"] = study[RELEVANT_FROM]
    counts = where._asdict()
    if not judgements.knows_totals(study):
        del counts["never_retrieved"]
    facts["relevant"] = counts
    if ranges := results.tie_ranges(study):
        facts["tie_range"] = {key: list(ends) for key, ends in ranges.items()}
    listed = [*notes.about_the_data(study), *notes.about_the_cut(study), *notes.about_ties(study)]
    if where.never_retrieved:
        shown = {name: count_text(count) for name, count in counts.items()}
        listed.append(Message("note.relevant_items", **shown, rule=Rule.ALL_RELEVANT))
    parts = {}
    if study[PER_QUERY] and data.names:
        parts["queries"] = {name: Summary(cut.of_query(i)) for i, name in enumerate(data.names)}
    return Summary(
        results.overall(study) if len(data.names) > 1 else cut.of_query(0),
        rows=data.rows.tally,
        facts=facts,
        parts=parts,
        notes=listed,
    )


def _describe(study: Study) -> Summary:
    used = sample(study)
    sizes = {"query_count": len(used.lists.rows), "positives": sum(listed_relevant(study))}
    return Summary([], used.rows.tally, {"k": cutoff(study), **sizes})


@derived
def _plan(study: Study) -> Plan:
    data = sample(study)
    return plans.of_queries(study, [data.rows.indexes[min(rows)] for rows in data.lists.rows])


_MEANS = MetricGroup(
    OVER_QUERIES, results.overall, _plan, lambda study: results.at_k(study).mean_inputs()
)
_RANDOM = Baseline("random", "chance", Message("baseline_is.random", rule=Rule.BASELINES), {})

EVALUATOR = Evaluator(
    summarise=_summarise,
    describe=_describe,
    metric_groups=lambda _: [_MEANS],
    headline=results.HEADLINE,
    baselines=lambda _: [_RANDOM],
    cautions=cautions,
    rows=lambda study: sample(study).rows,
    column_roles=columns.column_roles,
    model_columns=lambda study: columns.roles(study).scores,
)
