"""Linearised intervals: against the bootstrap, against exact derivatives, and when they apply."""

import math
from statistics import NormalDist, stdev

import pytest
from evidence_tables import MODELS, mixed, repeated, study, summary
from task_cases import CASES

from metrics_core.inference import intervals as interval_module
from metrics_core.inference import plans, scarcity
from metrics_core.inference.intervals import intervals
from metrics_core.inference.models import results_of
from metrics_core.study import jobs
from metrics_core.tasks import TASKS

Z = NormalDist().inv_cdf(0.975)
BINARY = {"label": "y", "score": "a", "intervals": True}


@pytest.fixture
def any_table_is_large(monkeypatch):
    monkeypatch.setattr(plans, "LARGE_TABLE", 0)


@pytest.fixture
def nothing_is_scarce(any_table_is_large, monkeypatch):
    for module in (scarcity, interval_module):
        monkeypatch.setattr(module, "ENOUGH", 0)


def half_width(interval):
    low, high = interval.bounds
    return (high - low) / 2


def every_interval(part, path=()):
    for key, interval in part.intervals.items():
        yield (*path, key), interval
    for comparison in part.comparisons:
        for key, difference in comparison.differences.items():
            yield (*path, "minus", comparison.second, key), difference.interval
    for kind, members in part.parts.items():
        for name, member in members.items():
            yield from every_interval(member, (*path, kind, name))


@pytest.mark.parametrize("case", [case for case in CASES if isinstance(case.source, dict)], ids=str)
def test_every_metric_that_would_be_resampled_is_linearised(case, nothing_is_scarce):
    evaluator, whole = TASKS[case.task]().evaluator(), case.study()
    owners = [(whole, evaluator.metric_groups(whole)), *evaluator.classes(whole).values()]
    given = [one for own, groups in owners for one in intervals(own, groups, None).values()]
    used = {one.method for one in given}
    assert "linearised" in used
    assert "bootstrap" not in used


SIZED = {
    "binary": {"beta": 3, "cost_fn": "amount", "cost_fp": 2, "prevalence": 0.1},
    "multiclass": {"probability": ["p_x", "p_y", "p_z"]},
    "regression": {"tolerance": 0.5, "scale": 2},
    "ranking": {},
}
# Quantiles move in steps, and KS is a maximum, so at this size the bootstrap is rough for both.
ROUGH = {"ks", "median_ae", "p90_ae", "p95_ae", "p99_ae", "p5_error", "p95_error"}


@pytest.mark.parametrize("task", MODELS)
def test_the_ends_lie_within_a_tenth_of_the_bootstrap_s_width(task, any_table_is_large):
    columns = mixed(1800, decimals=3)
    # With classes of equal size, agreement by chance has no slope to linearise.
    for name in ("kind", "said", "guess"):
        columns[name] = ["x" if row % 5 < 2 else c for row, c in enumerate(columns[name])]
    for name in ("new", "old"):
        columns[name] = [x + p / 10 for x, p in zip(columns[name], columns["p_x"], strict=True)]
    settings = MODELS[task] | SIZED[task] | {"intervals": True, "weight": "w", "unit": "shop"}
    if task == "ranking":
        settings = MODELS[task] | {"intervals": True}
    quick = dict(every_interval(summary(task, columns, **settings)))
    slow = dict(every_interval(summary(task, columns, **settings, resamples=1000)))
    resampled = [path for path, one in slow.items() if one.method == "bootstrap"]
    assert {quick[path].method for path in resampled} == {"linearised"}
    off = {}
    for path in resampled:
        gap = max(abs(a - b) for a, b in zip(quick[path].bounds, slow[path].bounds, strict=True))
        share = 0.3 if path[-1] in ROUGH else 0.1
        if gap > share * 2 * half_width(slow[path]) + 1e-12:
            off[path] = gap / (2 * half_width(slow[path]))
    assert not off


