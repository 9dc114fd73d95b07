"""Which column is the truth, and which holds the scores or predictions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles.probabilities import find_classes, match_probabilities
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import any_number, listed, shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import Says
from metrics_core.reading.values.selection import select_rows
from metrics_core.reading.values.table import Table

_TRUTH = Says.TRUE | Says.LABEL | Says.GRADE
_OUTPUT = Says.PREDICTED | Says.SCORE


@dataclass(frozen=True)
class Roles:
    label: Column
    scores: tuple[Column, ...] = ()
    predicted: tuple[Column, ...] = ()
    probabilities: tuple[Column, ...] = ()
    notes: tuple[Message, ...] = ()


class _Casting:
    """The columns that have no role yet, and the one way of giving them one."""

    def __init__(self, table: Table, taken: Sequence[Column]) -> None:
        if len(table.columns) < 2:
            setting = "separator" if table.layout.separator else None
            raise Refusal(Message("reading.one_column"), setting=setting)
        if len(table.faults.rows) == table.row_count:
            # No guess about the columns means anything, and the rows say why.
            select_rows(table, (), skip_invalid=False)
        self.table = table
        self.notes: list[Message] = []
        self.free = [
            Profile(table, column)
            for column in table.columns
            if not column.is_index
            and column not in taken
            and (table.heading(column) or len(table.columns) == 2 or not table.is_blank(column))
        ]

    def given(self, references: Sequence[str], setting: str) -> tuple[Column, ...]:
        columns = tuple(dict.fromkeys(self.table.find(text, setting) for text in references))
        self.free = [profile for profile in self.free if profile.column not in columns]
        return columns

    def given_truth(self, reference: str | None, outputs: Sequence[Column]) -> Profile | None:
        if reference is None:
            return None
        (column,) = self.given([reference], "label")
        if column in outputs:
            raise Refusal(
                Message("reading.two_roles", column=shorten(column.name)),
                setting="label",
                choices=[other.reference for other in self.table.columns if other not in outputs],
            )
        return Profile(self.table, column)

    def saying(self, says: Says, fits: Callable[[Profile], bool] = bool) -> list[Profile]:
        return [profile for profile in self.free if profile.says & says and fits(profile)]

    def unnamed(self, fits: Callable[[Profile], bool] = bool) -> list[Profile]:
        return [profile for profile in self.free if not profile.says and fits(profile)]

    def last_left(self) -> list[Profile]:
        return self.free if len(self.free) == 1 and self.free[0].says != Says.ID else []

    def pick(self, setting: str, *tiers: Sequence[Profile]) -> Profile:
        """The first tier that has candidates decides: one is taken, several are asked about."""
        candidates = next((tier for tier in tiers if tier), ())
        if len(candidates) != 1:
            raise self.question(setting, candidates)
        chosen = candidates[0]
        self.free = [profile for profile in self.free if profile is not chosen]
        return chosen

    def question(self, setting: str, candidates: Sequence[Profile]) -> Refusal:
        columns = [profile.column for profile in candidates or self.free] or self.table.columns
        message = Message(
            f"reading.{'which' if candidates else 'no'}_column.{setting}",
            columns=listed([column.name for column in columns]),
        )
        details = [Message("reading.maybe_decimal_commas")] if self._may_be_split_numbers() else []
        choices = [column.reference for column in sorted(columns, key=lambda one: one.index)]
        return Refusal(message, details=details, setting=setting, choices=choices)

    def first_of_pair(self) -> list[Profile]:
        """Of two columns whose names say nothing, the first is the truth."""
        if len(self.free) != 2 or any(profile.says for profile in self.free):
            return []
        return self.free[:1]

    def partner_of_output(self) -> list[Profile]:
        """Of two columns, the one beside the prediction is the truth."""
        for says in (Says.PREDICTED, Says.SCORE):
            if len(self.free) == 2 and len(self.saying(says)) == 1:
                return [one for one in self.free if not one.says & (says | Says.ID)]
        return []

    def note_order(self, truth: Profile, other: Column) -> None:
        """With a header, a user may expect the names to have been understood."""
        if self.table.has_header and not truth.says and not Profile(self.table, other).says:
            self.note("reading.by_order", truth.column, other)

    def note(self, key: str, truth: Column, other: Column) -> None:
        self.notes.append(Message(key, label=shorten(truth.name), other=shorten(other.name)))

    def _may_be_split_numbers(self) -> bool:
        table = self.table
        if table.has_header or table.layout.separator != "comma" or len(table.columns) > 4:
            return False
        rows = [cells for _, cells in table.preview(20)]
        return len(rows[0]) > 2 and all("".join(cells[-2:]).isdecimal() for cells in rows)


def _is_binary(profile: Profile) -> bool:
    return profile.is_binary


def _is_numeric(profile: Profile) -> bool:
    return profile.is_numeric


def binary_roles(
    table: Table,
    label: str | None,
    scores: Sequence[str],
    predicted: Sequence[str],
    taken: Sequence[Column] = (),
) -> Roles:
    """Exactly one of `scores` and `predicted` comes back with columns."""
    if scores and predicted:
        raise Refusal(Message("reading.scores_or_predicted"), setting="predicted")
    casting = _Casting(table, taken)
    score_columns = casting.given(scores, "score")
    label_columns = casting.given(predicted, "predicted")
    outputs = score_columns + label_columns
    truth = casting.given_truth(label, outputs) or _binary_truth(casting, bool(outputs))
    if not outputs:
        output, holds_labels = _binary_output(casting, truth)
        score_columns, label_columns = ((), (output,)) if holds_labels else ((output,), ())
        nameless = not truth.says and not Profile(table, output).says
        if label is None and nameless and output.index < truth.column.index:
            casting.note("reading.swapped", truth.column, output)
        elif label is None and holds_labels:
            casting.note_order(truth, output)
    return Roles(truth.column, score_columns, label_columns, notes=tuple(casting.notes))


def _binary_truth(casting: _Casting, output_given: bool) -> Profile:
    labelled = casting.saying(Says.LABEL | Says.GRADE, _is_binary)
    unnamed = casting.unnamed(_is_binary)
    if len(labelled) == 1 and not casting.saying(Says.PREDICTED, _is_binary):
        # With no other column for the prediction, `label` may be it and its like the truth.
        rivals = [one for one in unnamed if one.classes.keys() == labelled[0].classes.keys()]
        if len(casting.free) > (1 if output_given else 2):
            labelled += rivals
    if not output_given and casting.first_of_pair():
        first, second = casting.free
        swap = (second.is_binary and not first.is_binary and first.is_numeric) or (
            second.is_known_binary and first.is_numeric and first.has_fractions
        )
        unnamed = [second if swap and not first.is_known_binary else first]
    misfits = casting.saying(Says.TRUE | Says.LABEL, lambda one: not one.has_fractions)
    return casting.pick(
        "label",
        casting.saying(Says.TRUE, _is_binary),
        [one for one in misfits if one.says == Says.TRUE] and misfits,
        labelled,
        misfits + unnamed if len(casting.free) > 2 else misfits,
        unnamed,
        casting.last_left() if output_given else casting.partner_of_output(),
    )


def _binary_output(casting: _Casting, truth: Profile) -> tuple[Column, bool]:
    """The model's column, and whether it holds predicted labels rather than scores."""

    def is_labels(profile: Profile) -> bool:
        named_score = Says.SCORE in profile.says and profile.is_numeric
        return not named_score and profile.holds_labels_like(truth)

    def is_scores(profile: Profile) -> bool:
        return profile.is_numeric and not is_labels(profile)

    decisions = casting.saying(Says.PREDICTED, is_labels)
    named = casting.saying(_OUTPUT, is_scores)
    unnamed = [] if named else casting.unnamed(is_scores)
    if unnamed and (others := casting.saying(_OUTPUT)):
        # A nameless number beside `y_pred`, or beside an empty `score`, may be someone's age.
        raise casting.question("score", unnamed + others)
    if named or unnamed:
        chosen = casting.pick("score", named, unnamed)
        if decisions and _is_confidence(chosen, decisions[0]):
            casting.note("reading.maybe_confidence", decisions[0].column, chosen.column)
        return chosen.column, False
    spoiled = [] if decisions else casting.saying(Says.SCORE)
    labels = decisions or casting.unnamed(is_labels) + casting.saying(Says.LABEL, is_labels)
    if labels and not spoiled:
        return casting.pick("predicted", labels).column, True
    ratings = casting.saying(Says.GRADE, is_scores)
    last = casting.pick(
        "score", spoiled, casting.saying(Says.PREDICTED), ratings, casting.last_left()
    )
    is_words = last.shares_classes(truth) and not last.is_numeric and Says.SCORE not in last.says
    return last.column, is_words


