"""Every choice against brute force over all thresholds, in fractions of the typed decimals."""

import math
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from substitution import check_working

from metrics_core.formula import Undefined
from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.tasks.binary.decisions import summary as decisions
from metrics_core.tasks.binary.decisions.cheapest import cheapest
from metrics_core.tasks.binary.decisions.records import all_thresholds

OBJECTIVES = ("cost", "youden", "f1", "recall", "precision")
# 0.1 + 0.2 is not 0.3 in doubles, and the last needs all its digits.
AMOUNTS = ("0", "0.1", "0.2", "0.3", "1", "3", "0.30000000000000004")


class Row(NamedTuple):
    y: int
    s: float
    w: str
    n: int
    miss: str
    alarm: str
    review: str
    user: str


tables = st.lists(
    st.builds(
        Row,
        st.integers(0, 1),
        st.sampled_from([-1.5, 0.0, 0.1, 0.2, 0.35, 0.5, 0.9, 7.0]),
        st.sampled_from(AMOUNTS[1:]),
        st.integers(1, 3),
        st.sampled_from([*AMOUNTS, "NA"]),
        st.sampled_from([*AMOUNTS, "NA"]),
        st.sampled_from([*AMOUNTS, "NA"]),
        st.sampled_from("abcdef"),
    ),
    min_size=1,
    max_size=14,
)
shares = st.sampled_from(["0", "0.25", "0.3", "0.5", "0.75", "1"])
setups = st.fixed_dictionaries(
    {
        "cost_fn": st.sampled_from([*AMOUNTS, "miss", "miss", "miss"]),
        "cost_fp": st.sampled_from([*AMOUNTS, "alarm", "alarm"]),
    },
    optional={
        "cost_alert": st.sampled_from([*AMOUNTS, "review", "review", "review"]),
        "amount": st.sampled_from(["miss", "review"]),
        "current_threshold": st.sampled_from(["0.2", "0.4", "-9", "9"]),
        "weight": st.just("w"),
        "count": st.just("n"),
        "aggregate": st.just("max"),
        "lower_is_positive": st.just("s"),
    },
).filter(lambda setup: not {"weight", "aggregate"} <= setup.keys())
limit_sets = st.fixed_dictionaries(
    {},
    optional={
        "capacity": st.sampled_from(["0", "0.3", "1", "3", "6", "30%", "50%"]),
        "min_recall": shares,
        "min_precision": shares,
        "max_fpr": shares,
    },
)


def study_of(rows, **options):
    columns = dict(zip(Row._fields, zip(*rows, strict=True), strict=True))
    return Study(Dataset(columns), {"label": "y", "score": "s", "unit": "user", **options})


def samples(rows, setup):
    """(truth, level, weight, costs or None, amount) for each row or merged unit.

    The costs are those of clearing it and of flagging it.
    """
    sign = -1 if "lower_is_positive" in setup else 1
    groups = {}
    for index, row in enumerate(rows):
        groups.setdefault(row.user if "aggregate" in setup else index, []).append(row)

    def weight(row):
        return Fraction(row.w if "weight" in setup else 1) * (row.n if "count" in setup else 1)

    def price(given, members, size):
        if given in AMOUNTS:
            return Fraction(given) * size
        cells = [(getattr(row, given), weight(row)) for row in members]
        known = all(cell != "NA" for cell, _ in cells)
        return sum(Fraction(cell) * w for cell, w in cells) if known else None

    for members in groups.values():
        truth = max(row.y for row in members)
        size = 1 if "aggregate" in setup else weight(members[0])
        of_its_class = [row for row in members if row.y == truth]
        error = price(setup["cost_fn" if truth else "cost_fp"], of_its_class, size)
        alert = price(setup.get("cost_alert", "0"), members, size)
        costs = None
        if None not in (error, alert):
            costs = (error, alert) if truth else (0, error + alert)
        amount = price(setup.get("amount", "0"), of_its_class, size) if truth else 0
        yield truth, max(sign * row.s for row in members), size, costs, amount or 0


