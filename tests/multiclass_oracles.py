"""Multiclass metrics from their definitions, row by row. Nothing here comes from the product."""

import math
from fractions import Fraction

from hypothesis import strategies as st

CLASS = st.integers(0, 4)
WEIGHT = st.integers(1, 5) | st.sampled_from([0.1, 0.25, 1 / 3, 2.5, 40.7])
# (truth, predicted, weight)
ROWS = st.lists(st.tuples(CLASS, CLASS, WEIGHT), min_size=1, max_size=25)


def share(rows, among, counted):
    whole = sum(Fraction(w) for t, p, w in rows if among(t, p))
    part = sum(Fraction(w) for t, p, w in rows if among(t, p) and counted(t, p))
    return part / whole if whole else None


def of_class(rows, k):
    precision = share(rows, lambda t, p: p == k, lambda t, p: t == k)
    recall = share(rows, lambda t, p: t == k, lambda t, p: p == k)
    f1 = 2 / (1 / precision + 1 / recall) if precision and recall else 0
    return {"precision": precision, "recall": recall, "f1": f1}


def overall(rows):
    classes = {t for t, _, _ in rows} | {p for _, p, _ in rows}
    accuracy = share(rows, lambda t, p: True, lambda t, p: t == p)
    n = sum(Fraction(w) for _, _, w in rows)
    sizes = {k: sum(Fraction(w) for t, _, w in rows if t == k) / n for k in classes}
    predicted = {k: sum(Fraction(w) for _, p, w in rows if p == k) / n for k in classes}
    # One row's truth against any row's prediction.
    chance = sum(Fraction(v) * Fraction(w) for t, _, v in rows for _, p, w in rows if t == p) / n**2

    def covariance(first, first_means, second, second_means):
        return sum(
            Fraction(row[2])
            * ((row[first] == k) - first_means[k])
            * ((row[second] == k) - second_means[k])
            for row in rows
            for k in classes
        )

    spread = covariance(0, sizes, 0, sizes) * covariance(1, predicted, 1, predicted)
    found = {
        "accuracy": accuracy,
        "chance_agreement": chance,
        "kappa": None if chance == 1 else 1 - (1 - accuracy) / (1 - chance),
        "mcc": covariance(0, sizes, 1, predicted) / math.sqrt(spread) if spread else None,
    }
    for key in ("precision", "recall", "f1"):
        values = {k: of_class(rows, k)[key] or 0 for k in classes}
        found[f"macro_{key}"] = sum(values.values()) / len(classes)
        found[f"weighted_{key}"] = sum(values[k] * sizes[k] for k in classes)
        found[f"micro_{key}"] = accuracy
    return found


def auc(rows, k):
    """Here and below, a row is (truth, probabilities, weight)."""
    pairs = [
        (v * w, (p[k] > q[k]) + (p[k] == q[k]) / 2)
        for s, p, v in rows
        for t, q, w in rows
        if s == k != t
    ]
    return sum(w * won for w, won in pairs) / sum(w for w, _ in pairs) if pairs else None


def log_loss(rows):
    return _mean(rows, lambda t, p: -math.log(max(p[t], 1e-15)))


def brier(rows):
    return _mean(rows, lambda t, p: sum((chance - (k == t)) ** 2 for k, chance in enumerate(p)))


def _mean(rows, loss):
    return sum(w * loss(t, p) for t, p, w in rows) / sum(w for _, _, w in rows)


def weighted_kappas(rows):
    """From every pair of rows, each of a true place, a predicted place and a weight."""
    size, kappas = sum(w for _, _, w in rows), {}
    for name, power in (("kappa_linear", 1), ("kappa_quadratic", 2)):
        observed = sum(w * abs(true - said) ** power for true, said, w in rows) / size
        pairs = (w * v * abs(true - said) ** power for true, _, w in rows for _, said, v in rows)
        kappas[name] = 1 - observed / (sum(pairs) / size**2)
    return kappas
