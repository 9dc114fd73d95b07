"""The intervals of chosen thresholds, on the Threshold and Compare tabs."""

from collections.abc import Iterable

from metrics_core.inference.models import Model
from metrics_core.study import Study, attempt
from metrics_core.tasks.binary.decisions import choosing
from metrics_core.tasks.binary.decisions.stability import stability
from metrics_core.tasks.binary.options import THRESHOLD_INTERVAL
from metrics_core.tasks.binary.page.table_notes import rule_text
from metrics_core.tasks.binary.tables.stability import stability_table
from metrics_core.views.components import Content
from metrics_core.views.evidence.cells import titled
from metrics_core.views.translator import Translator


def of_models(study: Study, models: Iterable[Model], t: Translator) -> Content:
    """The table of those models that have a chosen threshold, if it was asked for."""
    if not study[THRESHOLD_INTERVAL]:
        return ""
    by_model, rules = {}, {}
    for model in models:
        if attempt(choosing.chosen, model.study) and (own := stability(model.study)):
            by_model[title := t.name(model.title)] = own
            rules[title] = "" if own.threshold is None else rule_text(model.study, own.threshold)
    return titled(stability_table(by_model, t, rules)) if by_model else ""
