"""Gives each model a column, in a table that has one row for each model and ID."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import compress, count
from operator import ne

from metrics_core.problems import Message, Refusal
from metrics_core.reading.limits import check_rows
from metrics_core.reading.shapes import keys
from metrics_core.reading.shapes.model_roles import LongRoles, long_roles, wide_roles
from metrics_core.reading.shapes.shaped import NO_ROW, Given, cells_at, lines_at, origin_at, settled
from metrics_core.reading.values.cells import any_number, is_missing, listed, shorten
from metrics_core.reading.values.classes import Classes, class_name
from metrics_core.reading.values.column import Column, TypedColumn
from metrics_core.reading.values.selection import select_rows
from metrics_core.reading.values.table import Table

MAX_MODELS = 100


class _Samples:
    """The rows in use, by their key. `first` has each sample's first row."""

    def __init__(self, table: Table, row_keys: Sequence[Hashable], rows: Sequence[int]) -> None:
        self._table, self.rows = table, rows
        own = list(map(row_keys.__getitem__, rows))
        place = dict(zip(dict.fromkeys(own), count()))
        self.of_row = list(map(place.__getitem__, own))
        self.first = sorted(dict(zip(reversed(self.of_row), reversed(rows), strict=True)).values())

    def conflicts(self, column: Column, sources: list[int]) -> Iterator[tuple[int, int]]:
        """Each row whose cell contradicts its sample's, with the row that said otherwise.

        `sources` is each sample's row for this column. It moves on from a cell that is missing.
        """
        texts = self._table.texts(column)
        firsts = map(texts.__getitem__, map(self.first.__getitem__, self.of_row))
        differs = map(ne, map(texts.__getitem__, self.rows), firsts)
        for row, sample in compress(zip(self.rows, self.of_row, strict=True), differs):
            if is_missing(texts[sources[sample]]):
                sources[sample] = row
            elif not _agree(texts[row], texts[sources[sample]]):
                yield row, sources[sample]


def _agree(cell: str, earlier: str) -> bool:
    if is_missing(cell) or class_name(cell) == class_name(earlier):
        return True
    return any_number(cell) is not None and any_number(cell) == any_number(earlier)


def models_as_columns(table: Table, given: Given, limited: bool) -> Table:
    """One row for each ID. Further models go at the right, so that columns keep their numbers."""
    roles = long_roles(table, given)
    row_keys = keys.keys(table, roles.key)
    nameless = [row for row, key in enumerate(row_keys) if key is None]
    models = table.classes(roles.model, limit=None)
    needed = [models, TypedColumn(roles.key[-1], nameless, (), models.expected)]
    skips = bool(table.errors.rows) and given("skip_invalid") not in ((), ("false",))
    selection = select_rows(table, needed, skips)
    samples = _Samples(table, row_keys, selection.rows)
    rows_of = _rows_by_model(models, samples, limited)
    if sum(len(rows) - rows.count(NO_ROW) for rows in rows_of.values()) < selection.used:
        # One row has taken another's place. This finds out which, and refuses them.
        problem = Message("shapes.repeated_pair", columns=[one.name for one in roles.key])
        keys.distinct_keys(table, (*roles.key, roles.model), problem)

    header = list(map(table.heading, table.columns))
    # The column of the file that each new one is taken from, and its row there for each sample.
    parts, varying = _shared_columns(table, roles, samples)
    parts[roles.model.index] = roles.model, [NO_ROW] * len(samples.first)
    places = [roles.output.index, *range(len(header), len(header) + len(rows_of) - 1)]
    for place, (name, rows) in zip(places, rows_of.items(), strict=True):
        header[place : place + 1], parts[place : place + 1] = [name], [(roles.output, rows)]

    column = shorten(roles.output.name)
    notes = [
        *selection.notes,
        Message("shapes.note.models", column=column, models=listed([*rows_of])),
    ]
    if varying:
        notes.append(Message("shapes.note.varying", columns=listed([one.name for one in varying])))
    origins = {
        place: origin_at(table, source, rows)
        for place, (source, rows) in enumerate(parts)
        if rows != samples.first or source.index in table.layout.origins
    }
    layout = replace(table.layout, roles={}, origins=origins)
    cells = [cells_at(table, *part) for part in parts]
    wide = Table.of_cells(layout, header, lines_at(table, samples.first), cells, notes=notes)
    outputs = [wide.columns[place] for place in places]
    return settled(wide, wide_roles(table, roles, wide, outputs, given))


def _rows_by_model(classes: Classes, samples: _Samples, limited: bool) -> dict[str, list[int]]:
    """Each model's row for every sample, with the models in the order of the file."""
    names = [classes.names[classes.codes[row]] for row in samples.rows]
    order = dict.fromkeys(names)
    if len(order) > MAX_MODELS:
        column = shorten(classes.column.name)
        message = Message("shapes.too_many_models", column=column, most=MAX_MODELS)
        raise Refusal(message, setting="model_column")
    if limited:
        check_rows(len(order) * len(samples.first))
    models = {name: [NO_ROW] * len(samples.first) for name in order}
    for name, sample, row in zip(names, samples.of_row, samples.rows, strict=True):
        models[name][sample] = row
    return models


def _shared_columns(
    table: Table, roles: LongRoles, samples: _Samples
) -> tuple[list[tuple[Column, list[int]]], list[Column]]:
    """Every column with its row for each sample, and those emptied for having no single value."""
    parts, varying = [], []
    for column in table.columns:
        sources = samples.first[:]
        conflicts = samples.conflicts(column, sources)
        if column == roles.label:
            _refuse_conflicts(table, column, list(conflicts))
        elif column not in (*roles.key, roles.model, roles.output) and any(conflicts):
            sources = [NO_ROW] * len(sources)
            varying.append(column)
        parts.append((column, sources))
    return parts, varying


def _refuse_conflicts(table: Table, label: Column, conflicts: Sequence[tuple[int, int]]) -> None:
    def detail(row: int, earlier: int) -> Message:
        text, first = (shorten(table.cell(at, label)) for at in (row, earlier))
        at = table.line_of(earlier)
        return table.at_cell("shapes.differs", row, label, text=text, first=first, at=at)

    if conflicts:
        details = keys.first_details((detail(*pair) for pair in conflicts), len(conflicts))
        raise Refusal(Message("shapes.two_truths", column=shorten(label.name)), details=details)
