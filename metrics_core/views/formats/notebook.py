"""Cards for a notebook, with the site's own styles confined to them."""

from markupsafe import Markup

from metrics_core.inference.summary import Summary
from metrics_core.views.components.cards import card, card_list
from metrics_core.views.components.matrix import matrix_html
from metrics_core.views.resources import SITE
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_STYLES = ("00-colours.css", "40-matrix.css", "50-cards.css")


def notebook_html(summary: Summary, t: Translator) -> str:
    styles = "".join((SITE / "styles" / name).read_text("utf-8") for name in _STYLES)
    counts = summary.counts
    html = fragment(
        "notebook",
        t,
        styles=Markup(styles.replace(":root", "&")),
        matrix=matrix_html(counts, t, summary.raw_counts) if counts else "",
        cards=card_list([card(r, t) for r in summary.results], t, magnitude=sum(counts or ())),
        notes=summary.notes,
    )
    return str(html)
