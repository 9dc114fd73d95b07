import math
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.formula.notations import Text
from metrics_core.metrics.binary.confusion import PREVALENCE, Confusion

counts = st.one_of(st.integers(0, 12), st.integers(0, 10**12))
matrices = st.builds(Confusion, counts, counts, counts, counts)


def results(matrix, beta=2):
    return [*matrix.results(beta), PREVALENCE.of(matrix.values())]


def values(matrix, beta=2):
    return {result.metric.key: result.value for result in results(matrix, beta)}


def test_fractions_worked_by_hand():
    assert values(Confusion(tp=6, fp=4, fn=2, tn=8)) == {
        "accuracy": 14 / 20,
        "precision": 6 / 10,
        "recall": 6 / 8,
        "specificity": 8 / 12,
        "fpr": 4 / 12,
        "npv": 8 / 10,
        "f1": 12 / 18,
        "fbeta": 30 / 42,
        "balanced_accuracy": 17 / 24,
        "mcc": pytest.approx(1 / math.sqrt(6), rel=1e-15),
        "prevalence": 8 / 20,
    }


def test_beta_below_one_favours_precision():
    assert values(Confusion(30, 20, 10, 140), beta=0.5)["fbeta"] == 5 / 8


@pytest.mark.parametrize(("beta", "limit"), [(1e-200, 0.6), (1e200, 0.75)])
def test_extreme_beta_tends_to_precision_or_recall(beta, limit):
    assert values(Confusion(6, 4, 2, 8), beta)["fbeta"] == limit


# The filled cells, in the order TP FP FN TN, and what is then undefined.
UNDEFINED = {
    "0000": "accuracy precision recall specificity fpr npv f1 fbeta balanced_accuracy mcc "
    "prevalence",
    "0001": "precision recall f1 fbeta balanced_accuracy mcc",
    "0010": "precision specificity fpr balanced_accuracy mcc",
    "0011": "precision mcc",
    "0100": "recall npv balanced_accuracy mcc",
    "0101": "recall balanced_accuracy mcc",
    "0110": "",
    "0111": "",
    "1000": "specificity fpr npv balanced_accuracy mcc",
    "1001": "",
    "1010": "specificity fpr balanced_accuracy mcc",
    "1011": "",
    "1100": "npv mcc",
    "1101": "",
    "1110": "",
    "1111": "",
}


@pytest.mark.parametrize("pattern", ["".join(cells) for cells in product("01", repeat=4)])
def test_each_pattern_of_empty_cells(pattern):
    matrix = Confusion(*(int(filled) * n for filled, n in zip(pattern, (3, 5, 7, 11), strict=True)))
    undefined = {key for key, value in values(matrix).items() if isinstance(value, Undefined)}
    assert undefined == set(UNDEFINED[pattern].split())


@pytest.mark.parametrize(
    ("matrix", "key", "quantity"),
    [
        ((0, 0, 5, 5), "precision", "TP + FP"),
        ((0, 0, 5, 5), "mcc", "TP + FP"),
        ((5, 5, 0, 0), "mcc", "TN + FN"),
        ((5, 0, 5, 0), "balanced_accuracy", "TN + FP"),
        ((0, 0, 0, 0), "prevalence", "n"),
    ],
)
def test_undefined_names_the_quantity_that_was_zero(matrix, key, quantity):
    cause = values(Confusion(*matrix))[key].cause
    assert Text().write(cause.params["quantity"]) == quantity


def test_counts_of_any_size_are_exact():
    huge = 10**900
    by_key = values(Confusion(9 * huge, huge, huge, 9 * huge))
    assert (by_key["accuracy"], by_key["mcc"], by_key["fbeta"]) == (0.9, 0.8, 0.9)
    assert values(Confusion(10**17 + 1, 10**17, 10**17, 10**17))["mcc"] == pytest.approx(
        2.5e-18, abs=0
    )


@settings(max_examples=500)
@given(matrices.filter(lambda matrix: matrix.tp))
def test_f1_is_the_harmonic_mean(matrix):
    precision, recall = matrix.tp / (matrix.tp + matrix.fp), matrix.tp / (matrix.tp + matrix.fn)
    assert values(matrix)["f1"] == pytest.approx(2 / (1 / precision + 1 / recall), rel=1e-12)


@given(matrices, st.sampled_from([0.1, 0.5, 1, 2, 3.7]))
@example(Confusion(0, 7, 5, 0), 2)
def test_each_substitution_evaluates_back(matrix, beta):
    for result in results(matrix, beta):
        check_working(result)


def test_decisions_are_counted_with_and_without_weights():
    truth, flagged = bytes([1, 1, 0, 0, 1]), bytes([1, 0, 1, 0, 1])
    assert Confusion.of_decisions(truth, flagged) == (2, 1, 1, 1)
    assert Confusion.of_decisions(truth, flagged, [1, 2, 4, 8, 0.5]) == (1.5, 4, 2, 8)
