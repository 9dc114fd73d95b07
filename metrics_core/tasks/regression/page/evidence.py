"""The regression task's part in the Compare and Groups tabs."""

from fractions import Fraction

from metrics_core.formula.numbers import intermediate_text, percent_text
from metrics_core.inference.models import models
from metrics_core.inference.options import OF_FORECASTS
from metrics_core.study import Study
from metrics_core.tasks.regression import other_tools
from metrics_core.tasks.regression.columns import roles
from metrics_core.tasks.regression.evaluator import EVALUATOR
from metrics_core.tasks.regression.sample import sample
from metrics_core.views.components import Content, linear_axis, unit_axis
from metrics_core.views.evidence.overlays import ModelCurve, model_chart, overlaid
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import ROWS
from metrics_core.views.translator import Translator

_QUANTILES = 100


def _error_curves(study: Study, t: Translator) -> Content:
    """The share of rows within each size of error: the higher curve is the better model."""
    lines, shares = [], [Fraction(step, _QUANTILES) for step in range(1, _QUANTILES + 1)]
    for model in models(study, EVALUATOR):
        sizes = sample(model.study).errors.ordered_sizes
        points = [(sizes.quantile(share).value, float(share)) for share in shares]
        readings = [
            (x, y, t("compare.errors.reading", size=intermediate_text(x), share=percent_text(y)))
            for x, y in points
        ]
        lines.append(ModelCurve(model.name, [(sizes.values[0], 0.0), *points], readings))
    largest = max(line.points[-1][0] for line in lines)
    axes = linear_axis(t("compare.errors.x"), 0, largest or 1), unit_axis(t("compare.errors.y"))
    return overlaid(t("compare.errors.title"), model_chart(*axes), lines, t)


EVIDENCE = Evidence(
    EVALUATOR,
    roles,
    other_tools.of_table,
    ("mae", "rmse", "bias"),
    (ROWS, "mae", "rmse", "bias", "mape", "r2"),
    OF_FORECASTS,
    curves=_error_curves,
)
