"""Prints content as HTML, for a calculator's page, a lesson, a report or a notebook."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from html import escape
from typing import Any, Literal

from markupsafe import Markup

from metrics_core.formula import Expression, Metric, Undefined
from metrics_core.formula.expression import Terms
from metrics_core.views.components import Cell, Drawing, Field, Figure, Legend, Mark, Row, Table
from metrics_core.views.components.cards import Card, CardInterval, Cards, heading
from metrics_core.views.components.content import Box, Button, Caption, Content, Fragment, Remark
from metrics_core.views.result_text import rule_of, value_digits, value_suffix, value_text
from metrics_core.views.templating import environment
from metrics_core.views.translator import Translator

Surface = Literal["calculator", "lesson", "report", "notebook"]

# With numbers this large, a card's steps no longer fit side by side.
_LONG_NUMBER = 1000


class HtmlPrinter:
    """Prints content. Only a calculator has controls; a report also has no links or readings.

    `parts` lists the cards, tables and figures as they are printed. On a calculator's page each
    has its place in that list as `data-part`, by which the page asks to export it.
    """

    def __init__(
        self,
        t: Translator,
        surface: Surface = "calculator",
        bound: Callable[[Sequence[Card]], Sequence[Card]] = list,
    ) -> None:
        """`bound` adds intervals to the cards that may have them."""
        self._bound = bound
        self.t, self.surface, self.live = t, surface, surface == "calculator"
        self.parts: list[Card | Table | Figure] = []

    def html(self, content: Content) -> Markup:
        if isinstance(content, str):
            return content if isinstance(content, Markup) else Markup(escape(content))
        if printer := _PRINTERS.get(type(content)):
            return Markup(printer(self, content))
        return Markup("".join(map(self.html, content)))

    def template(self, path: str, /, **variables: object) -> Markup:
        shared = {"t": self.t, "show": self.html, "live": self.live, "rule_link": self.rule_link}
        return Markup(environment().get_template(path).render(variables, **shared))

    def rule_link(self, rule: int) -> Markup:
        text = escape(self.t("rule", number=rule))
        if self.surface == "notebook":
            return Markup(f"({text})")
        if self.surface == "report":
            return Markup(f'<span class="rule">{text}</span>')
        return Markup(f'<a class="rule" href="{self.t.home}conventions/#rule-{rule}">{text}</a>')

    def figure_contents(self, figure: Figure) -> Markup:
        """A figure without its box, which the page has already."""
        first, *others = figure.drawings
        main = self._drawing(first, self._hooks(figure, figure.title))
        rest = [figure.overlay or "", *others, Legend(figure.legend), figure.below]
        return self.html([figure.caption, Markup(main), *rest])

    def _hooks(self, part: Card | Table | Figure, title: str) -> dict[str, object]:
        self.parts.append(part)
        return {"data-part": len(self.parts) - 1, "data-title": title} if self.live else {}

    def _focusable(self, label: str) -> dict[str, object]:
        """The attributes that let the keyboard reach a box that may scroll."""
        focus = {} if self.surface == "report" else {"tabindex": 0}
        return {**focus, "role": "group", "aria-label": label}

    def _fragment(self, fragment: Fragment) -> str:
        return self.template(f"fragments/{fragment.name}.html", **fragment.variables)

    def _box(self, box: Box) -> str:
        inner = self.html(box.content)
        return element("div", box.style, {}, inner) if inner.strip() else ""

    def _remark(self, remark: Remark) -> str:
        link = f" {self.rule_link(remark.rule)}" if remark.rule else ""
        return element("p", remark.style, {}, f"{escape(remark.text)}{link}")

    def _caption(self, caption: Caption) -> str:
        title, aside, value, controls, level = caption
        if not level:
            return ""
        inner = element(f"h{level if self.live else 3}", "", {}, escape(title))
        inner += f"{self.html(controls)}"
        if aside:
            inner += f"<p>{escape(aside)}{f' <b>{escape(value)}</b>' if value else ''}</p>"
        return element("div", "caption", {}, inner)

    def _button(self, button: Button) -> str:
        text, settings, attributes, link = button
        if not self.live:
            return escape(text) if link else ""
        applies = {} if settings is None else {"data-set": json.dumps(settings)}
        every = {"type": "button", **applies, **attributes}
        return element("button", "link" if link else "", every, escape(text))

    def _field(self, field: Field) -> str:
        return self.template("fragments/field.html", field=field) if self.live else ""

    def _cards(self, cards: Cards) -> str:
        stacked = " stacked" if cards.magnitude >= _LONG_NUMBER else ""
        shown = self._bound(cards.cards) if cards.bounded else cards.cards
        return "\n".join(self._card(card, stacked) for card in shown)

    def _card(self, card: Card, stacked: str) -> str:
        t, result = self.t, card.result
        metric, value = result.metric, result.value
        own = heading(metric, t)
        title, question, formula, legend = _fixed_parts(metric, t)
        steps = "".join(f"<span>{_step(step, t)}</span>" for step in card.steps())
        if isinstance(value, Undefined):
            steps += self._remark(Remark(t.say(value.cause), "reason", rule_of(result)))
        else:
            digits, suffix = t.mathml.number(value_digits(metric, value)), value_suffix(metric)
            steps += (
                f"<span>{_math(f'<mo>=</mo>{digits}' + (suffix and f'<mi>{suffix}</mi>'))}</span>"
            )
        working = element(
            "div",
            "working",
            self._focusable(own.name),
            f'{formula}<div class="steps">{steps}</div>',
        )
        shown = f'<p class="value">{value_text(result, t)}<small>{escape(card.aside)}</small></p>'
        hooks = {"data-metric": card.hook or metric.key, "data-value": repr(value)}
        return element(
            "article",
            f"card {card.size or own.size}{stacked}",
            {**hooks, "data-cells": own.cells * card.lights, **self._hooks(card, own.name)},
            f"<header>{title}{shown}</header>{question}{working}{legend}{self.html(card.foot)}",
        )

    def _card_interval(self, interval: CardInterval) -> str:
        return self.template("fragments/evidence/card_interval.html", **interval._asdict())

    def _table(self, table: Table) -> str:
        def line(row: Row, attributes: Mapping[str, object], *, is_head: bool = False) -> str:
            first = "col" if is_head else "row" if table.row_headings else ""
            each = (
                self._cell(cell, first if is_head or not i else "") for i, cell in enumerate(row)
            )
            return element("tr", "", attributes, "".join(each)) + "\n"

        hooks = self._hooks(table, table.title)
        sections = {
            "caption": [escape(table.title)] if table.shows_title else [],
            "thead": [line(row, {}, is_head=True) for row in table.head],
            "tbody": [
                line(row, table.row_attributes.get(i, {})) for i, row in enumerate(table.body)
            ],
            "tfoot": [line(row, {}) for row in table.foot],
        }
        inner = "".join(
            element(tag, "", {}, "".join(rows)) for tag, rows in sections.items() if rows
        )
        if table.scrolls:
            html = element("table", table.style, hooks, inner)
            return element("div", "scroller", self._focusable(table.title), html)
        named = {} if table.shows_title else {"aria-label": table.title}
        return element("table", table.style, {**named, **hooks}, inner)

    def _cell(self, cell: Cell, scope: str) -> str:
        small = f"<small>{escape(cell.small)}</small>" if cell.small else ""
        inner = self.html(cell.content) if cell.content else f"{escape(cell.text)}{small}"
        attributes = dict(cell.attributes)
        if cell.span > 1:
            attributes["colspan"], scope = cell.span, scope and "colgroup"
        if scope and inner:
            return element("th", cell.style, {"scope": scope, **attributes}, inner)
        return element("td", cell.style, attributes, inner)

    def _figure(self, figure: Figure) -> str:
        return element("div", "figure", {}, self.figure_contents(figure))

    def _drawing(self, drawing: Drawing, hooks: Mapping[str, object] = {}) -> str:
        attributes: dict[str, object] = {"aria-hidden": "true"}
        if drawing.description:
            attributes = {"role": "img", "aria-label": drawing.description, **hooks}
        if not drawing.fluid:
            attributes["viewBox"] = f"0 0 {drawing.width:g} {drawing.height:g}"
        # Readings give away the scores of single rows, which a report must not hold.
        if drawing.readings and self.surface != "report":
            attributes["data-readings"] = drawing.readings
        return svg_element(Mark("svg", f"drawing {drawing.style}", attributes, "", drawing.marks))

    def _legend(self, legend: Legend) -> str:
        items = [
            f"<li>{'' if key.shape == 'none' else self._drawing(key.sample())}{escape(key.text)}"
            f"{f' <b>{escape(key.value)}</b>' if key.value else ''}</li>"
            for key in legend.keys
            if self.live or not key.of_slider
        ]
        return element("ul", "chart-key", {}, "".join(items)) if items else ""


_PRINTERS: dict[type, Callable[[HtmlPrinter, Any], str]] = {
    Fragment: HtmlPrinter._fragment,
    Box: HtmlPrinter._box,
    Remark: HtmlPrinter._remark,
    Caption: HtmlPrinter._caption,
    Button: HtmlPrinter._button,
    Field: HtmlPrinter._field,
    Cards: HtmlPrinter._cards,
    CardInterval: HtmlPrinter._card_interval,
    Table: HtmlPrinter._table,
    Figure: HtmlPrinter._figure,
    Drawing: HtmlPrinter._drawing,
    Legend: HtmlPrinter._legend,
}


def element(tag: str, style: str, attributes: Mapping[str, object], inner: str) -> str:
    """One element of HTML or SVG. `inner` is markup already."""
    listed = f' class="{style}"' if style else ""
    for name, value in attributes.items():
        listed += f' {name}="{escape(value) if isinstance(value, str) else value}"'
    return f"<{tag}{listed}>{inner}</{tag}>"


def svg_element(mark: Mark) -> str:
    inner = escape(mark.text) + "".join(map(svg_element, mark.children))
    return element(mark.tag, mark.style, mark.attributes, inner)


def formula_html(metric: Metric, t: Translator) -> Markup:
    return Markup(_math(t.mathml.write(metric.expression)))


@cache
def _fixed_parts(metric: Metric, t: Translator) -> tuple[str, str, str, str]:
    """A card's title, question, formula and legend: printed once, and not at each slider step."""
    name, alias, question, legend, _, _ = map(escape, heading(metric, t))
    return (
        f"<h3>{name}<small>{alias}</small></h3>",
        f'<p class="question">{question}</p>',
        f'<div class="formula">{formula_html(metric, t)}</div>',
        f'<p class="legend">{legend}</p>' if legend else "",
    )


def _step(step: Expression, t: Translator) -> str:
    """One step as MathML. A long sum is split by term, as browsers never wrap MathML."""
    first, *rest = t.mathml.terms(step) if isinstance(step, Terms) else [t.mathml.write(step)]
    return _math(f"<mo>=</mo>{first}") + "".join(_math(f'<mo form="infix">+</mo>{x}') for x in rest)


def _math(content: str) -> str:
    return f'<math displaystyle="true">{content}</math>'
