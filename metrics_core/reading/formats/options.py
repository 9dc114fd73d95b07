"""The options for reading a table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """The user's choices; None means guess. `header` is a line number, or 0 for no header."""

    language: str = "en"
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    sheet: str | None = None
    data_in: str | None = None
    merged_cells: str = "repeat"
    # Cells hold sets of labels, so they may hold separators, and a row of empty cells is a row.
    label_sets: bool = False
