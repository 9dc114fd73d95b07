"""CommonMark with tables, mathematics, `::: directives` and `{{ values }}`."""

import re
import shlex
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_block_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from metrics_core.problems import Message, Refusal

_INLINE_VALUE = re.compile(r"\{\{(?:.*?\}\})?", re.DOTALL)
_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]{2}")


@cache
def markdown() -> MarkdownIt:
    """The parser. It escapes HTML, so the only raw tokens are those that we make."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(attrs_block_plugin, allowed=("id", "class"))
    # Strict about what stands beside a dollar sign, so that two prices are not a formula.
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False)
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "directive", _directive, {"alt": interrupts})
    parser.inline.ruler.push("inline_value", _inline_value)
    parser.add_render_rule("softbreak", _soft_break)
    return parser


def split_words(text: str) -> list[str]:
    """Splits as a shell does, so that options are written as on the command line."""
    try:
        return shlex.split(text)
    except ValueError:
        raise Refusal(Message("content.open_quote")) from None


def with_lines(tokens: list[Token]) -> Iterator[tuple[Token, int]]:
    """Every token, those within a paragraph too, with the line on which it starts."""
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        yield token, line
        for child in token.children or ():
            breaks = child.content.count("\n") + child.type.endswith("break")
            yield child, line
            line += breaks


def _directive(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if state.is_code_block(line) or not text.startswith((":::", "：：：")):
        return False
    if not silent:
        token = state.push("directive", "", 0)
        token.content, token.map = text.lstrip(":："), [line, line + 1]
        state.line = line + 1
    return True


def _inline_value(state: StateInline, silent: bool) -> bool:
    # An unclosed `{{` matches too, so that it is refused.
    match = _INLINE_VALUE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("inline_value", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _soft_break(_renderer: object, tokens: list[Token], index: int, *_: object) -> str:
    """A line break, or nothing between Chinese characters, which take no space."""
    before = next((token.content for token in reversed(tokens[:index]) if token.content), "")
    after = next((token.content for token in tokens[index:] if token.content), "")
    return "" if _CHINESE.match(before[-1:] + after[:1]) else "\n"
