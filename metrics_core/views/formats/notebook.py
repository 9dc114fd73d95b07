"""Prints results for a notebook, with the site's own styles confined to them."""

from markupsafe import Markup

from metrics_core.inference.summary import Summary
from metrics_core.views.components import Card, Cards, Content, fragment
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.resources import stylesheet
from metrics_core.views.translator import Translator

_STYLES = ("00-colours.css", "40-matrix.css", "62-multiclass.css", "50-cards.css")


def notebook_html(summary: Summary, t: Translator, above: Content = "") -> str:
    counts = summary.counts
    page = fragment(
        "notebook",
        styles=Markup("".join(map(stylesheet, _STYLES)).replace(":root", "&")),
        matrix=matrix_table(counts, t, summary.raw_counts) if counts else above,
        cards=Cards(list(map(Card, summary.results)), sum(counts or ())),
        notes=summary.notes,
    )
    return str(HtmlPrinter(t, "notebook").html(page))