def _is_confidence(scores: Profile, decisions: Profile) -> bool:
    """The probability of whichever class was predicted never falls below a half."""
    return len(decisions.classes) > 1 and all(0.5 <= value <= 1 for value in scores.numbers)


def multiclass_roles(
    table: Table,
    label: str | None,
    predicted: Sequence[str],
    probabilities: Sequence[str],
    taken: Sequence[Column] = (),
) -> Roles:
    """At least one of `predicted` and `probabilities` comes back with columns."""

    def is_classes(profile: Profile) -> bool:
        return not profile.has_fractions or len(casting.free) <= 2

    casting = _Casting(table, taken)
    decisions = casting.given(predicted, "predicted")
    chances = casting.given(probabilities, "probability")
    truth = casting.given_truth(label, decisions + chances) or casting.pick(
        "label",
        casting.saying(Says.TRUE, is_classes),
        _without_rival(casting.saying(Says.LABEL | Says.GRADE, is_classes), casting),
        [] if decisions or chances else casting.first_of_pair() or casting.partner_of_output(),
        casting.unnamed(is_classes),
        casting.last_left(),
    )
    if not chances and len(decisions) < 2:
        chances = casting.given(_probability_references(casting, truth), "probability")
    if not decisions:
        named = casting.saying(Says.PREDICTED, lambda one: is_classes(one) and not chances)
        named = named or casting.saying(Says.PREDICTED, truth.shares_classes)
        if named or not chances:
            alike = casting.unnamed(truth.shares_classes)
            alike += casting.saying(Says.LABEL, truth.shares_classes)
            last = [one for one in casting.last_left() if truth.has_fractions >= one.has_fractions]
            if not (named or alike or last or chances):
                _refuse_unmatched_probabilities(casting, truth)
            decisions = (casting.pick("predicted", named, alike, last).column,)
            if label is None:
                casting.note_order(truth, decisions[0])
    return Roles(truth.column, (), decisions, chances, tuple(casting.notes))


