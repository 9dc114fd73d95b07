"""The settings that editors and other site generators put at the top of a Markdown file."""

import re
from typing import NamedTuple

# YAML between `---`, or TOML between `+++`. Without a key first, `---` is a horizontal rule.
_BLOCK = re.compile(
    r"(---|\+\+\+)[ \t]*\n"
    r"((?:[ \t]*(?:#.*)?\n)*[\w-]+[ \t]*[:=](?:.*\n)+?)??"
    r"(?:\1|\.\.\.)[ \t]*(?=\n|\Z)"
)
_FIELD = re.compile(r"""^([\w-]+)[ \t]*[:=][ \t]*(["']?)(.*?)\2(?:[ \t]+#.*)?[ \t]*$""", re.M)


class Source(NamedTuple):
    """A file's Markdown, with blank lines where its front matter stood, and the fields we use."""

    markdown: str
    title: str = ""
    is_draft: bool = False


def split_front_matter(text: str) -> Source:
    r"""Reads `title`, `draft` and `published` where each stands on one line, and drops the rest.

    >>> split_front_matter('---\ntitle: "Week 1: ROC"\ndraft: true\n---\nText')
    Source(markdown='\n\n\n\nText', title='Week 1: ROC', is_draft=True)
    """
    text = text.replace("\r\n", "\n")
    if not (block := _BLOCK.match(text)):
        return Source(text)
    fields = {key: value for key, _, value in _FIELD.findall(block[2] or "")}
    title = fields.get("title", "")
    return Source(
        "\n" * block[0].count("\n") + text[block.end() :],
        "" if title.startswith(("|", ">")) else title,  # YAML's signs for a value on further lines.
        fields.get("draft", "").lower() == "true" or fields.get("published", "").lower() == "false",
    )
