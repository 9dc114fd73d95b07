"""Which interval each metric gets, and that it is the right one (rules 22 and 23)."""

import math
from random import Random
from statistics import variance

import pytest
from evidence_tables import mixed, note_keys, repeated, study, summary, values
from substitution import check_working

from metrics_core.inference import questions
from metrics_core.inference.bootstrap import replicated
from metrics_core.inference.evaluator import Cells, adapter
from metrics_core.metrics import resampled_sums
from metrics_core.numerics import steps
from metrics_core.numerics.steps import finished
from metrics_core.tasks.ranking.sample import sample

BINARY = {"label": "y", "score": "a"}
REGRESSION = {"label": "truth", "predicted": "new", "tolerance": 0.3, "scale": 2}
MULTICLASS = {"label": "kind", "predicted": "said", "probability": ["p_x", "p_y", "p_z"]}
EIGHT = "label,A\n1,0.9\n1,0.8\n1,0.6\n1,0.4\n0,0.6\n0,0.3\n0,0.2\n0,0.1\n"


def intervals(task, source, resamples=40, **settings):
    return summary(task, source, intervals=True, resamples=resamples, **settings).intervals


def warnings(interval):
    return [warning.key for warning in interval.warnings]


def test_wilson_for_proportions():
    found = intervals("counts", "", tp=40, fp=90, fn=10, tn=860)
    assert found["recall"].bounds == pytest.approx((0.6696289406777458, 0.8875624998422389))
    assert found["precision"].bounds == pytest.approx((0.23482556915357378, 0.39159810822889984))
    assert [found[key].method for key in ("npv", "balanced_accuracy")] == ["wilson", "bootstrap"]
    edge = intervals("counts", "", tp=5, fp=0, fn=0, tn=7, level="90%")
    assert edge["recall"].bounds == (pytest.approx(0.6488834992348989), 1)
    assert "interval.no_width" in warnings(edge["f1"])


def test_delong_as_proc_gives_it_with_its_working():
    auc = intervals("binary", EIGHT)["auc"]
    assert auc.bounds == (pytest.approx(0.688263657978154), 1)
    assert warnings(auc) == ["interval.clipped"]
    for step in auc.working:
        check_working(step)


@pytest.mark.parametrize("lower", [False, True])
def test_delong_by_its_definition_with_ties_and_counts(lower):
    columns = mixed(40, decimals=1)
    full = repeated(columns, columns["n"])
    sign = -1 if lower else 1
    ones, zeros = (
        [sign * s for s, y in zip(full["a"], full["y"], strict=True) if y == c] for c in (1, 0)
    )
    wins = [[(p > n) + (p == n) / 2 for n in zeros] for p in ones]
    wanted = math.sqrt(
        variance(sum(row) / len(zeros) for row in wins) / len(ones)
        + variance(sum(row) / len(ones) for row in zip(*wins, strict=True)) / len(zeros)
    )
    found = intervals("binary", columns, 2, **BINARY, count="n", lower_is_positive="a" * lower)
    assert found["auc"].working[0].value == pytest.approx(wanted)


def test_what_has_no_interval_says_why():
    found = intervals("binary", "label,score\n0,0.8\n1,0.6\n0,0.5\n0,0.2\n0,0.1\n")
    assert found["auc"].reason.key == "no_interval.two_of_each"
    assert found["ece"].reason.key == "no_interval.ece"
    assert "interval.ks" in warnings(found["ks"])
    # The only positive is missing from a third of the resamples.
    assert 5 < found["ap"].dropped < 25
    assert intervals("regression", "y,p\n1,2\n")["mae"].reason.key == "no_interval.one_of_rows"
    assert intervals("binary", EIGHT, block=8)["auc"].reason.key == "no_interval.long_block"
    one_list = intervals("ranking", EIGHT, label="label", score="A")
    assert one_list["ndcg_at_k"].reason.key == "no_interval.one_of_queries"
    shares = intervals("multiclass", ",a,b\na,0.5,0.1\nb,0.15,0.25\n", matrix=True)
    assert shares["accuracy"].reason.key == "no_interval.fractions"
    huge = intervals("counts", "", tp=10**400, fp=10**400, fn=5, tn=5)
    assert huge["f1"].reason.key == "no_interval.too_many"
    assert huge["precision"].bounds == (0.5, 0.5)


