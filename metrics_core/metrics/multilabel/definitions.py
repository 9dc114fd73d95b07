"""The metrics of true and predicted sets of labels (rules 38 and 39)."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from metrics_core.formula import Expression, Metric, Result, Sum, Symbol, Undefined
from metrics_core.formula.doubles import in_doubles, sums_in
from metrics_core.formula.evaluate import evaluate
from metrics_core.formula.expression import Exact
from metrics_core.formula.metric import UNIT_RANGE, WILSON
from metrics_core.metrics.binary.confusion import F1, FN, FP, PRECISION, RECALL
from metrics_core.metrics.multiclass import definitions as of_classes
from metrics_core.metrics.multiclass.definitions import (
    AVERAGED,
    averaged_columns,
    averaged_terms,
    summed,
)
from metrics_core.metrics.multilabel.counts import Counts, RowCounts, added_up
from metrics_core.metrics.resampling import CellSizes, Inputs
from metrics_core.problems import Rule

_N = Symbol("n", if_zero="zero.samples")
# A resample keeps every label, also one that it happens not to draw.
_K, _L = (Symbol(name, if_zero="multilabel.zero.labels", parameter=True) for name in "KL")
_SUPPORT, _ROWS = Symbol("n_k"), Symbol("m_i")
_OF_ROW = {PRECISION: Symbol("P_i"), RECALL: Symbol("R_i"), F1: Symbol("F1_i")}

SUPPORT = replace(of_classes.SUPPORT, wording="label_support", rule=Rule.LABEL_SETS)
PER_LABEL = (*AVERAGED, SUPPORT)

SUBSET_ACCURACY = Metric(
    "subset_accuracy", Symbol("c") / _N, "proportion", Rule.LABEL_SETS, interval=WILSON
)
HAMMING_LOSS = Metric(
    "hamming_loss", (FP + FN) / (_N * _L), "proportion", Rule.LABEL_SETS, better="lower"
)
OVERALL = (SUBSET_ACCURACY, HAMMING_LOSS)

AVERAGING = ("micro", "macro", "weighted", "samples")


def _average(way: str, metric: Metric) -> Metric:
    key, of_label = f"{way}_{metric.key}", AVERAGED[metric]
    rows = Sum(f"rows of {key}", _ROWS, f"multilabel.zero.rows_{metric.key}")
    expression = {
        "micro": metric.expression,
        "macro": Sum(key + " sum", of_label) / _K,
        "weighted": Sum(key + " sum", _SUPPORT * of_label)
        / Sum("supports", _SUPPORT, "multilabel.zero.rows_recall"),
        "samples": Sum(key + " sum", _ROWS * _OF_ROW[metric]) / rows,
    }[way]
    wording = f"multilabel_{key}"
    return Metric(
        key, expression, metric.kind, Rule.LABEL_AVERAGES, wording=wording, limits=UNIT_RANGE
    )


_BY_WAY = {way: {metric: _average(way, metric) for metric in AVERAGED} for way in AVERAGING}
AVERAGES = tuple(average for each in _BY_WAY.values() for average in each.values())

_OVER_LABELS = sums_in([*_BY_WAY["macro"].values(), *_BY_WAY["weighted"].values()])
_OVER_ROWS = {metric: sums_in([average]) for metric, average in _BY_WAY["samples"].items()}


def set_results(counts: Counts, shared_labels: int) -> list[Result]:
    """The results of `OVERALL` and `AVERAGES`. Hamming loss is over the `shared_labels`."""
    labels = list(map(averaged_terms, counts.labels.values()))
    inputs = {
        **counts.pooled.values(),
        **{"n": counts.size, "c": counts.exact_rows, "K": len(labels), "L": shared_labels},
        **summed(_OVER_LABELS, labels),
    }
    for metric, sums in _OVER_ROWS.items():
        by_value: defaultdict[Exact, Exact] = defaultdict(int)
        for row, size in counts.rows.items():
            if (value := of_row(metric, row)) is not None:
                by_value[value] += size
        best_first = sorted(by_value.items(), reverse=True)
        inputs |= summed(sums, [{"m_i": m, _OF_ROW[metric].name: x} for x, m in best_first])
    return [metric.of(inputs) for metric in (*OVERALL, *AVERAGES)]


@cache
def of_row(metric: Metric, row: RowCounts) -> Exact | None:
    """One row's own precision, recall or F1, or None where it is undefined."""
    value = evaluate(metric.expression, {"TP": row.tp, "FP": row.fp, "FN": row.fn})
    return None if isinstance(value, Undefined) else value


def set_inputs(sizes: CellSizes) -> Inputs:
    """The formulas' inputs in a resample, from its pairs of sets or from their `parts`."""
    labels, rows = added_up(sizes)
    counts = {
        name: [one[at] for one in labels.values()] for at, name in enumerate(("TP", "FP", "FN"))
    }
    columns = {"n_k": [tp + fn for tp, _, fn in labels.values()], **averaged_columns(counts)}
    inputs = {name: math.fsum(column) for name, column in counts.items()}
    inputs |= _totals(_OVER_LABELS, columns)
    for metric, sums in _OVER_ROWS.items():
        defined = {row: x for row in rows if (x := of_row(metric, row)) is not None}
        values = list(map(float, defined.values()))
        inputs |= _totals(
            sums, {"m_i": [rows[row] for row in defined], _OF_ROW[metric].name: values}
        )
    exact = math.fsum(size for row, size in rows.items() if not row.fp + row.fn)
    return {**inputs, "n": math.fsum(rows.values()), "c": exact}


def _totals(sums: Mapping[str, Expression], columns: Mapping[str, Sequence[float]]) -> Inputs:
    return {name: math.fsum(in_doubles(term, columns)) for name, term in sums.items()}
