"""What the user chooses in the export dialog."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple
from unicodedata import normalize

from metrics_core.problems import Message, Refusal
from metrics_core.views.text_width import text_width

JOURNAL_DECIMALS = 3
_LEAST_WIDTH, _MOST_WIDTH = 40, 300
# What stands between the names in a text such as "s100b − ndka".
_JOINTS = re.compile("( [−·] )")

TextKind = Literal["title", "x", "y", "name", "label", "heading", "note"]


class Options(NamedTuple):
    """The choices as the dialog's controls hold them. What is None depends on the figure."""

    decimals: str | None = None
    colours: Literal["colour", "black"] = "colour"
    width: str | None = None
    dpi: str = "300"
    # A corner such as "lower-right", or "below", "none" or "auto".
    legend: str = "auto"
    overlay: bool | None = None
    # What the user has rewritten, by the keys of `Texts`.
    texts: Mapping[str, str] = {}

    def millimetres(self, default: float) -> float:
        """The width, which may have been typed with a Chinese input method or a decimal comma."""
        typed = re.sub("[,。]", ".", normalize("NFKC", self.width or "")).strip()
        if not typed:
            return default
        number = re.fullmatch(r"(\d+\.?\d*) ?(?:mm|毫米)?", typed)
        if not number or not _LEAST_WIDTH <= float(number[1]) <= _MOST_WIDTH:
            message = Message("export.problem.width", least=_LEAST_WIDTH, most=_MOST_WIDTH)
            raise Refusal(message, setting="width")
        return float(number[1])


class TextField(NamedTuple):
    key: str
    kind: TextKind
    original: str
    default: str


class Texts:
    """Gives each text as the user has rewritten it, and lists those that were asked for.

    A rewriting is kept under the original text, so a marker that was renamed in one figure has
    that name in the next, and in a table.
    """

    def __init__(self, rewritten: Mapping[str, str]) -> None:
        self._rewritten = rewritten
        self.fields: dict[str, TextField] = {}

    def __call__(self, kind: TextKind, original: str, *, shown: bool = True) -> str:
        """A text that is not `shown` stays blank until the user writes one."""
        key, default = f"{kind}:{original}", original if shown else ""
        if kind in ("title", "x", "y") or (kind == "name" and _JOINTS.search(default)):
            pieces = _JOINTS.split(default)
            default = "".join(self._rewritten.get(f"name:{one}") or one for one in pieces)
        if original:
            self.fields.setdefault(key, TextField(key, kind, original, default))
        return " ".join(self._rewritten.get(key, default).split())

    def with_new_names(self, text: str) -> str:
        """A sentence in which the names that were asked for so far follow their rewriting."""
        names = [one.original for one in self.fields.values() if one.kind == "name"]
        # A name such as "a" may well be a word of the sentence.
        new = {name: self("name", name) or name for name in names if text_width(name) > 2}
        if all(name == written for name, written in new.items()):
            return text
        # New names match too, so that one which the user has typed here already stays whole.
        longest_first = sorted({*new, *new.values()}, key=len, reverse=True)
        pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        return re.sub(pattern, lambda name: new.get(name[0], name[0]), text, flags=re.ASCII)
