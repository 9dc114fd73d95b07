"""Each kind's answer and slips, worked out again from what a student sees in English.

An oracle takes the numbers in the question, in order, and the rows of the table. It imports nothing
from the product. A division by zero gives None.
"""

import math
import re
from fractions import Fraction
from itertools import product
from statistics import mean


def read_off(question, rows):
    """The numbers of a question, and of each row of its table after the heading."""

    def cell(text):
        return Fraction(text) if re.fullmatch(r"[\d.]+", text) else text

    found = re.findall(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?", question)
    numbers = [Fraction(text.replace(",", "")) for text in found]
    return numbers, [list(map(cell, row[1:])) for row in rows]


def over(top, bottom):
    return Fraction(top) / bottom if bottom else None


def half_sum(one, other):
    return None if None in (one, other) else (one + other) / 2


def of_counts(tp, fp, fn, tn):
    n = tp + fp + fn + tn
    precision, recall, specificity = over(tp, tp + fp), over(tp, tp + fn), over(tn, tn + fp)
    return {
        "precision": precision,
        "recall": recall,
        "specificity": specificity,
        "fpr": over(fp, fp + tn),
        "npv": over(tn, tn + fn),
        "accuracy": over(tp + tn, n),
        "balanced_accuracy": half_sum(recall, specificity),
        "f1": 2 / (1 / precision + 1 / recall) if tp else None,
        "prevalence": over(tp + fn, n),
        "error_rate": over(fp + fn, n),
        "miss_rate": over(fn, tp + fn),
        "false_share_of_alerts": over(fp, tp + fp),
        "tp_of_all": over(tp, n),
        "fp_of_all": over(fp, n),
        "tn_of_all": over(tn, n),
        "plain_mean": half_sum(precision, recall),
        "single_tp": over(tp, n - tn),
        "cleared_share": over(fn + tn, n),
    }


def matrix(rows):
    (tp, fn, _), (fp, tn, _) = rows[1:3]
    return tp, fp, fn, tn


def counted(truth, flagged):
    pairs = list(zip(map(bool, truth), map(bool, flagged), strict=True))
    return [pairs.count(pair) for pair in ((1, 1), (0, 1), (1, 0), (0, 0))]


def answered(values, name):
    return values[name], values


def from_matrix(name):
    return lambda numbers, rows, question: answered(of_counts(*matrix(rows)), name)


def from_totals(numbers):
    total, positives, flagged, tp = numbers
    return tp, flagged - tp, positives - tp, total - positives - flagged + tp


def cell(numbers, rows, question):
    tp, fp, fn, tn = from_totals(numbers)
    values = {"cell_fp": fp, "cell_fn": fn, "cell_tn": tn, "tp_taken_twice": tn - tp}
    values |= {"all_flagged": tp + fp, "all_positives": tp + fn}
    values |= {"all_negatives": fp + tn, "all_cleared": fn + tn}
    return answered(values, "cell_" + re.search(r"\((..)\)", question)[1].lower())


def fpr(numbers, rows, question):
    return answered(of_counts(*from_totals(numbers)), "fpr")


def unit(numbers, rows, question):
    _, customers, fraud, flagged = rows
    truth, decided = (
        [any(m for c, m in zip(customers, marks, strict=True) if c == name) for name in "ABCDE"]
        for marks in (fraud, flagged)
    )
    by_payment = of_counts(*counted(fraud, flagged))["recall"]
    return answered(of_counts(*counted(truth, decided)) | {"by_payment": by_payment}, "recall")


def flag_nothing(numbers, rows, question):
    total, positives = numbers
    return answered(of_counts(0, 0, positives, total - positives), "accuracy")


def at_threshold(name):
    def oracle(numbers, rows, question):
        (_, scores, truth), threshold = rows, numbers[-1]
        values = of_counts(*counted(truth, [score >= threshold for score in scores]))
        strict = of_counts(*counted(truth, [score > threshold for score in scores]))
        return answered(values | {"strictly_above": strict[name]}, name)

    return oracle


def auc(numbers, rows, question):
    _, scores, truth = rows
    classes = ([s for s, y in zip(scores, truth, strict=True) if y == c] for c in (1, 0))
    gaps = [positive - negative for positive, negative in product(*classes)]
    won, tied, lost = sum(g > 0 for g in gaps), gaps.count(0), sum(g < 0 for g in gaps)
    return over(2 * won + tied, 2 * len(gaps)), {
        "reversed": over(2 * lost + tied, 2 * len(gaps)),
        "ties_lost": over(won, len(gaps)),
        "ties_won": over(won + tied, len(gaps)),
        "one_threshold": of_counts(*counted(truth, [s >= 0.5 for s in scores]))["accuracy"],
    }


def screening(numbers, rows, question):
    found, false, total, ill = numbers
    share = ill / total
    return found * share / (found * share + false * (1 - share)), {
        "recall": found / 100,
        "prevalence": share,
        "equal_classes": found / (found + false),
    }


def multiplied(name):
    def oracle(numbers, rows, question):
        (times,), (tp, fp, fn, tn) = numbers, matrix(rows)
        before = of_counts(tp, fp, fn, tn)[name]
        slips = {"unchanged": before, "divided": before / times, "multiplied": before * times}
        values = of_counts(tp, fp * times, fn, tn * times)
        return answered(values | {f"{name}_{slip}": x for slip, x in slips.items()}, name)

    return oracle


def cost(numbers, rows, question):
    (miss, alarm), (_, fp, fn, _) = numbers, matrix(rows)
    return miss * fn + alarm * fp, {
        "prices_swapped": alarm * fn + miss * fp,
        "misses_only": miss * fn,
        "errors_counted": fn + fp,
    }


def cheapest(numbers, rows, question):
    miss, alarm = numbers
    options = [(miss * fn + alarm * fp, fn + fp, fn, t) for t, _, fp, fn in zip(*rows, strict=True)]
    return min(options)[0], {
        "fewest_errors": min(options, key=lambda option: option[1])[0],
        "fewest_misses": min(options, key=lambda option: option[2])[0],
        "the_threshold": min(options)[3],
    }


def capacity(numbers, rows, question):
    (most,), options = numbers, [option[1:] for option in zip(*rows, strict=True)]
    tp, fp, fn = max(option for option in options if option[0] + option[1] <= most)
    return tp / (tp + fn), {
        "no_limit": max(rows[1]) / (tp + fn),
        "false_alarms_limited": max(found for found, fp, _ in options if fp <= most) / (tp + fn),
        "precision": tp / (tp + fp),
    }


def at_k(name):
    def oracle(numbers, rows, question):
        relevant, k, marks = numbers[0], int(numbers[-1]), rows[1]
        hits = sum(marks[:k])
        values = {"precision_at_k": hits / k, "recall_at_k": over(hits, relevant)}
        values["no_cut"] = over(sum(marks), len(marks) if name == "precision_at_k" else relevant)
        return answered(values | {"listed_only": over(hits, sum(marks))}, name)

    return oracle


def ndcg(numbers, rows, question):
    relevant, k, marks = int(numbers[0]), int(numbers[-1]), rows[1]
    earned = [1 / math.log2(rank + 1) for rank in range(1, k + 1)]
    assert list(map(float, numbers[3:-1])) == [round(one, 4) for one in earned]
    dcg = sum(gain * mark for gain, mark in zip(earned, marks, strict=False))
    return dcg / sum(earned[:relevant]), {
        "dcg": dcg,
        "ideal_too_long": dcg / sum(earned),
        "order_ignored": sum(marks[:k]) / relevant,
    }


def average_error(name):
    def oracle(numbers, rows, question):
        errors = [forecast - sold for _, sold, forecast in zip(*rows, strict=True)]
        mae, mse, n = mean(map(abs, errors)), mean(e * e for e in errors), len(errors)
        values = {"mae": mae, "mse": mse, "no_root": mse, "rmse": math.sqrt(mse)}
        values |= {"signs_kept": mean(errors), "root_first": math.sqrt(n * mse) / n}
        values["not_averaged"] = n * mae if name == "mae" else math.sqrt(n * mse)
        return answered(values, name)

    return oracle


def mape(numbers, rows, question):
    days = list(zip(*rows[1:], strict=True))
    if not any(rows[1]):
        return None, {}
    return mean(abs(f - y) / y for y, f in days), {
        "by_forecast": mean(abs(f - y) / f for y, f in days),
        "pooled_error": sum(abs(f - y) for y, f in days) / sum(rows[1]),
    }


def brier(numbers, rows, question):
    gaps = [abs(p - y) for _, p, y in zip(*rows, strict=True)]
    squares = [gap**2 for gap in gaps]
    return mean(squares), {
        "not_squared": mean(gaps),
        "not_averaged": sum(squares),
        "root_taken": math.sqrt(mean(squares)),
    }


def log_loss(numbers, rows, question):
    given = [p if y else 1 - p for _, p, y in zip(*rows, strict=True)]
    return -mean(map(math.log, given)), {
        "chance_of_rain": -mean(map(math.log, rows[1])),
        "base_ten": -mean(map(math.log10, given)),
        "no_minus": mean(map(math.log, given)),
        "not_averaged": -sum(map(math.log, given)),
    }


def ece(numbers, rows, question):
    bins = [(wet / days - p, days / sum(rows[1])) for p, days, wet in zip(*rows, strict=True)]
    return sum(abs(gap) * share for gap, share in bins), {
        "bins_alike": mean(abs(gap) for gap, _ in bins),
        "gaps_cancel": abs(sum(gap * share for gap, share in bins)),
    }


def majority(numbers, rows, question):
    values = of_counts(*matrix(rows))
    best = max(values["prevalence"], 1 - values["prevalence"])
    return best, values | {"models_own": values["accuracy"]}


def paired_difference(numbers, rows, question):
    _, (both, new), (old, neither) = rows
    n = both + new + old + neither
    assert numbers == [n]
    return (both + new) / n - (both + old) / n, {
        "old_minus_new": (old - new) / n,
        "gains_only": new / n,
        "of_disagreements": (new - old) / (new + old),
    }


def sites(rows):
    _, city, village = rows
    both = [one + other for one, other in zip(city, village, strict=True)]
    return of_counts(*city), of_counts(*village), of_counts(*both)


def group_recall(numbers, rows, question):
    _, village, both = sites(rows)
    return answered(village | {"all_sites": both["recall"]}, "recall")


def pooled_recall(numbers, rows, question):
    city, village, both = sites(rows)
    averaged = half_sum(city["recall"], village["recall"])
    return answered(both | {"mean_of_groups": averaged}, "recall")


_OF_A_MATRIX = ("specificity", "accuracy", "balanced_accuracy", "precision", "recall", "f1")
_NAMED = (cell, fpr, unit, flag_nothing, auc, screening, cost, cheapest, capacity, ndcg, mape)
_NAMED += (brier, log_loss, ece, majority, paired_difference, group_recall, pooled_recall)
ORACLES = {
    **{name: from_matrix(name) for name in _OF_A_MATRIX},
    **{oracle.__name__: oracle for oracle in _NAMED},
    **{name: at_k(name) for name in ("precision_at_k", "recall_at_k")},
    **{name: average_error(name) for name in ("mae", "rmse")},
    "threshold": at_threshold("precision"),
    "roc_point": at_threshold("fpr"),
    "auc_with_ties": auc,
    "more_negatives": multiplied("precision"),
    "same_roc": multiplied("fpr"),
}
