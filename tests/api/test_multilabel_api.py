"""`metrics_core.multilabel` takes sets, matrices and named columns alike."""

import pytest

import metrics_core
from metrics_core import InputError, multilabel

TRUTH = [{"a", "b"}, set(), {"c"}, {"a"}]
SAID = [["a"], None, ("c", "b"), "a"]
FLAGS = [[1, 1, 0], [0, 0, 0], [0, 0, 1], [1, 0, 0]]
SCORES = [[0.9, 0.3, 0.1], [0.2, 0.1, 0.1], [0.1, 0.6, 0.8], [0.7, 0.2, 0.4]]


def by_label(rows):
    return dict(zip("abc", zip(*rows, strict=True), strict=True))


@pytest.mark.parametrize(
    "given",
    [
        {"labels": TRUTH, "predicted": SAID},
        {"labels": ["a|b", "", "c", "a"], "predicted": ["a", float("nan"), "b;c", "a"]},
        {"labels": [{0, 1}, set(), {2}, {0}], "scores": SCORES},
        {"labels": FLAGS, "predicted": [[x > 0.5 for x in row] for row in SCORES]},
        {"labels": FLAGS, "predicted": SAID, "classes": "abc"},
        {"labels": TRUTH, "scores": by_label(SCORES)},
        {"labels": by_label(FLAGS), "scores": SCORES},
        {"labels": TRUTH, "predicted": {"new": SAID, "old": TRUTH}},
    ],
)
def test_every_form(given):
    result = multilabel(**given)
    assert (result.subset_accuracy.value, result.micro_f1.value) == (0.5, 0.75)
    assert result.hamming_loss.value == 2 / 12


def test_arrays_and_frames():
    numpy, pandas = map(pytest.importorskip, ("numpy", "pandas"))
    frame = pandas.DataFrame(FLAGS, columns=list("abc"))
    assert multilabel(frame, scores=numpy.array(SCORES)).labels["b"].counts == (0, 1, 1, 2)
    assert multilabel(pandas.Series(TRUTH), pandas.Series(SAID)).micro_f1.value == 0.75


def test_data_names_columns_of_sets_or_a_column_for_each_label():
    data = {"tags": TRUTH, "said": SAID}
    for stem, rows in (("true", FLAGS), ("prob", SCORES)):
        data |= {f"{stem}_{label}": column for label, column in by_label(rows).items()}
    truth, scores = ([f"{stem}_{label}" for label in "abc"] for stem in ("true", "prob"))
    of_sets, of_columns = (
        multilabel("tags", "said", data=data),
        multilabel(truth, scores=scores, data=data),
    )
    assert of_sets.to_dict()["columns"] == {"label": ["tags"], "predicted": ["said"]}
    assert of_columns.to_dict()["columns"] == {"label": truth, "score": scores}
    assert of_sets.micro_f1.value == of_columns.micro_f1.value == 0.75
    assert list(of_columns.labels) == list("abc")


def test_scores_give_curves_and_a_threshold():
    result = multilabel(TRUTH, scores=SCORES, classes="abc", threshold=0.3)
    assert (result.threshold, result.micro_recall.value) == (0.3, 1)
    assert result.macro_auc.value == pytest.approx((1 + 2 / 3 + 1) / 3)
    assert tuple(result.labels["b"].roc_curve()[1]) == (0.6, 1 / 3, 0)


def test_models_groups_and_baselines_by_name():
    scores = {"new": SCORES, "old": by_label(FLAGS)}
    result = multilabel(
        TRUTH, scores=scores, classes="abc", group=list("xxyy"), baselines={"rule": FLAGS}
    )
    assert result.comparisons["old"].micro_f1.value == -0.25
    assert result.baselines["rule"].micro_f1.value == 1
    assert result.groups["y"].labels["c"].recall.value == 1


def test_sets_of_zero_and_one_are_no_matrix():
    assert list(multilabel([{0, 1}, {0, 1}], [{0, 1}, {1}]).labels["0"].counts) == [1, 0, 1, 0]


def test_a_report_keeps_the_row_of_empty_sets(tmp_path):
    report, table = tmp_path / "r.html", tmp_path / "t.csv"
    metrics_core.report(multilabel(TRUTH, SAID), report, data=table)
    assert metrics_core.replay(report, table)


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"predicted": SAID[:2]}, InputError, "length"),
        ({"scores": SCORES, "classes": "ab"}, InputError, "3 columns"),
        ({"scores": SCORES}, InputError, "named after the labels"),
        ({"predicted": {"a", "b"}}, TypeError, "for each row"),
        ({}, TypeError, "predicted or scores"),
    ],
)
def test_bad_input(given, error, words):
    with pytest.raises(error, match=words):
        multilabel(TRUTH, **given)
