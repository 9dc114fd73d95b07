"""Cochran's Q between groups, and bands of a numeric column (rule 28)."""

import math
import statistics

import pytest
from evidence_tables import mixed, only, repeated, summary

from metrics_core import InputError, binary

TABLE = mixed(120)
QUICK = {"intervals": True, "resamples": 2}


def logit_and_variance(table):
    """By comparing every positive with every negative."""
    pairs = list(zip(table["y"], table["b"], strict=True))
    wins = [[(p > n) + (p == n) / 2 for y, n in pairs if not y] for y, p in pairs if y]
    sides = [list(map(statistics.fmean, rows)) for rows in (wins, zip(*wins, strict=True))]
    auc, variance = statistics.fmean(sides[0]), sum(statistics.variance(s) / len(s) for s in sides)
    return math.log(auc / (1 - auc)), variance / (auc * (1 - auc)) ** 2


def test_q_is_on_the_logits_and_leaves_out_a_group_without_variance():
    each = [logit_and_variance(only(TABLE, [k == kind for k in TABLE["kind"]])) for kind in "xyz"]
    pooled = sum(x / v for x, v in each) / sum(1 / v for _, v in each)
    q = sum((x - pooled) ** 2 / v for x, v in each)
    truth, scores = [*TABLE["y"], 1, 1, 0, 0, 1], [*TABLE["b"], 0.9, 0.8, 0.2, 0.1, 0.5]
    result = binary(truth, scores, group=[*TABLE["kind"], *["perfect"] * 4, "lone"], **QUICK)
    assert result.to_dict()["heterogeneity"]["auc"] == {
        "q": pytest.approx(q),
        "df": 2,
        "p": pytest.approx(math.exp(-q / 2)),
        "left_out": ["lone", "perfect"],
    }
    assert f"Cochran's Q = {q:.4f}, df = 2" in repr(result) and "lone, perfect" in repr(result)


@pytest.mark.parametrize(
    "more",
    [{"unit": TABLE["shop"]}, {"weights": TABLE["w"]}, {"block": 3}, {"group": TABLE["y"]}],
    ids=lambda more: next(iter(more)),
)
def test_without_a_test_there_is_a_reason(more):
    result = binary(TABLE["y"], TABLE["b"], **{"group": TABLE["kind"], **more}, **QUICK)
    fields = result.to_dict()["heterogeneity"]["auc"]
    assert fields["p"] is None and fields["reason"].startswith("There is no test")


def sizes(ages, bands):
    groups = binary([1] * len(ages), [0.5] * len(ages), group=ages, group_bands=bands).groups
    return [(name, one.rows) for name, one in groups.items()]


@pytest.mark.parametrize(
    ("ages", "bands", "expected"),
    [
        ([39, 40, 59.5, 60, None], [60, 40], [("< 40", 1), ("[40, 60)", 2), ("≥ 60", 1)]),
        ([1, 2, 3, 4], [2], [("< 2", 1), ("≥ 2", 3)]),
        ([1, 2, 3, 4], 2, [("< 3", 2), ("≥ 3", 2)]),
        ([30, 64, 65], "65", [("< 65", 2), ("≥ 65", 1)]),
        ([1, 1, 1, 1, 1, 1, 1, 2], 4, [("< 2", 7), ("≥ 2", 1)]),
        ([1, 2, 2, 2, 2, 2, 3, 4], 2, [("< 3", 6), ("≥ 3", 2)]),
        ([5, 5, 5], 3, [("(-∞, ∞)", 3)]),
        (list(range(3000)), 3, [("< 1000", 1000), ("[1000, 2000)", 1000), ("≥ 2000", 1000)]),
    ],
)
def test_a_band_holds_its_lower_edge_and_never_splits_a_tie(ages, bands, expected):
    assert sizes(ages, bands) == expected


def test_counted_lines_are_banded_as_the_rows_that_they_stand_for():
    given = {"label": "y", "score": "a", "group": "amount", "group_bands": 4}
    counted = summary("binary", TABLE, **given, count="n").parts["groups"]
    spread = summary("binary", repeated(TABLE, TABLE["n"]), **given).parts["groups"]
    assert {k: one.counts for k, one in counted.items()} == {k: s.counts for k, s in spread.items()}


@pytest.mark.parametrize(
    ("ages", "bands", "said"),
    [
        (["a", "b"], 2, "does not hold numbers"),
        ([1, 2, 3, "3o"], 2, "3o"),
        ([1, 2], "old, young", "a number of bands from 2 to 10"),
        ([1, 2], [], "a number of bands from 2 to 10"),
        (list(range(3000)), None, "group_bands='4'"),
    ],
)
def test_what_cannot_be_cut_is_refused_with_the_reason(ages, bands, said):
    with pytest.raises(InputError, match=said):
        sizes(ages, bands)
