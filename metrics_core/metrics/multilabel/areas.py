"""AUC and AP, averaged over the labels that have a score (rule 39)."""

from metrics_core.formula import Symbol
from metrics_core.metrics.multiclass.areas import macro_metric
from metrics_core.problems import Rule

MACRO_AUC = macro_metric(
    "macro_auc",
    Symbol("K", if_zero="multilabel.zero.no_auc"),
    Rule.LABEL_AVERAGES,
    "multilabel_macro_auc",
)
MACRO_AP = macro_metric(
    "macro_ap", Symbol("K_+", if_zero="multilabel.zero.no_ap"), Rule.LABEL_AVERAGES
)
MACRO_AREAS = (MACRO_AUC, MACRO_AP)