@pytest.mark.parametrize(
    ("settings", "drawn"),
    [({"unit": "shop"}, "units"), ({"block": 4}, "blocks"), ({"weight": "w"}, "rows")],
)
def test_the_bootstrap_replaces_the_closed_forms(settings, drawn):
    found = intervals("binary", mixed(30), 5, **BINARY, **settings)
    assert {(found[key].method, found[key].drawn) for key in ("recall", "auc")} == {
        ("bootstrap", drawn)
    }


def test_merged_units_are_independent_rows():
    found = intervals("binary", mixed(60), 5, **BINARY, unit="shop", aggregate="max")
    assert found["accuracy"].working[0].inputs["n"] == 20


def test_units_come_up_whole_and_a_row_without_one_is_its_own():
    text = "y,p,u\n1,2,a\n1,3,b\n1,4,a\n1,5,\n1,6,\n"
    settings = {"label": "y", "predicted": "p", "unit": "u"}
    rows = study(text, **settings)
    plan, random = adapter("regression").families(rows)[0].plan(rows), Random(1)
    for _ in range(20):
        masses = finished(plan.masses(random))
        assert masses[0] == masses[2]
        assert sum(masses[1:]) == 4
    found = summary("regression", text, **settings, intervals=True, resamples=5, block=2)
    assert {"note.no_unit", "note.units_not_blocks"} <= set(note_keys(found))


def figures_of_a_resample(task, columns, settings):
    """Every metric by the quick way, and how often each line was drawn."""
    whole, found = study(columns, **settings), {}
    for family in adapter(task).families(whole):
        if (measure := family.measure) is None:
            continue
        masses = finished(family.plan(whole).masses(Random(9)))
        is_matrix = isinstance(measure, Cells)
        preparing = (
            resampled_sums.cells(measure.lines(whole), measure.figures)
            if is_matrix
            else measure(whole)
        )
        figures = {name: [value] for name, value in finished(finished(preparing)(masses)).items()}
        found |= {r.metric.key: replicated(r, figures)[0] for r in family.results(whole)}
    return found, masses


@pytest.mark.parametrize("step", [steps.STEP, 7])
@pytest.mark.parametrize(
    "drawing",
    [
        {},
        {"count": "n"},
        {"weight": "w", "count": "n"},
        {"unit": "shop"},
        {"block": 5, "count": "n"},
    ],
    ids=str,
)
@pytest.mark.parametrize(
    ("task", "settings"),
    [
        ("binary", {**BINARY, "threshold": 0.4, "cost_fn": 5, "cost_fp": 2, "prevalence": 0.1}),
        ("binary", {**BINARY, "lower_is_positive": "a", "cost_fn": "amount", "cost_fp": 2}),
        ("regression", REGRESSION),
        ("multiclass", MULTICLASS),
    ],
)
def test_a_resample_has_the_metrics_of_its_rows_written_out(
    task, settings, drawing, step, monkeypatch
):
    monkeypatch.setattr(steps, "STEP", step)
    columns = mixed(45)
    found, masses = figures_of_a_resample(task, columns, settings | drawing)
    if "weight" in drawing:
        wanted = summary(task, columns | {"w": masses}, **settings, weight="w")
    else:
        wanted = summary(task, repeated(columns, masses), **settings)
    assert len(found) > 12
    assert found == pytest.approx({key: values(wanted)[key] for key in found}, rel=1e-8)


def test_a_fit_on_merged_runs_is_all_but_exact():
    columns = mixed(1200, decimals=9)
    found, masses = figures_of_a_resample("binary", columns, BINARY)
    wanted = values(summary("binary", repeated(columns, masses), **BINARY))
    for key in ("calibration_intercept", "calibration_slope"):
        assert found[key] == pytest.approx(wanted[key], abs=1e-4)


def test_whole_queries_are_resampled():
    columns, settings = mixed(45), {**BINARY, "query": "shop", "k": 2}
    found, masses = figures_of_a_resample("ranking", columns, settings)

    names = sample(study(columns, **settings)).names
    lines = [
        f"{name}-{copy},{y},{a}"
        for name, times in zip(names, masses, strict=True)
        for copy in range(times)
        for shop, y, a in zip(columns["shop"], columns["y"], columns["a"], strict=True)
        if shop == name
    ]
    assert found == pytest.approx(
        values(summary("ranking", "\n".join(["shop,y,a", *lines]), **settings))
    )


@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_extreme_sizes_scale_the_intervals(scale):
    columns = mixed(20)
    scaled = {name: [value * scale for value in columns[name]] for name in ("truth", "new")}
    plain, found = (
        intervals("regression", one, label="truth", predicted="new") for one in (columns, scaled)
    )
    assert [end / scale for end in found["rmse"].bounds] == pytest.approx(plain["rmse"].bounds)
    assert found["r2"].bounds == pytest.approx(plain["r2"].bounds)
    assert found["mse"].bounds is None