def brute_force(rows, setup):
    """Each candidate's figures, from flagging nothing to flagging everything."""
    every, sign = list(samples(rows, setup)), -1 if "lower_is_positive" in setup else 1

    def ratio(top, bottom):
        return Fraction(top) / bottom if bottom else None

    def cost_at(cut):
        return sum(c[cut is not None and level >= cut] for _, level, _, c, _ in every if c)

    today = sign * float(setup.get("current_threshold", 0))
    for cut in [None, *sorted({level for _, level, *_ in every}, reverse=True)]:
        cells = {(1, True): 0, (0, True): 0, (1, False): 0, (0, False): 0}
        cost, caught = cost_at(cut), 0
        for truth, level, size, _, amount in every:
            flagged = cut is not None and level >= cut
            cells[truth, flagged] += size
            caught += amount * flagged
        tp, fp, fn, tn = cells.values()
        recall, fpr = ratio(tp, tp + fn), ratio(fp, fp + tn)
        yield {
            "threshold": None if cut is None else sign * cut,
            **{"tp": tp, "fp": fp, "fn": fn, "tn": tn, "alerts": tp + fp, "cost": cost},
            "alert_rate": ratio(tp + fp, tp + fp + fn + tn),
            "recall": recall,
            "fpr": fpr,
            "precision": ratio(tp, tp + fp),
            "f1": ratio(2 * tp, 2 * tp + fp + fn),
            "youden": None if None in (recall, fpr) else recall - fpr,
            "lift": ratio(tp * (tp + fp + fn + tn), (tp + fp) * (tp + fn)),
            "cost_per_1000": ratio(1000 * cost, sum(s for _, _, s, c, _ in every if c)),
            "saving": cost_at(None) - cost,
            "cost_current": cost_at(today),
            "saving_vs_current": cost_at(today) - cost,
            "amount_recall": ratio(caught, sum(amount for *_, amount in every)),
        }


def meets(candidate, limits):
    for name, bound in limits.items():
        if name == "capacity" and bound.endswith("%"):
            value, bound = candidate["alert_rate"], Fraction(bound[:-1]) / 100
        else:
            value, bound = candidate[name.partition("_")[2] or "alerts"], Fraction(bound)
        if value is None or (value < bound if name.startswith("min") else value > bound):
            return False
    return True


@pytest.mark.parametrize("objective", OBJECTIVES)
@settings(max_examples=150)
@given(rows=tables, setup=setups, limits=limit_sets)
def test_the_choice_and_its_ties_are_those_of_brute_force(objective, rows, setup, limits):
    study = study_of(rows, choose=objective, **setup, **limits)
    fit = [c for c in brute_force(rows, setup) if meets(c, limits) and c[objective] is not None]
    if not fit:
        with pytest.raises(Refusal) as refused:
            decisions.summarise(study)
        keys = ("problem.nothing_allowed", "problem.objective_undefined")
        assert refused.value.message.key in keys
        return
    best = (min if objective == "cost" else max)(c[objective] for c in fit)
    winner, *others = (c for c in fit if c[objective] == best)
    summary = decisions.summarise(study)
    assert summary.facts["threshold"] == winner["threshold"]
    assert summary.facts["choice"]["equally_good"] == [c["threshold"] for c in others]
    for result in summary.results:
        check_working(result, tolerance=1e-3)
        if result.metric.key in winner:
            expected = winner[result.metric.key]
            value = None if isinstance(result.value, Undefined) else result.value
            assert value == (None if expected is None else pytest.approx(float(expected)))


@given(rows=tables, setup=setups, limits=limit_sets)
def test_the_table_of_all_thresholds_is_that_of_brute_force(rows, setup, limits):
    table = all_thresholds(study_of(rows, **setup, **limits))
    expected = list(brute_force(rows, setup))
    if limits:
        assert table.pop("allowed") == [meets(c, limits) for c in expected]
    for key, column in table.items():
        assert column == [None if c[key] is None else float(c[key]) for c in expected], key


@settings(max_examples=300)
@given(rows=tables, setup=setups, limits=limit_sets, base=st.sampled_from([0, 8, 30]))
def test_the_range_near_the_lowest_cost_is_that_of_brute_force(rows, setup, limits, base):
    # Costs that no threshold avoids make 1% wide enough to hold several candidates.
    rows = [
        *rows,
        *[Row(y, s, "3", 3, "3", "3", "0", f"u{y}") for y, s in ((0, 8), (1, -8))] * base,
    ]
    near = cheapest(study_of(rows, **setup, **limits))
    every = list(brute_force(rows, setup))
    lowest = min((c["cost"] for c in every if meets(c, limits)), default=None)
    if lowest is None:
        assert near is None
        return
    places = [
        i
        for i, c in enumerate(every)
        if meets(c, limits) and c["cost"] <= lowest * Fraction("1.01")
    ]
    sign = -1 if "lower_is_positive" in setup else 1
    ends = [every[place]["threshold"] for place in (places[0], places[-1])]
    strictest, loosest = (math.inf if end is None else sign * end for end in ends)
    assert near == (strictest, loosest, lowest, places[-1] - places[0] >= len(places))


