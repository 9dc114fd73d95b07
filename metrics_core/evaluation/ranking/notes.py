"""What a reader of ranking results should know."""

import re
from collections.abc import Iterator

from metrics_core.evaluation.ranking import columns
from metrics_core.evaluation.ranking.cutoff import cutoff
from metrics_core.evaluation.ranking.results import at_k, headline, tie_ranges
from metrics_core.evaluation.ranking.sample import listed_relevant, relevance, sample
from metrics_core.evaluation.rows import taken_columns
from metrics_core.evaluation.study import Study, derived
from metrics_core.evaluation.table import LOWER_IS_POSITIVE, table
from metrics_core.formula.numbers import result_text
from metrics_core.problems import Message


@derived
def about_the_data(study: Study) -> list[Message]:
    """These hold at every K."""
    found, (_, totals, all_ones) = sample(study), relevance(study)
    notes = [*columns.roles(study).notes, *found.rows.notes, *_suggestions(study)]
    if found.blank:
        notes.append(Message("note.blank_grades", count=found.blank, rule=14))
    if found.negative:
        notes.append(Message("note.negative_grades", count=found.negative, rule=14))
    if len(totals) > 1 and (empty := totals.count(0)):
        notes.append(Message("note.nothing_relevant", count=empty, rule=15))
    if not all_ones and totals != listed_relevant(study):
        notes.append(Message("note.ideal_from_list", rule=15))
    return notes


def about_the_cut(study: Study) -> Iterator[Message]:
    k, lengths = cutoff(study), at_k(study).top.lengths
    if short := sum(map(k.__gt__, lengths)):
        key = "note.short_lists" if len(lengths) > 1 else "note.short_list"
        yield Message(key, count=short, k=k, length=lengths[0], rule=13)


def about_ties(study: Study) -> Iterator[Message]:
    for result in headline(study):
        if ends := tie_ranges(study).get(result.metric.key):
            low, high = map(result_text, ends)
            name = Message(f"metric.{result.metric.key}.name")
            yield Message("note.tie_range", metric=name, low=low, high=high, rule=13)


def _suggestions(study: Study) -> Iterator[Message]:
    """Columns whose names hint at a role. Each note gives the setting and its `reference`."""
    roles, query = columns.roles(study), columns.query_column(study)
    used = [roles.label, *roles.scores, query, *taken_columns(study)]
    free = [column for column in table(study).columns if column not in used]
    hints: list[tuple[str, re.Pattern[str]]] = []
    if query is None and not study[columns.ONE_LIST]:
        hints.append((columns.QUERY.name, columns.OWNER_NAME))
    if study[columns.TOTAL_RELEVANT] is None:
        hints.append((columns.TOTAL_RELEVANT.name, columns.TOTAL_NAME))
    suggested = [(role, one) for role, name in hints for one in free if columns.is_named(one, name)]
    if columns.is_named(roles.scores[0], columns.RANK_NAME) and not columns.lower_first(study):
        suggested.append((LOWER_IS_POSITIVE.name, roles.scores[0]))
    settings = {s.name: s for s in (columns.QUERY, columns.TOTAL_RELEVANT, LOWER_IS_POSITIVE)}
    for role, column in dict(reversed(suggested)).items():
        yield Message(
            f"note.maybe_{role}",
            column=column.name,
            setting=settings[role],
            reference=column.reference,
        )
