"""Reads lists as they stand in code or in an exercise: `y = [3, 1]`, `c(3, 1)`, `真实值：3, 1`."""

import re

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats import sideways
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.values.cells import is_value, shorten, trim
from metrics_core.reading.values.table import Layout, Table

_NAME = r"""["']?(?P<name>[^\W\d][^\n=:：<\[,，;\t|"']{0,60}?)["']? *+(?:=|<-|[:：]) *+"""
_CALL = r"(?:[\w.]{1,30}\()"
_OPTIONS = r"(?:, *\w+ *=[^()\n]*)?"
_LIST = re.compile(
    # A list in brackets may span lines. Without brackets it needs a name, and ends with its line.
    rf"(?:{_NAME})?(?:"
    rf"{_CALL}{{0,2}}[\[【](?P<square>[^\[\]【】]*+)[\]】](?:{_OPTIONS}\)){{0,2}}"
    rf"|(?:{_CALL}?c)?[(（{{](?P<round>(?:[^()（）{{}}]++|\([^()]*+\))*+)[)）}}]\)?"
    r"|(?(name)(?P<bare>[^\n#\[\]]++)|(?!))"
    r")[ \t,;；。]*+(?:#.*)?\n"
)
_PASSED_OVER = re.compile(
    r"(?:\s++|>{3} |> |(?:#|```|import |from \S+ import |print\(|\w+_(?:score|error)\().*+\n)*+"
)
_ITEM = re.compile(r"""\s*+(?:"([^"]*)"|'([^']*)'|([^,，、;；]*))\s*+(?:[,，、;；]|\Z)""")
_SPACED_ITEM = re.compile(r""""([^"]*)"|'([^']*)'|(\S+(?: %)?)""")


def read_lists(
    text: str, options: ReadOptions, encoding: str | None, limited: bool
) -> Table | None:
    """The table that has a column for each list, if the text holds nothing else."""
    is_asked = options.data_in == "rows"
    if not is_asked and not (sideways.may_guess(options) and options.separator is None):
        return None
    matches: list[re.Match[str]] = []
    position = _next_line(text, 0)
    while position < len(text):
        match = _LIST.match(text, position)
        if not match or (len(matches) == sideways.MOST_ROWS and not is_asked):
            return None
        matches.append(match)
        position = _next_line(text, match.end())
    names = [trim(match["name"] or "") for match in matches]
    rows = [_items(match["square"] or match["round"] or match["bare"] or "") for match in matches]
    if len(rows) < 2 or not (is_asked or _are_columns(names, rows)):
        return None
    for name, row in zip(names, rows, strict=True):
        if "..." in row or "…" in row:
            raise Refusal(Message("reading.shortened_list", text=shorten(name or ", ".join(row))))
    layout = Layout(encoding, "comma")
    return sideways.turned(names if any(names) else None, rows, options, layout, limited)


def _next_line(text: str, position: int) -> int:
    passed = _PASSED_OVER.match(text, position)
    return passed.end() if passed else position


def _items(text: str) -> list[str]:
    text = text.strip().rstrip(",，;；。").rstrip()
    if re.search("[;；]", text):  # Then a comma is a decimal mark.
        return list(map(trim, re.split("[;；]", text)))
    if not re.search("[,，、]", text):
        return ["".join(groups) for groups in _SPACED_ITEM.findall(text)]
    # The pattern also matches the nothing at the end.
    items = _ITEM.findall(text)[:-1]
    return [double or single or _bare(trim(plain)) for double, single, plain in items]


def _bare(item: str) -> str:
    return "" if item in ("None", "np.nan") else item


def _are_columns(names: list[str], rows: list[list[str]]) -> bool:
    """Whether the lists are columns, and not samples or the rows of a confusion matrix."""
    if any(names) and len(set(names)) < len(names):
        return False
    if sideways.names_both_sides(names) or len(rows) < min(map(len, rows)):
        return True
    is_counts = all(item.isdecimal() for row in rows for item in row)
    is_values = all(is_value(item) for row in rows for item in row)
    return all(names) and len(rows) == len(rows[0]) == 2 and is_values and not is_counts