@pytest.mark.parametrize("more", [{}, {"lower_is_positive": "a"}], ids=["higher", "lower"])
@pytest.mark.parametrize("task", ["binary", "multiclass", "regression"])
def test_the_error_is_that_of_the_estimates_own_derivatives(task, more, nothing_is_scarce):
    """Each row's weight is nudged in the table, and the whole evaluation is run again."""
    columns, step = mixed(30, decimals=1 if more else 2), 1e-5
    settings = MODELS[task] | SIZED[task] | more | {"weight": "w", "level": 0.2}
    evaluator = TASKS[task]().evaluator()

    def estimates(row, factor):
        weights = [w * factor if at == row else w for at, w in enumerate(columns["w"])]
        results = results_of(study(columns | {"w": weights}, **settings), evaluator, None, ())
        return {result.metric.key: result.number for result in results.results}

    nudged = [(estimates(row, 1 + step), estimates(row, 1 - step)) for row in range(30)]
    errors, expected = {}, {}
    for key, interval in results_of(study(columns, **settings), evaluator, None).intervals.items():
        if interval.working and key != "ks":
            end = interval.working[0]
            errors[key] = end.inputs["SE"] * (end.inputs["x"] if "log" in end.metric.key else 1)
            influence = [(up[key] - down[key]) / (2 * step) for up, down in nudged]
            expected[key] = stdev(influence) * math.sqrt(30)
    assert len(errors) > 8
    assert errors == pytest.approx(expected, rel=1e-4)


def test_a_mean_has_the_textbook_interval_over_rows_units_and_blocks(any_table_is_large):
    columns = mixed(300)
    sizes = [abs(a - b) for a, b in zip(columns["new"], columns["truth"], strict=True)]
    means = [sum(sizes[at : at + 3]) / 3 for at in range(0, 300, 3)]
    for drawing, draws in (({}, sizes), ({"unit": "shop"}, means), ({"block": 3}, means)):
        given = summary("regression", columns, **MODELS["regression"], intervals=True, **drawing)
        expected = Z * stdev(draws) / math.sqrt(len(draws))
        assert half_width(given.intervals["mae"]) == pytest.approx(expected)


@pytest.mark.parametrize("drawing", [{}, {"weight": "w"}, {"unit": "shop"}, {"block": 4}], ids=str)
@pytest.mark.parametrize("task", ["binary", "multiclass", "regression"])
def test_a_count_is_that_many_rows(task, drawing, nothing_is_scarce):
    columns, settings = mixed(150), MODELS[task] | drawing | {"intervals": True}
    counted = dict(every_interval(summary(task, columns, **settings, count="n")))
    spread = dict(every_interval(summary(task, repeated(columns, columns["n"]), **settings)))
    for path, interval in counted.items():
        expected = pytest.approx(spread[path].bounds or (), rel=1e-5, abs=1e-7)
        assert (interval.bounds or ()) == expected, path


def test_a_difference_of_means_has_the_interval_of_the_rows_differences(any_table_is_large):
    columns = mixed(200)
    rows = zip(columns["new"], columns["old"], columns["truth"], strict=True)
    gaps = [abs(new - truth) - abs(old - truth) for new, old, truth in rows]
    given = summary("regression", columns, **MODELS["regression"], intervals=True)
    interval = given.comparisons[0].differences["mae"].interval
    assert half_width(interval) == pytest.approx(Z * stdev(gaps) / math.sqrt(200))


@pytest.mark.parametrize("task", MODELS)
def test_two_equal_models_differ_by_exactly_nothing(task, any_table_is_large):
    columns = mixed(600)
    columns |= {"b": columns["a"], "old": columns["new"], "guess": columns["said"]}
    given = summary(task, columns, **MODELS[task], intervals=True)
    intervals = [one.interval for one in given.comparisons[0].differences.values()]
    assert {one.bounds for one in intervals if one.method == "linearised"} == {(0, 0)}


def test_a_quantile_has_woodruff_s_interval(any_table_is_large):
    columns = {"truth": [0] * 401, "new": list(range(401))}
    given = summary("regression", columns, label="truth", predicted="new", intervals=True)
    reach = 400 * Z * math.sqrt(201 * 200 / 401**2 / 400)
    assert given.intervals["median_ae"].bounds == pytest.approx((200 - reach, 200 + reach))


def test_a_ratio_is_done_on_the_log_scale_and_other_ends_stop_at_the_range(nothing_is_scarce):
    columns = {"y": [1] * 20 + [0] * 20, "a": [0.9] * 19 + [0.1] * 20 + [0.9], "w": [1] * 40}
    given = summary("binary", columns, **BINARY, weight="w")
    low, high = given.intervals["odds_ratio"].bounds
    assert math.sqrt(low * high) == pytest.approx(19 * 19)
    assert [given.intervals[key].bounds[1] for key in ("recall", "f1", "mcc", "auc")] == [1] * 4
    assert given.intervals["fpr"].bounds[0] == 0


