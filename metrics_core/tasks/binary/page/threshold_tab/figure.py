"""A chart between its title and its key."""

from collections.abc import Iterable

from markupsafe import Markup

from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


def figure(
    t: Translator, title: str, svg: Markup, key: Iterable[tuple[str, str]], aside: str = ""
) -> Markup:
    """`key` pairs the style of each mark with what it stands for."""
    return fragment("threshold/figure", t, title=title, svg=svg, key=key, aside=aside)
