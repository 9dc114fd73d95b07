"""The small pieces of a page. Like cards, tables and figures, they are data for a printer."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from metrics_core.problems import Message, Rule

# Plain text, `Markup`, one component (each is a named tuple), or a list of any of these.
Content = str | Sequence[Any]


class Fragment(NamedTuple):
    """A template under `templates/fragments/`, with its variables."""

    name: str
    variables: Mapping[str, object]


def fragment(name: str, /, **variables: object) -> Fragment:
    return Fragment(name, variables)


class Box(NamedTuple):
    """A `div` with these classes, which is left out if it would be empty."""

    style: str
    content: Content


class Remark(NamedTuple):
    """A short paragraph, with a link to the rule that it rests on."""

    text: str
    style: str = "legend"
    rule: Rule | None = None


class Caption(NamedTuple):
    """A heading, with controls and a named `value` beside it. At level 0 it is only for exports."""

    title: str
    aside: str = ""
    value: str = ""
    controls: Content = ""
    level: int = 2


class Button(NamedTuple):
    """A button that applies `settings`. A `link` is a name in a table, which stays on paper."""

    text: str
    settings: Mapping[str, object] | None = None
    attributes: Mapping[str, object] = {}
    link: bool = False


def note_list(notes: Iterable[Message]) -> Fragment:
    return fragment("notes", notes=notes)
