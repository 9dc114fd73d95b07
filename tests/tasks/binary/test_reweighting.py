"""Weighting the negatives to a target prevalence, and the warning where that is not done."""

import random
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pages import Worker, regions_of, soup

from metrics_core import InputError, binary


def simulated(size, seed=0):
    draw = random.Random(seed)
    truth = [int(draw.random() < 0.2) for _ in range(size)]
    return truth, [round(draw.betavariate(2 + 3 * y, 5 - 2 * y), 4) for y in truth]


TRUTH, SCORES = simulated(300)
TEXT = "label,score\n" + "".join(f"{y},{s}\n" for y, s in zip(TRUTH, SCORES, strict=True))
COLUMN = [1 + row % 4 for row in range(300)]
TO_TARGET = {"prevalence": 0.01, "reweight": True}


def values(result):
    every = {key: metric.value for key, metric in result.metrics.items()}
    return {key: value for key, value in every.items() if isinstance(value, int | float)}


def by_hand(truth, own=None):
    own = own or [1] * len(truth)
    positives = sum(w for w, y in zip(own, truth, strict=True) if y)
    factor = 99 * positives / (sum(own) - positives)
    return [w if y else w * factor for w, y in zip(own, truth, strict=True)]


@pytest.mark.parametrize("own", [{}, {"weights": [w / 4 for w in COLUMN]}, {"count": COLUMN}])
@pytest.mark.parametrize("lower", [False, True])
def test_every_result_is_that_of_the_same_weights_in_a_column(own, lower):
    scores = [round(1 - score, 4) for score in SCORES] if lower else SCORES
    asked = {"cost_fn": [50 * w for w in COLUMN], "cost_fp": COLUMN, "choose": "cost"}
    asked |= {"prevalence": 0.01, "lower_is_positive": lower, "group": COLUMN}
    ours = binary(TRUTH, scores, reweight=True, **own, **asked)
    theirs = binary(TRUTH, scores, weights=by_hand(TRUTH, *own.values()), **asked)
    assert ours.prevalence.value == pytest.approx(0.01)
    assert ours.threshold == theirs.threshold is not None
    assert values(ours) == pytest.approx(values(theirs))
    assert values(ours.groups["2"]) == pytest.approx(values(theirs.groups["2"]))


def test_merged_units_and_predicted_labels_are_weighted_too():
    units = [row // 2 for row in range(300)]
    truth, scores = (list(map(max, column[::2], column[1::2])) for column in (TRUTH, SCORES))
    asked = {"cost_fn": 90, "choose": "cost", **TO_TARGET}
    merged = binary(TRUTH, SCORES, unit=units, aggregate="max", cost_fp=[1] * 300, **asked)
    assert values(merged) == pytest.approx(
        values(binary(truth, scores, cost_fp=[2] * 150, **asked))
    )
    flags = [int(score >= 0.5) for score in SCORES]
    labelled = binary(TRUTH, predicted=flags, cost_fn=90, cost_fp=2, **TO_TARGET)
    scored = binary(TRUTH, SCORES, cost_fn=90, cost_fp=2, **TO_TARGET)
    assert values(labelled) == pytest.approx({key: values(scored)[key] for key in values(labelled)})


def test_each_part_each_model_and_the_baseline_reach_the_target():
    split = ["validation"] * 100 + ["test"] * 200
    models = {"a": SCORES, "b": [None if row % 7 == 0 else s for row, s in enumerate(SCORES)]}
    result = binary(TRUTH, models, split=split, choose="f1", baselines=True, **TO_TARGET)
    for one in (result, result.validation, result.models["b"]):
        assert one.prevalence.value == pytest.approx(0.01)
    assert result.baselines["prevalence"].brier.value == pytest.approx(0.01 * 0.99)
    assert result.to_dict()["comparisons"][0]["metrics"]["ap"]["value"] == 0


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.booleans(), st.integers(0, 6)), min_size=2, max_size=14),
    st.sampled_from(["0.1", "0.25", "0.7"]),
    st.sampled_from(["0.1", "0.25", "0.5"]),
)
def test_the_choice_is_that_of_brute_force_in_exact_fractions(rows, target, least):
    positives = sum(y for y, _ in rows)
    assume(0 < positives < len(rows))
    factor = positives * (1 / Fraction(target) - 1) / (len(rows) - positives)
    allowed = []
    for cut in {score for _, score in rows}:
        tp = sum(y for y, score in rows if score >= cut)
        fp = factor * sum(not y for y, score in rows if score >= cut)
        if tp / (tp + fp) >= Fraction(least):
            allowed.append((tp, cut))
    assume(allowed)
    asked = {"choose": "recall", "min_precision": float(least), "prevalence": float(target)}
    result = binary([int(y) for y, _ in rows], [s for _, s in rows], reweight=True, **asked)
    assert result.threshold == max(allowed)[1]


