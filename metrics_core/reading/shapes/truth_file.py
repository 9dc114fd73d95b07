"""Joins a table with the truth in a second file: by ID, or by query and item."""

from collections.abc import Hashable, Sequence
from itertools import compress, count, islice, repeat

from metrics_core.problems import Message, Refusal
from metrics_core.reading.shapes import keys
from metrics_core.reading.shapes.names import hinted
from metrics_core.reading.shapes.partners import SUFFIX, Partners, namesake, partners, truth_column
from metrics_core.reading.shapes.shaped import (
    NO_ROW,
    Given,
    Judgements,
    Shaped,
    cells_at,
    origin_at,
    output_role,
    settled,
    unretrieved_table,
)
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import OUTPUT
from metrics_core.reading.values.table import Origin, Table

_EXAMPLES = 5


def in_file(file: str | Message, message: Message) -> Message:
    """The message, said of the truth file. The page then points at no line of the table."""
    return Message("shapes.in_file", file=file, message=message)


def with_truth(table: Table, truth: Table, file: str | Message, given: Given) -> Shaped:
    """The table with the truth file's columns at its right, blank where a row has no partner."""
    if truth.errors.rows:
        faults = (in_file(file, message) for message in truth.errors.messages)
        details = keys.first_details(faults, len(truth.errors.rows))
        raise Refusal(Message("shapes.bad_rows", file=file), details=details)
    origin = Origin(truth.lines(range(truth.row_count)), file)
    truth = settled(truth, {}, dict.fromkeys(range(len(truth.columns)), origin))
    key = partners(table, truth, given)
    label = truth_column(truth, key.theirs, given)
    if label is None and len(key.theirs) == 2:
        # A bare list of queries and items, as of what each user bought, lists the relevant ones.
        truth = truth.with_columns({"relevant": ["1"] * truth.row_count})
        label = truth.columns[-1]
        truth = settled(truth, {}, {label.index: origin})
    if label is None or label in key.theirs:
        raise Refusal(Message("shapes.no_truth", file=file), setting="label" if label else None)
    names = [column.name for column in key.ours]
    notes = [Message("shapes.note.joined", file=file, columns=names, label=shorten(label.name))]
    notes += [in_file(file, note) for note in truth.notes]
    shaped = _joined(table.with_columns({}, notes), truth, key, label, given)
    return shaped._replace(table=_with_output(shaped.table, namesake(label, table), given))


def _joined(table: Table, truth: Table, key: Partners, label: Column, given: Given) -> Shaped:
    """Gives each row the cells of the truth's row with its key, which no other row there has."""
    repeated = Message("shapes.repeated", columns=[column.name for column in key.ours])
    by_model = given("model_column")
    ours = keys.keys(table, key.ours) if by_model else keys.distinct_keys(table, key.ours, repeated)
    theirs = keys.distinct_keys(truth, key.theirs, repeated)
    row_of = dict(zip(theirs, count()))
    row_of.pop(None, None)
    rows = list(map(row_of.get, ours, repeat(NO_ROW)))
    unused = sorted(set(range(truth.row_count)).difference(rows))
    alone = list(compress(count(), map(NO_ROW.__eq__, rows)))
    if len(alone) == len(rows):
        _check_overlap(table, key.ours[0], truth, key.theirs[0])
    sides = ("no_truth", ours, alone), ("no_prediction", theirs, unused)
    notes = [_unpartnered(*side) for side in sides if side[2]]

    others = [one for one in truth.columns if one != label and one not in key.theirs]
    others = [one for one in others if truth.heading(one) and not namesake(one, table)]
    taken = {one.name.casefold() for one in table.columns}
    name = label.name + SUFFIX * (label.name.casefold() in taken)
    added = {name: label} | {one.name: one for one in others if one.name != name}
    result = table.with_columns({n: cells_at(truth, one, rows) for n, one in added.items()}, notes)
    new = result.columns[len(table.columns) :]
    roles = {"label": new[:1], "id": key.ours[-1:]}
    origins = dict.fromkeys((one.index for one in new), origin_at(truth, label, rows))
    if len(key.ours) == 1:
        return Shaped(settled(result, roles, origins))
    judged = set(truth.classes(key.theirs[0], limit=None).names)
    lacking = [row for row in unused if theirs[row]]
    grades = cells_at(truth, label, lacking)
    unretrieved = unretrieved_table(truth, key.theirs[0], label, lacking, grades)
    result = settled(result, {**roles, "query": key.ours[:1]}, origins)
    return Shaped(result, Judgements(judged, unretrieved, notes))


def _check_overlap(table: Table, ours: Column, truth: Table, theirs: Column) -> None:
    """Refuses files that share no ID, or no query. A run may well retrieve no judged item."""
    own, other = table.classes(ours, limit=None).names, truth.classes(theirs, limit=None).names
    if set(own).isdisjoint(other):
        message = Message(
            "shapes.no_partner",
            ours=shorten(ours.name),
            theirs=shorten(theirs.name),
            own=listed(own, _EXAMPLES),
            other=listed(other, _EXAMPLES),
        )
        raise Refusal(message)


def _unpartnered(kind: str, row_keys: Sequence[Hashable], rows: Sequence[int]) -> Message:
    names = [keys.key_text(row_keys[row] or "—") for row in islice(rows, _EXAMPLES + 1)]
    return Message(f"shapes.note.{kind}", count=len(rows), names=listed(names, _EXAMPLES))


def _with_output(table: Table, namesake: Column | None, given: Given) -> Table:
    """Takes the column that is named as the truth is, as in Kaggle's files, for the prediction."""
    if namesake is None or any(map(given, ("score", "predicted", "probability", "model_column"))):
        return table
    own = [one for one in table.columns if one not in table.truth_file_columns()]
    # With nothing else to choose from, the calculator itself knows best what the column holds.
    if len(own) == 2 or hinted(own, OUTPUT):
        return table
    label = table.find(table.layout.roles["label"][0], "label")
    return settled(table, {output_role(table, namesake, label, given): [namesake]})
