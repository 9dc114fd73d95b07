"""Escapes text for LaTeX."""

_MATH = {
    **{"−": "-", "×": r"\times", "·": r"\cdot", "≥": r"\geq", "≤": r"\leq", "≠": r"\neq"},
    **{"→": r"\rightarrow", "∞": r"\infty", "±": r"\pm", "≈": r"\approx", "√": r"\surd"},
    **{"α": r"\alpha", "β": r"\beta", "κ": r"\kappa", "π": r"\pi", "σ": r"\sigma"},
    **{"χ": r"\chi", "Δ": r"\Delta", "Σ": r"\Sigma", "Φ": r"\Phi", "∑": r"\sum"},
    **{"⋯": r"\cdots", "ŷ": r"\hat{y}", "ȳ": r"\bar{y}", "<": "<", ">": ">", "|": "|"},
}
SUBSCRIPTS = dict(zip("0123456789+-aehijklmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ", strict=True))
_SCRIPTS = {"²": "{}^2"} | {lowered: f"{{}}_{plain}" for plain, lowered in SUBSCRIPTS.items()}
_LATEX = str.maketrans(
    {mark: f"${command}$" for mark, command in (_MATH | _SCRIPTS).items()}
    | {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    # At the start of a row, these would be read as arguments of the line break before it.
    | {"[": "{[}", "*": "{*}"}
    | {"–": "--", "…": r"\ldots{}"}
)


def latex_text(text: str) -> str:
    r"""
    >>> print(latex_text(r"50% \input ≥ a_b"))
    50\% \textbackslash{}input $\geq$ a\_b
    """
    return text.translate(_LATEX)
