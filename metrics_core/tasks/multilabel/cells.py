"""Reads the labels in one cell: separated, as a list, or as a vector of 0 and 1 (rule 38)."""

from collections.abc import Collection, Iterable, Sequence

from metrics_core.reading.shapes.list_cells import ids_in
from metrics_core.reading.values.cells import is_missing, parse_number, trim
from metrics_core.reading.values.classes import class_name
from metrics_core.tasks.multilabel.options import MARKS

# How libraries write a cell that was empty. Any other marker, such as NA, means "not known".
_EMPTY = {"", "nan", "null", "<na>"}
_GUESSED = "".join(MARKS[name] for name in ("pipe", "semicolon", "comma"))
_BRACKETS = ("[", "{", "(", "array(", "tensor(", "set()")
_FLAGS = {"true": 1.0, "false": 0.0}


def is_unknown(cell: str) -> bool:
    return not _is_list(cell) and cell.lower() not in _EMPTY and is_missing(cell)


def labels_in(
    cells: Iterable[str], separator: str | None = None, known: Collection[str] = ()
) -> dict[str, list[str] | None]:
    """The labels in each different cell, or None where it is a broken list.

    A cell is cut at the strongest mark that it has. It stays whole if it is itself a label that is
    `known`, or that a stronger mark has cut out of another cell, as `Health, Safety` may be.
    """
    marks = MARKS[separator] if separator else _GUESSED
    read: dict[str, list[str] | None] = {}
    by_mark: dict[str, list[str]] = {mark: [] for mark in marks}
    for cell in dict.fromkeys(cells):
        if _is_list(cell):
            read[cell] = _named(ids_in(cell, None))
        elif mark := next((mark for mark in marks if mark in cell), None):
            by_mark[mark].append(cell)
        else:
            read[cell] = _named([cell])
    whole = {*known, *(label for labels in read.values() for label in labels or ())}
    for mark, marked in by_mark.items():
        for cell in marked:
            read[cell] = _named([cell] if cell in whole and not separator else cell.split(mark))
        whole.update(label for cell in marked for label in read[cell] or ())
    return read


def vector_in(cell: str) -> list[float] | None:
    """The numbers of a list such as `[0, 1, 1]` or `[0.2 0.9]`."""
    parts = ids_in(cell, None) if _is_list(cell) and not cell.startswith("{") else None
    numbers = [_FLAGS.get(part.lower(), parse_number(part, "point")) for part in parts or ()]
    return None if not numbers or None in numbers else [number or 0.0 for number in numbers]


def vector_kind(sample: Sequence[str]) -> tuple[int, bool] | None:
    """The length of a column's vectors and whether they hold scores. None for lists of labels."""
    filled = [cell for cell in map(trim, sample) if cell == "[]" or not is_missing(cell)]
    vectors = list(filter(None, map(vector_in, filled)))
    sizes = list(map(len, vectors))
    size = max(set(sizes), key=sizes.count, default=0)
    # A few broken cells are reported later. But `[0, 1]` beside `[1]` is a set of two labels.
    if size < 2 or sizes.count(size) < (0.75 if size > 2 else 1) * len(filled):
        return None
    values = {value for vector in vectors if len(vector) == size for value in vector}
    has_scores = not all(value.is_integer() for value in values)
    return (size, has_scores) if has_scores or values <= {0, 1} else None


def _is_list(cell: str) -> bool:
    """A label may start with a bracket too, as `(none)` and `[bug] crash` do."""
    if cell.startswith("(") and not any(mark in cell for mark in ",'\"") and cell != "()":
        return False
    is_closed = cell.endswith(("]", "}", ")")) or not any(mark in cell for mark in "]})")
    return cell.startswith(_BRACKETS) and is_closed


def _named(parts: Iterable[str] | None) -> list[str] | None:
    if parts is None:
        return None
    texts = (text for text in map(trim, parts) if text.lower() not in _EMPTY)
    return [class_name(text) or text for text in texts]
