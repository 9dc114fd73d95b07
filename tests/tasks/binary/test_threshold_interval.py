"""The interval of a chosen threshold, against a search of each resample written out."""

import math
from fractions import Fraction
from random import Random
from statistics import fmean, quantiles

import pytest
from evidence_tables import mixed, only, repeated, summary
from marker_oracles import best_threshold, matrix
from pages import Worker, regions_of, rows, soup

import metrics_core
from metrics_core.numerics import draws, steps
from metrics_core.problems import Refusal

COLUMNS = mixed(30)
ASKED = {"label": "y", "score": "a", "threshold_interval": True, "resamples": 21, "level": 0.5}


def youden(table, cut):
    tp, fp, fn, tn = matrix(table, cut)
    return Fraction(tp) / (tp + fn) - Fraction(fp) / (fp + tn) if tp + fn and fp + tn else None


def cost(table, cut):
    _, fp, fn, _ = matrix(table, cut)
    return -(3 * fn + 2 * fp)


def precision(table, cut):
    tp, fp, fn, _ = matrix(table, cut)
    return Fraction(tp) / (tp + fp) if tp + fp and 2 * tp >= tp + fn else None


def recall(table, cut):
    tp, fp, _, _ = matrix(table, cut)
    return tp if tp + fp <= 12 else None


AIMS = {
    youden: {"choose": "youden"},
    cost: {"choose": "cost", "cost_fn": 3, "cost_fp": 2},
    precision: {"choose": "precision", "min_recall": 0.5},
    recall: {"choose": "recall", "capacity": 12},
}


def stability(columns, **settings):
    return summary("binary", columns, **ASKED | settings).facts["threshold_interval"]


def middle_half(values):
    return pytest.approx(quantiles(values, method="inclusive")[::2])


@pytest.mark.parametrize("worth", AIMS, ids=lambda aim: aim.__name__)
@pytest.mark.parametrize("drawing", [{}, {"weight": "w"}, {"unit": "shop", "count": "n"}], ids=str)
def test_the_choice_is_repeated_in_each_resample_and_tried_on_the_rest(worth, drawing, monkeypatch):
    monkeypatch.setattr(steps, "STEP", 4)
    weights = COLUMNS.get(drawing.get("weight") or drawing.get("count"), [1] * 30)
    table = list(zip(COLUMNS["y"], COLUMNS["a"], weights, strict=True))
    random, size, cuts, left_out = Random(0), 3 if "unit" in drawing else 1, [], ([], [])
    for _ in range(21):
        of_draws = steps.finished(draws.uniform(random, 30 // size))
        times = [of_draws[line // size] for line in range(30)]
        drawn = [row for row, n in zip(table, times, strict=True) for _ in range(n)]
        cuts.append(best_threshold(drawn, worth))
        tp, fp, fn, tn = matrix(
            [row for row, n in zip(table, times, strict=True) if not n], cuts[-1]
        )
        for values, right, wrong in zip(left_out, (tp, tn), (fn, fp), strict=True):
            values += [float(right / (right + wrong))] if right + wrong else []
    given = stability(COLUMNS, **AIMS[worth], **drawing)
    assert given.interval.bounds == pytest.approx((sorted(cuts)[5], sorted(cuts)[15]))
    for own, values in zip(given.left_out.values(), left_out, strict=True):
        assert own.mean == pytest.approx(fmean(values))
        assert own.spread.bounds == middle_half(values)


def test_low_scores_in_the_positives_mirror_the_interval():
    mirrored = COLUMNS | {"a": [-score for score in COLUMNS["a"]]}
    high, low = (
        stability(COLUMNS, choose="f1"),
        stability(mirrored, choose="f1", lower_is_positive="a"),
    )
    assert low.interval.bounds == tuple(-end for end in reversed(high.interval.bounds))
    assert low.left_out == high.left_out


def test_a_column_of_costs_counts_as_the_same_fixed_cost_does():
    priced, drawing = COLUMNS | {"miss": [3] * 30}, {"count": "n", "weight": "w"}
    by_row = stability(priced, **AIMS[cost] | {"cost_fn": "miss"}, **drawing)
    assert by_row == stability(priced, **AIMS[cost], **drawing)


def test_counted_lines_do_as_their_rows_written_out():
    settings = {"choose": "youden", "resamples": 600}
    counted = stability(COLUMNS, count="n", **settings)
    written_out = stability(repeated(COLUMNS, COLUMNS["n"]), **settings)
    for key, own in counted.left_out.items():
        assert own.mean == pytest.approx(written_out.left_out[key].mean, abs=0.03)


def test_with_a_split_only_the_choosing_rows_are_resampled():
    parts = ["train" if line < 20 else "test" for line in range(30)]
    split = stability(COLUMNS | {"part": parts}, choose="youden", split="part")
    assert split == stability(only(COLUMNS, [part == "train" for part in parts]), choose="youden")


def test_flagging_nothing_is_an_open_end_and_no_choice_is_dropped():
    y, scores = [0, 1, 0, 1, 0, 0], [6, 5, 4, 3, 2, 1]
    asked = {"threshold_interval": True, "resamples": 200}
    cheap = metrics_core.binary(y, scores, choose="cost", cost_fn=1, cost_fp=1, **asked)
    assert cheap.threshold_interval.interval[1] == math.inf
    assert cheap.to_dict()["threshold_interval"]["interval"][1] is None
    strict = metrics_core.binary(y, scores, choose="recall", min_precision=0.5, **asked)
    assert 0 < strict.threshold_interval.dropped < 200
    assert "no threshold could be chosen" in strict.threshold_interval.notes[0]
    assert "Recall, left out" in repr(strict)


def test_it_needs_a_choice():
    with pytest.raises(Refusal) as refused:
        stability(COLUMNS)
    assert refused.value.message.key == "problem.interval_needs_choice"


def test_the_page_offers_it_after_a_choice_and_draws_it_as_a_job():
    text = "y,a,b\n" + "\n".join(map("{},{},{}".format, *map(COLUMNS.get, "yab")))
    settings = {"label": "y", "score": ["a", "b"], "tab": "threshold", "resamples": "50"}
    assert (
        regions_of("binary", text, label="y", score="a", tab="threshold")["decision-interval-tick"]
        == ""
    )
    worker = Worker(text, **settings, choose="youden", threshold_interval="true")
    assert "threshold_interval" in worker.regions["decision-interval-tick"]
    assert soup(worker.regions["decision-interval"]).select(".pending")
    worker.finish()
    cut, bounds, *_ = rows(soup(worker.regions["decision-interval"]))["a"]
    expected = stability(COLUMNS, choose="youden", resamples=50, level=0.95)
    assert (float(cut.removeprefix("≥ ")), bounds) == (
        expected.threshold,
        "[{:g}, {:g}]".format(*expected.interval.bounds),
    )
    worker.settings["tab"] = "compare"
    worker.ask()
    worker.finish()
    assert list(rows(soup(worker.regions["compare-fits"]))) == ["a", "b"]
