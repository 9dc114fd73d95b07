"""The demonstrations' numbers and pictures, at every position of their sliders."""

import json
import math
import re
from itertools import pairwise, product

import pytest
from pages import soup

from metrics_core import browser
from metrics_core.demos import DEMO_PATH, DEMOS, twenty_samples
from metrics_core.publish.site.examples import examples
from metrics_core.study import Dataset, Study
from metrics_core.views.page.render import page_translator, render

languages = pytest.mark.parametrize("language", ["en", "zh"])


def regions(name, language="en", **positions):
    study = Study(Dataset(), {key: str(position) for key, position in positions.items()})
    return render(DEMOS[name](), study, page_translator(DEMO_PATH.format(name), language)).regions


def values(drawn):
    found = re.findall(r'data-(?:metric|count)="(\w+)" data-value="([^"]+)"', drawn["working"])
    return {key: None if text == "undefined" else float(text) for key, text in found}


def charts(drawn):
    return drawn["figures"].split('<svg class="drawing chart"')[1:]


def paths(chart, style):
    """Each path's corners, in shares of the axes."""
    left, top, foot, right = map(
        float, re.search(r'"axis" d="M(.+?) (.+?)V(.+?)H(.+?)"', chart).groups()
    )
    return [
        [
            ((float(x) - left) / (right - left), (foot - float(y)) / (foot - top))
            for x, y in re.findall(r"([\d.]+) ([\d.]+)", outline)
        ]
        for outline in re.findall(rf'class="{style}" d="([^"]+)"', chart)
    ]


def area(corners):
    return (
        abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]))) / 2
    )


def home_example():
    rows = (line.split(",") for line in examples("binary")[0].text().split()[1:])
    return [(int(label), float(score)) for label, score in rows]


def test_the_twenty_samples_are_the_home_example():
    assert list(zip(twenty_samples.TRUTH, twenty_samples.SCORES, strict=True)) == home_example()


@languages
@pytest.mark.parametrize("cut", range(21))
def test_the_matrix_and_both_curves_follow_the_cut(cut, language):
    tp = sum(label for label, _ in home_example()[:cut])
    fp = cut - tp
    drawn = regions("twenty-samples", language, cut=cut)
    assert values(drawn) == {
        **{"tp": tp, "fp": fp, "fn": 8 - tp, "tn": 12 - fp},
        **{"recall": tp / 8, "fpr": fp / 12, "precision": tp / cut if cut else None},
    }
    roc, pr = (paths(chart, "curve") for chart in charts(drawn))
    assert len(roc[0]) == cut + 1
    assert roc[0][-1] == pytest.approx((fp / 12, tp / 8), abs=1e-3)
    assert [line[-1] for line in pr] == (
        [pytest.approx((tp / 8, tp / cut), abs=1e-3)] if cut else []
    )


@pytest.mark.parametrize(
    ("cut", "words"),
    [
        (0, "precision is 0 / 0"),
        (2, "up by 1/8, and precision is 1.0000"),
        (3, "right by 1/12, and precision falls to 0.6667"),
        (4, "up by 1/8, and precision rises to 0.7500"),
        (20, "AUC = 0.8125 and AP = 0.7607"),
    ],
)
def test_the_sentence_follows_the_cut(cut, words):
    assert words in regions("twenty-samples", cut=cut)["sentence"]


@languages
def test_pairs_and_area_agree_wherever_the_scores_are(language):
    for b, c in product(range(11), repeat=2):
        auc = sum((p > n) + (p == n) / 2 for p, n in product((9, b), (c, 3))) / 4
        drawn = regions("pairs-and-area", language, positive_score=b, negative_score=c)
        assert values(drawn) == {"auc": auc}
        assert f"{auc:.4f}" in drawn["sentence"]
        for chart in charts(drawn):
            assert sum(map(area, paths(chart, "won"))) == pytest.approx(auc)


@pytest.mark.parametrize(("b", "c"), [(4, 8), (6, 6), (10, 9), (1, 10), (2, 1), (3, 5)])
def test_a_pair_is_shaded_as_far_as_its_cell_lies_under_the_curve(b, c):
    grid, roc = charts(regions("pairs-and-area", positive_score=b, negative_score=c))
    (curve,) = paths(roc, "curve")
    under = {}
    for (x0, y0), (x1, y1) in pairwise(curve):
        for x, y in product((0, 0.5), repeat=2):
            if x0 <= x < x1:
                under[x, y] = min(max((y0 + y1) / 2 - y, 0), 0.5) / 2
    shaded = {cell[0]: area(cell) for cell in paths(grid, "won")}
    assert shaded == {corner: size for corner, size in under.items() if size}


@pytest.mark.parametrize(
    ("b", "c", "words"),
    [
        (4, 8, "in 3 of the 4 pairs"),
        (6, 6, "A tie (B = C)"),
        (3, 9, "Two ties (A = C, B = D) count half each, and"),
        (9, 9, "One diagonal crosses both cells"),
        (7, 5, "Every pair is in order"),
    ],
)
def test_the_sentence_names_the_ties(b, c, words):
    drawn = regions("pairs-and-area", positive_score=b, negative_score=c)
    assert words in " ".join(drawn["sentence"].split())


@languages
def test_the_roc_point_stays_while_precision_falls(language):
    drawn = {n: regions("prevalence", language, batches=n // 50) for n in range(100, 2001, 50)}
    for negatives, one in drawn.items():
        fp = negatives // 10
        assert values(one) == {
            **{"tp": 80, "fp": fp, "fn": 20, "tn": negatives - fp},
            **{"recall": 0.8, "fpr": 0.1, "precision": 80 / (80 + fp)},
        }
        crowd = dict(re.findall(r'<path class="(\w+)" d="([^"]*)"', one["controls"]))
        assert (crowd["tp"].count("h0"), crowd["fp"].count("h0")) == (80, fp)
        assert charts(one)[0].split("</svg>")[0] == charts(drawn[100])[0].split("</svg>")[0]
    assert "0.8889" in drawn[100]["sentence"]
    assert "0.4444" in drawn[1000]["sentence"]


@languages
def test_one_error_anywhere(language):
    for fifth in range(40, 161):
        size = abs(fifth - 100)
        mae, rmse = (6 + size) / 5, math.sqrt((10 + size**2) / 5)
        drawn = regions("one-error", language, fifth=fifth)
        assert values(drawn) == pytest.approx({"mae": mae, "rmse": rmse, "mape": mae})
        assert f"{rmse / mae:.2f}" in drawn["sentence"]


def test_the_working_shows_the_error_that_moves():
    assert "(1² + (-1)² + 2² + (-2)² + 50²) / 5 = 2510 / 5" in regions("one-error")["working"]


def test_a_position_off_the_slider_is_refused():
    request = {"calculator": "twenty-samples", "language": "en", "settings": {"cut": "21"}}
    answer = json.loads(browser.handle(json.dumps(request), None, print))
    assert (answer["results"], answer["at_fault"]) == ("stale", "cut")


@pytest.mark.parametrize("name", DEMOS)
def test_every_button_sets_positions_that_exist(name):
    presets = [
        button["data-set"] for button in soup(regions(name)["controls"]).select("[data-set]")
    ]
    assert presets
    for preset in map(json.loads, presets):
        controls = regions(name, **preset)["controls"]
        assert (
            dict(re.findall(r'name="(\w+)" min="\d+" max="\d+" value="(\d+)"', controls)) == preset
        )
