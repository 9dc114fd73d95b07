import multiclass_oracles as oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from multiclass_oracles import ROWS, WEIGHT
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.metrics.binary.areas import auc_and_ap
from metrics_core.metrics.multiclass import definitions as multiclass
from metrics_core.metrics.multiclass.areas import macro_result
from metrics_core.metrics.multiclass.matrix import Matrix
from metrics_core.metrics.multiclass.probability import MACRO_AUC, ClassProbabilities

CHANCES = st.tuples(*[st.sampled_from([0.0, 0.1, 0.25, 0.5, 0.9, 1.0])] * 3)
FORECASTS = st.lists(st.tuples(st.integers(0, 2), CHANCES, WEIGHT), min_size=1, max_size=15)


def matrix_of(rows, weighted=True):
    truth, predicted, weights = zip(*rows, strict=True)
    return Matrix.of("01234", truth, predicted, weights if weighted else None)


def results_of(matrix):
    overall, averages = multiclass.matrix_results(matrix)
    return [*overall, *averages]


def values(results):
    return {r.metric.key: None if isinstance(r.value, Undefined) else r.value for r in results}


def near(expected):
    floats = {key: None if value is None else float(value) for key, value in expected.items()}
    return pytest.approx(floats, abs=1e-12)


@given(ROWS)
def test_every_metric_agrees_with_its_definition(rows):
    matrix = matrix_of(rows)
    assert values(results_of(matrix)) == near(oracles.overall(rows))
    for name, counts in zip(matrix.names, matrix.classes, strict=True):
        support = sum(weight for truth, _, weight in rows if truth == int(name))
        expected = oracles.of_class(rows, int(name)) | {"support": support}
        assert values(multiclass.class_results(counts)) == near(expected)


@settings(max_examples=40)
@given(ROWS)
def test_every_substitution_comes_back_to_its_value(rows):
    for result in results_of(matrix_of(rows, weighted=False)):
        check_working(result)


@given(ROWS, st.data())
def test_row_order_changes_nothing(rows, data):
    shuffled = data.draw(st.permutations(rows))
    assert values(results_of(matrix_of(shuffled))) == values(results_of(matrix_of(rows)))


@given(ROWS)
def test_rows_sum_to_the_supports_and_micro_averages_equal_accuracy(rows):
    matrix = matrix_of(rows)
    supports = [float(counts.support) for counts in matrix.classes]
    assert list(map(sum, matrix.rows())) == pytest.approx(supports)
    by_key = values(results_of(matrix))
    same = ("micro_precision", "micro_recall", "micro_f1", "weighted_recall")
    assert {by_key[key] for key in same} == {by_key["accuracy"]}


@given(ROWS)
def test_whole_weights_equal_repeated_rows(rows):
    rows = [(truth, predicted, round(weight) + 1) for truth, predicted, weight in rows]
    repeated = matrix_of([row for row in rows for _ in range(row[2])], weighted=False)
    assert matrix_of(rows).rows() == repeated.rows()
    assert values(results_of(matrix_of(rows))) == values(results_of(repeated))


def test_a_light_cell_survives_beside_a_heavy_one():
    matrix = matrix_of([(0, 0, 1e100), (0, 1, 0.1), (1, 1, 1e-100)])
    assert [counts.confusion() for counts in matrix.classes] == [
        (1e100, 0, 0.1, 1e-100),
        (1e-100, 0.1, 0, 1e100),
    ]


def test_a_matrix_of_zeros_has_no_results():
    assert set(values(results_of(Matrix(("a", "b"), {}))).values()) == {None}


def test_the_most_confused_pairs_are_the_largest_mistakes():
    matrix = matrix_of([(0, 0, 9), (2, 1, 2), (1, 0, 5), (0, 1, 2), (2, 0, 1)])
    assert matrix.most_confused(3) == [(1, 0), (0, 1), (2, 1)]


@given(FORECASTS, st.booleans())
def test_probability_metrics_agree_with_their_definitions(rows, weighted):
    rows = [(truth, chances, weight if weighted else 1) for truth, chances, weight in rows]
    truth, chances, weights = zip(*rows, strict=True)
    weights = weights if weighted else None
    codes = list(truth) if weighted else bytes(truth)
    forecast = ClassProbabilities(("a", "b", "c"), codes, list(zip(*chances, strict=True)))
    aucs = [auc_and_ap(forecast.sweep(k, weights))[0] for k in range(3)]
    results = [
        forecast.log_loss(weights)[0],
        forecast.brier(weights),
        macro_result(MACRO_AUC, aucs),
    ]
    areas = [area for k in range(3) if (area := oracles.auc(rows, k)) is not None]
    assert values(results) == near(
        {
            "log_loss": oracles.log_loss(rows),
            "brier": oracles.brier(rows),
            "macro_auc": sum(areas) / len(areas) if areas else None,
        }
    )
    assert list(forecast.likeliest()) == [min(range(3), key=lambda k: -p[k]) for p in chances]
    for result in results:
        check_working(result)


def test_a_sum_on_the_edge_of_the_tolerance_is_within_it():
    rows = [(0.33, 0.33, 0.33), (0.34, 0.34, 0.33), (0.33, 0.33, 0.329), (1e308, 1e308, 0.0)]
    forecast = ClassProbabilities(("a", "b", "c"), bytes(4), list(zip(*rows, strict=True)))
    assert (forecast.rows_not_summing(), forecast.rows_not_summing([1, 2, 4, 8])) == (2, 12)
