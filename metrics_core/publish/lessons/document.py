"""Renders one Markdown file as HTML, with its directives, values, mathematics and links."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.anchors.index import slugify, unique_slug

from metrics_core.problems import Message, Refusal
from metrics_core.publish.lessons import directives, exercises
from metrics_core.publish.lessons.course import Course, Page, read_text
from metrics_core.publish.lessons.front_matter import split_front_matter
from metrics_core.publish.lessons.inline_values import value_text
from metrics_core.publish.lessons.links import Link, resolve
from metrics_core.publish.lessons.mathematics import mathml
from metrics_core.publish.lessons.mistakes import Place, at, unknown
from metrics_core.publish.lessons.syntax import markdown, split_words, with_lines
from metrics_core.views.translator import Translator

CONTENTS = "contents"
# The page template uses these.
_RESERVED_IDS = ("main", "reading")


class Document(NamedTuple):
    """A rendered page. `title` is its first heading and `lead` its first paragraph, as text.

    `sections` holds the id and the text of each second-level heading that has an id.
    """

    page: Page
    title: str
    lead: str
    html: Markup
    links: Sequence[Link]
    directives: frozenset[str]
    sections: Sequence[tuple[str, str]] = ()


def read_document(
    course: Course,
    page: Page,
    t: Translator,
    *,
    contents: str | None = None,
    references: Mapping[str, str] | None = None,
    name_headings: bool = True,
    in_sections: bool = False,
) -> Document:
    """Renders a page. `contents` replaces `::: contents`; `references` are named links.

    `in_sections` keeps each third-level heading together with its text.
    """
    known = {name.upper(): {"href": href, "title": ""} for name, href in (references or {}).items()}
    source = split_front_matter(read_text(page.file, course.root))
    tokens = markdown().parse(source.markdown, {"references": known})
    if source.title and not any(token.tag == "h1" for token in tokens):
        tokens[:0] = markdown().parse(f"# {source.title}")
    renderer = _Renderer(directives.Scope(course, page, t), contents)
    for token, line in with_lines(tokens):
        with at(place := Place(page.file, line)):
            renderer.render(token, place)
    renderer.exercises.finish()
    if name_headings:
        _add_heading_ids(tokens, renderer.exercises.ids)
    html = Markup(_in_sections(tokens) if in_sections else _html(tokens))
    title, lead = _first_text(tokens, "h1"), _first_text(tokens, "p")
    sections = [
        (str(heading.attrs["id"]), _text(inner))
        for heading, inner in pairwise(tokens)
        if heading.tag == "h2" and "id" in heading.attrs
    ]
    return Document(page, title, lead, html, renderer.links, frozenset(renderer.used), sections)


class _Renderer:
    """Replaces our own tokens with HTML, and collects the links and directives used."""

    def __init__(self, scope: directives.Scope, contents: str | None) -> None:
        self._scope = scope
        self._contents = contents
        self.exercises = exercises.Exercises(scope.t)
        self.links: list[Link] = []
        self.used: set[str] = set()

    def render(self, token: Token, place: Place) -> None:
        match token.type:
            case "directive":
                _replace(token, self._directive(token, place))
            case "inline_value":
                _replace(token, self._inline_value(token.content))
            case "math_inline":
                _replace(token, self._mathematics(token.content, block=False))
            case "displayed":
                formula = self._mathematics(token.content[2:-2], block=True)
                _replace(token, f"{self._scroller('learn.formula', 'span')}{formula}</span>")
            case "math_block" | "amsmath":
                formula = self._mathematics(token.content, block=True)
                _replace(token, f"{self._scroller('learn.formula')}{formula}</div>\n")
            case "table_open":
                _replace(token, self._scroller("site.table") + _html([token]))
            case "table_close":
                _replace(token, "</table></div>\n")
            case "th_open" | "td_open" if alignment := token.attrs.pop("style", None):
                # The pages' policy forbids inline styles.
                token.attrs["class"] = str(alignment).replace("text-align:", "align-")
            case "link_open":
                self._link(token, "href", place)
            case "image":
                self._link(token, "src", place)

    def _directive(self, token: Token, place: Place) -> str:
        name, rest = [*token.content.split(maxsplit=1), "", ""][:2]
        self.used.add(name)
        if name in exercises.DIRECTIVES:
            return str(self.exercises.render(name, rest.strip(), place, nested=token.level > 0))
        if name == CONTENTS:
            if self._contents is None or rest:
                raise Refusal(Message("content.contents_elsewhere"))
            return self._contents
        if name not in directives.DIRECTIVES:
            known = (*directives.DIRECTIVES, *filter(None, exercises.DIRECTIVES), CONTENTS)
            raise unknown("directive", name, known)
        return directives.place(self._scope, name, split_words(rest))

    def _inline_value(self, written: str) -> str:
        reference, *options = split_words(written[2:-2]) or [""]
        name, _, path = reference.partition(".")
        if not path:
            raise Refusal(Message("content.bad_figure"))
        form = None
        if options[-2:-1] == ["as"]:
            *options, _, form = options
        text = value_text(self._scope.named(name, options), path, form, self._scope.t)
        return f'<span class="computed">{escape(text)}</span>'

    def _mathematics(self, latex: str, *, block: bool) -> str:
        if any(name in self._scope.data for name in re.findall(r"\{\{\s*([\w-]+)\.", latex)):
            raise Refusal(Message("content.figure_in_latex"))
        return mathml(latex.strip(), block=block)

    def _scroller(self, label_key: str, tag: str = "div") -> str:
        label = escape(self._scope.t(label_key))
        return f'<{tag} class="scroller" tabindex="0" role="group" aria-label="{label}">'

    def _link(self, token: Token, attribute: str, place: Place) -> None:
        written, scope = str(token.attrs[attribute]), self._scope
        if link := resolve(written, place, scope.page, scope.course):
            self.links.append(link)
            if link.withheld:
                del token.attrs[attribute]
                return
            token.attrs[attribute] = link.address_from(scope.page)
        if token.type == "image" and not (link and link.file) and not written.startswith("data:"):
            raise Refusal(Message("content.foreign_image", name=written))


def _replace(token: Token, html: str) -> None:
    token.type, token.content = "html_inline", str(html)


def _html(tokens: Sequence[Token]) -> str:
    html: str = markdown().renderer.render(tokens, markdown().options, {})
    return html


def _in_sections(tokens: Sequence[Token]) -> str:
    starts = [at for at, token in enumerate(tokens) if token.tag == "h3" and token.nesting == 1]
    lead, *parts = (_html(tokens[a:b]) for a, b in pairwise([0, *starts, len(tokens)]))
    return f"{lead}<div>{''.join(f'<section>{part}</section>' for part in parts)}</div>"


def _text(inline: Token) -> str:
    return Markup(_html([inline])).striptags()


def _first_text(tokens: Sequence[Token], tag: str) -> str:
    pairs = pairwise(tokens)
    return next(
        (_text(inner) for outer, inner in pairs if outer.tag == tag and not outer.level), ""
    )


def _add_heading_ids(tokens: list[Token], others: Sequence[str]) -> None:
    taken = {
        *_RESERVED_IDS,
        *others,
        *(str(token.attrs.get("id")) for token, _ in with_lines(tokens)),
    }
    for heading, inner in pairwise(tokens):
        if heading.type == "heading_open" and heading.tag != "h1" and "id" not in heading.attrs:
            heading.attrs["id"] = unique_slug(slugify(_text(inner)) or "section", taken)
