"""The MathML of a card as plain text or LaTeX, so that an export is just what the card shows."""

from metrics_core.formula.notations import Text
from metrics_core.views.exports.escaping import latex_symbol, latex_text
from metrics_core.views.markup import Element

_SPACED = {"+": " + ", "−": " - ", "×": " × ", "=": " = ", "±": " ± "}
_ACCENTS = {"¯": ("ȳ", r"\bar{y}"), "ˆ": ("ŷ", r"\hat{y}")}
_FENCES = ("()", "||")


def plain(node: Element) -> str:
    parts = node.elements
    match node.tag:
        case "mfrac":
            above, below = parts
            return f"{_grouped(above, _is_sum(above))} / {_grouped(below, not _is_atom(below))}"
        case "msqrt":
            return "√" + _grouped(parts[0], not _is_atom(parts[0]))
        case "msup":
            power = plain(parts[1])
            return plain(parts[0]) + ("²" if power == "2" else f"^{power}")
        case "msub":
            return Text().name(plain(parts[0]), plain(parts[1]), word=False)
        case "mover":
            return _ACCENTS[parts[1].text][0]
        case "mo":
            return _SPACED.get(node.text, node.text.replace("∑", "Σ "))
        case "mi" | "mn" | "mtext":
            return node.text.replace("−", "-").replace("⋯", "…")
    if _is_scientific(node):
        return f"{plain(parts[0])}e{plain(parts[2].elements[1])}"
    if _is_negation(node):
        return "-" + plain(parts[1])
    return "".join(
        _grouped(part, part.tag == "mfrac" and _is_factor(parts, index))
        for index, part in enumerate(parts)
    )


def latex(node: Element) -> str:
    parts = list(map(latex, node.elements))
    match node.tag:
        case "mfrac":
            return r"\frac{{{}}}{{{}}}".format(*parts)
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "msup":
            return "{{{}}}^{{{}}}".format(*parts)
        case "msub":
            return "{}_{{{}}}".format(*parts)
        case "mover":
            return _ACCENTS[node.elements[1].text][1]
        case "mo" | "mn" | "mi" | "mtext":
            return _latex_token(node)
    if _is_fenced(node):
        return rf"\left{parts[0]}{' '.join(parts[1:-1])}\right{parts[-1]}"
    return " ".join(parts)


def _latex_token(node: Element) -> str:
    text = node.text
    if node.tag in ("mo", "mn"):
        return latex_symbol(text) or text.replace("−", "-")
    if text in ("ln", "log"):
        return "\\" + text
    if "mathvariant" in node.attributes or node.tag == "mtext":
        return rf"\text{{{latex_text(text)}}}"
    letters = latex_symbol(text) or text.replace("−", "-").replace("%", r"\%")
    return rf"\mathrm{{{letters}}}" if len(text) > 1 else letters


def _grouped(node: Element, needed: bool) -> str:
    return f"({plain(node)})" if needed else plain(node)


def _is_fenced(node: Element) -> bool:
    parts = node.elements
    ends = "".join(part.text for part in (parts[:1] + parts[-1:]) if part.tag == "mo")
    return node.tag == "mrow" and ends in _FENCES


def _is_scientific(node: Element) -> bool:
    parts = node.elements
    shape = [part.tag for part in parts] == ["mn", "mo", "msup"] and parts[1].text == "×"
    # 3 × 10² is a product that holds a square. No number is printed with so small an exponent.
    return shape and parts[2].elements[0].text == "10" and parts[2].elements[1].text != "2"


def _is_negation(node: Element) -> bool:
    return node.tag == "mrow" and len(node.elements) == 2 and node.elements[0].text == "−"


def _is_sum(node: Element) -> bool:
    if node.tag == "mn" or _is_scientific(node):
        return node.text.startswith("−")
    signs = (part.text for part in node.elements if part.tag == "mo")
    return node.tag == "mrow" and any(sign in "+−±" for sign in signs)


def _is_atom(node: Element) -> bool:
    if node.tag != "mrow":
        return node.tag != "mfrac" and not _is_sum(node)
    return _is_fenced(node) or node.elements[0].text in ("ln", "log2")


def _is_factor(parts: list[Element], index: int) -> bool:
    """Written on one line, a fraction needs brackets after a factor, or touching the next one."""
    before, after = parts[:index][-1:], parts[index + 1 : index + 2]
    follows = any(part.tag != "mo" or part.text in "×·" for part in before)
    return follows or any(part.tag != "mo" for part in after)
