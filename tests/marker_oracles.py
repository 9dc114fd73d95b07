"""Partial areas, logistic regression and the best threshold, as textbooks give them.

Nothing here comes from the product. A row is its truth, its score or scores, and its weight.
"""

import math
from fractions import Fraction
from itertools import pairwise


def roc(rows):
    def share(truth, cut):
        own = [(score, Fraction(str(weight))) for y, score, weight in rows if y == truth]
        return sum(weight for score, weight in own if score >= cut) / sum(w for _, w in own)

    cuts = [math.inf, *sorted({score for _, score, _ in rows}, reverse=True)]
    return [(share(0, cut), share(1, cut)) for cut in cuts]


def partial_areas(rows, partial_fpr=None, partial_recall=None):
    if partial_recall is None:
        points, low, high = roc(rows), 0, Fraction(str(partial_fpr))
    else:
        points = [(recall, 1 - fpr) for fpr, recall in roc(rows)]
        low, high = Fraction(str(partial_recall)), 1
    area = 0
    for (x0, y0), (x1, y1) in pairwise(points):
        start, stop = max(x0, low), min(x1, high)
        if start < stop:
            area += (stop - start) * (y0 + (y1 - y0) * ((start + stop) / 2 - x0) / (x1 - x0))
    least, most = (high - low) ** 2 / 2, high - low
    return {
        "partial_auc": area,
        "partial_auc_standardised": (1 + (area - least) / (most - least)) / 2,
    }


def inverse(matrix):
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for j in set(range(size)) - {i}:
            rows[j] = [a - rows[j][i] * b for a, b in zip(rows[j], rows[i], strict=True)]
    return [row[size:] for row in rows]


def dot(ours, theirs):
    return math.fsum(a * b for a, b in zip(ours, theirs, strict=True))


class Logistic:
    """Plain Newton steps on the raw columns."""

    def __init__(self, rows):
        self.rows = [(y, [1, *x], weight) for y, x, weight in rows]
        places = range(len(self.rows[0][1]))
        self.coefficients = [0.0 for _ in places]
        for _ in range(15):
            spread = [(x, w * (p := self.chance(x[1:])) * (1 - p)) for _, x, w in self.rows]
            self.covariance = inverse(
                [[math.fsum(v * x[i] * x[j] for x, v in spread) for j in places] for i in places]
            )
            gradient = list(map(math.fsum, zip(*self.scores(), strict=True)))
            steps = zip(self.coefficients, self.covariance, strict=True)
            self.coefficients = [b + dot(row, gradient) for b, row in steps]

    def chance(self, x):
        return 1 / (1 + math.exp(-dot(self.coefficients, [1, *x])))

    def scores(self):
        return [[w * (y - self.chance(x[1:])) * value for value in x] for y, x, w in self.rows]

    def log_likelihood(self):
        return math.fsum(w * math.log(abs(1 - y - self.chance(x[1:]))) for y, x, w in self.rows)

    def errors(self):
        return [math.sqrt(row[i]) for i, row in enumerate(self.covariance)]

    def sandwich_errors(self, units):
        errors = []
        for row in self.covariance:
            moves = dict.fromkeys(units, 0.0)
            for unit, score in zip(units, self.scores(), strict=True):
                moves[unit] += dot(row, score)
            errors.append(math.hypot(*moves.values()) * math.sqrt(len(moves) / (len(moves) - 1)))
        return errors


def matrix(rows, cut):
    """TP, FP, FN and TN, as exact sums of weights."""
    return [
        sum(Fraction(str(w)) for y, score, w in rows if (y, score >= cut) == cell)
        for cell in ((1, True), (0, True), (1, False), (0, False))
    ]


def best_threshold(rows, worth):
    """The highest of the best thresholds. `worth` is None for one that is not allowed."""
    cuts = [math.inf, *{score for _, score, _ in rows}]
    allowed = [(value, cut) for cut in cuts if (value := worth(rows, cut)) is not None]
    return max(allowed)[1] if allowed else None
