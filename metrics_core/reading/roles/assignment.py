"""Assigns roles to a table's columns, for each task."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles.probabilities import find_classes, match_probabilities
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.cells import any_number, listed, shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import Hint
from metrics_core.reading.values.selection import select_rows
from metrics_core.reading.values.table import Table

_TRUTH = Hint.TRUE | Hint.LABEL | Hint.GRADE
_OUTPUT = Hint.PREDICTED | Hint.SCORE
_is_binary, _is_numeric = attrgetter("is_binary"), attrgetter("is_numeric")


@dataclass(frozen=True)
class Roles:
    """The columns of the truth (`label`) and of the outputs, with notes on any guesses."""

    label: Column
    scores: tuple[Column, ...] = ()
    predicted: tuple[Column, ...] = ()
    probabilities: tuple[Column, ...] = ()
    notes: tuple[Message, ...] = ()


class RoleAssigner:
    """Gives roles to the `free` columns, and asks the user when a choice is unclear."""

    def __init__(self, table: Table, taken: Sequence[Column]) -> None:
        if len(table.columns) < 2:
            setting = "separator" if table.layout.separator else None
            raise Refusal(Message("reading.one_column"), setting=setting)
        if len(table.errors.rows) == table.row_count:
            # Every row is invalid, so refuse with their errors instead of guessing.
            select_rows(table, (), skip_invalid=False)
        self.table = table
        self.notes: tuple[Message, ...] = ()
        self.free = [
            Profile(table, column)
            for column in table.columns
            if not column.is_index
            and column not in taken
            and (table.heading(column) or len(table.columns) == 2 or not table.is_blank(column))
        ]

    def take(self, references: Sequence[str], setting: str) -> tuple[Column, ...]:
        columns = tuple(dict.fromkeys(self.table.find(text, setting) for text in references))
        self.free = [profile for profile in self.free if profile.column not in columns]
        return columns

    def take_truth(self, reference: str | None, outputs: Sequence[Column]) -> Profile | None:
        if reference is None:
            return None
        (column,) = self.take([reference], "label")
        if column in outputs:
            raise Refusal(
                Message("reading.two_roles", column=shorten(column.name)),
                setting="label",
                choices=[other.reference for other in self.table.columns if other not in outputs],
            )
        return Profile(self.table, column)

    def named(self, hint: Hint, fits: Callable[[Profile], bool] = bool) -> list[Profile]:
        return [profile for profile in self.free if profile.hint & hint and fits(profile)]

    def unnamed(self, fits: Callable[[Profile], bool] = bool) -> list[Profile]:
        return [profile for profile in self.free if not profile.hint and fits(profile)]

    def only_free(self) -> list[Profile]:
        return self.free if len(self.free) == 1 and self.free[0].hint != Hint.ID else []

    def pick(self, setting: str, *tiers: Sequence[Profile]) -> Profile:
        """Takes the sole candidate of the first non-empty tier, or else asks the user."""
        candidates = next((tier for tier in tiers if tier), ())
        if len(candidates) != 1:
            raise self.ask(setting, candidates)
        chosen = candidates[0]
        self.free.remove(chosen)
        return chosen

    def ask(self, setting: str, candidates: Sequence[Profile]) -> Refusal:
        columns = [profile.column for profile in candidates or self.free] or self.table.columns
        message = Message(
            f"reading.{'which' if candidates else 'no'}_column.{setting}",
            columns=listed([column.name for column in columns]),
        )
        details = [Message("reading.maybe_decimal_commas")] if self._may_be_split_numbers() else []
        choices = [column.reference for column in sorted(columns, key=lambda one: one.index)]
        return Refusal(message, details=details, setting=setting, choices=choices)

    def first_of_pair(self) -> list[Profile]:
        """The first of two free columns, if their names give no hint."""
        return self.free[:1] if len(self.free) == len(self.unnamed()) == 2 else []

    def beside_output(self) -> list[Profile]:
        """The other of two free columns, if one is named as the output."""
        for hint in (Hint.PREDICTED, Hint.SCORE):
            if len(self.free) == 2 and len(self.named(hint)) == 1:
                return [one for one in self.free if not one.hint & (hint | Hint.ID)]
        return []

    def note_order(self, truth: Profile, other: Column) -> None:
        """Notes that the roles came from column order, since the header gave no hint."""
        if self.table.has_header and not truth.hint and not Profile(self.table, other).hint:
            self.note("reading.by_order", truth.column, other)

    def note(self, key: str, truth: Column, other: Column) -> None:
        self.notes += (Message(key, label=shorten(truth.name), other=shorten(other.name)),)

    def _may_be_split_numbers(self) -> bool:
        table = self.table
        if table.has_header or table.layout.separator != "comma" or len(table.columns) > 4:
            return False
        rows = [cells for _, cells in table.preview(20)]
        return len(rows[0]) > 2 and all("".join(cells[-2:]).isdecimal() for cells in rows)


def binary_roles(
    table: Table,
    label: str | None,
    scores: Sequence[str],
    predicted: Sequence[str],
    taken: Sequence[Column] = (),
) -> Roles:
    """The truth and either scores or predicted labels, guessed where not given."""
    if scores and predicted:
        raise Refusal(Message("reading.scores_or_predicted"), setting="predicted")
    assigner = RoleAssigner(table, taken)
    outputs = assigner.take(scores, "score") + assigner.take(predicted, "predicted")
    holds_labels = bool(predicted)
    truth = assigner.take_truth(label, outputs) or _binary_truth(assigner, bool(outputs))
    if not outputs:
        output, holds_labels = _binary_output(assigner, truth)
        outputs = (output,)
        nameless = not truth.hint and not Profile(table, output).hint
        if label is None and nameless and output.index < truth.column.index:
            assigner.note("reading.swapped", truth.column, output)
        elif label is None and holds_labels:
            assigner.note_order(truth, output)
    if holds_labels:
        return Roles(truth.column, predicted=outputs, notes=assigner.notes)
    return Roles(truth.column, scores=outputs, notes=assigner.notes)


def _binary_truth(assigner: RoleAssigner, output_given: bool) -> Profile:
    labelled = assigner.named(Hint.LABEL | Hint.GRADE, _is_binary)
    unnamed = assigner.unnamed(_is_binary)
    if len(labelled) == 1 and not assigner.named(Hint.PREDICTED, _is_binary):
        # With no other prediction column, `label` may be it, and a similar one the truth.
        alike = [one for one in unnamed if one.classes.keys() == labelled[0].classes.keys()]
        if len(assigner.free) > (1 if output_given else 2):
            labelled += alike
    if not output_given and assigner.first_of_pair():
        first, second = assigner.free
        swap = (second.is_binary and not first.is_binary and first.is_numeric) or (
            second.is_known_binary and first.has_fractions
        )
        unnamed = [second if swap and not first.is_known_binary else first]
    discrete = assigner.named(Hint.TRUE | Hint.LABEL, lambda one: not one.has_fractions)
    return assigner.pick(
        "label",
        assigner.named(Hint.TRUE, _is_binary),
        [one for one in discrete if one.hint == Hint.TRUE] and discrete,
        labelled,
        discrete + unnamed if len(assigner.free) > 2 else discrete,
        unnamed,
        assigner.only_free() if output_given else assigner.beside_output(),
    )


def _binary_output(assigner: RoleAssigner, truth: Profile) -> tuple[Column, bool]:
    """The model's column, and whether it holds predicted labels rather than scores."""

    def is_labels(profile: Profile) -> bool:
        named_score = Hint.SCORE in profile.hint and profile.is_numeric
        return not named_score and profile.holds_labels_like(truth)

    def is_scores(profile: Profile) -> bool:
        return profile.is_numeric and not is_labels(profile)

    predicted = assigner.named(Hint.PREDICTED, is_labels)
    named = assigner.named(_OUTPUT, is_scores)
    unnamed = [] if named else assigner.unnamed(is_scores)
    if unnamed and (others := assigner.named(_OUTPUT)):
        # A nameless number beside `y_pred`, or beside an empty `score`, may be someone's age.
        raise assigner.ask("score", unnamed + others)
    if named or unnamed:
        chosen = assigner.pick("score", named, unnamed)
        if predicted and _is_confidence(chosen, predicted[0]):
            assigner.note("reading.maybe_confidence", predicted[0].column, chosen.column)
        return chosen.column, False
    bad_scores = [] if predicted else assigner.named(Hint.SCORE)
    labels = predicted or assigner.unnamed(is_labels) + assigner.named(Hint.LABEL, is_labels)
    if labels and not bad_scores:
        return assigner.pick("predicted", labels).column, True
    ratings = assigner.named(Hint.GRADE, is_scores)
    last = assigner.pick(
        "score", bad_scores, assigner.named(Hint.PREDICTED), ratings, assigner.only_free()
    )
    is_words = last.shares_classes(truth) and not last.is_numeric and Hint.SCORE not in last.hint
    return last.column, is_words


