"""The notations for printing formulas: plain text, MathML and LaTeX."""

from html import escape
from typing import ClassVar

from metrics_core.formula.latex import SUBSCRIPTS, latex_text
from metrics_core.formula.printing import Notation

_SUBSCRIPTS = str.maketrans(SUBSCRIPTS)
_MATRIX_CELLS = {"TP": ' class="tp"', "FP": ' class="fp"', "FN": ' class="fn"', "TN": ' class="tn"'}
_ACCENTED = {
    letter: f'<mover accent="true"><mi>y</mi><mo stretchy="false">{accent}</mo></mover>'
    for letter, accent in (("ȳ", "¯"), ("ŷ", "ˆ"))
}
_FENCE = '<mo stretchy="false">'
_PAIR = f"<mrow>{_FENCE}(</mo>{{}}<mo>,</mo>{{}}{_FENCE})</mo></mrow>"
_LATEX_LETTERS = {"β": r"\beta ", "π": r"\pi ", "ŷ": r"\hat{y}", "ȳ": r"\bar{y}"}


def _fenced(opening: str, closing: str) -> str:
    return f"<mrow>{_FENCE}{opening}</mo>{{}}{_FENCE}{closing}</mo></mrow>"


class Text(Notation):
    stacked = False
    forms: ClassVar = {
        "row": "{}",
        "brackets": "({})",
        "add": " + ",
        "subtract": "{} - {}",
        "times": " × ",
        "dot": "·",
        "divide": "{} / {}",
        "square": "{}²",
        "negate": "-{}",
        "sqrt": "√{}",
        "absolute": "|{}|",
        "exp": "exp({})",
        "ln": "ln({})",
        "log2": "log₂({})",
        "min": "min({}, {})",
        "max": "max({}, {})",
        "sum": "Σ {}",
        "ellipsis": "…",
    }

    def name(self, name: str, subscript: str, *, word: bool) -> str:
        lowered = subscript.translate(_SUBSCRIPTS)
        # Unicode has subscripts for only some letters.
        return f"{name}_{subscript}" if any(map(str.isascii, lowered)) else name + lowered


class MathML(Notation):
    """MathML in which each piece is one element, so that it can be part of a fraction."""

    forms: ClassVar = {
        "row": "<mrow>{}</mrow>",
        "brackets": _fenced("(", ")"),
        "add": "<mo>+</mo>",
        "subtract": "<mrow>{}<mo>−</mo>{}</mrow>",
        "times": "<mo>×</mo>",
        "dot": "<mo>·</mo>",
        "divide": "<mfrac>{}{}</mfrac>",
        "square": "<msup>{}<mn>2</mn></msup>",
        "negate": "<mrow><mo>−</mo>{}</mrow>",
        "sqrt": "<msqrt>{}</msqrt>",
        "absolute": _fenced("|", "|"),
        "exp": f"<mrow><mi>exp</mi>{_fenced('(', ')')}</mrow>",
        "ln": f"<mrow><mi>ln</mi>{_fenced('(', ')')}</mrow>",
        "log2": f"<mrow><msub><mi>log</mi><mn>2</mn></msub>{_fenced('(', ')')}</mrow>",
        "min": f"<mrow><mi>min</mi>{_PAIR}</mrow>",
        "max": f"<mrow><mi>max</mi>{_PAIR}</mrow>",
        "sum": '<mrow><mo largeop="false">∑</mo>{}</mrow>',
        "ellipsis": "<mi>⋯</mi>",
    }

    def fill(self, form: str, *parts: str) -> str:
        # Browsers would also stretch brackets around a mere subscript, which looks clumsy.
        template = self.forms[form]
        if _FENCE in template and "<mfrac>" in parts[0]:
            template = template.replace(_FENCE, "<mo>")
        return template.format(*parts)

    def name(self, name: str, subscript: str, *, word: bool) -> str:
        if word:
            return f'<mi mathvariant="normal">{escape(name)}</mi>'
        base = _ACCENTED.get(name) or f"<mi{_MATRIX_CELLS.get(name, '')}>{name}</mi>"
        return f"<msub>{base}<mi>{subscript.replace('-', '−')}</mi></msub>" if subscript else base

    def number(self, digits: str, origin: str | None = None) -> str:
        digits, _, exponent = digits.replace("-", "−").partition("e")
        number = f"<mn{_MATRIX_CELLS.get(origin or '', '')}>{digits}</mn>"
        if not exponent:
            return number
        return f"<mrow>{number}<mo>×</mo><msup><mn>10</mn><mn>{exponent}</mn></msup></mrow>"


class LaTeX(Notation):
    forms: ClassVar = {
        "row": "{}",
        "brackets": r"\left({}\right)",
        "add": " + ",
        "subtract": "{} - {}",
        "times": r" \times ",
        "dot": r" \cdot ",
        "divide": r"\frac{{{}}}{{{}}}",
        "square": "{{{}}}^2",
        "negate": "-{}",
        "sqrt": r"\sqrt{{{}}}",
        "absolute": r"\left|{}\right|",
        "exp": r"\exp\left({}\right)",
        "ln": r"\ln\left({}\right)",
        "log2": r"\log_2\left({}\right)",
        "min": r"\min\left({}, {}\right)",
        "max": r"\max\left({}, {}\right)",
        "sum": r"\sum {}",
        "ellipsis": r"\cdots",
    }

    def name(self, name: str, subscript: str, *, word: bool) -> str:
        if word:
            return rf"\text{{{latex_text(name)}}}"
        base = _LATEX_LETTERS.get(name) or (name if len(name) == 1 else rf"\mathrm{{{name}}}")
        return f"{base}_{{{subscript}}}" if subscript else base

    def number(self, digits: str, origin: str | None = None) -> str:
        digits, _, exponent = digits.partition("e")
        return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits
