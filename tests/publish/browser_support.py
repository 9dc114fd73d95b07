"""Finds what our oldest browsers lack in a script, a stylesheet or a template, from MDN's data."""

import json
import re
from functools import cache

import tinycss2
from npm_files import npm_text

from metrics_core.views.css import PREFIXED

OLDEST = {"chrome": (112,), "firefox": (115,), "safari": (16, 4)}
# What cannot be told by a name alone.
_NEWER_JAVASCRIPT = {
    "iterator helpers": r"(?<!Object)\.(keys|values|entries|matchAll)\([^()]*\)\s*"
    r"\.(map|filter|find|some|every|reduce|forEach|flatMap)\(",
    "for await over a stream": r"for await \(.* of .*(body|stream\(\)|readable)",
    "using": r"\busing \w+ =",
    "import attributes": r"\bwith \{ type:",
    "the v flag": r"/[dgimsy]*v[dgimsy]*[.,;)]",
    "role": r"\.role\b|Object\.assign\([^;]*\brole:",
}


@cache
def _data():
    data = json.loads(npm_text("@mdn/browser-compat-data/data.json"))
    api = data["api"] | data["javascript"]["builtins"]
    return {"api": api, "css": data["css"], "html": data["html"]}


def _is_old(feature):
    """Whether all the oldest browsers have it. So it is for what the data does not list."""

    def has(statement, oldest):
        version = re.search(r"[\d.]+", str(statement["version_added"]))
        is_plain = not statement.keys() & {"flags", "prefix", "alternative_name"}
        return version and is_plain and tuple(map(int, version[0].split("."))) <= oldest

    if not feature or "__compat" not in feature:
        return True
    support = feature["__compat"]["support"]
    listed = {name: one if isinstance(one, list) else [one] for name, one in support.items()}
    return all(any(has(one, OLDEST[name]) for one in listed.get(name, [])) for name in OLDEST)


def _newer_names(groups):
    """The names that are new in every group that has them."""
    features = [pair for group in groups for pair in group.items() if pair[0] != "__compat"]
    return {name for name, _ in features} - {name for name, one in features if _is_old(one)}


@cache
def _newer_members():
    return _newer_names(filter(_is_old, _data()["api"].values()))


def class_members(source):
    return set(re.findall(r"^  (?:get |async )?(\w+)(?: =|;|\(.*\{$)", source, re.MULTILINE))


def newer_in_script(source):
    code = re.sub(r"/\*.*?\*/|(?<![:\\])//[^\n]*", "", source, flags=re.DOTALL)
    found = {name for name, pattern in _NEWER_JAVASCRIPT.items() if re.search(pattern, code)}
    found |= {name for name in re.findall(r'"(\w+)"', code) if f"{name}_event" in _newer_members()}
    code = re.sub(r'"[^"\n]*"|\.dataset\.\w+', "", code)
    # Of a template literal, only what it interpolates is code.
    code = re.sub(r"`[^`]*`", lambda text: " ".join(re.findall(r"\$\{.*?\}", text[0])), code)
    bare = set(re.findall(r"(?<![.\w#])\w+", code))
    interfaces = _data()["api"]
    found |= {name for name in bare if name[0].isupper() and not _is_old(interfaces.get(name))}
    for owner, name in re.findall(r"\b([A-Z]\w+)\.(\w+)", code):
        members = interfaces.get(owner, {})
        if not _is_old(members.get(f"{name}_static") or members.get(name)):
            found.add(f"{owner}.{name}")
    # A member whose name also stands alone is the script's own.
    found |= (set(re.findall(r"(?<!\.)\.(\w+)", code)) - bare) & _newer_members()
    window = interfaces["Window"]
    calls = re.findall(r"(?<![.\w#])(?<!function )(\w+)\((?![^()]*\) \{)", code)
    own = re.findall(r"(?:function|const|let) (\w+)", code)
    own += re.findall(r"\w+", " ".join(re.findall(r"import \{[^}]*", code)))
    return found | {name for name in calls if name not in own and not _is_old(window.get(name))}


def newer_in_stylesheet(source):
    return set(_in_rules(tinycss2.parse_stylesheet(source, skip_whitespace=True)))


def _in_rules(nodes, *, nested=False):
    css = _data()["css"]
    for node in nodes:
        if node.type == "declaration":
            known = css["properties"].get(node.name, {})
            if not _is_old(known) and node.name not in PREFIXED:
                yield node.name
            elif node.name not in PREFIXED:
                words = [token.value for token in _flat(node.value) if token.type == "ident"]
                yield from (f"{node.name}: {one}" for one in words if not _is_old(known.get(one)))
            yield from _in_value(node.value)
        elif node.type in ("qualified-rule", "at-rule"):
            is_style = node.type == "qualified-rule"
            prelude = re.sub(r'"[^"]*"', "", tinycss2.serialize(node.prelude))
            if nested:
                yield "nesting"
            if is_style:
                names = re.findall(r"(::?)(\w[\w-]*)", prelude)
                yield from (
                    a + name for a, name in names if not _is_old(css["selectors"].get(name))
                )
            elif not _is_old(known := css["at-rules"].get(node.at_keyword, {})):
                yield f"@{node.at_keyword}"
            else:
                names = re.findall(r"\(([\w-]+)", prelude)
                yield from (f"({name})" for name in names if not _is_old(known.get(name)))
            inside = tinycss2.parse_blocks_contents(node.content or [])
            yield from _in_rules(inside, nested=is_style)


def _in_value(tokens):
    for token in _flat(tokens):
        if token.type == "function" and token.name in _newer_types():
            yield f"{token.name}()"
        elif token.type == "dimension" and token.unit in _newer_types():
            yield token.unit


@cache
def _newer_types():
    types = _data()["css"]["types"]
    return _newer_names([types, *(types[name] for name in ("color", "length", "image"))])


def _flat(tokens):
    for token in tokens:
        yield token
        yield from _flat(getattr(token, "arguments", ()))


def newer_in_template(source):
    html, found = _data()["html"], set()
    for tag, rest in re.findall(r"<([a-z]\w*)([^<>]*)>", source):
        element = html["elements"].get(tag, {})
        if not _is_old(element):
            found.add(f"<{tag}>")
        for name in re.findall(
            r"\s([a-z]+)\b(?!-)", re.sub(r"\{.*?\}|\"[^\"]*\"|'[^']*'", "", rest)
        ):
            if not _is_old(element.get(name) or html["global_attributes"].get(name)):
                found.add(f"<{tag} {name}>")
    return found
