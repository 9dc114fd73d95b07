"""Prints content as HTML, for a calculator's page, a lesson, a report or a notebook."""

import json
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any, Literal

from markupsafe import Markup

from metrics_core.formula import Undefined
from metrics_core.views.components import Cell, Drawing, Field, Figure, Legend, Mark, Row, Table
from metrics_core.views.components.card_table import card_table
from metrics_core.views.components.cards import Card, CardInterval, Cards, heading
from metrics_core.views.components.content import Box, Button, Caption, Content, Fragment, Remark
from metrics_core.views.formats.card_html import fixed_parts, last_step_html, step_html
from metrics_core.views.result_text import metric_name, rule_of, value_text
from metrics_core.views.templating import environment
from metrics_core.views.translator import Translator

Surface = Literal["calculator", "lesson", "report", "notebook"]

# With numbers this large, a card's steps no longer fit side by side.
_LONG_NUMBER = 1000


class HtmlPrinter:
    """Only a calculator has controls. A report also goes without links and pointer readings.

    `parts` lists the cards, tables and figures as they are printed. On a calculator's page each
    has its place in that list as `data-part`, by which its Export button asks for it.
    """

    def __init__(
        self,
        t: Translator,
        surface: Surface = "calculator",
        bound: Callable[[Sequence[Card]], Sequence[Card]] = list,
        lesson_of: Callable[[str], str] | None = None,
    ) -> None:
        """`bound` adds intervals to the cards that may have them.

        `lesson_of` names the lesson on a metric's key. With it, each part gets its row of actions.
        """
        self._bound, self._lesson_of = bound, lesson_of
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
        text = escape(self.t(f"convention.{rule:d}") if self.live else self.t("rule", number=rule))
        if self.surface == "notebook":
            return Markup(f"({text})")
        if self.surface == "report":
            return Markup(f'<span class="rule">{text}</span>')
        return Markup(f'<a class="rule" href="{self.t.home}conventions/#rule-{rule}">{text}</a>')

    def figure_contents(self, figure: Figure) -> Markup:
        """A figure without its box, which the page has already."""
        first, *others = figure.drawings
        main = self._drawing(first, self._hooks(figure, figure.title))
        enlarge = ""
        if self._lesson_of and not first.fluid:
            enlarge = self._action("enlarge", figure.title, {"data-enlarge": ""})
        actions = self._actions("figure", figure.title, f"{self.html(figure.options)}{enlarge}")
        rest = [figure.overlay or "", *others, Legend(figure.legend), figure.below]
        return self.html([figure.caption, Markup(main), *rest, Markup(actions)])

    def _hooks(self, part: Card | Table | Figure, title: str) -> dict[str, object]:
        self.parts.append(part)
        return {"data-part": len(self.parts) - 1, "data-title": title} if self.live else {}

    def _actions(self, kind: str, title: str, others: str) -> str:
        """The row under the part that was printed last. It ends in the Export button."""
        if self._lesson_of is None:
            return others
        opens = "menu" if kind == "card" else "dialog"
        asks = {"data-exports": len(self.parts) - 1, "data-kind": kind, "aria-haspopup": opens}
        return f'<div class="actions">{others}{self._action("export", title, asks)}</div>'

    def _action(self, name: str, title: str, attributes: Mapping[str, object]) -> str:
        text = self.t(f"action.{name}")
        label = self.t("action.on", action=text, title=title)
        return element("button", name, {"type": "button", "aria-label": label, **attributes}, text)

    def _lesson_link(self, card: Card, text: str = "") -> Markup:
        if self._lesson_of is None:
            return Markup(escape(text))
        t, metric = self.t, card.result.metric
        label = t("action.on", action=t("action.lesson"), title=metric_name(metric, t))
        lesson = card.lesson or self._lesson_of(metric.key)
        link = {"href": f"{t.home}learn/{lesson}/", "aria-label": label}
        return Markup(element("a", "lesson-link", link, escape(text or t("action.lesson"))))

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
        # A result without inputs has no working to show, so the page gives it a line and no card.
        lines = [card for card in cards.cards if self.live and card.result.inputs is None]
        shown: Sequence[Card] = [
            c for c in cards.cards if not self.live or c.result.inputs is not None
        ]
        if cards.bounded:
            shown = self._bound(shown)
        if cards.table_title and shown:
            printed = self._table(card_table(cards.table_title, shown, self.t, self._name_link))
        else:
            stacked = " stacked" if cards.magnitude >= _LONG_NUMBER else ""
            printed = "\n".join(self._card(card, stacked) for card in shown)
        return printed + self._inapplicable(lines)

    def _name_link(self, card: Card) -> Markup:
        return self._lesson_link(card, metric_name(card.result.metric, self.t))

    def _inapplicable(self, cards: Sequence[Card]) -> str:
        """One line for each reason. It has the hooks itself unless several metrics share it."""
        t, by_reason = self.t, dict[str, list[Card]]()
        for card in cards:
            assert isinstance(card.result.value, Undefined)
            reason = t.say(card.result.value.cause)
            by_reason.setdefault(reason, []).append(card)
        lines = []
        for reason, (first, *others) in by_reason.items():
            names = t("comma").join(
                element(
                    "b", "", c.hooks(t) if others else {}, escape(metric_name(c.result.metric, t))
                )
                for c in (first, *others)
            )
            said = t("cards.inapplicable", count=1 + len(others), names=names, why=escape(reason))
            said += f" {self.rule_link(rule_of(first.result))}"
            lines.append(element("p", "inapplicable", {} if others else first.hooks(t), said))
        return "".join(lines)

    def _card(self, card: Card, stacked: str) -> str:
        t, result = self.t, card.result
        metric, value = result.metric, result.value
        own = heading(metric, t)
        title, question, formula, legend = fixed_parts(metric, t)
        steps = "".join(step_html(step, t) for step in card.steps())
        if isinstance(value, Undefined):
            steps += self._remark(Remark(t.say(value.cause), "reason", rule_of(result)))
        else:
            steps += last_step_html(metric, value, t)
        working = element(
            "div",
            "working",
            self._focusable(own.name),
            f'{formula}<div class="steps">{steps}</div>',
        )
        shown = f'<p class="value">{value_text(result, t)}<small>{escape(card.aside)}</small></p>'
        hooks = {**card.hooks(t), **self._hooks(card, own.name)}
        actions = self._actions("card", own.name, self._lesson_link(card))
        foot = f"{legend}{self.html(card.foot)}{actions}"
        return element(
            "article",
            f"card {card.size or own.size}{stacked}",
            hooks,
            f"<header>{title}{shown}</header>{question}{working}{foot}",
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

        hooks, actions = {}, ""
        if table.exportable:
            hooks = self._hooks(table, table.title)
            actions = self._actions("table", table.title, self.html(table.options))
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
            box = {**self._focusable(table.title), "data-more": self.t("evidence.more_columns")}
            html = element("div", "scroller", box, html)
        else:
            named = {} if table.shows_title else {"aria-label": table.title}
            html = element("table", table.style, {**named, **hooks}, inner)
        if table.notes:
            notes = "".join(element("p", "", {}, escape(note)) for note in table.notes)
            html += element("div", "remarks", {}, notes)
        return element("div", "table-with-actions", {}, f"{html}{actions}") if actions else html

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
        # Readings give away the scores of single rows, which a report must not hold. A notebook
        # has no script to show them.
        if drawing.readings and self.surface not in ("report", "notebook"):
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