@settings(max_examples=200)
@given(rows=tables, setup=setups)
def test_ks_is_the_widest_gap_either_way(rows, setup):
    gaps = [c["youden"] for c in brute_force(rows, setup)]
    ks = values(study_of(rows, **setup))["ks"]
    if None in gaps:
        assert isinstance(ks, Undefined)
    else:
        assert ks == pytest.approx(float(max(map(abs, gaps))))


def values(study):
    return {result.metric.key: result.value for result in decisions.summarise(study).results}


def typed(text, **options):
    return Study(Dataset(text), {"label": "y", "score": "s", **options})


def test_costs_that_tie_in_decimals_tie_though_their_doubles_differ():
    # Missing 0.1 and 0.2 costs what one false alarm does, so the fewest alerts win.
    text = "y,s,amount\n0,0.9,\n1,0.5,0.1\n1,0.4,0.2\n"
    facts = decisions.summarise(typed(text, choose="cost", cost_fn="amount", cost_fp="0.3")).facts
    assert (facts["threshold"], facts["choice"]["equally_good"]) == (None, [0.4])


def test_a_long_list_of_ties_is_cut_short_and_says_so():
    text = "y,s\n1,1000\n" + "".join(f"0,{score}\n" for score in range(500))
    choice = decisions.summarise(typed(text, choose="recall")).facts["choice"]
    assert choice["equally_good"] == list(range(499, 399, -1))
    assert choice["more_equally_good"]


SPLIT = (
    "y,s,part\n1,0.9,val\n1,0.7,val\n0,0.6,val\n0,0.2,val\n"
    "1,0.8,test\n0,0.75,test\n1,0.4,test\n0,0.1,test\n1,0.05,train\n"
)


def test_it_is_chosen_on_validation_and_reported_on_test():
    summary = decisions.summarise(typed(SPLIT, split="part", choose="f1", min_precision="0.9"))
    assert summary.facts["threshold"] == 0.7
    assert summary.parts["split"]["validation"].counts == (2, 0, 0, 2)
    assert summary.parts["split"]["test"].counts == (1, 1, 1, 1)
    assert [note.key for note in summary.notes][1:] == ["note.broken_on_test"]


def test_without_a_split_the_choice_is_marked_optimistic():
    summary = decisions.summarise(typed(SPLIT, choose="f1"))
    assert summary.facts["choice"]["optimistic"]
    assert "note.optimistic" in [note.key for note in summary.notes]


def test_a_split_of_one_part_chooses_nothing():
    with pytest.raises(Refusal) as refused:
        decisions.summarise(
            typed(SPLIT.replace("val", "test").replace("train", "test"), split="part", choose="f1")
        )
    assert refused.value.message.key == "problem.one_part"


def test_a_missing_cost_leaves_its_row_out_of_the_cost_only():
    text = "y,s,amount\n1,0.9,\n1,0.2,70\n0,0.8,\n0,0.1,3\n"
    study = typed(text, cost_fn="amount", cost_fp="5")
    found = values(study)
    assert (found["alerts"], found["cost"], found["cost_per_1000"]) == (2, 75, 25_000)
    (note,) = decisions.summarise(study).notes
    assert (note.params["count"], note.params["lines"]) == (1, ("2",))


@pytest.mark.parametrize("cell", ["-70", "lots", "1e200"])
def test_an_invalid_cost_is_refused_with_its_line_unless_left_out(cell):
    study = typed(f"y,s,amount\n1,0.1,4\n1,0.2,{cell}\n0,0.8,1\n", cost_fn="amount", cost_fp="5")
    with pytest.raises(Refusal) as refused:
        values(study)
    assert refused.value.details[0].params["line"] == 3
    assert values(study.with_settings(skip_invalid="true"))["cost"] == 9


def test_predicted_labels_take_costs_by_row():
    text = "y,p,amount\n1,1,100\n1,0,70\n0,1,999\n0,0,3\n"
    options = {"label": "y", "predicted": "p", "cost_fn": "amount", "cost_fp": "5"}
    assert values(Study(Dataset(text), options))["cost"] == 75


def test_net_benefit_weighs_false_alarms_by_the_odds_of_the_threshold():
    text = "y,s\n1,0.9\n1,0.3\n0,0.2\n0,0.1\n"
    assert values(typed(text, threshold="0.2"))["net_benefit"] == 2 / 4 - 1 / 4 * 0.25
    assert isinstance(values(typed(text, threshold="1"))["net_benefit"], Undefined)
    assert isinstance(values(typed(text + "1,3\n", threshold="0.2"))["net_benefit"], Undefined)
