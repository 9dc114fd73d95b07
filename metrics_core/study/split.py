"""The split, by a column or by a date, into rows that choose and reported rows (rule 20)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

from metrics_core.problems import Message, Refusal
from metrics_core.reading import Classes, TypedColumn
from metrics_core.reading.values.cells import listed, shorten
from metrics_core.reading.values.classes import Codes, class_name, recode, rows_with
from metrics_core.study import settings
from metrics_core.study.cache import Study, derived
from metrics_core.study.columns import SKIP_INVALID, chosen_column, table
from metrics_core.study.dates import dates_for, first_test_day
from metrics_core.study.facets import ALL_PARTS, OTHER_PART
from metrics_core.study.settings import Setting
from metrics_core.study.time_options import TEST_FROM

TRAIN, VALIDATION, TEST = USUAL_PARTS = ("train", "validation", "test")
_SPELLINGS = {
    TRAIN: ("train", "training", "训练", "训练集"),
    VALIDATION: ("validation", "valid", "val", "验证", "验证集"),
    TEST: ("test", "testing", "测试", "测试集"),
}
_USUAL_NAMES = {spelling: part for part, each in _SPELLINGS.items() for spelling in each}
# A column with more values than this is unlikely to be a split, so its cells are shown instead.
_MOST_OFFERED = 30
# In one row, or up to this share of them, a name beside the usual ones is taken for a slip.
_SHARE_OF_SLIPS = 0.1

SPLIT = settings.role("split")
CHOOSE_ON = settings.text("choose_on").for_data()
REPORT_ON = settings.text("report_on").for_data()
SPLITTING: tuple[Setting[Any], ...] = (SPLIT, CHOOSE_ON, REPORT_ON)
# A facet: `study.facet(part="validation")` is the same study on those rows, not the reported ones.
PART = settings.text("part")


@dataclass(frozen=True, eq=False)
class Split(TypedColumn):
    """A split column. A part is named by one of `USUAL_PARTS`, or else as in the table."""

    codes: Codes
    # The part of each code, or None for a missing or invalid cell.
    parts: Sequence[str | None]
    reported: str
    # None if no part is plainly the one to choose a threshold on.
    choosing: str | None
    # In a split by date, the first day of the reported rows.
    test_from: str | None = None

    def flags(self, *wanted: str | None) -> bytes:
        """1 for each row of those parts."""
        return bytes(recode(self.codes, [part in wanted for part in self.parts]))

    def possible(self, part: str) -> bytes:
        """1 for each row of that part, and for each whose part is not known."""
        return self.flags(part, None)

    @property
    def others(self) -> list[str]:
        """The parts that are not reported."""
        return [part for part in dict.fromkeys(self.parts) if part and part != self.reported]

    def units_on_both_sides(self, units: Classes) -> int:
        """How many units have rows both in the reported part and in another."""
        here = set(compress(units.codes, self.flags(self.reported))) - {len(units.names)}
        return len(here.intersection(compress(units.codes, self.flags(*self.others))))


@derived
def split_column(study: Study) -> Split | None:
    if study[ALL_PARTS]:
        return None
    column = chosen_column(study, SPLIT)
    if column is None:
        for setting in (CHOOSE_ON, REPORT_ON):
            if study[setting]:
                unset = {CHOOSE_ON.name: "", REPORT_ON.name: ""}
                message = Message(
                    "problem.part_needs_split", setting=setting, split=SPLIT, remedy=unset
                )
                raise Refusal(message, setting=setting.name)
        return _split_by_date(study) if study[TEST_FROM] else None
    if study[TEST_FROM]:
        remedy = dict.fromkeys((one.name for one in SPLITTING), "")
        message = Message("problem.two_splits", split=SPLIT, date=TEST_FROM, remedy=remedy)
        raise Refusal(message, setting=TEST_FROM.name)
    classes = table(study).classes(column, limit=None)
    named = list(map(part_of, classes.names))
    choosing, reported = (_given(study, one, column.name, named) for one in (CHOOSE_ON, REPORT_ON))
    odd: set[int] = set()
    if not choosing and not reported:
        odd = {code for code, part in enumerate(named) if part not in USUAL_PARTS}
    parts = [None if code in odd else part for code, part in enumerate(named)]
    invalid = rows_with(classes.codes, odd)
    present = [part for part in dict.fromkeys(parts) if part and part != choosing]
    if reported and reported == choosing:
        message = Message("problem.same_part", choose_on=CHOOSE_ON, report_on=REPORT_ON)
        raise Refusal(message, setting=REPORT_ON.name, choices=_likeliest_first(present))
    if odd and len(named) <= _MOST_OFFERED and not _are_slips(study, len(invalid), present):
        raise _which_is_reported(column.name, named)
    if not reported and choosing:
        if len(present) != 1 and TEST not in present:
            raise _which_is_reported(column.name, present)
        reported = TEST if TEST in present else present[0]
    reported = reported or (VALIDATION if VALIDATION in present and TEST not in present else TEST)
    choosing = choosing or _choosing_part([part for part in present if part != reported], reported)
    expected = Message("expected.split")
    return Split(
        column,
        classes.missing,
        invalid,
        expected,
        classes.codes,
        [*parts, None],
        reported,
        choosing,
    )


def _split_by_date(study: Study) -> Split:
    """Rows before the date are the validation part, and the others the test part (rule 32)."""
    read, first = dates_for(study, TEST_FROM), first_test_day(study)
    assert first is not None
    if read.days and not read.days[0] < first <= read.days[-1]:
        message = Message(
            "problem.none_before" if first <= read.days[0] else "problem.none_from",
            day=str(first),
            first=str(read.days[0]),
            last=str(read.days[-1]),
            remedy={TEST_FROM.name: ""},
        )
        raise Refusal(message, setting=TEST_FROM.name)
    parts = [*(VALIDATION if day < first else TEST for day in read.days), None]
    gaps = read.missing, read.invalid, read.expected
    return Split(read.column, *gaps, read.codes, parts, TEST, VALIDATION, str(first))


def over_all_parts(study: Study) -> Study:
    """The study of every row, whatever its part, at the same threshold."""
    return study.facet(**{ALL_PARTS.name: "true"}) if split_column(study) else study


def part_in_use(study: Study) -> str:
    """The part that a split study's results are for."""
    split = split_column(study)
    assert split is not None
    return study[OTHER_PART] or study[PART] or split.reported


