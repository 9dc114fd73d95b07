"""Which interval each metric gets, and that it is the right one (rules 22 and 23)."""

import math
from random import Random
from statistics import variance

import pytest
from evidence_tables import mixed, note_keys, repeated, study, summary, values
from substitution import check_working

from metrics_core.inference.bootstrap import replicates
from metrics_core.inference.evaluator import Cells
from metrics_core.inference.models import results_of
from metrics_core.inference.plans import main_plan
from metrics_core.metrics.resampling import cell_sums
from metrics_core.numerics import steps
from metrics_core.numerics.steps import finished
from metrics_core.tasks import TASKS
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
    by_key = intervals("counts", "", tp=40, fp=90, fn=10, tn=860)
    assert by_key["recall"].bounds == pytest.approx((0.6696289406777458, 0.8875624998422389))
    assert by_key["precision"].bounds == pytest.approx((0.23482556915357378, 0.39159810822889984))
    assert [by_key[key].method for key in ("npv", "balanced_accuracy")] == ["wilson", "bootstrap"]
    edge = intervals("counts", "", tp=5, fp=0, fn=0, tn=7, level="90%")
    assert edge["recall"].bounds == (pytest.approx(0.6488834992348989), 1)
    assert "interval.no_width" in warnings(edge["f1"])


def test_delong_as_proc_gives_it_with_its_working():
    auc = intervals("binary", EIGHT)["auc"]
    assert auc.bounds == (pytest.approx(0.688263657978154), 1)
    assert warnings(auc) == ["interval.clipped", "interval.few"]
    assert tuple(end.value for end in auc.working[1:]) == auc.bounds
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
    by_key = intervals("binary", columns, 2, **BINARY, count="n", lower_is_positive="a" * lower)
    assert by_key["auc"].working[0].value == pytest.approx(wanted)


def test_what_has_no_interval_says_why():
    by_key = intervals("binary", "label,score\n0,0.8\n1,0.6\n0,0.5\n0,0.2\n0,0.1\n")
    assert by_key["auc"].reason.key == "no_interval.two_of_each"
    assert by_key["ece"].reason.key == "no_interval.ece"
    assert "interval.ks" in warnings(by_key["ks"])
    # The only positive is missing from a third of the resamples.
    assert 5 < by_key["ap"].dropped < 25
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
    by_key = intervals("binary", mixed(30), 5, **BINARY, **settings)
    assert {(by_key[key].method, by_key[key].drawn) for key in ("recall", "auc")} == {
        ("bootstrap", drawn)
    }


def test_merged_units_are_independent_rows():
    by_key = intervals("binary", mixed(60), 5, **BINARY, unit="shop", aggregate="max")
    assert by_key["accuracy"].working[0].inputs["n"] == 20


def test_units_come_up_whole_and_a_row_without_one_is_its_own():
    text = "y,p,u\n1,2,a\n1,3,b\n1,4,a\n1,5,\n1,6,\n"
    settings = {"label": "y", "predicted": "p", "unit": "u"}
    rows = study(text, **settings)
    plan, random = main_plan(rows, TASKS["regression"]().evaluator()), Random(1)
    for _ in range(20):
        weights = finished(plan.draw(random))
        assert weights[0] == weights[2]
        assert sum(weights[1:]) == 4
    result = summary("regression", text, **settings, intervals=True, resamples=5, block=2)
    assert {"note.no_unit", "note.units_not_blocks"} <= set(note_keys(result))


def values_by_line(whole, group, weights):
    """A group's metrics in the resample that gives each line, or each query, this weight."""
    resampler = group.resampler
    is_matrix = isinstance(resampler, Cells)
    preparing = (
        cell_sums(resampler.of_lines(whole), resampler.inputs) if is_matrix else resampler(whole)
    )
    inputs = {name: [value] for name, value in finished(finished(preparing)(weights)).items()}
    return {result.metric.key: replicates(result, inputs)[0] for result in group.results(whole)}


def values_in_a_resample(task, columns, settings, seed=9):
    """Every metric by the quick way, and each line's weight in the resample."""
    whole, by_key = study(columns, **settings), {}
    for group in TASKS[task]().evaluator().metric_groups(whole):
        if group.resampler is not None:
            weights = finished(group.plan(whole).draw(Random(seed)))
            by_key |= values_by_line(whole, group, weights)
    return by_key, weights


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
    resampled, weights = values_in_a_resample(task, columns, settings | drawing)
    if "weight" in drawing:
        wanted = summary(task, columns | {"w": weights}, **settings, weight="w")
    else:
        wanted = summary(task, repeated(columns, weights), **settings)
    assert len(resampled) > 12
    assert resampled == pytest.approx({key: values(wanted)[key] for key in resampled}, rel=1e-8)


