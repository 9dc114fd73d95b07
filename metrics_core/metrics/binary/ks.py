"""Where the classes' scores are furthest apart: the Kolmogorov-Smirnov statistic (rule 7)."""

from bisect import bisect_right
from itertools import compress, count, islice
from operator import sub

from metrics_core.metrics.binary.ledger import Cuts
from metrics_core.metrics.binary.sweep import Sweep


def widest_gap(sweep: Sweep, corners: Cuts) -> float:
    """A signed score at which |TPR − FPR| is greatest."""
    positives, negatives = sweep.positives, sweep.negatives
    # Both rates times the product of the classes' totals, which keeps whole counts whole.
    tp, fp = positives.above, negatives.above
    all_positives, all_negatives = positives.total, negatives.total
    tpr = [tp[missed] * all_negatives for missed in corners.missed]
    fpr = [fp[cleared] * all_positives for cleared in corners.cleared]
    gaps = list(map(abs, map(sub, tpr, fpr)))
    widest = max(gaps)
    signed_score = corners.signed_scores[gaps.index(widest)]
    # FPR leads by most just before a corner, and by no more than it would with that corner's FPR.
    leads = map(sub, islice(fpr, 1, None), tpr)
    for index in compress(count(), [lead > widest for lead in leads]):
        cleared = bisect_right(negatives.scores, corners.signed_scores[index + 1])
        lead = fp[cleared] * all_positives - tpr[index]
        if lead > widest:
            widest, signed_score = lead, negatives.scores[cleared]
    # After the last corner TPR is 1, and the gap only narrows.
    return signed_score
