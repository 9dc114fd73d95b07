"""The regions of the regression page."""

from metrics_core.study import Study, derived
from metrics_core.tasks.regression import results
from metrics_core.tasks.regression.cautions import cautions
from metrics_core.tasks.regression.page import distribution, inputs, scatter
from metrics_core.tasks.regression.page.figures import tolerance_text
from metrics_core.views.formats.result_text import percentage
from metrics_core.views.page.calculator import SHARED_TABS, Calculator
from metrics_core.views.templating import fragment
from metrics_core.views.translator import Translator


@derived
def _notes(study: Study, t: Translator) -> str:
    return fragment("notes", t, notes=[*results.notes(study), *cautions(study)], remedies={})


@derived
def _chart_key(study: Study, t: Translator) -> str:
    beyond = [percentage(result) for result in results.beyond_tolerance(study)]
    return fragment(
        "regression/key",
        t,
        beyond=beyond and t("regression.key.beyond", size=tolerance_text(study), share=beyond[0]),
        thinned=bool(scatter.clouds(study)[0].dense),
    )


CALCULATOR = Calculator(
    "regression",
    reading=inputs.table_reading,
    inputs={"error-fields": inputs.error_fields},
    regions={
        "notes": _notes,
        "fit": scatter.fit,
        "fit-band": scatter.fit_band,
        "residuals": scatter.residuals,
        "residuals-band": scatter.residuals_band,
        "distribution": distribution.distribution,
        "distribution-band": distribution.distribution_band,
        "chart-key": _chart_key,
    },
    tabs={"metrics": "tasks.regression.page.metrics_tab", **SHARED_TABS},
)
