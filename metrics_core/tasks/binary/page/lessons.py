"""Which lesson each card of the binary page links to."""

_TAUGHT_IN = {
    "confusion-matrix": "specificity fpr npv",
    "accuracy": "accuracy balanced_accuracy mcc",
    "precision-recall-f1": "precision recall f1 fbeta",
    "roc-auc": (
        "auc ap ks youden gini partial_auc partial_auc_standardised fitted_auc cross_validated_auc"
    ),
    "prevalence": (
        "prevalence precision_at_prevalence npv_at_prevalence lr_positive lr_negative odds_ratio"
    ),
    "calibration": "log_loss brier ece calibration_intercept calibration_slope",
}
_LESSONS = {key: lesson for lesson, keys in _TAUGHT_IN.items() for key in keys.split()}


def lesson_of(key: str) -> str:
    """The remaining metrics are about what a decision costs."""
    return _LESSONS.get(key, "cost-and-capacity")
