"""Slow, plain versions of the binary definitions. They import nothing from the product."""

import math
from fractions import Fraction
from statistics import NormalDist, correlation, fmean

from hypothesis import strategies as st

# Few different scores, so that most rows tie with another.
TIED_SCORES = st.sampled_from([-1.5, -0.0, 0.0, 1e-13, 0.1, 0.2, 0.1 + 0.2, 0.3, 1.0, 7.0])
ANY_SCORES = st.floats(allow_nan=False, allow_infinity=False)


def labelled(scores=TIED_SCORES, min_size=1):
    return st.lists(st.tuples(st.integers(0, 1), scores), min_size=min_size, max_size=40)


def matrix(rows, threshold):
    cells = [(label, score >= threshold) for label, score in rows]
    return tuple(map(cells.count, [(1, True), (0, True), (1, False), (0, False)]))


def auc_by_pairs(rows):
    pairs = [(p, n) for label, p in rows if label for other, n in rows if not other]
    if not pairs:
        return None
    return sum(1 if p > n else Fraction(1, 2) if p == n else 0 for p, n in pairs) / len(pairs)


def ap_by_samples(rows):
    """The mean, over the positives, of the precision among all that score at least as high."""
    precisions = []
    for label, score in rows:
        if label:
            as_high = [other for other, its in rows if its >= score]
            precisions.append(Fraction(sum(as_high), len(as_high)))
    return sum(precisions) / len(precisions) if precisions else None


def of_counts(tp, fp, fn, tn, beta, cost_fn, cost_fp, prevalence):
    """Every metric of a matrix with no empty cell. `prevalence` is that of another population."""
    n = tp + fp + fn + tn
    precision, recall, specificity = tp / (tp + fp), tp / (tp + fn), tn / (tn + fp)
    lr_positive, lr_negative = recall / (1 - specificity), (1 - recall) / specificity
    odds, cost = prevalence / (1 - prevalence), cost_fn * fn + cost_fp * fp
    pairs = [(1, 1)] * tp + [(0, 1)] * fp + [(1, 0)] * fn + [(0, 0)] * tn
    return {
        "accuracy": fmean(truth == flagged for truth, flagged in pairs),
        "precision": precision,
        "recall": recall,
        "specificity": specificity,
        "fpr": 1 - specificity,
        "npv": tn / (tn + fn),
        "f1": 2 / (1 / precision + 1 / recall),
        "fbeta": (1 + beta**2) / (1 / precision + beta**2 / recall),
        "balanced_accuracy": (recall + specificity) / 2,
        "mcc": correlation(*zip(*pairs, strict=True)),
        "prevalence": (tp + fn) / n,
        "alerts": tp + fp,
        "alert_rate": (tp + fp) / n,
        "lift": recall / ((tp + fp) / n),
        "youden": recall - fp / (fp + tn),
        "lr_positive": lr_positive,
        "lr_negative": lr_negative,
        "odds_ratio": lr_positive / lr_negative,
        "precision_at_prevalence": odds * lr_positive / (1 + odds * lr_positive),
        "npv_at_prevalence": 1 / (1 + odds * lr_negative),
        "cost": cost,
        "saving": cost_fn * tp - cost_fp * fp,
        "cost_per_1000": 1000 * cost / n,
        "cost_flagging_nothing": cost_fn * (tp + fn),
        "cost_flagging_everything": cost_fp * (fp + tn),
        "calibrated_threshold": 1 / (1 + cost_fn / cost_fp),
    }


def of_money(rows, threshold, today, cost_fn, cost_fp):
    """The metrics of rows with an amount each, beside today's threshold."""

    def cost(cut):
        return sum((cost_fn if y else cost_fp) for y, score, _ in rows if (score >= cut) != y)

    amounts = [(amount, score >= threshold) for y, score, amount in rows if y]
    return {
        "amount_recall": sum(a for a, flagged in amounts if flagged) / sum(a for a, _ in amounts),
        "cost_current": cost(today),
        "saving_vs_current": cost(today) - cost(threshold),
    }


def of_probabilities(rows, threshold):
    """Every metric that needs the scores, which must lie strictly between 0 and 1."""
    tp, fp, _, _ = matrix(rows, threshold)
    matrices = [matrix(rows, score) for _, score in rows]
    logits = [(y, math.log(p / (1 - p))) for y, p in rows]

    def residuals(a, b):
        return [(y - 1 / (1 + math.exp(-a - b * x)), x) for y, x in logits]

    def intercept(b):
        return _root(lambda a: sum(r for r, _ in residuals(a, b)))

    return {
        "auc": float(auc_by_pairs(rows)),
        "gini": float(2 * auc_by_pairs(rows) - 1),
        "ap": float(ap_by_samples(rows)),
        "ks": max(abs(tp / (tp + fn) - fp / (fp + tn)) for tp, fp, fn, tn in matrices),
        "net_benefit": tp / len(rows) - fp / len(rows) * threshold / (1 - threshold),
        "log_loss": fmean(-math.log(p if y else 1 - p) for y, p in rows),
        "brier": fmean((p - y) ** 2 for y, p in rows),
        "ece": sum(abs(sum(y - p for y, p in one)) for one in tenths(rows)) / len(rows),
        "calibration_intercept": intercept(1),
        "calibration_slope": _root(lambda b: sum(r * x for r, x in residuals(intercept(b), b))),
    }


def tenths(rows):
    return [[(y, p) for y, p in rows if k / 10 <= p < (k + 1) / 10] for k in range(10)]


def of_bin(rows):
    """Wilson's bounds are the shares from which the observed one is z standard errors away."""
    n, share, z = len(rows), fmean(y for y, _ in rows), NormalDist().inv_cdf(0.975)

    def reach(p):
        return z * math.sqrt(p * (1 - p) / n)

    return {
        "size": n,
        "positives": sum(y for y, _ in rows),
        "mean_predicted": fmean(p for _, p in rows),
        "observed": share,
        "wilson_low": _root(lambda p: share - p - reach(p), 0, share),
        "wilson_high": _root(lambda p: share - p + reach(p), share, 1),
    }


def _root(falling, low=-16, high=16):
    """By halving, where a function passes from above zero to below it."""
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > 0 else (low, middle)
    return low
