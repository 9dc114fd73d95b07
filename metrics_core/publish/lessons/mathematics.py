"""Converts LaTeX to MathML, and refuses the mistakes that latex2mathml ignores."""

import re
from html import unescape
from xml.etree.ElementTree import tostring

from latex2mathml.commands import MATRICES
from latex2mathml.converter import convert_to_element

from metrics_core.problems import Message, Refusal

_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(.*?)\}")
# Environments that latex2mathml lacks, each with the one of its own that is set the same way.
_SET_AS = {
    "aligned": "align*",
    "dcases": "cases",
    **dict.fromkeys(("equation", "equation*", "gather", "gather*", "gathered"), "displaylines"),
}
_ENVIRONMENTS = sorted([*_SET_AS, *(name.removeprefix("\\") for name in MATRICES)])
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)?")
_PARTS_NEEDED = {"mfrac": 2, "mroot": 2}
# The content security policy forbids `style`, and `href` would be an unchecked link.
_FORBIDDEN = ("style", "href")


def mathml(latex: str, *, block: bool) -> str:
    broken = Refusal(Message("content.bad_latex", latex=" ".join(latex.split())))
    bare = _COMMAND.sub("", latex)
    if bare.count("{") != bare.count("}"):
        raise broken
    latex = _ENVIRONMENT.sub(_known_environment, latex)
    try:
        math = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # Its errors share no base class.
        raise broken from None
    for element in math.iter():
        if command := _COMMAND.search(element.text or ""):
            raise Refusal(Message("content.unknown.latex", name=command[0]))
        incomplete = len(element) < _PARTS_NEEDED.get(element.tag, 0)
        if incomplete or any(name in element.attrib for name in _FORBIDDEN):
            raise broken
        # It writes entities into the text. Its own serialiser would let `<` through with them.
        element.text = element.text and unescape(element.text)
        if element.tag == "mtext":
            # Chromium takes text for a space, and would then set no gap round a sign beside it.
            element.tag = "mi"
            element.attrib.setdefault("mathvariant", "normal")
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _known_environment(match: re.Match[str]) -> str:
    command, name = match.groups()
    if name not in _ENVIRONMENTS:
        unknown = Message("content.unknown.latex", name=f"\\{command}{{{name}}}")
        raise Refusal(unknown, details=[Message("content.environments", names=_ENVIRONMENTS)])
    return f"\\{command}{{{_SET_AS.get(name, name)}}}"