def test_a_fit_on_merged_runs_is_all_but_exact():
    columns = mixed(1200, decimals=9)
    resampled, weights = values_in_a_resample("binary", columns, BINARY)
    wanted = values(summary("binary", repeated(columns, weights), **BINARY))
    for key in ("calibration_intercept", "calibration_slope"):
        assert resampled[key] == pytest.approx(wanted[key], abs=1e-4)


@pytest.mark.parametrize("seed", range(6, 12))
def test_whole_queries_are_resampled(seed):
    """Some queries have nothing relevant, and how many of those are drawn varies with the seed."""
    columns, settings = mixed(45), {**BINARY, "query": "shop", "k": 2}
    resampled, weights = values_in_a_resample("ranking", columns, settings, seed)
    names = sample(study(columns, **settings)).names
    lines = [
        f"{name}-{copy},{y},{a}"
        for name, times in zip(names, weights, strict=True)
        for copy in range(times)
        for shop, y, a in zip(columns["shop"], columns["y"], columns["a"], strict=True)
        if shop == name
    ]
    assert resampled == pytest.approx(
        values(summary("ranking", "\n".join(["shop,y,a", *lines]), **settings))
    )


@pytest.mark.parametrize(
    ("times", "precision", "recall"),
    [([1, 0, 2], 1 / 3, 1 / 2), ([1, 2, 0], 1, 5 / 6), ([0, 0, 3], 0, math.nan)],
)
def test_a_resampled_mean_divides_by_the_drawn_queries_that_count(times, precision, recall):
    text = "query,relevance,score\na,1,2\na,1,1\nb,1,2\nb,0,1\nc,0,2\nc,0,1\n"
    lists = study(text, k=1)
    (group,) = TASKS["ranking"]().evaluator().metric_groups(lists)
    means = values_by_line(lists, group, times)
    assert (means["precision_at_k"], means["recall_at_k"]) == pytest.approx(
        (precision, recall), nan_ok=True
    )


def test_a_counted_line_is_drawn_as_its_rows_each_with_the_lines_weight():
    text = "y,p,w,n\n0,1,0.5,40\n0,3,4,2\n0,9,2,8\n"
    counted = study(text, label="y", predicted="p", weight="w", count="n")
    plan, random = main_plan(counted, TASKS["regression"]().evaluator()), Random(1)
    for _ in range(20):
        first, second, third = finished(plan.draw(random))
        assert first / 0.5 + second / 4 + third / 2 == 50


def test_with_weights_and_counts_the_interval_is_that_of_the_rows_written_out():
    columns = {"y": [0, 0, 0], "p": [1, 3, 9], "w": [0.5, 4, 2], "n": [400, 20, 80]}
    settings = {"label": "y", "predicted": "p", "weight": "w", "resamples": 200}
    counted = intervals("regression", columns, **settings, count="n")["mae"].bounds
    written_out = intervals("regression", repeated(columns, columns["n"]), **settings)["mae"].bounds
    assert counted[0] < (200 * 1 + 80 * 3 + 160 * 9) / 440 < counted[1]
    # The two draw different resamples, so they agree only within the bootstrap's own noise.
    assert counted == pytest.approx(written_out, abs=0.2)


@pytest.mark.parametrize("scale", [1e-170, 1e170])
def test_extreme_sizes_scale_the_intervals(scale):
    columns = mixed(20)
    scaled = {name: [value * scale for value in columns[name]] for name in ("truth", "new")}
    plain, by_key = (
        intervals("regression", one, label="truth", predicted="new") for one in (columns, scaled)
    )
    assert [end / scale for end in by_key["rmse"].bounds] == pytest.approx(plain["rmse"].bounds)
    assert by_key["r2"].bounds == pytest.approx(plain["r2"].bounds)
    assert by_key["mse"].bounds is None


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
    result = summary("binary", text, label="y", score="s", count="n", intervals=True, resamples=40)
    low, high = result.intervals["ap"].bounds
    assert low < values(result)["ap"] < high < low + 1e-4


def test_each_class_has_intervals():
    result = summary("multiclass", mixed(45), **MULTICLASS, intervals=True, resamples=10)
    methods = {key: one.method for key, one in result.parts["classes"]["y"].intervals.items()}
    wanted = {"precision": "wilson", "recall": "wilson", "auc": "delong"}
    assert methods == wanted | {"f1": "bootstrap", "ap": "bootstrap"}
    assert result.intervals["micro_f1"].bounds == result.intervals["accuracy"].bounds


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
    seeded = study(mixed(300), **settings, resamples=50, seed=7)
    interval = results_of(seeded, TASKS[task]().evaluator(), (key,)).intervals[key]
    assert interval.bounds == pytest.approx(wanted, rel=1e-13)
