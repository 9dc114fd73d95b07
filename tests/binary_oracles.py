"""Slow, plain versions of the binary definitions. They import nothing from the product."""

from fractions import Fraction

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
