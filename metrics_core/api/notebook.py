"""Prints results for a notebook, with the site's own styles confined to them."""

from collections.abc import Iterable, Sequence
from functools import cache

from markupsafe import Markup

from metrics_core.api import overview
from metrics_core.api.gate import Requirement
from metrics_core.api.requirements import findings, verdict_word
from metrics_core.formula import Result
from metrics_core.inference.summary import Summary
from metrics_core.views.components import Card, Cards, Content, Table
from metrics_core.views.components.matrix import matrix_table
from metrics_core.views.css import lowered
from metrics_core.views.formats import evidence_tables, evidence_text
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.resources import TEMPLATES, stylesheet
from metrics_core.views.translator import Translator

_STYLES = (
    *("00-colours.css", "40-matrix.css", "62-multiclass.css", "50-cards.css"),
    *("60-charts.css", "61-marks.css"),
)


def evaluation_html(
    summary: Summary,
    requirements: Sequence[Requirement],
    layout: TextLayout,
    t: Translator,
    name: str,
    figures: Content,
) -> str:
    """One screen: the input, the models, the matrix and the `figures`. The rest is folded."""
    counts = summary.counts
    matrix = counts and matrix_table(counts, t, summary.raw_counts)
    if matrix and "models" in summary.parts:
        matrix = matrix._replace(title=f"{matrix.title} · {name}")
    further = [
        evidence_tables.intervals_block(summary, t),
        _folds_block(summary, t),
        *evidence_tables.evidence_blocks(summary, layout, t),
        *layout.closing(summary, t),
    ]
    return _html(
        t,
        facts=overview.input_line(summary, t),
        requirements=[
            (one.holds, verdict_word(one, t), one.condition.text, findings(one, t))
            for one in requirements
        ],
        notes=summary.notes,
        models=_unbroken(overview.models_table(summary, layout, t, name)),
        figures=[matrix or "", figures],
        groups=list(map(_unbroken, overview.groups_tables(summary, layout, t))),
        cards=Cards(list(map(Card, summary.results)), sum(counts or ())),
        text="\n\n".join(filter(None, further)),
    )


def metric_html(result: Result, lines: Iterable[str], t: Translator) -> str:
    """One card, with the `lines` on its interval."""
    return _html(t, models=None, cards=Cards([Card(result)], 0), text="\n".join(lines))


def _folds_block(summary: Summary, t: Translator) -> str:
    """Each metric's mean and standard deviation over the folds."""
    return "\n".join(
        t("evidence.named_note", name=result.metric.name, note=line)
        for result in summary.results
        if result.metric.key in summary.spreads
        for line in evidence_text.further_lines(summary, result.metric, t)
    )


def _unbroken(table: Table) -> Table:
    """The table with each interval on one line, so that a narrow cell breaks only before it."""
    body = [
        [name, *(cell._replace(text=cell.text.replace(", ", ",\u00a0")) for cell in values)]
        for name, *values in table.body
    ]
    return table._replace(body=body)


def _html(t: Translator, **variables: object) -> str:
    printer = HtmlPrinter(t, "notebook")
    return str(printer.template("notebook.html", styles=_confined_styles(), **variables))


@cache
def _confined_styles() -> Markup:
    styles = "".join(map(stylesheet, _STYLES)).replace(":root", "&")
    own = (TEMPLATES / "notebook.css").read_text("utf-8")
    return Markup(lowered(f".metric-cards {{ {styles} {own} }}"))
