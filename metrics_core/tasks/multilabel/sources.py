"""Reads the truth or a model's output, from one column of sets or from a column for each label."""

import math
import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from metrics_core.metrics.multilabel.sets import from_masks, set_of
from metrics_core.numerics.masks import mask_of
from metrics_core.problems import Message, Refusal, Rule
from metrics_core.reading import MAX_CLASSES, Column, TypedColumn
from metrics_core.reading.values.cells import is_missing, polarity, shorten
from metrics_core.reading.values.classes import class_name, look_alikes, rows_with, sorted_names
from metrics_core.reading.values.conversions import from_percent
from metrics_core.study import Study, derived
from metrics_core.study.columns import PERCENT, VECTOR_CLASSES, numbers, table
from metrics_core.tasks.multilabel import cells
from metrics_core.tasks.multilabel.headings import PUNCTUATION
from metrics_core.tasks.multilabel.options import LABEL_SEPARATOR


class Source(NamedTuple):
    """Where sets or scores are written: in one column, or in a column for each of the `labels`.

    With a `width`, the one column holds vectors that have a position for each label.
    """

    name: str
    columns: tuple[Column, ...]
    labels: tuple[str, ...] = ()
    has_scores: bool = False
    width: int = 0

    @property
    def stem(self) -> str:
        """What the names of its columns share, such as `prob` for `prob_*`."""
        return self.name.replace("*", "").strip(PUNCTUATION) or self.name


@dataclass(frozen=True, eq=False)
class LabelSets:
    """A set for each line of the table, whose bits index `names`.

    The `declared` labels have a column or a position, and so count even if no row has them.
    """

    names: tuple[str, ...]
    sets: Sequence[int]
    declared: int
    typed: Sequence[TypedColumn]


@dataclass(frozen=True, eq=False)
class LabelScores:
    """A column of scores for some of the labels, by their places in `names`."""

    names: tuple[str, ...]
    columns: Mapping[int, Sequence[float]]
    typed: Sequence[TypedColumn]


@derived
def read_sets(study: Study, source: Source, truth: Source | None) -> LabelSets:
    """The truth's labels come first, so that every model numbers them alike."""
    known = read_sets(study, truth, None).names if truth else ()
    if not source.labels and not source.width:
        return _in_cells(study, source, known)
    labels = source.labels or _positions(study, source, truth)
    place = _numbered(source, known, labels)
    if source.width:
        values, column = _vectors(study, source, flags=True)
        masks, typed = [bytes(map((1.0).__eq__, one)) for one in values], [column]
    else:
        flags = [_flags(study, one) for one in source.columns]
        masks, typed = [mask for mask, _ in flags], [column for _, column in flags]
    bits = list(map(place.__getitem__, labels))
    sets = from_masks(zip(bits, masks, strict=True), table(study).row_count)
    return LabelSets(tuple(place), sets, set_of(bits), typed)


@derived
def read_scores(study: Study, source: Source, truth: Source) -> LabelScores:
    labels = source.labels or _positions(study, source, truth)
    place = _numbered(source, read_sets(study, truth, None).names, labels)
    typed: Sequence[TypedColumn]
    if source.width:
        values, column = _vectors(study, source, flags=False)
        typed = [column]
    else:
        read = [numbers(study, column) for column in source.columns]
        typed = read = [from_percent(table(study), one) for one in read] if study[PERCENT] else read
        values = [one.values for one in read]
    columns = dict(zip(map(place.__getitem__, labels), values, strict=True))
    return LabelScores(tuple(place), columns, typed)