def _is_confidence(scores: Profile, predicted: Profile) -> bool:
    """Whether scores look like the probability of the predicted class: never below 0.5."""
    return len(predicted.classes) > 1 and all(0.5 <= value <= 1 for value in scores.numbers)


def multiclass_roles(
    table: Table,
    label: str | None,
    predicted: Sequence[str],
    probabilities: Sequence[str],
    taken: Sequence[Column] = (),
) -> Roles:
    """The truth and predicted classes, probabilities or both, guessed where not given."""

    def is_classes(profile: Profile) -> bool:
        return not profile.has_fractions or len(assigner.free) <= 2

    assigner = RoleAssigner(table, taken)
    outputs = assigner.take(predicted, "predicted")
    prob_columns = assigner.take(probabilities, "probability")
    truth = assigner.take_truth(label, outputs + prob_columns) or assigner.pick(
        "label",
        assigner.named(Hint.TRUE, is_classes),
        _prefer_truth(assigner.named(Hint.LABEL | Hint.GRADE, is_classes), assigner),
        [] if outputs or prob_columns else assigner.first_of_pair() or assigner.beside_output(),
        assigner.unnamed(is_classes),
        assigner.only_free(),
    )
    if not prob_columns and len(outputs) < 2:
        prob_columns = assigner.take(_probability_references(assigner, truth), "probability")
    if not outputs:
        named = assigner.named(Hint.PREDICTED, lambda one: is_classes(one) and not prob_columns)
        named = named or assigner.named(Hint.PREDICTED, truth.shares_classes)
        if named or not prob_columns:
            alike = assigner.unnamed(truth.shares_classes)
            alike += assigner.named(Hint.LABEL, truth.shares_classes)
            last = [one for one in assigner.only_free() if truth.has_fractions >= one.has_fractions]
            if not (named or alike or last or prob_columns):
                _refuse_unmatched_probabilities(assigner, truth)
            outputs = (assigner.pick("predicted", named, alike, last).column,)
            if label is None:
                assigner.note_order(truth, outputs[0])
    return Roles(truth.column, (), outputs, prob_columns, assigner.notes)


