"""Prints results for a notebook, with the site's own styles confined to them."""

from functools import cache

from markupsafe import Markup

from metrics_core.inference.summary import Summary
from metrics_core.views.components import Card, Cards, Content, fragment
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.resources import stylesheet
from metrics_core.views.result_text import columns_text
from metrics_core.views.translator import Translator

_STYLES = ("00-colours.css", "40-matrix.css", "62-multiclass.css", "50-cards.css")


def notebook_html(summary: Summary, t: Translator, above: Content = "") -> str:
    counts = summary.counts
    page = fragment(
        "notebook",
        styles=_confined_styles(),
        columns=columns_text(summary.columns, t),
        matrix=matrix_table(counts, t, summary.raw_counts) if counts else above,
        cards=Cards(list(map(Card, summary.results)), sum(counts or ())),
        notes=summary.notes,
    )
    return str(HtmlPrinter(t, "notebook").html(page))


@cache
def _confined_styles() -> Markup:
    from metrics_core.views.css import lowered  # Its parser is not sent to the browser.

    styles = "".join(map(stylesheet, _STYLES)).replace(":root", "&")
    return Markup(lowered(f".metric-cards {{ {styles} }}"))
