"""Weights, counts, splits and units on the way from a table to the binary metrics."""

import pytest
from binary_oracles import TIED_SCORES
from hypothesis import given
from hypothesis import strategies as st

from metrics_core.formula import Undefined
from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.tasks.binary.task import TASK


def summary(text, **settings):
    return TASK.summarise(Study(Dataset(text), {"label": "y", "score": "s"} | settings))


def values(found):
    return {
        result.metric.key: result.value
        for result in found.results
        if not isinstance(result.value, Undefined)
    }


lines = st.lists(st.tuples(st.integers(0, 1), TIED_SCORES, st.integers(0, 3)), max_size=12)


@given(lines.filter(lambda rows: any(n for *_, n in rows)), st.sampled_from(["weight", "count"]))
def test_whole_weights_and_counts_are_repeated_rows(rows, role):
    short = summary("y,s,n\n" + "".join(f"{y},{s},{n}\n" for y, s, n in rows), **{role: "n"})
    full = summary("y,s\n" + "".join(f"{y},{s}\n" * n for y, s, n in rows))
    assert short.counts == full.counts
    assert values(short) == pytest.approx(values(full), rel=1e-7, abs=1e-9)
    if role == "count":
        assert short.rows == full.rows


def test_raw_counts_stay_beside_weighted_ones_and_zero_removes_a_row():
    found = summary("y,s,w\n0,0.95,0\n1,0.8,2\n0,0.6,1\n1,0.4,1\n0,0.2,3\n", weight="w")
    assert (found.counts, found.raw_counts, found.rows) == ((2, 1, 1, 3), (1, 1, 1, 1), (4, 1))
    assert values(found)["auc"] == 11 / 12


def test_weight_and_count_multiply():
    found = summary("y,s,w,n\n1,0.8,0.5,3\n0,0.6,2,5\n1,,1,7\n", weight="w", count="n")
    assert (found.counts, found.raw_counts, found.rows) == ((1.5, 10, 0, 0), (3, 5, 0, 0), (8, 7))


def test_huge_counts_cost_nothing_and_stay_exact():
    found = summary("y,s,n\n1,0.9,4000000000000001\n1,0.8,6000000000000000\n0,0.1,1\n", count="n")
    assert found.counts.tp == 10**16 + 1


@pytest.mark.parametrize(
    ("role", "cell"), [("weight", "-1"), ("weight", "1e200"), ("count", "1.5"), ("count", "1e16")]
)
def test_a_bad_weight_or_count_is_refused_with_its_line(role, cell):
    with pytest.raises(Refusal) as refused:
        summary(f"y,s,n\n1,0.8,2\n0,0.6,{cell}\n", **{role: "n"})
    assert refused.value.details[0].params["line"] == 3


def test_no_weight_at_all_is_refused():
    with pytest.raises(Refusal, match="no_weight"):
        summary("y,s,w\n1,0.8,0\n", weight="w")


def test_results_are_for_the_test_rows():
    text = "y,s,part\n1,0.9,训练\n0,0.9,val\n1,0.8,Test\n0,0.1,测试\n"
    assert summary(text, split="part").counts == (1, 0, 0, 1)
    with pytest.raises(Refusal, match="empty_part"):
        summary("y,s,part\n1,0.9,train\n", split="part")
    with pytest.raises(Refusal, match="invalid_rows"):
        summary("y,s,part\n1,0.9,test\n0,0.2,holdout\n", split="part")


EVENTS = "user,y,s\na,0,0.9\na,1,0.2\nb,1,0.4\nc,0,0.8\nc,0,0.1\nc,0,0.1\nd,0,0.3\n"


@pytest.mark.parametrize(
    ("settings", "counts", "auc"),
    [
        ({"aggregate": "max"}, (1, 1, 1, 1), 0.75),
        ({"aggregate": "mean"}, (1, 0, 1, 2), 1),
        ({"aggregate": "max", "lower_is_positive": "s", "threshold": "0.25"}, (1, 1, 1, 1), 0.25),
    ],
)
def test_units_become_the_denominator(settings, counts, auc):
    found = summary(EVENTS, unit="user", **settings)
    assert (found.counts, values(found)["auc"], found.rows.used) == (counts, auc, 4)


def test_a_mean_score_ties_as_it_does_on_paper():
    text = "user,y,s\na,1,0.1\na,1,0.2\nb,0,0.15\n"
    assert values(summary(text, unit="user", aggregate="mean"))["auc"] == 0.5


def test_merging_needs_a_unit():
    with pytest.raises(Refusal) as refused:
        summary(EVENTS, aggregate="max")
    assert refused.value.setting == "unit"
