"""What the user may say about a table's form."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """None means guess. `header` is the header's line number, or 0 if there is no header."""

    language: str = "en"
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    sheet: str | None = None