def _without_rival(labelled: list[Profile], casting: _Casting) -> list[Profile]:
    """In `label,truth` both names suggest the truth, but only `label` is ever the prediction."""
    if len(labelled) == 2 and len(casting.free) == 2:
        return [one for one in labelled if "truth" in one.column.name.lower()] or labelled
    return labelled


def _probability_references(casting: _Casting, truth: Profile) -> list[str]:
    """The columns named after the classes, if each class has exactly one."""
    candidates = [one.column for one in casting.free if one.is_probability]
    if len(candidates) < 2 or not casting.table.has_header:
        return []
    table = casting.table
    names = table.classes(truth.column).names
    found = find_classes(names, candidates)
    if sorted(name for name in found if name) != sorted(names):
        return []
    matched = [column for column, name in zip(candidates, found, strict=True) if name]
    # A class that is never the truth has a column too: it shows in the rows' sums.
    fuller = [
        one.column
        for one in casting.free
        if one.column in matched
        or (one.is_probability and one.has_fractions and one.says != Says.ASIDE)
    ]
    if fuller != matched and _sum_to_one(table, fuller):
        matched = fuller
    return [column.reference for column in matched] if len(matched) > 1 else []


def _refuse_unmatched_probabilities(casting: _Casting, truth: Profile) -> None:
    """Asking for a predicted column would hide why these were not read as probabilities."""
    columns = [one.column for one in casting.free if one.is_numeric and one.has_fractions]
    if len(columns) < 2 or not casting.table.has_header:
        return
    names = casting.table.classes(truth.column).names
    if sum(map(bool, find_classes(names, columns))) < 2:
        return
    every = [one.column for one in casting.free if one.is_numeric]
    match_probabilities(names, every)
    named = [column for column, name in zip(every, find_classes(names, every), strict=True) if name]
    message = Message("reading.not_probabilities", columns=listed([one.name for one in named]))
    raise Refusal(message, setting="probability")


