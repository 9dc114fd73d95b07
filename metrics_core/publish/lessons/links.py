"""Resolves a page's links, and checks that their targets exist."""

import hashlib
import html
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons.course import Course, Page
from metrics_core.publish.lessons.mistakes import Place, together
from metrics_core.views.translator import LANGUAGES

_ID = re.compile(r'<[^<>]* id="([^"]*)"')


class Link(NamedTuple):
    """A link to `target`, a path from the site's root. Any `file` is to be copied there.

    A link is `withheld` if it leads to a file that is not published, such as a draft.
    """

    place: Place
    written: str
    target: str
    anchor: str = ""
    file: Path | None = None
    withheld: bool = False

    def address_from(self, page: Page) -> str:
        root = "../" * (page.path.count("/") + 1)
        same_page = self.anchor and self.target == f"{page.language}/{page.path}"
        address = "" if same_page else root + quote(self.target)
        return f"{address}#{quote(self.anchor, safe='=')}" if self.anchor else address


def resolve(written: str, place: Place, page: Page, course: Course) -> Link | None:
    """The link that `written` stands for, or None if it leads to another site."""
    try:
        parts = urlsplit(written)
    except ValueError:
        raise _broken(written) from None
    if parts.scheme or parts.netloc:
        return None
    name, link = unquote(parts.path), Link(place, unquote(written), "", unquote(parts.fragment))
    if name.startswith("/"):
        has_language = name.split("/")[1] in LANGUAGES
        return link._replace(target=_address(name[1:] if has_language else page.language + name))
    if not posixpath.splitext(name)[1]:
        return link._replace(target=_address(f"{page.language}/{page.path}{name}"))
    if (file := course.find(name, page.file)) is None:
        raise _broken(link.written)
    if linked := course.page_from(file):
        return link._replace(target=f"{linked.language}/{linked.path}")
    if not course.may_copy(file):
        return link._replace(withheld=True)
    # Named after its content, like every other file that a page fetches.
    folder = hashlib.sha256(file.read_bytes()).hexdigest()[:16]
    return link._replace(target=f"assets/{folder}/{file.name}", file=file)


def check_links(links: Iterable[Link], out: Path) -> None:
    """Refuses links to missing files or anchors. Call it after all pages are written."""
    written = {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}

    @cache
    def anchors(name: str) -> set[str]:
        return set(map(html.unescape, _ID.findall((out / name).read_text(encoding="utf-8"))))

    mistakes = []
    for link in (link for link in links if not link.withheld):
        name = link.target.removesuffix("./") + "index.html" * link.target.endswith("/")
        # An anchor with an equals sign is a share link's data.
        is_anchor = link.anchor and "=" not in link.anchor and not link.file
        if name not in written:
            mistakes.append(link.place.mistake(_broken(link.written).message))
        elif is_anchor and link.anchor not in anchors(name):
            mistakes.append(link.place.mistake(Message("content.no_anchor", name=link.written)))
    if mistakes:
        raise together(mistakes)


def withheld_warnings(links: Iterable[Link]) -> list[Message]:
    """A warning for each withheld link. A refusal would stop folders that used to build."""
    return [
        link.place.mistake(Message("content.unpublished", name=link.written)).message
        for link in links
        if link.withheld
    ]


def _address(path: str) -> str:
    return posixpath.normpath(path.removesuffix("index.html")) + "/"


def _broken(written: str) -> Refusal:
    return Refusal(Message("content.broken_link", name=written))