def _in_cells(study: Study, source: Source, known: tuple[str, ...]) -> LabelSets:
    (column,) = source.columns
    texts = table(study).texts(column)
    different = dict.fromkeys(texts)
    unknown = set(filter(cells.is_unknown, different))
    filled = (cell for cell in different if cell not in unknown)
    read = cells.labels_in(filled, study[LABEL_SEPARATOR], known)
    own = dict.fromkeys(label for labels in read.values() for label in labels or ())
    place = _numbered(source, known, sorted_names(own))
    codes = {cell: set_of(map(place.__getitem__, read.get(cell) or ())) for cell in different}
    lines = map(codes.__getitem__, texts)
    typed = TypedColumn(
        column,
        _lines_with(texts, unknown),
        _lines_with(texts, {cell for cell, labels in read.items() if labels is None}),
        Message("multilabel.expected.set"),
        notes=(*look_alikes(tuple(place)), *_maybe_spaced(study, column, own)),
    )
    return LabelSets(tuple(place), bytes(lines) if len(place) <= 8 else list(lines), 0, [typed])


def _maybe_spaced(study: Study, column: Column, labels: Mapping[str, None]) -> list[Message]:
    """A note if a label is made of other labels with spaces between them."""
    joined = (one for one in labels if " " in one and all(map(labels.__contains__, one.split())))
    if study[LABEL_SEPARATOR] or not (name := next(joined, None)):
        return []
    about = {"name": shorten(name), "column": shorten(column.name)}
    return [Message("multilabel.note.spaced", **about, remedy={LABEL_SEPARATOR.name: "space"})]


def _lines_with(texts: Sequence[str], wanted: set[str]) -> list[int]:
    return [line for line, text in enumerate(texts) if text in wanted] if wanted else []


def _numbered(source: Source, known: Sequence[str], labels: Iterable[str]) -> dict[str, int]:
    names = dict.fromkeys([*known, *labels])
    if len(names) > MAX_CLASSES:
        about = {"column": shorten(source.name), "limit": MAX_CLASSES}
        raise Refusal(Message("multilabel.problem.too_many", **about))
    return {name: place for place, name in enumerate(names)}


def _flags(study: Study, column: Column) -> tuple[bytes, TypedColumn]:
    classes = table(study).classes(column, limit=None)
    meanings = list(enumerate(map(polarity, classes.names)))
    invalid = rows_with(classes.codes, {code for code, flag in meanings if flag is None})
    typed = TypedColumn(column, classes.missing, invalid, Message("multilabel.expected.flag"))
    return mask_of(classes.codes, {code for code, flag in meanings if flag}), typed


def _positions(study: Study, source: Source, truth: Source | None) -> tuple[str, ...]:
    """The label of each position in a vector: as typed, as in the truth, or else its number."""
    typed = [class_name(one) or one for one in re.split("[,，]", study[VECTOR_CLASSES] or "")]
    numbered = tuple(map(str, range(source.width)))
    if study[VECTOR_CLASSES] and len(set(typed)) == len(typed) == source.width:
        return tuple(typed)
    known = read_sets(study, truth, None).names if truth else ()
    if not study[VECTOR_CLASSES] and set(known) <= set(numbered):
        return numbered
    about = {"column": shorten(source.name), "size": source.width, "rule": Rule.LABEL_SETS}
    raise Refusal(
        Message("multilabel.problem.which_positions", **about),
        setting=VECTOR_CLASSES.name,
        choices=[",".join(known)] if len(known) == source.width else [],
    )


def _vectors(
    study: Study, source: Source, *, flags: bool
) -> tuple[Sequence[Sequence[float]], TypedColumn]:
    """A column of numbers for each position, with NaN on the lines that cannot be used."""
    (column,) = source.columns
    texts = table(study).texts(column)
    read = {text: cells.vector_in(text) for text in dict.fromkeys(texts)}
    good = {
        text: vector
        for text, vector in read.items()
        if vector and len(vector) == source.width and (not flags or set(vector) <= {0, 1})
    }
    missing = set(filter(is_missing, read.keys() - good.keys()))
    expected = Message(f"multilabel.expected.{'flags' if flags else 'scores'}", size=source.width)
    invalid = _lines_with(texts, read.keys() - good.keys() - missing)
    rows = (good.get(text) or [math.nan] * source.width for text in texts)
    scale = 100 if study[PERCENT] and not flags else 1
    values = [array("d", (x / scale for x in one)) for one in zip(*rows, strict=True)]
    return values, TypedColumn(column, _lines_with(texts, missing), invalid, expected)
