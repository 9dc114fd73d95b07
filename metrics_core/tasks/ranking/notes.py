"""What a reader of ranking results should know."""

from collections.abc import Iterator, Sequence
from re import Pattern
from typing import Any

from metrics_core.formula.numbers import INTERMEDIATE_DECIMALS, result_text
from metrics_core.problems import Message, Rule
from metrics_core.reading import Column
from metrics_core.study import Study, derived
from metrics_core.study.columns import LOWER_IS_POSITIVE, table
from metrics_core.study.rows import taken_columns
from metrics_core.study.settings import Setting
from metrics_core.tasks.ranking import columns
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.results import at_k, overall, tie_ranges
from metrics_core.tasks.ranking.sample import listed_relevant, relevance, sample


@derived
def about_the_data(study: Study) -> list[Message]:
    """The notes that hold at every K."""
    data, (_, totals, all_ones) = sample(study), relevance(study)
    notes = [*columns.roles(study).notes, *data.rows.notes, *_suggestions(study)]
    if data.blank:
        notes.append(Message("note.blank_grades", count=data.blank, rule=Rule.RELEVANCE))
    if data.negative:
        notes.append(Message("note.negative_grades", count=data.negative, rule=Rule.RELEVANCE))
    if len(totals) > 1 and (empty := totals.count(0)):
        notes.append(Message("note.nothing_relevant", count=empty, rule=Rule.ALL_RELEVANT))
    if not all_ones and totals != listed_relevant(study):
        notes.append(Message("note.ideal_from_list", rule=Rule.ALL_RELEVANT))
    return notes


def about_the_cut(study: Study) -> Iterator[Message]:
    k, lengths = cutoff(study), at_k(study).top.lengths
    if short := sum(map(k.__gt__, lengths)):
        key = "note.short_lists" if len(lengths) > 1 else "note.short_list"
        yield Message(key, count=short, k=k, length=lengths[0], rule=Rule.TIED_RANKS)


def about_ties(study: Study) -> Iterator[Message]:
    for result in overall(study):
        if ends := tie_ranges(study).get(result.metric.key):
            low, high = range_texts(ends)
            name = result.metric.name
            yield Message("note.tie_range", metric=name, low=low, high=high, rule=Rule.TIED_RANKS)


def range_texts(ends: Sequence[float]) -> list[str]:
    """A range's ends, with more decimals where the usual four would not tell them apart."""
    shown = [result_text(end) for end in ends]
    if len(set(shown)) == len(shown):
        return shown
    return [result_text(end, INTERMEDIATE_DECIMALS) for end in ends]


def _suggestions(study: Study) -> Iterator[Message]:
    """Notes that offer the columns whose names hint at a role."""
    roles, query = columns.roles(study), columns.query_column(study)
    used = [roles.label, *roles.scores, query, *taken_columns(study)]
    free = [column for column in table(study).columns if column not in used]
    # Without a header there are no names to go by, and a third column is most likely the query.
    owners = free if not table(study).has_header else _named(free, columns.OWNER_NAME)
    candidates: dict[Setting[Any], Sequence[Column]] = {}
    if query is None and not study[columns.ONE_LIST]:
        candidates[columns.QUERY] = [column for column in owners if not column.is_index]
    if study[columns.TOTAL_RELEVANT] is None:
        candidates[columns.TOTAL_RELEVANT] = _named(free, columns.TOTAL_NAME)
    if not columns.lower_first(study):
        candidates[LOWER_IS_POSITIVE] = _named(roles.scores[:1], columns.RANK_NAME)
    for setting, matches in candidates.items():
        for column in matches[:1]:
            key = f"note.maybe_{setting.name}"
            yield Message(key, column=column.name, remedy={setting.name: column.reference})


def _named(among: Sequence[Column], name: Pattern[str]) -> list[Column]:
    return [column for column in among if columns.is_named(column, name)]
