"""A card of the page as text or LaTeX."""

from __future__ import annotations

from typing import NamedTuple

from metrics_core.views.exports import equations
from metrics_core.views.exports.escaping import latex_preamble, latex_text
from metrics_core.views.markup import Element, on_one_line, parse


class ShownCard(NamedTuple):
    """Each of the `steps` holds the pieces of one line of working, the first being the formula."""

    name: str
    value: str
    is_defined: bool
    aside: str
    question: str
    steps: list[list[Element]]
    remarks: list[str]

    @classmethod
    def of(cls, html: str) -> ShownCard:
        card = next(parse(html).find(".card"))
        value, question = next(card.find(".value")), next(card.find(".question"))
        lines = [*card.find(".formula"), *next(card.find(".steps")).find("span")]
        others = [one for one in card.find("p") if one not in (value, question)]
        return cls(
            _own_text(next(card.find("h3"))),
            _own_text(value),
            card.attributes.get("data-value") != "undefined",
            " ".join(on_one_line(small.text) for small in value.find("small")).strip(),
            on_one_line(question.text),
            [pieces for line in lines if (pieces := list(line.find("math")))],
            list(filter(None, (on_one_line(_words(one)).rstrip(" ·") for one in others))),
        )


def as_text(card: ShownCard) -> str:
    title = "  ".join(filter(None, (card.name, card.value, card.aside)))
    equation = "".join(equations.plain(piece) for step in card.steps for piece in step)
    equation += "" if card.is_defined else f" = {card.value}"
    return "\n".join([title, card.question, equation, *card.remarks]) + "\n"


def as_latex(card: ShownCard) -> str:
    formula, *steps = (" ".join(map(equations.latex, step)) for step in card.steps)
    if not card.is_defined:
        steps.append(rf"= \text{{{latex_text(card.value)}}}")
    lines = [rf"\text{{{latex_text(card.name)}}} &= {formula}", *(f"&{step}" for step in steps)]
    equation = "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}"
    body = "\n".join([equation, *map(latex_text, card.remarks)])
    return f"{latex_preamble(body, 'amsmath')}{body}\n"


def _words(node: Element | str) -> str:
    if isinstance(node, str):
        return node
    text = "" if node.tag == "button" else "".join(map(_words, node.children))
    return f" {text}" if node.tag == "span" else text


def _own_text(element: Element) -> str:
    return on_one_line("".join(child for child in element.children if isinstance(child, str)))
