"""The lists of metrics whose formulas the conventions page shows, by the names that it uses."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from metrics_core.formula import Metric
from metrics_core.inference import delong
from metrics_core.metrics import wilson
from metrics_core.metrics.binary import areas, confusion, decision, drift, partial_auc
from metrics_core.metrics.multiclass import definitions as multiclass
from metrics_core.metrics.multiclass import ordinal, probability
from metrics_core.metrics.multilabel import areas as multilabel_areas
from metrics_core.metrics.multilabel import definitions as multilabel
from metrics_core.metrics.probability import calibration, calibration_fit, log_loss, reliability
from metrics_core.metrics.ranking import definitions as ranking
from metrics_core.metrics.regression import definitions as regression
from metrics_core.publish.lessons.mistakes import unknown
from metrics_core.views.components import Cell, Row, Table, cells
from metrics_core.views.components.cards import heading
from metrics_core.views.formats.card_html import formula_html
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.translator import Translator

_MODULES = {
    "areas": areas,
    "calibration": calibration,
    "calibration_fit": calibration_fit,
    "confusion": confusion,
    "decision": decision,
    "delong": delong,
    "drift": drift,
    "multiclass": multiclass,
    "multiclass_probability": probability,
    "multilabel": multilabel,
    "multilabel_areas": multilabel_areas,
    "ordinal": ordinal,
    "partial_auc": partial_auc,
    "probability": log_loss,
    "ranking": ranking,
    "regression": regression,
    "reliability": reliability,
    "wilson": wilson,
}


def metrics_named(name: str) -> Sequence[Metric]:
    """The metrics behind a name such as `confusion.AT_A_THRESHOLD`."""
    module, _, constant = name.rpartition(".")
    named = getattr(_MODULES.get(module), constant, None)
    listed: Sequence[Any] = named if isinstance(named, tuple) else [named]
    if not all(isinstance(metric, Metric) for metric in listed):
        raise unknown("metric", name, ())
    return listed


def formula_table(metrics: Iterable[Metric], t: Translator) -> Table:
    def row(metric: Metric) -> Row:
        own = heading(metric, t)
        legend = Markup("<small>{}</small>").format(own.legend) if own.legend else ""
        return [
            Cell(content=Markup("{}<small><code>{}</code></small>").format(own.name, metric.key)),
            Cell(content=[formula_html(metric, t), legend]),
            Cell(content=HtmlPrinter(t, "lesson").rule_link(metric.rule)),
        ]

    head = cells(*(t(f"formulas.{name}") for name in ("metric", "formula", "rule")))
    return Table(t("site.table"), [head], list(map(row, metrics)), style="")
