"""The matrix that is typed into the page, cell by cell.

Each class keeps its slot while others come and go, so removing one renames no field.
"""

from collections.abc import Sequence
from functools import cache

from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.problems import Message, Refusal
from metrics_core.reading.values.cells import any_number, shorten
from metrics_core.study import Study, settings
from metrics_core.study.settings import Setting
from metrics_core.tasks.multiclass.matrix_table import EXPECTED_CELL, check_names, is_size

FEWEST, MOST = 2, 20
ALL_SLOTS = tuple("ABCDEFGHIJKLMNOPQRST")

INPUT = settings.choice("input", ("table", "typed"), "table")
SLOTS = settings.texts("slots")
_WHOLE = settings.whole_number("cell", 0)


def slots(study: Study) -> Sequence[str]:
    known = [slot for slot in dict.fromkeys(study[SLOTS]) if slot in ALL_SLOTS]
    return known if len(known) >= FEWEST else ALL_SLOTS[:3]


@cache
def name_setting(slot: str) -> Setting[str | None]:
    return settings.text(f"class_{slot}")


@cache
def cell_setting(row: str, column: str) -> Setting[str | None]:
    return settings.text(f"cell_{row}{column}")


def name_of(study: Study, slot: str) -> str:
    return study[name_setting(slot)] or slot


def typed_matrix(study: Study) -> Matrix:
    used = slots(study)
    names = tuple(name_of(study, slot) for slot in used)
    check_names(names)
    cells = {
        (row, column): _size(study, row_slot, column_slot)
        for row, row_slot in enumerate(used)
        for column, column_slot in enumerate(used)
    }
    return Matrix(names, {cell: size for cell, size in cells.items() if size})


def _size(study: Study, row: str, column: str) -> float:
    setting = cell_setting(row, column)
    text = study[setting] or "0"
    size: float | None
    try:
        size = _WHOLE.parse(text)
    except ValueError:
        size = any_number(text)
    if size is None or not is_size(size):
        message = Message(
            "multiclass.problem.typed_cell",
            truth=shorten(name_of(study, row)),
            predicted=shorten(name_of(study, column)),
            found=shorten(text),
            expected=EXPECTED_CELL,
        )
        raise Refusal(message, setting=setting.name)
    return size
