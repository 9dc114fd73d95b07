"""Laws that hold for every metric of every task. The metrics are found from their definitions."""

import sys

import pytest
from task_cases import CASES, cases_of, results_by_part

from metrics_core.inference.bootstrap import replicates
from metrics_core.inference.evaluator import MetricGroup
from metrics_core.inference.intervals import intervals
from metrics_core.inference.resampling import resampling
from metrics_core.numerics import draws
from metrics_core.numerics.steps import listed
from metrics_core.tasks import TASKS
from metrics_core.views.translator import LANGUAGES, translator

# Results that are no estimate from the sample, and so belong to no group, by the kind of part.
OUTSIDE_THE_GROUPS = {
    # It follows from the two costs alone.
    None: {"calibrated_threshold"},
    "classes": {"support"},
    "labels": {"support"},
    # The two sums behind one query's NDCG.
    "queries": {"dcg_at_k", "idcg_at_k"},
    "bins": {"size", "positives", "mean_predicted", "observed", "wilson_low", "wilson_high"},
    "largest_errors": {"truth", "predicted", "error", "share"},
}


@pytest.fixture
def each_row_once(monkeypatch):
    """Only the random draws are replaced. The plans, resamplers and jobs are the real ones."""
    monkeypatch.setattr(draws, "uniform", lambda random, size: listed([1] * size))
    monkeypatch.setattr(draws, "blocks", lambda random, size, length: listed([1] * size))
    monkeypatch.setattr(draws, "multinomial", lambda random, counts, size: listed(counts))


def defined_results(group, study):
    return [result for result in group.results(study) if result.number is not None]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_resample_that_draws_each_row_once_gives_the_estimate(case, each_row_once):
    resampled, estimates = {}, {}
    for group, study, of_class in case.metric_groups():
        for result in defined_results(group, study):
            if result.metric.interval.method:
                resamples = study.result_of(resampling(study, group))
                resampled[result.metric.key, of_class] = replicates(result, resamples)[0]
                estimates[result.metric.key, of_class] = result.value
    assert estimates
    assert resampled == pytest.approx(estimates, rel=1e-9, abs=0)


@pytest.mark.parametrize("task", TASKS)
def test_a_metric_has_an_interval_or_gives_its_reason_in_both_languages(task):
    for group, study, _ in cases_of(task)[0].metric_groups():
        given = intervals(study, [group], None)
        for result in group.results(study):
            kind, interval = result.metric.interval, given[result.metric.key]
            if kind.method:
                assert interval.bounds, result.metric.key
            else:
                assert kind.remark, result.metric.key
                assert (interval.bounds, interval.reason) == (None, kind.remark)
                assert all(translator(language).say(kind.remark) for language in LANGUAGES)


@pytest.mark.parametrize("task", TASKS)
def test_the_cases_give_a_value_to_each_metric_that_a_group_lists_and_to_no_other(task):
    exercised = {}
    for case in cases_of(task):
        for group, study, _ in case.metric_groups():
            keys = {result.metric.key for result in defined_results(group, study)}
            exercised.setdefault(group, set()).update(keys)
    assert exercised, "tests/task_cases.py has no case for this task"
    for group, keys in exercised.items():
        assert keys == {metric.key for metric in group.metrics}


def test_the_cases_reach_every_group():
    reached = {group for case in CASES for group, _, _ in case.metric_groups()}
    modules = [one for name, one in sys.modules.items() if name.startswith("metrics_core.tasks.")]
    defined = {x for one in modules for x in vars(one).values() if isinstance(x, MetricGroup)}
    assert reached
    assert [[metric.key for metric in group.metrics] for group in defined - reached] == []


def test_every_metric_of_a_summary_belongs_to_a_group():
    outside = {}
    for case in CASES:
        grouped = {
            (of_class is not None, result.metric.key)
            for group, study, of_class in case.metric_groups()
            for result in group.results(study)
        }
        for kind, result in results_by_part(case.summary()):
            if (kind in ("classes", "labels"), result.metric.key) not in grouped:
                outside.setdefault(kind, set()).add(result.metric.key)
    assert outside == OUTSIDE_THE_GROUPS