def test_counts_matrices_and_rows_give_the_same_intervals():
    columns = mixed(30)
    counted = summary("binary", columns, **BINARY, count="n", intervals=True, resamples=40)
    for same in (
        intervals("binary", repeated(columns, columns["n"]), **BINARY),
        intervals("counts", "", **counted.counts._asdict()),
    ):
        assert all(same[key].bounds == counted.intervals[key].bounds for key in ("f1", "recall"))
    rows = summary(
        "multiclass", columns, label="kind", predicted="said", intervals=True, resamples=40
    )
    lines = [
        ",".join(map(str, [n, *row])) for n, row in zip("xyz", rows.facts["matrix"], strict=True)
    ]
    matrix = intervals("multiclass", "\n".join([",x,y,z", *lines]), matrix=True)
    assert matrix["kappa"].bounds == rows.intervals["kappa"].bounds


def test_a_count_of_billions_costs_no_more_than_its_line():
    text = "y,s,n\n1,0.9,3000000000\n1,0.2,1000000000\n0,0.6,2000000000\n0,0.1,9000000000\n"
    found = summary("binary", text, label="y", score="s", count="n", intervals=True, resamples=40)
    low, high = found.intervals["ap"].bounds
    assert low < values(found)["ap"] < high < low + 1e-4


def test_each_class_has_intervals():
    found = summary("multiclass", mixed(45), **MULTICLASS, intervals=True, resamples=10)
    methods = {key: one.method for key, one in found.parts["classes"]["y"].intervals.items()}
    wanted = {"precision": "wilson", "recall": "wilson", "auc": "delong"}
    assert methods == wanted | {"f1": "bootstrap", "ap": "bootstrap"}
    assert found.intervals["micro_f1"].bounds == found.intervals["accuracy"].bounds


PINNED = {
    "rows": ("binary", BINARY, "ap", (0.7568094201837829, 0.8534966497228322)),
    "cells": ("binary", BINARY, "mcc", (0.33170460331313256, 0.5358205170054273)),
    "counted": (
        "binary",
        BINARY | {"count": "n"},
        "log_loss",
        (0.4639040706985454, 0.5140931844252221),
    ),
    "weighted": (
        "binary",
        BINARY | {"weight": "w"},
        "auc",
        (0.787067469670196, 0.8689270730686578),
    ),
    "units": (
        "regression",
        REGRESSION | {"unit": "shop"},
        "rmse",
        (0.5700664694184852, 0.6249959428146853),
    ),
    "blocks": (
        "regression",
        REGRESSION | {"block": 7},
        "mae",
        (0.4744083333333334, 0.5576666666666668),
    ),
    "matrix": ("multiclass", MULTICLASS, "macro_f1", (0.6882175451781034, 0.7929682573208326)),
    "queries": (
        "ranking",
        BINARY | {"query": "shop"},
        "ndcg_at_k",
        (0.908819139932588, 0.9625229043853927),
    ),
}


@pytest.mark.parametrize("case", PINNED)
def test_a_seed_gives_the_same_figures_in_every_python(case):
    task, settings, key, wanted = PINNED[case]
    work = questions.models(study(mixed(300), **settings, resamples=50, seed=7), task, (key,))
    assert work.finish()[0].summary.intervals[key].bounds == pytest.approx(wanted, rel=1e-13)


def test_work_pauses_and_survives_the_slider():
    first = study(mixed(60), **BINARY, resamples=30)
    keys = ("ap", "auc", "recall", "f1")
    work = questions.models(first, "binary", keys)
    assert [key for key, one in work.results[0].summary.intervals.items() if one.pending] == [
        "f1",
        "ap",
    ]
    assert questions.models(first, "binary", keys) is work
    shares = []
    while not work.advance(0):
        shares.append(work.done)
    assert len(shares) > 60
    assert shares == sorted(shares)
    straight = questions.models(study(mixed(60), **BINARY, resamples=30), "binary", keys).finish()
    assert work.results[0].summary.intervals["ap"] == straight[0].summary.intervals["ap"]
    moved = questions.models(first.with_settings(threshold="0.3"), "binary", keys)
    assert [key for key, one in moved.results[0].summary.intervals.items() if one.pending] == ["f1"]
    reseeded = questions.models(first.with_settings(seed="1"), "binary", keys).finish()
    assert reseeded[0].summary.intervals["ap"].bounds != straight[0].summary.intervals["ap"].bounds
