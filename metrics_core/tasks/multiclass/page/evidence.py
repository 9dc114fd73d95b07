"""The multiclass task's part in the Compare and Groups tabs."""

from metrics_core.inference.options import BASELINE_CLASS
from metrics_core.tasks.multiclass import other_tools
from metrics_core.tasks.multiclass.evaluator import EVALUATOR
from metrics_core.tasks.multiclass.page.classes import CLASSES
from metrics_core.tasks.multiclass.sample import roles
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import P_FIRST, ROWS

EVIDENCE = Evidence(
    EVALUATOR,
    roles,
    lambda study: other_tools.of_input(study, CLASSES.chosen(study) or ""),
    on_one_axis=(
        "accuracy",
        "macro_f1",
        "weighted_f1",
        "kappa",
        "kappa_linear",
        "kappa_quadratic",
        "mcc",
        "macro_auc",
        "brier",
    ),
    table_columns=(
        ROWS,
        "accuracy",
        P_FIRST,
        "macro_precision",
        "macro_recall",
        "macro_f1",
        "kappa",
        "kappa_quadratic",
        "mcc",
    ),
    baseline_settings=[BASELINE_CLASS],
    suits_model=lambda _, column, truth: column.shares_classes(truth),
    suits_baseline=lambda _, column, truth: column.shares_classes(truth),
)
