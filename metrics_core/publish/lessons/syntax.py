"""CommonMark with tables, mathematics, `::: directives` and `{{ values }}`."""

import re
import shlex
from collections.abc import Callable, Iterator
from functools import cache
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.attrs import attrs_block_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from metrics_core.problems import Message, Refusal

# An unclosed `{{` matches too, so that it is refused.
_INLINE_VALUE = re.compile(r"\{\{(?:.*?\}\})?", re.DOTALL)
# `$$…$$` with no blank line before it, and so within a paragraph.
_DISPLAYED = re.compile(r"\$\$.+?\$\$", re.DOTALL)
_CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]{2}")


@cache
def markdown() -> MarkdownIt:
    """The parser. It escapes HTML, so the only raw tokens are those that we make."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(attrs_block_plugin, allowed=("id", "class"))
    # Strict about what stands beside a dollar sign, so that two prices are not a formula.
    strict = {"allow_space": False, "allow_digits": False, "allow_labels": False}
    parser.use(dollarmath_plugin, **strict).use(amsmath_plugin)
    parser.inline.ruler.before("math_inline", "displayed", _inline_rule("displayed", _DISPLAYED))
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "directive", _directive, {"alt": interrupts})
    parser.inline.ruler.push("inline_value", _inline_rule("inline_value", _INLINE_VALUE))
    parser.inline.ruler.at("emphasis", _emphasis)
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


def _inline_rule(kind: str, pattern: re.Pattern[str]) -> Callable[[StateInline, bool], bool]:
    """A rule that makes a token of this kind from all that the pattern matches."""

    def rule(state: StateInline, silent: bool) -> bool:
        match = pattern.match(state.src, state.pos, state.posMax)
        if not match:
            return False
        if not silent:
            state.push(kind, "", 0).content = match[0]
        state.pos = match.end()
        return True

    return rule


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark's rule, except that asterisks beside a CJK character ignore punctuation.

    CommonMark does not close `**注意：**阈值`, since it expects a space after the punctuation. This
    follows the CJK-friendly amendments (github.com/tats-u/markdown-cjk-friendly).
    """
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start], state.src[state.pos : state.posMax][:1]
    if state.src[start] == "*" and any(east_asian_width(one) in "WFH" for one in before + after):
        for delimiter in state.delimiters[start - state.pos :]:
            delimiter.open, delimiter.close = bool(after.strip()), bool(before.strip())
    return True


def _soft_break(_renderer: object, tokens: list[Token], index: int, *_: object) -> str:
    """A line break, or nothing between Chinese characters, which take no space."""
    before = next((token.content for token in reversed(tokens[:index]) if token.content), "")
    after = next((token.content for token in tokens[index:] if token.content), "")
    return "" if _CHINESE.match(before[-1:] + after[:1]) else "\n"