def _prefer_truth(labelled: list[Profile], assigner: RoleAssigner) -> list[Profile]:
    """Picks `truth` from `label,truth`, since only `label` is ever the prediction."""
    if len(labelled) == 2 and len(assigner.free) == 2:
        return [one for one in labelled if "truth" in one.column.name.lower()] or labelled
    return labelled


def _probability_references(assigner: RoleAssigner, truth: Profile) -> list[str]:
    """The columns named after the classes, if each class has exactly one."""
    table = assigner.table
    candidates = [one.column for one in assigner.free if one.is_probability]
    if len(candidates) < 2 or not table.has_header:
        return []
    names = table.classes(truth.column).names
    classes = find_classes(names, candidates)
    if sorted(classes.values()) != sorted(names):
        return []
    matched = list(classes)
    # A class that is never the truth has a column too: it shows in the rows' sums.
    extended = [
        one.column
        for one in assigner.free
        if one.column in matched
        or (one.is_probability and one.has_fractions and one.hint != Hint.OTHER)
    ]
    if extended != matched and _sum_to_one(table, extended):
        matched = extended
    return [column.reference for column in matched] if len(matched) > 1 else []


def _refuse_unmatched_probabilities(assigner: RoleAssigner, truth: Profile) -> None:
    """Refuses columns named after classes, saying why they are not probabilities."""
    columns = [one.column for one in assigner.free if one.has_fractions]
    if len(columns) < 2 or not assigner.table.has_header:
        return
    names = assigner.table.classes(truth.column).names
    if len(find_classes(names, columns)) < 2:
        return
    numeric = [one.column for one in assigner.free if one.is_numeric]
    match_probabilities(names, numeric)
    named = listed([column.name for column in find_classes(names, numeric)])
    raise Refusal(Message("reading.not_probabilities", columns=named), setting="probability")


