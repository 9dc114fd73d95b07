"""Markdown to HTML, with mathematics and the formula tables that come from the code."""

import re
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.attrs import attrs_block_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from metrics_core.formula import Metric
from metrics_core.views.cards import heading
from metrics_core.views.templating import environment
from metrics_core.views.words import Words

# A line such as `::: formulas confusion.AT_A_THRESHOLD areas.AUC`, naming what is in `metrics`.
_FORMULAS = re.compile(r"^::: formulas (.+)$", re.MULTILINE)


def prose(path: Path, t: Words, **links: str) -> Markup:
    """`links` are addresses that the text may use as reference links."""
    references = {name.upper(): {"href": href, "title": ""} for name, href in links.items()}
    html = []
    for index, part in enumerate(_FORMULAS.split(path.read_text(encoding="utf-8"))):
        if index % 2:
            html.append(_formula_table(part.split(), t))
        else:
            html.append(_markdown().render(part, {"references": dict(references)}))
    scroller = Markup('<div class="scroller" tabindex="0" role="group" aria-label="{}">')
    opening = str(scroller.format(t("site.table")))
    return Markup(
        "".join(html).replace("<table>", f"{opening}<table>").replace("</table>", "</table></div>")
    )


def in_sections(html: Markup) -> Markup:
    """Each third-level heading with its text, so that a question never parts from its answer."""
    lead, *sections = re.split(r"(?=<h3)", html)
    return Markup(f"{lead}<div>{''.join(f'<section>{part}</section>' for part in sections)}</div>")


def _formula_table(names: Sequence[str], t: Words) -> str:
    metrics: list[Metric] = []
    for name in names:
        module, _, attribute = name.rpartition(".")
        named = getattr(import_module(f"metrics_core.metrics.{module}"), attribute)
        metrics += [named] if isinstance(named, Metric) else named
    rows = [(heading(metric, t), metric.rule) for metric in metrics]
    return environment().get_template("formulas.html").render(t=t, rows=rows)


@cache
def _markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(attrs_block_plugin).use(dollarmath_plugin, renderer=_mathml)


def _mathml(latex: str, options: dict[str, Any]) -> str:
    mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    if "\\" in mathml:
        # latex2mathml lets a command it does not know through as text.
        raise ValueError(f"unknown LaTeX command in ${latex}$")
    return mathml
