"""Columns of binary labels, and which of their two classes is positive."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import any_number, listed, polarity, shorten
from metrics_core.reading.values.classes import Classes, class_key, class_name, recode, rows_with
from metrics_core.reading.values.column import Column, TypedColumn
from metrics_core.reading.values.pairing import paired
from metrics_core.reading.values.table import Table

# What all spellings of one class share: a known polarity, or else a name.
_Key = bool | str

_EXTRA_CLASSES = 3
_EXTRA_SHARE = 0.25
_SLIP_SHARE = 0.45


@dataclass(frozen=True, eq=False)
class Labels(TypedColumn):
    """A binary column. `flags` is 1 for a positive row; `choices` may be made positive."""

    flags: bytes
    positive: str
    negative: str | None
    choices: tuple[str, ...]


class _ClassCounts:
    """The size of each class in some columns, with its spellings merged."""

    def __init__(self, columns: Sequence[Classes], chosen: str | None) -> None:
        spellings: Counter[str] = Counter()
        for classes in columns:
            spellings.update(dict(zip(classes.names, classes.sizes(), strict=True)))
        has_both_negatives = {0, -1} <= set(map(any_number, spellings))
        self._negatives_differ = has_both_negatives and any_number(chosen or "") in (0, -1)
        self._case_matters = len(spellings) == 2 and len(set(map(str.casefold, spellings))) == 1
        self.sizes: Counter[_Key] = Counter()
        self.names: dict[_Key, str] = {}
        for name, size in spellings.most_common():
            self.sizes[self.key(name)] += size
            self.names.setdefault(self.key(name), name)
        in_truth = set(map(self.key, columns[0].names))
        self.by_size = sorted(self.sizes, key=lambda key: (key not in in_truth, -self.sizes[key]))

    def key(self, name: str) -> _Key:
        known = polarity(name)
        if known is None or (known is False and self._negatives_differ):
            return name if self._case_matters else name.casefold()
        return known

    def opposite(self, key: _Key) -> _Key | None:
        if isinstance(key, bool) and (not key) in self.sizes:
            return not key
        return next((other for other in self.by_size if other != key), None)

    def choices(self) -> tuple[str, ...]:
        return tuple(sorted(self.names[key] for key in self.by_size[:12]))


def binary_labels(
    table: Table, columns: Sequence[Column], positive: str | None, pairs: str | None = None
) -> tuple[Labels, ...]:
    """The truth, then any columns of predicted labels, read with one pair of classes.

    `pairs` says which true class each predicted one stands for, as in `LABEL_0=0,LABEL_1=1`.
    """
    parsed = [_binary_classes(table, column, first=column == columns[0]) for column in columns]
    parsed[1:] = [paired(parsed[0], predicted, pairs, class_key) for predicted in parsed[1:]]
    chosen = None if positive is None else class_name(positive) or positive
    counts = _ClassCounts(parsed, chosen)
    truth = shorten(columns[0].name)
    positive_key = _positive_key(counts, chosen, truth)
    negative_key = counts.opposite(positive_key)
    positive_name = counts.names.get(positive_key, chosen or "1")
    negative_name = None if negative_key is None else counts.names[negative_key]

    notes = []
    for one in parsed if negative_key is False else ():
        if {0, -1} <= set(map(any_number, one.names)):
            notes.append(Message("reading.both_negatives", column=shorten(one.column.name)))
    if isinstance(positive_key, str) and positive_key not in counts.sizes:
        notes.append(Message("reading.no_positive_row", name=shorten(positive_name), column=truth))
    expected = Message(
        "reading.expected.either_label",
        positive=shorten(positive_name),
        negative=shorten(negative_name or "0"),
    )
    choices = (positive_name,) if negative_name is None else (positive_name, negative_name)

    def labels(classes: Classes) -> Labels:
        keys = list(map(counts.key, classes.names))
        extras = {code for code, key in enumerate(keys) if key not in (positive_key, negative_key)}
        flags = recode(classes.codes, [*(key == positive_key for key in keys), False])
        return Labels(
            classes.column,
            classes.missing,
            rows_with(classes.codes, extras),
            expected,
            bytes(flags),
            positive_name,
            negative_name,
            choices,
            notes=(*notes, *classes.notes),
        )

    return tuple(map(labels, parsed))


def _binary_classes(table: Table, column: Column, first: bool) -> Classes:
    """The column's classes. Refuses if those beyond two are too many to be typos."""
    try:
        classes = table.classes(column)
    except Refusal:
        values = list(dict.fromkeys(table.sample(column)))
    else:
        counts = _ClassCounts([classes], None)
        extras = [counts.sizes[key] for key in counts.by_size[2:]]
        # In a short table a few slips are a large share, but no two of them are alike.
        share = _SLIP_SHARE if set(extras) == {1} else _EXTRA_SHARE
        if len(extras) < _EXTRA_CLASSES or sum(extras) <= share * counts.sizes.total():
            return classes
        values = list(classes.names)
    raise Refusal(
        Message("reading.not_binary", column=shorten(column.name), values=listed(values, 6)),
        setting="label" if first else "predicted",
        choices=[other.reference for other in table.columns if not other.is_index],
    )


def _positive_key(counts: _ClassCounts, chosen: str | None, truth: str) -> _Key:
    known = [key for key in counts.sizes if isinstance(key, bool)]
    choices = counts.choices()
    if chosen is None:
        if len(known) in (2, len(counts.sizes)):
            return True
        message = Message("reading.which_positive", column=truth, values=listed(choices))
    else:
        key = counts.key(chosen)
        # The positive class may be absent, if it is the same kind of label as the negative.
        if key in counts.sizes or (len(counts.sizes) < 2 and isinstance(key, bool) == bool(known)):
            return key
        message = Message(
            "reading.unknown_positive", name=shorten(chosen), column=truth, values=listed(choices)
        )
    raise Refusal(message, setting="positive", choices=choices)