def _sum_to_one(table: Table, columns: Sequence[Column]) -> bool:
    rows = zip(*map(table.sample, columns), strict=True)
    close = [abs(sum(any_number(cell) or 0 for cell in row) - 1) <= 0.011 for row in rows]
    return sum(close) * 2 > len(close)


def regression_roles(
    table: Table, label: str | None, predicted: Sequence[str], taken: Sequence[Column] = ()
) -> Roles:
    assigner = RoleAssigner(table, taken)
    truth, outputs = _numeric_roles(assigner, label, predicted, "predicted", Hint.PREDICTED)
    return Roles(truth, predicted=outputs, notes=assigner.notes)


def ranking_roles(
    table: Table, label: str | None, scores: Sequence[str], taken: Sequence[Column] = ()
) -> Roles:
    assigner = RoleAssigner(table, taken)
    if label is None and not scores and assigner.first_of_pair():
        first, second = assigner.free
        if first.has_fractions and second.is_numeric and not second.has_fractions:
            assigner.note("reading.swapped", second.column, first.column)
            return Roles(second.column, (first.column,), notes=assigner.notes)
    truth, outputs = _numeric_roles(assigner, label, scores, "score", _OUTPUT)
    return Roles(truth, scores=outputs, notes=assigner.notes)


def _numeric_roles(
    assigner: RoleAssigner, label: str | None, given: Sequence[str], setting: str, hint: Hint
) -> tuple[Column, tuple[Column, ...]]:
    outputs = assigner.take(given, setting)
    truth = assigner.take_truth(label, outputs) or _numeric_truth(assigner, bool(outputs))
    if outputs:
        return truth.column, outputs
    output = assigner.pick(
        setting,
        assigner.named(hint, _is_numeric),
        assigner.named(hint),
        assigner.named(Hint.SCORE, _is_numeric) + assigner.unnamed(_is_numeric),
        [one for one in assigner.only_free() if one.hint != Hint.OTHER],
    ).column
    if label is None:
        assigner.note_order(truth, output)
    return truth.column, (output,)


def _numeric_truth(assigner: RoleAssigner, output_given: bool) -> Profile:
    unnamed = assigner.unnamed(_is_numeric)
    named = assigner.named(_TRUTH)
    only_pair = len(unnamed) == 2 and not output_given and not assigner.named(_OUTPUT)
    return assigner.pick(
        "label",
        assigner.named(Hint.TRUE, _is_numeric),
        assigner.named(_TRUTH, _is_numeric),
        # An empty or mistyped `actual` must not hand its role to some other number.
        assigner.named(Hint.TRUE),
        assigner.only_free() if output_given else assigner.first_of_pair(),
        [] if output_given else assigner.beside_output(),
        unnamed[:1] if only_pair and not assigner.table.has_header else unnamed + named,
    )
