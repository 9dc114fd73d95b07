"""The kinds of problem, by the lesson that teaches them.

A kind's name and the order of its draws decide its numbers, so neither may change once released.
"""

from collections.abc import Mapping, Sequence

from metrics_core.practice.kinds import (
    baselines,
    costs,
    matrices,
    prevalence,
    probabilities,
    ranking,
    regression,
    scores,
    totals,
)
from metrics_core.practice.problem import Kind

# By each lesson's address, in the order in which they are taught.
TOPICS: Mapping[str, Sequence[Kind]] = {
    "confusion-matrix": (
        totals.CELL,
        totals.FALSE_POSITIVE_RATE,
        totals.UNIT,
        matrices.SPECIFICITY,
    ),
    "accuracy": (matrices.ACCURACY, totals.FLAG_NOTHING, matrices.BALANCED_ACCURACY),
    "precision-recall-f1": (matrices.PRECISION, matrices.RECALL, matrices.F1, scores.THRESHOLD),
    "roc-auc": (scores.AUC, scores.AUC_WITH_TIES, scores.ROC_POINT),
    "prevalence": (prevalence.SCREENING, prevalence.MORE_NEGATIVES, prevalence.SAME_ROC),
    "cost-and-capacity": (costs.COST, costs.CHEAPEST, costs.CAPACITY),
    "top-k": (ranking.PRECISION_AT_K, ranking.RECALL_AT_K, ranking.NDCG),
    "mae-rmse-mape": (regression.MAE, regression.RMSE, regression.MAPE),
    "calibration": (probabilities.BRIER, probabilities.LOG_LOSS, probabilities.ECE),
    "baselines-intervals-groups": (
        baselines.MAJORITY,
        baselines.PAIRED_DIFFERENCE,
        baselines.GROUP_RECALL,
        baselines.POOLED_RECALL,
    ),
}
