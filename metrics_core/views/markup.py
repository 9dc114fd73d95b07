"""Our own HTML as a tree, for exports and reports to take apart."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

_VOID = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "wbr"})


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element | str] = field(default_factory=list)

    @property
    def elements(self) -> list[Element]:
        return [child for child in self.children if isinstance(child, Element)]

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def matches(self, *selectors: str) -> bool:
        """A selector is a tag, or a class after a full stop."""
        classes = self.attributes.get("class", "").split()
        return any(one[1:] in classes if one[0] == "." else one == self.tag for one in selectors)

    def find(self, *selectors: str) -> Iterator[Element]:
        """The outermost matches inside this element."""
        for child in self.elements:
            if child.matches(*selectors):
                yield child
            else:
                yield from child.find(*selectors)

    def inner_html(self) -> str:
        return "".join(escape(c) if isinstance(c, str) else c.html() for c in self.children)

    def html(self) -> str:
        listed = "".join(f' {name}="{escape(value)}"' for name, value in self.attributes.items())
        closing = "" if self.tag in _VOID else f"{self.inner_html()}</{self.tag}>"
        return f"<{self.tag}{listed}>{closing}"


def parse(html: str) -> Element:
    """A nameless element that holds the markup. Names of tags and attributes are in lower case."""
    builder = _Builder()
    builder.feed(html)
    builder.close()
    return builder.open[0]


def on_one_line(text: str) -> str:
    return " ".join(text.split())


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs})
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if self.open[-1].tag == tag:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
