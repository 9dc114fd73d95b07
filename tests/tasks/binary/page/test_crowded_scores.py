"""The scale of the samples, the slider and the cost chart when scores crowd at one end."""

import math
import random
from itertools import pairwise

import pytest
from binary_oracles import ANY_SCORES, labelled
from hypothesis import given
from hypothesis import strategies as st
from pages import regions_of, soup

from metrics_core.metrics.binary.log_positions import by_log
from metrics_core.metrics.binary.sweep import Sweep
from metrics_core.publish.site.examples import examples
from metrics_core.study import Dataset, Study
from metrics_core.tasks.binary.decisions.choosing import chosen
from metrics_core.tasks.binary.page.threshold_tab.threshold_axis import scale_of
from metrics_core.tasks.binary.page.ticks import log_ticks
from metrics_core.tasks.binary.sample import sample, sweep
from metrics_core.tasks.binary.threshold import share_along, slider_positions, slider_steps
from metrics_core.views.translator import translator


def probability(z):
    return 1 / (1 + math.exp(7 - 1.3 * z))


# Each turns a normal value, which is higher in the positives, into a score.
SHAPES = {
    "fraud": (probability, "log"),
    "rounded": (lambda z: round(probability(z), 3), "log"),
    "near_one": (lambda z: 1 - probability(-z + 1), "log"),
    "low_is_positive": (lambda z: 1 - probability(z), "log"),
    "percent": (lambda z: 100 - 100 * probability(-z + 1), "log"),
    "marker": (lambda z: min(max(round(0.3 * math.exp(1.1 * z), 2), 0.03), 32), "log"),
    "one_outlier": (lambda z: 1e-200 if z < -3.2 else probability(z), "log"),
    "negative": (lambda z: math.exp(1.5 * z) - 5, "rank"),
    "far_from_zero": (lambda z: 10_000 + math.exp(1.5 * z), "rank"),
    "normal": (lambda z: z, "score"),
    "mostly_zero": (lambda z: max(z - 1, 0), "score"),
    "ratings": (lambda z: 100 if z > 4 else min(max(round(z), 1), 5), "score"),
}


def table(shape):
    draw = random.Random(1)
    rows = ((y, draw.gauss(2.5 * y, 1)) for y in [1] * 40 + [0] * 1960)
    return "label,score\n" + "".join(f"{y},{SHAPES[shape][0](z)!r}\n" for y, z in rows)


def study_of(shape, **settings):
    lower = {"lower_is_positive": ("score",)} if shape == "low_is_positive" else {}
    return Study(Dataset(table(shape)), {"label": "label", "score": ("score",)} | lower | settings)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_scale_follows_from_the_scores(shape):
    assert slider_steps(study_of(shape)) == SHAPES[shape][1]


@pytest.mark.parametrize("shape", [name for name in SHAPES if SHAPES[name][1] == "log"])
def test_a_log_scale_spreads_the_rows_and_shows_the_lowest_cost(shape):
    study = study_of(shape, cost_fn="50", cost_fp="1", choose="cost")
    positions, ranked = slider_positions(study), sweep(study)
    shares = sorted(share_along(positions, score) for score in sample(study).scores)
    assert shares[-100] - shares[100] > 0.25
    assert 0.2 < scale_of(study, translator("en")).place(chosen(study).signed_score) < 0.8
    assert len({ranked.at(position).tp for position in positions}) > 25
    assert len(log_ticks(ranked, positions)) >= 3


def test_positions_and_ticks_are_round():
    fraud, marker = study_of("fraud"), study_of("marker")
    assert {0.001, 0.01, 0.1, 0.5} <= set(slider_positions(fraud))
    assert all(position == float(f"{position:.4g}") for position in slider_positions(fraud))
    ticks = {text for _, text in log_ticks(sweep(marker), slider_positions(marker))}
    assert {"0.1", "1", "10"} <= ticks


def test_the_menu_shows_the_scale_in_use_and_a_choice_wins():
    def menu(text, **settings):
        options = soup(regions_of("binary", text, **settings)["slider"]).select("option")
        return {option["value"]: option.has_attr("selected") for option in options}

    assert menu(table("fraud")) == {"score": False, "log": True, "rank": False}
    assert menu(table("fraud"), slider_steps="score")["score"]
    assert menu(table("normal"), slider_steps="log")["score"]
    assert menu(examples("binary")[0].text()) == {"score": True, "rank": False}


@given(labelled(ANY_SCORES.map(abs) | st.floats(0, 1)), st.booleans())
def test_a_log_scale_runs_from_flagging_everything_to_nothing(rows, lower):
    truth, scores = zip(*rows, strict=True)
    ranked = Sweep.of(bytes(truth), scores, lower_is_positive=lower)
    if positions := by_log(ranked):
        assert all(a < b for a, b in pairwise(positions))
        assert {sum(ranked.at(positions[end])[:2]) for end in (0, -1)} == {0, len(rows)}
        assert all(0 <= share <= 1 for share, _ in log_ticks(ranked, positions))
