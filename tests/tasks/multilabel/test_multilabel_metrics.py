"""Multilabel results, intervals and comparisons against plain sets and plain resampling."""

import statistics
from random import Random

import multilabel_oracles as oracles
import pytest
from evidence_tables import LABELS, note_keys, only, summary, tagged

from metrics_core.inference import plans

SETS = {"label": "tags", "predicted": "tagged", "ignore": [f"s_{label}" for label in LABELS]}


def numbers(found):
    return {result.metric.key: result.number for result in found.results}


def near(expected):
    return pytest.approx({key: x if x is None else float(x) for key, x in expected.items()})


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_of_few_rows_and_many_labels(seed):
    draw = Random(seed)
    labels, size = [f"L{n}" for n in range(draw.choice([1, 2, 5, 20]))], draw.randint(1, 8)
    truth, said = (
        ["|".join(x for x in labels if draw.random() < share) for _ in range(size)]
        for share in draw.choices([0, 0.2, 0.6], k=2)
    )
    weights = draw.choices([1, 0.1, 2.5], k=size)
    columns = {"true": truth, "pred": said, "w": weights}
    found = summary("multilabel", columns, label="true", predicted="pred", weight="w")
    rows = oracles.rows_of(truth, said, weights)
    seen = set().union(*(true | predicted for true, predicted, _ in rows))
    assert numbers(found) == near(oracles.overall(rows, seen))
    assert found.parts["labels"].keys() == seen
    for label, part in found.parts["labels"].items():
        assert numbers(part) == near(oracles.of_label(rows, label))


def test_undefined_rows_are_left_out_and_counted():
    found = summary("multilabel", "true,pred\na|b,a\n,\n,b\na,\na,\n")
    assert found.facts["undefined_rows"] == {
        "samples_precision": 3,
        "samples_recall": 2,
        "samples_f1": 1,
    }
    assert found.result("samples_precision").value == 1 / 2
    assert found.result("samples_f1").value == pytest.approx(2 / 3 / 4)


@pytest.mark.parametrize("threshold", [0.3, 0.335, 0.5, 0, 1])
def test_a_score_at_the_threshold_is_predicted_on_the_sliders_steps_and_between(threshold):
    columns = tagged(60, decimals=1)
    scores = zip(*(columns[f"s_{label}"] for label in LABELS), strict=True)
    said = [
        "|".join(x for x, p in zip(LABELS, row, strict=True) if p >= threshold) for row in scores
    ]
    found = summary("multilabel", columns, label="tags", score="s_ui", threshold=threshold)
    expected = oracles.overall(oracles.rows_of(columns["tags"], said), LABELS)
    assert {key: numbers(found)[key] for key in expected} == near(expected)


def test_a_label_without_positives_counts_as_zero_but_has_no_area():
    text = "true_a,true_b,prob_a,prob_b\n1,0,0.9,0.1\n0,0,0.2,0.3\n1,0,0.6,0.2\n"
    found = summary("multilabel", text)
    assert [numbers(found)[f"macro_{key}"] for key in ("f1", "auc", "ap")] == [0.5, 1, 1]
    assert {"multilabel.note.zeroed_f1", "multilabel.note.no_auc"} <= set(note_keys(found))


def test_groups_keep_every_label():
    columns = tagged(40)
    columns["tags"][0] = "rare"
    found = summary("multilabel", columns, **SETS, group="site")
    north = only(columns, [site == "north" for site in columns["site"]])
    rows = oracles.rows_of(north["tags"], north["tagged"])
    assert numbers(found.parts["groups"]["north"]) == near(oracles.overall(rows, [*LABELS, "rare"]))


def test_inventing_labels_does_not_lower_hamming_loss():
    text = "truth,plain,wild\na,b,a|x|y\nb,b,b|z\n"
    found = summary("multilabel", text, label="truth", predicted=["plain", "wild"])
    losses = [one.result("hamming_loss").value for one in found.parts["models"].values()]
    assert losses == [2 / 10, 3 / 10]
    assert found.result("macro_recall").value == 1 / 2


def test_subset_accuracy_gets_mcnemars_test():
    columns = tagged(80)
    found = summary("multilabel", columns, label="tags", predicted=["tagged", "keywords"])
    rows = list(zip(*map(columns.get, ("tags", "tagged", "keywords")), strict=True))
    test = found.comparisons[0].differences["subset_accuracy"].test
    assert test.only_first == sum(true == a != b for true, a, b in rows)
    assert test.only_second == sum(true == b != a for true, a, b in rows)


def test_the_baselines_are_constant_sets():
    columns = {"true": ["a|b", "a|b", "c", ""], "pred": ["a", "a|b", "c", "c"]}
    found = summary("multilabel", columns, baselines=True).parts["baselines"]
    for name, constant in (("commonest_set", "a|b"), ("every_label", "a|b|c")):
        rows = oracles.rows_of(columns["true"], [constant] * 4)
        assert numbers(found[name]) == near(oracles.overall(rows, "abc"))


def test_the_bootstrap_agrees_with_plain_resampling():
    columns, draw = tagged(60), Random(0)
    rows = [(*sets, 1) for *sets, _ in oracles.rows_of(columns["tags"], columns["tagged"])]
    drawn = [oracles.overall(draw.choices(rows, k=len(rows)), LABELS) for _ in range(400)]
    found = summary("multilabel", columns, **SETS, intervals=True, resamples=400, level=0.8)
    for key in ("hamming_loss", "micro_f1", "macro_recall", "samples_precision"):
        low, *_, high = statistics.quantiles([float(one[key]) for one in drawn], n=10)
        assert found.intervals[key].bounds == pytest.approx((low, high), abs=0.015), key


@pytest.mark.parametrize("more", [{}, {"weight": "w"}, {"unit": "shop"}])
def test_a_large_table_is_linearised_to_nearly_the_bootstraps_width(monkeypatch, more):
    monkeypatch.setattr(plans, "LARGE_TABLE", 100)
    asked = {"label": "tags", "predicted": "tagged", "score": "s_bug", "intervals": True, **more}
    linear = summary("multilabel", tagged(400), **asked)
    resampled = summary("multilabel", tagged(400), **asked, resamples=300)
    for key in linear.intervals.keys() - {"subset_accuracy"}:
        ours, theirs = linear.intervals[key], resampled.intervals[key]
        assert (ours.method, theirs.method) == ("linearised", "bootstrap")
        low, high = theirs.bounds
        assert ours.bounds[1] - ours.bounds[0] == pytest.approx(high - low, rel=0.2), key