def part_to_choose_on(split: Split) -> str:
    """The part on which a threshold is chosen. Where that is not plain, it is a question."""
    if split.choosing:
        return split.choosing
    column = shorten(split.column.name)
    if not split.others:
        raise Refusal(Message("problem.one_part", column=column, part=part_name(split.reported)))
    message = Message("problem.which_chooses", column=column)
    raise Refusal(message, setting=CHOOSE_ON.name, choices=_likeliest_first(split.others))


def part_name(part: str) -> Message:
    if part in USUAL_PARTS:
        return Message(f"split.{part}")
    return Message("split.named", name=shorten(part))


def part_of(cell: str) -> str:
    """The part that a cell names.

    >>> [part_of(cell) for cell in ("Val", "2020.0", "建模组")]
    ['validation', '2020', '建模组']
    """
    name = class_name(cell) or cell
    return _USUAL_NAMES.get(name.casefold(), name)


def _given(
    study: Study, setting: Setting[str | None], column: str, parts: Sequence[str]
) -> str | None:
    """The part that a setting names, which must occur among the column's `parts`."""
    if (typed := study[setting]) is None:
        return None
    part = part_of(typed)
    if part not in parts:
        choices = _likeliest_first(parts)
        message = Message(
            "problem.no_such_part",
            column=shorten(column),
            name=shorten(typed),
            parts=listed(choices),
        )
        raise Refusal(message, setting=setting.name, choices=choices)
    return part


def _are_slips(study: Study, odd_rows: int, usual: Sequence[str]) -> bool:
    """Whether the rows with other names are invalid ones, and not parts of their own."""
    if TEST in usual and study[SKIP_INVALID]:
        return True
    can_report = TEST in usual or {TRAIN, VALIDATION} <= {*usual}
    return can_report and odd_rows <= max(1, _SHARE_OF_SLIPS * table(study).row_count)


def _choosing_part(others: Sequence[str], reported: str) -> str | None:
    if len(others) == 1:
        return others[0]
    if reported == TEST and VALIDATION in others:
        return VALIDATION
    return TRAIN if {*others} == {TRAIN, TEST} else None


def _which_is_reported(column: str, parts: Sequence[str]) -> Refusal:
    choices = _likeliest_first(parts)
    message = Message("problem.which_is_reported", column=shorten(column), parts=listed(choices))
    return Refusal(message, setting=REPORT_ON.name, choices=choices)


def _likeliest_first(parts: Sequence[str]) -> list[str]:
    """Held-out rows come first. Among other names they mostly sort last, as 1 and 2020 do."""
    rank = {TEST: -2, VALIDATION: -1, TRAIN: 1}
    backwards = dict.fromkeys(reversed(parts))
    return sorted(backwards, key=lambda part: rank.get(part, 0))[:_MOST_OFFERED]
