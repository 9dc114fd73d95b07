"""All pairs, common rows, folds, both parts of a split, equal alerts and quartiles (rule 27)."""

import math
import statistics
from itertools import compress

import pytest
from evidence_tables import MODELS, mixed, note_keys, only, repeated, summary, values

from metrics_core import binary
from metrics_core.inference.significance import holm

TABLE = mixed(90) | {"c": mixed(90, seed=2)["a"], "fold": [row // 3 % 5 for row in range(90)]}
THREE = {"label": "y", "score": ["a", "b", "c"]}


def test_all_pairs_come_in_order_and_are_adjusted_together():
    compared = summary("binary", TABLE, **THREE, all_pairs=True).comparisons
    assert [one.first + one.second for one in compared] == ["ab", "ac", "bc"]
    alone = [
        summary("binary", TABLE, label="y", score=list(pair)).comparisons[0].differences["auc"]
        for pair in ("ab", "ac", "bc")
    ]
    tests = [one.differences["auc"].test for one in compared]
    assert [one.p for one in tests] == [one.test.p for one in alone]
    assert [one.p_holm for one in tests] == holm([one.test.p for one in alone])


def test_mcnemar_counts_the_positives_for_recall_and_the_negatives_for_specificity():
    table = {"y": [1, 1, 1, 0, 0, 0], "a": [1, 0, 1, 0, 1, 0], "b": [0, 1, 1, 1, 0, 0]}
    table["n"] = [5, 1, 7, 2, 10, 9]
    for source, count in ((table, {"count": "n"}), (repeated(table, table["n"]), {})):
        (compared,) = summary(
            "binary", source, label="y", predicted=["a", "b"], **count
        ).comparisons
        recall, specificity = (compared.differences[key] for key in ("recall", "specificity"))
        assert (recall.test.only_first, recall.test.only_second) == (5, 1)
        assert (recall.test.p, recall.verdict) == (2 * (1 + 6) / 2**6, "not_shown")
        assert (specificity.test.p, specificity.verdict) == (2 * (1 + 12 + 66) / 2**12, "worse")
        assert compared.differences["fpr"].verdict == "worse"


@pytest.mark.parametrize("name", MODELS)
def test_common_rows_are_the_table_without_any_models_gaps(name):
    first, second = MODELS[name].get("score") or MODELS[name]["predicted"]
    gapped = TABLE | {
        first: [None if row % 7 == 0 else cell for row, cell in enumerate(TABLE[first])],
        second: [None if row % 5 == 0 else cell for row, cell in enumerate(TABLE[second])],
    }
    complete = only(TABLE, [row % 7 and row % 5 for row in range(90)])
    common = summary(name, gapped, **MODELS[name], common_rows=True)
    expected = summary(name, complete, **MODELS[name]).parts["models"]
    for model, own in common.parts["models"].items():
        assert own.rows == (len(complete["y"]), 90 - len(complete["y"]))
        assert values(own) == values(expected[model])
    assert "note.common_rows" in note_keys(common)
    assert summary(name, gapped, **MODELS[name]).rows.used == 77


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("binary", "auc"),
        ("binary", "recall"),
        ("regression", "rmse"),
        ("multiclass", "kappa"),
        ("ranking", "ndcg_at_k"),
    ],
)
def test_folds_give_the_mean_and_sample_deviation_beside_the_pooled_value(name, key):
    whole = summary(name, TABLE, **MODELS[name], fold="fold", group="site").parts["models"]
    folds = [only(TABLE, [own == fold for own in TABLE["fold"]]) for fold in range(5)]
    for model, own in whole.items():
        each = [values(summary(name, one, **MODELS[name]).parts["models"][model]) for one in folds]
        by_fold = [one[key] for one in each]
        expected = statistics.fmean(by_fold), statistics.stdev(by_fold), 5
        assert own.spreads[key] == pytest.approx(expected)
        assert values(own) == values(summary(name, TABLE, **MODELS[name]).parts["models"][model])


def test_a_fold_without_a_value_is_left_out_and_named_and_all_share_one_threshold():
    truth, scores = [1, 0, 1, 0, 0, 0, 1], [9, 8, 2, 3, 4, 5, 7]
    result = binary(truth, scores, fold=["a", "a", "b", "b", "c", "c", None])
    assert (result.auc.fold_mean, result.auc.fold_sd) == (0.5, math.sqrt(0.5))
    assert result.to_dict()["metrics"]["auc"]["folds"] == 2
    assert result.threshold == 5
    assert result.alert_rate.fold_mean == pytest.approx((1 + 0 + 0.5) / 3)
    assert any("one fold (c)" in note and "AUC" in note for note in result.notes)
    assert any(note.startswith("1 row is in no fold") for note in result.notes)
    assert binary(truth, scores, fold=[1] * 7).auc.fold_sd is None


def test_an_unused_column_of_folds_is_offered():
    offer = next(n for n in summary("binary", TABLE, **THREE).notes if n.key.endswith(".fold"))
    assert offer.params["remedy"] == {"fold": "fold"}
    assert offer.key not in note_keys(summary("binary", TABLE, **THREE, fold="fold"))


