"""The heat map for a notebook, with the site's own styles confined to it."""

from markupsafe import Markup

from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.tasks.multiclass.page.heat_map import heat_map_html
from metrics_core.views.resources import SITE
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator

_STYLES = ("00-colours.css", "61-multiclass.css")


def matrix_for_notebook(matrix: Matrix, t: Translator, raw: Matrix | None) -> str:
    styles = "".join((SITE / "styles" / name).read_text("utf-8") for name in _STYLES)
    confined = Markup(styles.replace(":root", "&"))
    table = heat_map_html(matrix, t, raw)
    return str(fragment("notebook", t, styles=confined, matrix=table, cards="", notes=()))
