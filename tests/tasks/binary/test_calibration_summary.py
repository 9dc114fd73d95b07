import math
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.tasks.binary import calibration

HUNDREDTHS = st.one_of(st.integers(0, 100), st.sampled_from(range(0, 101, 10)))
ROWS = st.lists(st.tuples(st.integers(0, 1), HUNDREDTHS), min_size=1, max_size=25)
BINNINGS = st.sampled_from(["width", "count"])


def summary(rows, **settings):
    columns = dict(zip("yswc", map(list, zip(*rows, strict=True)), strict=False))
    roles = {"label": "y", "score": "s"}
    return calibration.summarise(Study(Dataset(columns), roles | settings))


def values(found):
    return {
        result.metric.key: None if isinstance(result.value, Undefined) else result.value
        for result in found.results
    }


def bins(found):
    return {name: values(one) | one.facts for name, one in found.parts["bins"].items()}


def scored(rows):
    return [(y, hundredths / 100, *rest) for y, hundredths, *rest in rows]


def oracle(rows, count):
    exact = [(y, Fraction(repr(p))) for y, p in rows]
    gaps = [0] * count
    for y, p in exact:
        gaps[min(math.floor(p * count), count - 1)] += y - p
    logs = [math.log(max(p if y else 1 - p, 1e-15)) for y, p in exact]
    return {
        "log_loss": -math.fsum(logs) / len(rows),
        "brier": float(sum((p - y) ** 2 for y, p in exact) / len(rows)),
        "ece": float(sum(map(abs, gaps)) / len(rows)),
    }


@given(ROWS, st.integers(1, 25))
def test_against_exact_arithmetic(rows, count):
    found, expected = summary(scored(rows), bins=str(count)), oracle(scored(rows), count)
    assert values(found)["log_loss"] == pytest.approx(expected["log_loss"], rel=1e-12)
    assert (values(found)["brier"], values(found)["ece"]) == (expected["brier"], expected["ece"])
    for result in found.results:
        check_working(result)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("decimals", [2, 9])
def test_many_rows_against_exact_arithmetic(decimals, lower):
    draw = random.Random(1).random
    rows = [(int(draw() < p * p), p) for p in (round(draw(), decimals) for _ in range(4500))]
    given_rows = [(y, round(1 - p, decimals)) for y, p in rows] if lower else rows
    found = values(summary(given_rows, lower_is_positive="s" if lower else ""))
    for key, value in oracle(rows, 10).items():
        assert found[key] == pytest.approx(value, rel=1e-10)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            [(1, 0.9), (0, 0.1), (1, 0.51), (0, 0.49)],
            {"log_loss": 0.389352534460796, "brier": 0.12505},
        ),
        ([(1, 0.6), (0, 0.4)] * 2, {"log_loss": 0.5108256237659907, "brier": 0.16}),
        (
            [(1, 0), (0, 0.5), (1, 1), (0, 0.25)],
            {"log_loss": 8.879901411980603, "brier": 0.328125},
        ),
        ([(0, 0), (1, 0.3), (0, 0.35), (1, 0.92), (0, 1)], {"ece": 0.254}),
        ([(1, 0.1)] * 3 + [(0, 0.1)] * 27, {"ece": 0, "calibration_intercept": 0}),
        ([(0, 1e-20), (1, 1)], {"log_loss": 5e-21, "brier": 5e-41}),
    ],
)
def test_worked_figures(rows, expected):
    found = values(summary(rows))
    assert {key: found[key] for key in expected} == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize("score", [1.2, -1e-9])
def test_scores_outside_the_unit_interval_are_not_clipped(score):
    found = summary([(1, score), (0, 0.4)])
    assert [result.value.rule for result in found.results] == [16] * 5


@given(
    st.lists(st.tuples(st.integers(0, 1), HUNDREDTHS, st.integers(1, 4)), min_size=1, max_size=12),
    BINNINGS,
)
def test_counts_and_whole_weights_equal_repeated_rows(lines, binning):
    repeated = summary([(y, p) for y, p, n in scored(lines) for _ in range(n)], binning=binning)
    counted = summary(scored(lines), count="w", binning=binning)
    weighted = summary(scored(lines), weight="w", binning=binning)
    assert values(counted) == values(weighted) == values(repeated)
    assert (bins(counted), counted.facts) == (bins(repeated), repeated.facts)
    assert sum(one["count"] for one in bins(weighted).values()) == len(lines)
    assert not any("wilson_low" in one for one in bins(weighted).values())
    for result in weighted.results:
        check_working(result)


def test_weights_leave_the_numbers_of_rows_as_they_are():
    found = summary([(1, 0, 0.5, 3), (0, 0.05, 0.25, 2)], weight="w", count="c")
    first = bins(found)["[0, 0.1)"]
    assert (first["count"], first["size"], first["observed"]) == (5, 2, 0.75)
    assert found.facts["floored_rows"] == found.facts["certain_rows"] == 3
    assert "note.weighted_bins" in [note.key for note in found.notes]


@given(ROWS, BINNINGS)
def test_a_lower_is_positive_score_is_one_minus_the_probability(rows, binning):
    plain = summary(scored(rows), binning=binning)
    mirrored = scored((y, 100 - hundredths) for y, hundredths in rows)
    turned = summary(mirrored, lower_is_positive="s", binning=binning)
    assert values(turned) == pytest.approx(values(plain), abs=1e-9)
    assert (bins(turned), turned.facts) == (bins(plain), plain.facts)


def test_turned_scores_too_small_to_subtract_from_one_keep_their_bins():
    rows = [(1, 1e-40), (0, 1e-30), (1, 1e-20), (0, 0.5)]
    found = summary(rows, lower_is_positive="s", binning="count", bins="4")
    assert list(bins(found))[:2] == ["[0, 1 - 1e-20)", "[1 - 1e-20, 1 - 1e-30)"]
    assert found.facts["certain_rows"] == 0


@given(ROWS, st.integers(1, 12))
def test_equal_count_edges_are_the_nearest_gaps_between_scores(rows, count):
    scores = sorted(p for _, p in scored(rows))
    gaps = [index for index in range(1, len(scores)) if scores[index] > scores[index - 1]]
    targets = [Fraction(k * len(scores), count) for k in range(1, count)] if gaps else []
    cuts = sorted({min(gaps, key=lambda gap: (abs(gap - at), -gap)) for at in targets})
    found = bins(summary(scored(rows), binning="count", bins=str(count))).values()
    assert [one["low"] for one in found] == [0, *(scores[cut] for cut in cuts)]
    sizes = [stop - start for start, stop in zip([0, *cuts], [*cuts, len(scores)], strict=True)]
    assert [one["count"] for one in found] == sizes


def test_the_floor_touches_only_what_is_below_it():
    found = summary([(0, 0.9), (1, 0.1), (0, 0.95), (1, 0.0)], log_floor="0.1")
    assert found.facts["floored_rows"] == 2
    assert values(found)["log_loss"] == pytest.approx(math.log(10))
    assert summary([(0, 1.0)], log_floor="1e-300").facts["floored_rows"] == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [("bins", "0"), ("bins", "1001"), ("log_floor", "0"), ("log_floor", "1"), ("binning", "x")],
)
def test_a_bad_setting_is_refused_by_name(name, text):
    with pytest.raises(Refusal) as refusal:
        summary([(1, 0.5)], **{name: text})
    assert refusal.value.setting == name