def test_each_resample_is_weighted_to_the_target_again():
    asked = {"intervals": True, "resamples": 200, "prevalence": 0.01}
    plain, weighted = binary(TRUTH, SCORES, **asked), binary(TRUTH, SCORES, reweight=True, **asked)
    assert weighted.precision.interval == pytest.approx(weighted.precision_at_prevalence.interval)
    assert weighted.recall.interval == pytest.approx(plain.recall.interval, abs=0.04)
    assert weighted.prevalence.interval is None
    assert "not an estimate" in repr(weighted.prevalence)


def test_a_linearised_interval_leaves_out_the_noise_in_the_class_sizes():
    result = binary(*simulated(20_000), intervals=True, **TO_TARGET)
    tp, fp, fn, tn = result.to_dict()["raw_counts"].values()
    precision, (low, high) = result.precision.value, result.precision.interval
    of_log_odds = (1 / tp - 1 / (tp + fn) + 1 / fp - 1 / (fp + tn)) ** 0.5
    error = precision * (1 - precision) * of_log_odds
    assert (high - low) / 2 == pytest.approx(1.959964 * error, rel=1e-3)


def test_a_choice_without_it_says_whose_prevalence_it_used():
    asked = {"choose": "recall", "min_precision": 0.5, "prevalence": 0.01}
    result = binary(TRUTH, SCORES, **asked)
    (note,) = (note for note in result.notes if "own prevalence" in note)
    assert result.precision_at_prevalence.text in note and "reweight=True" in note
    assert result.precision_at_prevalence.value < 0.05
    weighted = binary(TRUTH, SCORES, reweight=True, **asked)
    assert weighted.precision_at_prevalence.value >= 0.5
    for silent in (weighted, binary(TRUTH, SCORES, prevalence=0.01)):
        assert not any("own prevalence" in note for note in silent.notes)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_offers_it_once_there_is_a_target(language):
    def drawn(**more):
        return regions_of("binary", TEXT, language, tab="threshold", choose="f1", **more)

    assert "reweight" not in "".join(drawn().values())
    offered = drawn(prevalence="1%")
    for region in ("notes", "decision-choice"):
        assert soup(offered[region]).select("button[data-set*=reweight]")
    assert soup(offered["decision-prevalence-field"]).select("[name=reweight]")


@pytest.mark.parametrize("tab", ["metrics", "calibration", "compare", "groups", "rows", "report"])
def test_every_tab_draws_with_it(tab):
    worker = Worker(TEXT, tab=tab, prevalence="0.01", reweight="true")
    assert worker.finish()["results"] == "current"
    assert "target of 0.01" in worker.regions["notes"]


@pytest.mark.parametrize(
    ("truth", "target", "said"),
    [([1, 0], None, "needs prevalence"), ([0, 0], 0.1, "both"), ([1, 0], 1e-200, "too far")],
)
def test_what_cannot_be_weighted_is_refused(truth, target, said):
    with pytest.raises(InputError, match=said):
        binary(truth, [0.9, 0.1], prevalence=target, reweight=True)
