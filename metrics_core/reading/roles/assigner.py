"""Assigns roles to columns for any task, and asks a question where the choice is unclear."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from metrics_core.problems import Message, Refusal
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.roles.vectors import Spread, spreads
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import OUTPUT, TRUTH, Hint
from metrics_core.reading.values.selection import select_rows
from metrics_core.reading.values.table import Table

Fits = Callable[[Profile], bool]


@dataclass(frozen=True)
class Roles:
    """The columns of the truth (`label`) and of the outputs, with notes on any guesses.

    The last three fields say how a guessed score column is converted, as the settings of the same
    names would: it is in `percent`, it is the confidence in the labels of column `confidence_in`,
    or its `complement` is the positive class's probability.
    """

    label: Column
    scores: tuple[Column, ...] = ()
    predicted: tuple[Column, ...] = ()
    probabilities: tuple[Column, ...] = ()
    notes: tuple[Message, ...] = ()
    percent: bool = False
    confidence_in: Column | None = None
    complement: tuple[Column, ...] = ()


class RoleAssigner:
    """Gives roles to the `free` columns, and asks the user when a choice is unclear.

    The columns that were spread from vectors are not free until `use_one_hot` or a task frees them.
    """

    def __init__(self, table: Table, taken: Sequence[Column]) -> None:
        self.spreads = spreads(table)
        added = {column for spread in self.spreads for column in spread.added}
        self.width = sum(not one.is_index and one not in added for one in table.columns)
        if len(table.columns) - len(added) < 2:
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
            and column not in added
            and column not in taken
            and (table.heading(column) or len(table.columns) == 2 or not table.is_blank(column))
        ]

    def use_one_hot(self) -> None:
        """Puts the column of classes in the place of each one-hot column, or group of them."""
        for spread in self.spreads:
            sources = [one for one in self.free if one.column in spread.sources]
            if spread.is_one_hot and len(sources) == len(spread.sources):
                # Beside a column that has the role by name, such a group is an input of the model.
                others = [one for one in self.free if one not in sources]
                classes = Profile(self.table, spread.added[0], spread.name)
                if len(sources) == 1 or not any(_is_same_role(one, classes) for one in others):
                    others.insert(self.free.index(sources[0]), classes)
                self.free = others

    def spread_of(self, column: Column) -> Spread | None:
        return next((spread for spread in self.spreads if spread.sources == (column,)), None)

    def vectors(self) -> list[tuple[Profile, Spread]]:
        """The free columns of vectors that are named as a model's output, or are all there is."""
        return [
            (one, spread)
            for one in self.free
            if (spread := self.spread_of(one.column))
            and ((one.hint & OUTPUT and one.is_clearly_named) or len(self.free) == 1)
        ]

    def take(self, references: Sequence[str], setting: str) -> tuple[Column, ...]:
        """The columns that a setting names. One-hot cells give way to their classes."""
        columns = [self.table.find(text, setting) for text in references]
        sources = [one.sources for one in self.spreads if set(one.added) & set(columns)]
        used = set(columns).union(*sources)
        self.free = [profile for profile in self.free if profile.column not in used]
        return tuple(dict.fromkeys(map(self._as_classes, columns)))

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

    def named(self, hint: Hint, fits: Fits = bool) -> list[Profile]:
        return [profile for profile in self.free if profile.hint & hint and fits(profile)]

    def unnamed(self, fits: Fits = bool) -> list[Profile]:
        return [profile for profile in self.free if not profile.hint and fits(profile)]

    def only_free(self) -> list[Profile]:
        return self.free if len(self.free) == 1 and self.free[0].hint != Hint.ID else []

    def pick(self, setting: str, *tiers: Sequence[Profile]) -> Profile:
        """Takes the sole candidate of the first non-empty tier, or else asks the user."""
        candidates = next((list(dict.fromkeys(tier)) for tier in tiers if tier), [])
        if len(candidates) != 1:
            if setting == "label":
                # A constant, such as a currency, is hardly the truth. It may be a model's output.
                likely = [one for one in candidates if one.hint & (TRUTH | OUTPUT) or one.varies]
                candidates = likely or candidates
            raise self.ask(setting, candidates)
        chosen = candidates[0]
        self.free.remove(chosen)
        return chosen

    def ask(
        self, setting: str, candidates: Sequence[Profile], details: Sequence[Message] = ()
    ) -> Refusal:
        """A question among the candidates, likeliest first, or else among all free columns."""
        columns = [profile.column for profile in candidates or self.free] or self.table.columns
        message = Message(
            f"reading.{'which' if candidates else 'no'}_column.{setting}",
            columns=listed([column.name for column in columns]),
        )
        if self._may_be_split_numbers():
            details = [Message("reading.maybe_decimal_commas"), *details]
        choices = [column.reference for column in columns]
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

    def note(self, key: str, truth: Column, other: Column, **more: object) -> None:
        self.notes += (Message(key, label=shorten(truth.name), other=shorten(other.name), **more),)

    def _as_classes(self, column: Column) -> Column:
        spread = self.spread_of(column)
        return spread.added[0] if spread and spread.is_one_hot else column

    def _may_be_split_numbers(self) -> bool:
        table = self.table
        if table.has_header or table.layout.separator != "comma" or len(table.columns) > 4:
            return False
        rows = [cells for _, cells in table.preview(20)]
        return len(rows[0]) > 2 and all("".join(cells[-2:]).isdecimal() for cells in rows)


def _is_same_role(one: Profile, group: Profile) -> bool:
    role = Hint.PREDICTED if Hint.PREDICTED in group.hint else Hint.TRUE | Hint.LABEL
    return bool(one.hint & role) and one.is_clearly_named and not one.has_fractions