def test_only_metrics_without_limits_state_none():
    metrics = {one for case in CASES for group, *_ in case.metric_groups() for one in group.metrics}
    assert {one.key for one in metrics if one.range == (-math.inf, math.inf)} == {
        *("bias", "p5_error", "p95_error", "calibration_intercept", "calibration_slope"),
        *("ece", "saving", "saving_vs_current"),
    }


def test_a_table_is_large_from_20_000_lines():
    columns = {name: cells * 100 for name, cells in mixed(200).items() if name in ("y", "a")}
    evaluator = TASKS["binary"]().evaluator()
    for rows, method in ((20_000, "linearised"), (19_999, "bootstrap")):
        whole = study({name: cells[:rows] for name, cells in columns.items()}, **BINARY)
        assert results_of(whole, evaluator, ("f1",)).intervals["f1"].method == method


@pytest.mark.parametrize(
    "asked", [{"interval_method": "bootstrap"}, {"seed": 0}, {"resamples": 2000}], ids=str
)
def test_the_bootstrap_can_be_asked_for_even_by_a_default(asked, any_table_is_large):
    whole = study(mixed(400), **BINARY, **asked)
    given = results_of(whole, TASKS["binary"]().evaluator(), ("f1", "recall")).intervals
    assert (given["f1"].method, given["recall"].method) == ("bootstrap", "wilson")


def methods(columns, **settings):
    whole, evaluator = study(columns, **BINARY, **settings), TASKS["binary"]().evaluator()
    with whole.dataset.deferring():
        given = results_of(whole, evaluator, ("f1", "ap")).intervals
    return {key: one.method for key, one in given.items()}


@pytest.mark.parametrize(
    ("cells", "more", "f1", "ap"),
    [
        ((30, 30, 30, 30), {}, "linearised", "linearised"),
        ((29, 30, 30, 30), {}, "bootstrap", "linearised"),
        ((30, 0, 30, 30), {}, "bootstrap", "linearised"),
        ((15, 90, 14, 90), {}, "bootstrap", "bootstrap"),
        ((15, 15, 15, 15), {"count": "two"}, "linearised", "linearised"),
        ((15, 15, 15, 15), {"weight": "two"}, "bootstrap", "linearised"),
        ((60, 60, 60, 60), {"unit": "pair"}, "linearised", "linearised"),
        ((58, 60, 60, 60), {"unit": "pair"}, "bootstrap", "linearised"),
        ((58, 60, 60, 60), {"block": 2}, "bootstrap", "linearised"),
        ((60, 60, 60, 60), {"block": 9}, "bootstrap", "bootstrap"),
    ],
)
def test_a_scarce_class_or_cell_is_still_resampled(cells, more, f1, ap, any_table_is_large):
    kinds = [(1, 0.8), (0, 0.7), (1, 0.3), (0, 0.2)]
    rows = [kind for kind, size in zip(kinds, cells, strict=True) for _ in range(size)]
    y, a = map(list, zip(*rows, strict=True))
    columns = {"y": y, "a": a, "two": [2] * len(y), "pair": [row // 2 for row in range(len(y))]}
    assert methods(columns, **more) == {"f1": f1, "ap": ap}


def test_a_baseline_s_empty_cells_and_a_large_group_are_linearised(any_table_is_large):
    columns = mixed(600) | {"site": ["few"] * 20 + ["many"] * 580}
    whole = study(columns, **BINARY, weight="w", group="site", baselines=True)
    with whole.dataset.deferring():
        parts = TASKS["binary"]().summarise(whole).parts
    assert parts["baselines"]["majority"].intervals["accuracy"].method == "linearised"
    by_group = {name: one.intervals["ap"].method for name, one in parts["groups"].items()}
    assert by_group == {"few": "bootstrap", "many": "linearised"}


def test_what_still_resamples_waits_for_the_other_results(any_table_is_large, monkeypatch):
    monkeypatch.setattr(jobs, "_LINES_AT_ONCE", 0)
    whole = study(mixed(400), **BINARY, weight="w", threshold=0.9)
    evaluator = TASKS["binary"]().evaluator()
    for _ in range(100):
        with whole.dataset.deferring() as awaited:
            given = results_of(whole, evaluator, ("f1", "ap", "brier")).intervals
        jobs.advance(awaited, 0)
    assert [key for key, one in given.items() if one.pending] == ["f1"]