def _sum_to_one(table: Table, columns: Sequence[Column]) -> bool:
    rows = zip(*map(table.sample, columns), strict=True)
    close = [abs(sum(any_number(cell) or 0 for cell in row) - 1) <= 0.011 for row in rows]
    return sum(close) * 2 > len(close)


def regression_roles(
    table: Table, label: str | None, predicted: Sequence[str], taken: Sequence[Column] = ()
) -> Roles:
    casting = _Casting(table, taken)
    outputs = casting.given(predicted, "predicted")
    truth = casting.given_truth(label, outputs) or _numeric_truth(casting, bool(outputs))
    if not outputs:
        outputs = (_numeric_output(casting, "predicted", Says.PREDICTED, Says.SCORE),)
        if label is None:
            casting.note_order(truth, outputs[0])
    return Roles(truth.column, predicted=outputs, notes=tuple(casting.notes))


def ranking_roles(
    table: Table, label: str | None, scores: Sequence[str], taken: Sequence[Column] = ()
) -> Roles:
    casting = _Casting(table, taken)
    outputs = casting.given(scores, "score")
    if label is None and not outputs and casting.first_of_pair():
        first, second = casting.free
        if first.has_fractions and second.is_numeric and not second.has_fractions:
            casting.note("reading.swapped", second.column, first.column)
            return Roles(second.column, (first.column,), notes=tuple(casting.notes))
    truth = casting.given_truth(label, outputs) or _numeric_truth(casting, bool(outputs))
    if not outputs:
        outputs = (_numeric_output(casting, "score", _OUTPUT, Says.NOTHING),)
        if label is None:
            casting.note_order(truth, outputs[0])
    return Roles(truth.column, scores=outputs, notes=tuple(casting.notes))


def _numeric_truth(casting: _Casting, output_given: bool) -> Profile:
    unnamed = casting.unnamed(_is_numeric)
    named = casting.saying(_TRUTH)
    only_pair = len(unnamed) == 2 and not output_given and not casting.saying(_OUTPUT)
    return casting.pick(
        "label",
        casting.saying(Says.TRUE, _is_numeric),
        casting.saying(_TRUTH, _is_numeric),
        # An empty or mistyped `actual` must not hand its role to some other number.
        casting.saying(Says.TRUE),
        casting.last_left() if output_given else casting.first_of_pair(),
        [] if output_given else casting.partner_of_output(),
        unnamed[:1] if only_pair and not casting.table.has_header else unnamed + named,
    )


def _numeric_output(casting: _Casting, setting: str, says: Says, may_say: Says) -> Column:
    return casting.pick(
        setting,
        casting.saying(says, _is_numeric),
        casting.saying(says),
        casting.saying(may_say, _is_numeric) + casting.unnamed(_is_numeric),
        [one for one in casting.last_left() if one.says != Says.ASIDE],
    ).column
