"""Multilabel metrics from Python's own sets. A row is its true set, predicted set and weight."""

from fractions import Fraction

import binary_oracles

KEYS = ("precision", "recall", "f1")


def rows_of(truth, predicted, weights=None):
    sets = ([set(filter(None, cell.split("|"))) for cell in cells] for cells in (truth, predicted))
    return list(zip(*sets, map(Fraction, weights or [1] * len(truth)), strict=True))


def _shares(both, true, said):
    pairs = ((both, said), (both, true), (2 * both, true + said))
    return dict(zip(KEYS, (Fraction(a) / b if b else None for a, b in pairs), strict=True))


def _sizes(rows, labels):
    """The weight of these labels where they are both true and predicted, true, and predicted."""
    return [
        sum(w * len(pick(true, said) & set(labels)) for true, said, w in rows)
        for pick in (set.intersection, lambda true, _: true, lambda _, said: said)
    ]


def of_label(rows, label):
    sizes = _sizes(rows, [label])
    return _shares(*sizes) | {"support": sizes[1]}


def _mean(pairs):
    pairs = list(pairs)
    weight = sum(w for _, w in pairs)
    return Fraction(sum(x * w for x, w in pairs)) / weight if weight else None


def overall(rows, labels):
    each = [of_label(rows, label) for label in labels]
    own = [(_shares(len(true & said), len(true), len(said)), w) for true, said, w in rows]
    values = {
        "subset_accuracy": _mean((true == said, w) for true, said, w in rows),
        "hamming_loss": _mean(
            ((x in true) != (x in said), w) for true, said, w in rows for x in labels
        ),
    }
    for key in KEYS:
        values[f"micro_{key}"] = _shares(*_sizes(rows, labels))[key]
        values[f"macro_{key}"] = _mean((one[key] or 0, 1) for one in each)
        values[f"weighted_{key}"] = _mean((one[key] or 0, one["support"]) for one in each)
        values[f"samples_{key}"] = _mean((one[key], w) for one, w in own if one[key] is not None)
    return values


def areas(rows, label, scores):
    """AUC and AP of unweighted rows."""
    scored = [(label in true, score) for (true, _, _), score in zip(rows, scores, strict=True)]
    pairs = [(x > y) + (x == y) / 2 for has, x in scored if has for lacks, y in scored if not lacks]
    return {"auc": sum(pairs) / len(pairs), "ap": binary_oracles.ap_by_samples(scored)}
