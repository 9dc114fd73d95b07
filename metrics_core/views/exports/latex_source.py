"""The user's own text as LaTeX source that compiles, whatever its characters."""

import re
from unicodedata import name, normalize

from metrics_core.formula.latex import latex_text

_CHINESE = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_ACCENTS = {
    **{"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u"},
    **{"\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d"},
    "\u0327": "c",
}
_GREEK = re.compile(r"GREEK (SMALL|CAPITAL) LETTER (\w+)")
# The Greek letters that have no command, since they look like Latin ones.
_AS_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_MATH = {
    **{"ς": r"\varsigma", "↑": r"\uparrow", "↓": r"\downarrow", "←": r"\leftarrow"},
    **{"↔": r"\leftrightarrow", "⋮": r"\vdots", "′": "{}'", "″": "{}''", "÷": r"\div"},
    **{"∈": r"\in", "∩": r"\cap", "∪": r"\cup", "∼": r"\sim", "∆": r"\Delta", "⁄": "/"},
    **{"⩾": r"\geq", "⩽": r"\leq", "≧": r"\geq", "≦": r"\leq", "∗": r"\ast", "～": r"\sim"},
}
_TEXT = {"“": "``", "”": "''", "‘": "`", "’": "'", "—": "---", "‐": "-", "«": "``", "»": "''"}
# LaTeX reads these as they are, with no package.
_KNOWN = "ßæÆœŒøØłŁı°‰§¶†‡•©®™€£¥¢¿¡"


def latex_source(text: str) -> str:
    r"""A character that LaTeX has no type for is written as its code point, and so is not lost.

    >>> print(latex_source("IFN-λ, stage Ⅲ, CD4⁺, µg, Zürich ☃"))
    IFN-$\lambda$, stage III, CD4\textsuperscript{+}, $\mu$g, Z\"{u}rich {[}U+2603]
    """
    text = normalize("NFC", text)
    if _CHINESE.search(text):
        # Chinese type has its own quotation marks and dashes.
        return "".join(letter if letter in "“”‘’—" else _letter(letter) for letter in text)
    return "".join(map(_letter, text))


def latex_packages(body: str) -> list[str]:
    needs = {"amsmath": r"\begin{align*}", "booktabs": r"\toprule", "longtable": r"\endhead"}
    packages = [package for package, command in needs.items() if command in body]
    return [*packages, "ctex"] if _CHINESE.search(body) else packages


def latex_preamble(body: str) -> str:
    """A comment that names what the document must load."""
    return f"% \\usepackage{{{','.join(latex_packages(body))}}}\n"


def _letter(letter: str) -> str:
    if (known := latex_text(letter)) != letter or " " <= letter <= "~":
        return known
    if letter in _MATH:
        return f"${_MATH[letter]}$"
    if letter in _KNOWN or _CHINESE.match(letter):
        return letter
    if written := _TEXT.get(letter) or _AS_LATIN.get(letter):
        return written
    called = name(letter, "")
    if greek := _GREEK.fullmatch(called):
        command = greek[2].replace("LAMDA", "LAMBDA").lower()
        if letter <= "ω":
            return f"$\\{command if greek[1] == 'SMALL' else command.capitalize()}$"
    base, *marks = list(normalize("NFD", letter))
    if marks and base.isalpha() and base <= "ω":
        written = r"\i" if base == "i" else _letter(base)
        for mark in filter(_ACCENTS.get, marks if base.isascii() else []):
            written = f"\\{_ACCENTS[mark]}{{{written}}}"
        return written
    if (plain := normalize("NFKC", letter)) != letter:
        written = "".join(map(_letter, plain))
        return rf"\textsuperscript{{{written}}}" if "SUPERSCRIPT" in called else written
    return " " if letter.isspace() else latex_text(f"[U+{ord(letter):04X}]")
