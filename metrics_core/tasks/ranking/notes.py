"""What a reader of ranking results should know."""

from collections.abc import Iterator, Sequence
from typing import Any

from metrics_core.formula.numbers import INTERMEDIATE_DECIMALS, result_text
from metrics_core.problems import Message, Rule
from metrics_core.reading import Column
from metrics_core.reading.shapes.names import OWNER_NAME, hinted, named
from metrics_core.reading.shapes.shaped import holds_ranks
from metrics_core.reading.values.names import Hint
from metrics_core.study import Study, derived
from metrics_core.study.advice import unused_columns
from metrics_core.study.columns import LOWER_IS_POSITIVE, SCORE, chosen_columns, table
from metrics_core.study.rows import taken_columns
from metrics_core.study.settings import Setting
from metrics_core.study.shapes import MODEL_COLUMN, shaped
from metrics_core.tasks.ranking import columns, items, judgements
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.results import at_k, overall, tie_ranges
from metrics_core.tasks.ranking.sample import listed_relevant, relevance, sample


@derived
def about_the_data(study: Study) -> list[Message]:
    """The notes that hold at every K."""
    data, (_, totals, all_ones, _) = sample(study), relevance(study)
    judged = shaped(study).judgements
    of_rows = [note for note in data.rows.notes if not judged or note not in judged.notes]
    if judged and study[MODEL_COLUMN]:
        # Such rows are the items that only other runs have retrieved.
        of_rows = [note for note in of_rows if note.key != "reading.left_out_missing"]
    notes = [*columns.roles(study).notes, *of_rows, *judgements.notes(study)]
    notes += [*_ranks(study), *_suggestions(study), *items.maybe_repeats(study)]
    if data.blank:
        key = "note.unjudged" if judged else "note.blank_grades"
        notes.append(Message(key, count=data.blank, rule=Rule.RELEVANCE))
    if judged and any(totals) and not any(listed_relevant(study)):
        notes.append(Message("note.nothing_found"))
    if data.negative:
        notes.append(Message("note.negative_grades", count=data.negative, rule=Rule.RELEVANCE))
    if len(totals) > 1 and (empty := totals.count(0)):
        notes.append(Message("note.nothing_relevant", count=empty, rule=Rule.ALL_RELEVANT))
    if not (all_ones or judged) and totals != listed_relevant(study):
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


def _ranks(study: Study) -> Iterator[Message]:
    """Says which columns rank lowest first because of their name."""
    told = chosen_columns(study, LOWER_IS_POSITIVE)
    others = [one for one in columns.roles(study).scores if one not in told]
    if ranks := [one for one in others if columns.ranks_lowest_first(study, one)]:
        highest = (*study[columns.HIGHER_IS_POSITIVE], *(one.reference for one in ranks))
        remedy = {columns.HIGHER_IS_POSITIVE.name: highest}
        yield Message("note.rank_column", columns=[one.name for one in ranks], remedy=remedy)


def _suggestions(study: Study) -> Iterator[Message]:
    """Notes that offer the columns whose names hint at a role."""
    roles, query = columns.roles(study), columns.query_column(study)
    used = [roles.label, *roles.scores, query, *taken_columns(study)]
    free = [column for column in table(study).columns if column not in used]
    # Without a header there are no names to go by, and a third column is most likely the query.
    owners = free if not table(study).has_header else named(free, OWNER_NAME)
    candidates: dict[Setting[Any], Sequence[Column]] = {}
    if query is None and not study[columns.ONE_LIST]:
        candidates[columns.QUERY] = [column for column in owners if not column.is_index]
    if not judgements.knows_totals(study):
        candidates[columns.TOTAL_RELEVANT] = named(free, columns.TOTAL_NAME)
    if not columns.lower_first(study) and not study[columns.HIGHER_IS_POSITIVE]:
        candidates[LOWER_IS_POSITIVE] = named(roles.scores[:1], columns.PLACE_NAME)
    is_given = bool(study[SCORE]) or study[MODEL_COLUMN] is not None
    if not is_given and not hinted(roles.scores, Hint.SCORE | Hint.PREDICTED):
        candidates[SCORE] = [column for column in free if holds_ranks(table(study), column)]
    yield from unused_columns(study, list(filter(None, used)), MODEL_COLUMN)
    for setting, matches in candidates.items():
        for column in matches[:1]:
            key = f"note.maybe_{setting.name}"
            yield Message(key, column=column.name, remedy={setting.name: column.reference})
