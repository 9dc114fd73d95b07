"""Lowers our stylesheets to what Chrome 112, Firefox 115 and Safari 16.4 understand.

Nested rules are written out in full, `light-dark()` becomes a pair of variables, and a few
properties get a prefix or a fallback. Every browser computes the same styles from the result.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import tinycss2
from tinycss2 import ast

# At-rules that put a condition on the rules inside them. Any other is copied as it is.
_CONDITIONS = ("media", "supports", "container")
# Properties that one of the browsers knows only with `-webkit-`.
PREFIXED = (
    *("print-color-adjust", "user-select", "backdrop-filter", "hyphens", "mask", "mask-image"),
    "text-decoration",  # With a style or a colour.
)
# `var(--x, a)` gives `a` where --x is `initial`, and nothing where --x is blank.
_LIGHT = "--if-light: initial; --if-dark: ;"
_DARK = "--if-light: ; --if-dark: initial;"

_Tokens = Sequence[ast.Node]


def lowered(source: str) -> str:
    """The stylesheet for older browsers, without its comments. Raises ValueError if it is broken.

    >>> print(lowered("a, b { color: red; > i { color: blue } }"))
    a, b { color: red; }
    :is(a, b) > i { color: blue; }
    """
    nodes = tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True)
    return "\n".join(_rules(nodes, []))


def _rules(nodes: Iterable[ast.Node], selectors: list[str]) -> Iterator[str]:
    """The rules for a block, in the order written. `selectors` are those of the rule around it."""
    for are_declarations, run in groupby(nodes, lambda node: node.type == "declaration"):
        if are_declarations:
            yield from _declarations(list(run), ", ".join(selectors))
        else:
            for node in run:
                yield from _rule(node, selectors)


def _rule(node: ast.Node, parents: list[str]) -> Iterator[str]:
    if node.type == "error":
        raise ValueError(f"CSS, line {node.source_line}: {node.message}")
    if node.type == "qualified-rule":
        selectors = [_selector(tokens, parents) for tokens in _split(node.prelude, ",")]
        yield from _rules(_contents(node), selectors)
    elif node.lower_at_keyword in _CONDITIONS:
        yield f"@{node.at_keyword} {_text(node.prelude)} {{"
        yield from _rules(_contents(node), parents)
        yield "}"
    else:
        yield _text([node])


def _contents(rule: ast.Node) -> list[ast.Node]:
    return list(
        tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)
    )


def _selector(tokens: _Tokens, parents: list[str]) -> str:
    """A selector in full. `&` means `:is(parents)`, which has their highest specificity."""
    if not parents:
        return _text(tokens)
    if any("::" in parent for parent in parents):
        raise ValueError(f"CSS: a rule nested in {parents[0]} would match nothing")
    any_parent = f":is({', '.join(parents)})"
    # At the very start, a single parent means the same without `:is()`.
    leading = parents[0] if len(parents) == 1 else any_parent
    if tokens[0] == "&":
        return leading + _nested_text(tokens[1:], any_parent)
    text = _nested_text(tokens, any_parent)
    is_relative = tokens[0] in (">", "+", "~") or text == _nested_text(tokens, "&")
    return f"{leading} {text}" if is_relative else text


def _nested_text(tokens: _Tokens, parent: str) -> str:
    def text(token: ast.Node) -> str:
        if token.type == "function":
            return f"{token.name}({_nested_text(token.arguments, parent)})"
        return parent if token == "&" else str(token.serialize())

    return "".join(map(text, tokens))


def _declarations(declarations: _Tokens, selector: str) -> Iterator[str]:
    written, follows_reader = [], False
    for declaration in declarations:
        name, value = declaration.name, _value(declaration.value).strip()
        end = " !important;" if declaration.important else ";"
        if name in PREFIXED:
            written.append(f"-webkit-{name}: {value}{end}")
        if name == "content" and "/" in declaration.value:
            # Older browsers drop a declaration that gives alternative text after a slash.
            written.append(f"{name}: {_text(_split(declaration.value, '/')[0])}{end}")
        written.append(f"{name}: {value}{end}")
        if name == "color-scheme":
            schemes = {"light", "dark"}.intersection(value.split())
            written.append(_DARK if schemes == {"dark"} else _LIGHT)
            follows_reader = len(schemes) == 2
    yield f"{selector} {{ {' '.join(written)} }}"
    if follows_reader:
        yield f"@media (prefers-color-scheme: dark) {{ {selector} {{ {_DARK} }} }}"


def _value(tokens: _Tokens) -> str:
    def text(token: ast.Node) -> str:
        if token.type != "function":
            return str(token.serialize())
        if token.lower_name != "light-dark":
            return f"{token.name}({_value(token.arguments)})"
        light, dark = map(_value, _split(token.arguments, ","))
        return f"var(--if-light, {light}) var(--if-dark, {dark})"

    return "".join(map(text, tokens))


def _split(tokens: _Tokens, separator: str) -> list[list[ast.Node]]:
    """The parts between separators, without the white space around each."""
    runs = groupby(tokens, lambda token: token == separator)
    parts = [list(run) for is_separator, run in runs if not is_separator]
    for part in parts:
        for end in (0, -1):
            while part and part[end].type == "whitespace":
                del part[end]
    return parts


def _text(tokens: _Tokens) -> str:
    return str(tinycss2.serialize(tokens)).strip()
