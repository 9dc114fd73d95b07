"""All that the command and the Python API report for a ranking."""

from metrics_core.formula.numbers import count_text
from metrics_core.inference import options
from metrics_core.inference.summary import Summary, Task
from metrics_core.problems import Message
from metrics_core.rules import Rule
from metrics_core.study import Study, settings
from metrics_core.study.columns import LABEL, LOWER_IS_POSITIVE, READING, SCORE
from metrics_core.study.rows import ID, UNIT
from metrics_core.study.split import SPLIT
from metrics_core.tasks.ranking import columns, notes, results
from metrics_core.tasks.ranking.columns import ONE_LIST, QUERY, TOTAL_RELEVANT
from metrics_core.tasks.ranking.cutoff import K, cutoff
from metrics_core.tasks.ranking.sample import RELEVANT_FROM, sample

PER_QUERY = settings.flag("per_query")


def summarise(study: Study) -> Summary:
    found, cut, where = sample(study), results.at_k(study), results.whereabouts(study)
    facts: dict[str, object] = {"k": cutoff(study), "lower_ranks_first": columns.lower_first(study)}
    if column := columns.query_column(study):
        facts |= {"query_column": column.name, "query_count": len(found.names)}
    if study[RELEVANT_FROM] is not None:
        facts["relevant_from"] = study[RELEVANT_FROM]
    counts = where._asdict()
    if study[TOTAL_RELEVANT] is None:
        del counts["never_retrieved"]
    facts["relevant"] = counts
    if ranges := results.tie_ranges(study):
        facts["tie_range"] = {key: list(ends) for key, ends in ranges.items()}
    listed = [*notes.about_the_data(study), *notes.about_the_cut(study), *notes.about_ties(study)]
    if where.never_retrieved:
        shown = {name: count_text(count) for name, count in counts.items()}
        listed.append(Message("note.whereabouts", **shown, rule=Rule.ALL_RELEVANT))
    parts = {}
    if study[PER_QUERY] and found.names:
        parts["queries"] = {name: Summary(cut.of_query(i)) for i, name in enumerate(found.names)}
    return Summary(
        results.headline(study) if len(found.names) > 1 else cut.of_query(0),
        rows=found.rows.tally,
        facts=facts,
        parts=parts,
        notes=listed,
    )


TASK = Task(
    "ranking",
    (
        *(LABEL, SCORE, LOWER_IS_POSITIVE, K, QUERY, ONE_LIST, TOTAL_RELEVANT, RELEVANT_FROM),
        *(ID, UNIT, SPLIT, PER_QUERY),
        *options.OF_TABLES,
        *READING,
    ),
    options.with_evidence("ranking", summarise),
)
