"""The intervals of chosen thresholds, on the Threshold and Compare tabs."""

from collections.abc import Iterable

from metrics_core.inference.models import Model
from metrics_core.study import Study, attempt
from metrics_core.tasks.binary.decisions import choosing
from metrics_core.tasks.binary.decisions.stability import stability
from metrics_core.tasks.binary.decisions.stability_table import stability_table
from metrics_core.tasks.binary.options import THRESHOLD_INTERVAL
from metrics_core.views.components import Content
from metrics_core.views.evidence.cells import titled
from metrics_core.views.translator import Translator


def of_models(study: Study, models: Iterable[Model], t: Translator) -> Content:
    """The table of those models that have a chosen threshold, if it was asked for."""
    if not study[THRESHOLD_INTERVAL]:
        return ""
    by_model = {
        t.name(model.title): own
        for model in models
        if attempt(choosing.chosen, model.study) and (own := stability(model.study))
    }
    return titled(stability_table(by_model, t)) if by_model else ""