def test_both_parts_of_a_split_are_at_the_reported_parts_threshold():
    table = TABLE | {"b": [10 + 5 * x for x in TABLE["b"]], "part": ["train"] * 50 + ["test"] * 40}
    model = summary("binary", table, **THREE, split="part").parts["models"]["b"]
    cut, training = model.facts["threshold"], only(table, [row < 50 for row in range(90)])
    assert summary("binary", training, label="y", score="b").facts["threshold"] != cut
    alone = summary("binary", training, label="y", score="b", threshold=cut)
    assert list(model.parts["parts"]) == ["train", "test"]
    assert model.parts["parts"]["train"].counts == alone.counts
    assert model.parts["parts"]["test"].counts == model.counts
    unscored = table | {"c": [None] * 50 + table["c"][50:]}
    assert (
        not summary("binary", unscored, **THREE, split="part")
        .parts["models"]["b"]
        .parts.get("parts")
    )


@pytest.mark.parametrize("threshold", [0, 0.3, 0.62, 2])
@pytest.mark.parametrize("more", [{}, {"lower_is_positive": "b"}, {"weight": "w"}, {"count": "n"}])
def test_same_alerts_flag_the_most_that_do_not_exceed_the_first_models(threshold, more):
    given = {**THREE, **more, "threshold": threshold, "same_alerts": True}
    first, *others = summary("binary", TABLE, **given).parts["models"].items()
    weights, wanted = TABLE.get(more.get("weight") or more.get("count"), [1] * 90), first[1].counts
    for name, own in others:
        signed = [-x if more.get("lower_is_positive") == name else x for x in TABLE[name]]
        flagged = [sum(compress(weights, (x >= cut for x in signed))) for cut in (*signed, 9)]
        most = max(one for one in flagged if one <= wanted.tp + wanted.fp + 1e-9)
        assert own.counts.tp + own.counts.fp == pytest.approx(most)
        assert ("note.fewer_alerts" in note_keys(own)) == (most < wanted.tp + wanted.fp - 0.005)


@pytest.mark.parametrize("lower", [False, True])
def test_quartiles_are_those_of_each_class_whichever_way_the_score_runs(lower):
    result = binary(TABLE["y"], TABLE["a"], lower_is_positive=lower)
    counted = binary(TABLE["y"], TABLE["a"], count=TABLE["n"], lower_is_positive=lower)
    for own, table in ((result, TABLE), (counted, repeated(TABLE, TABLE["n"]))):
        for side, label in (("positives", 1), ("negatives", 0)):
            scores = [x for x, y in zip(table["a"], table["y"], strict=True) if y == label]
            expected = statistics.quantiles(scores, n=4, method="inclusive")
            assert list(own.quartiles[side].values()) == pytest.approx(expected)
    weighted = binary([1] * 4, [1, 2, 3, 4], weights=[0.5] * 4, lower_is_positive=lower)
    assert weighted.quartiles == {"positives": {"q1": 1, "median": 2, "q3": 3}}


def test_an_auc_is_tested_against_chance_by_its_own_standard_error():
    result = binary(TABLE["y"], {k: TABLE[k] for k in "bc"}, intervals=True, resamples=2)
    low, high = result.auc.interval
    z = (result.auc.value - 0.5) / ((high - low) / 2 / 1.959963984540054)
    assert result.auc.p_against_chance == pytest.approx(2 * statistics.NormalDist().cdf(-abs(z)))
    assert "Against 0.5, by DeLong's test" in repr(result.auc)
    assert result.gini.p_against_chance is None
    by_shop = binary(TABLE["y"], TABLE["b"], unit=TABLE["shop"], intervals=True, resamples=2)
    assert by_shop.auc.p_against_chance is None


def test_a_fit_on_the_same_rows_is_tested_against_chance_by_its_likelihood():
    given = {**THREE, "combine": True, "intervals": True, "resamples": 2}
    combined = summary("binary", TABLE, **given).parts["models"]["combined"]
    share = statistics.fmean(TABLE["y"])
    entropy = -share * math.log(share) - (1 - share) * math.log(1 - share)
    test = combined.against_chance["auc"]
    assert test.name == "likelihood_ratio"
    assert test.statistic == pytest.approx(2 * 90 * (entropy - values(combined)["log_loss"]))


def test_the_text_has_a_row_for_each_model_on_each_part_and_over_the_folds():
    scores, part = {key: TABLE[key] for key in "abc"}, ["train"] * 45 + ["test"] * 45
    result = binary(TABLE["y"], scores, fold=TABLE["fold"], split=part, all_pairs=True)
    text, b = repr(result), result.models["b"].auc
    assert "Model (training)" in text and "Model (test)" in text
    assert f"{b.fold_mean:.4f} ± {b.fold_sd:.4f}" in text
    row = next(line for line in text.split("p (vs a)")[1].splitlines() if line.startswith("b "))
    assert row.split()[3:5] == [b.text, f"{result.pairs['a', 'b'].auc.p_holm:.4f}"]
    assert list(result.pairs) == [("a", "b"), ("a", "c"), ("b", "c")]
    assert result.comparisons["c"].first == "a"
