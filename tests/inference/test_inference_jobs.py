"""The long work of inference: what its jobs may read, and what outlasts a change of setting."""

import pytest
from evidence_tables import MODELS, mixed, study
from task_cases import BINARY, MULTICLASS, REGRESSION, cases_of

from metrics_core.inference.groups import evaluated_groups
from metrics_core.inference.models import results_of
from metrics_core.study import Dataset, Study
from metrics_core.study import jobs as job_module
from metrics_core.study.jobs import Outlook, advance
from metrics_core.tasks import TASKS
from metrics_core.tasks.binary.evaluator import EVALUATOR

EVERYTHING = {"intervals": True, "baselines": True, "resamples": 3}
EVERY_METRIC = {"binary": BINARY, "multiclass": MULTICLASS, "regression": REGRESSION}


def awaited(function):
    """What the function gives while jobs are deferred, and the jobs that it awaits."""

    def call(of, *arguments):
        with of.dataset.deferring() as jobs:
            return function(of, *arguments), list(dict.fromkeys(jobs))

    return call


@pytest.fixture
def finish_without_settings(monkeypatch):
    # So that the single passes over a few rows are left as jobs too.
    monkeypatch.setattr(job_module, "_LINES_AT_ONCE", 0)

    def forbidden(*_):
        raise AssertionError("a job's step read the study")

    def finish(jobs):
        with monkeypatch.context() as patch:
            patch.setattr(Study, "raw", forbidden)
            # A cached result reads its settings without `raw`, but always notes them.
            patch.setattr(Dataset, "note", forbidden)
            for job in jobs:
                job.finish()

    return finish


def studies_of(task):
    """Each of the task's cases, and two models in groups, which are resampled in pairs."""
    yield from (case.study(**EVERYTHING) for case in cases_of(task))
    if task in MODELS:
        settings = EVERY_METRIC.get(task, {}) | MODELS[task] | EVERYTHING
        for drawing in ({}, {"unit": "shop"}):
            yield study(mixed(45), **settings, **drawing, group="site")


@pytest.mark.parametrize("task", TASKS)
def test_no_step_of_a_job_reads_a_setting(task, finish_without_settings):
    summarise = awaited(TASKS[task]().summarise)
    for one in studies_of(task):
        _, jobs = summarise(one)
        assert jobs
        finish_without_settings(jobs)
        summary, left = summarise(one)
        assert left == []
        assert not any(interval.pending for interval in summary.intervals.values())


@pytest.mark.parametrize("task", MODELS)
def test_of_the_jobs_of_many_groups_only_the_one_that_fills_the_cache_reads_settings(
    task, finish_without_settings
):
    columns = mixed(126) | {"g": [row // 6 for row in range(126)]}
    many, evaluator = (
        study(columns, **MODELS[task], group="g", resamples=2),
        TASKS[task]().evaluator(),
    )
    asked = many, evaluator, evaluator.headline[:2], True
    groups, (caching,) = awaited(evaluated_groups)(*asked)
    assert groups is None
    caching.finish()
    groups, jobs = awaited(evaluated_groups)(*asked)
    assert len(jobs) >= len(groups) == 21
    finish_without_settings(jobs)
    assert awaited(evaluated_groups)(*asked)[1] == []


def test_work_pauses_and_survives_the_slider():
    def fresh():
        return study(mixed(60), label="y", score="a", resamples=30)

    def intervals(of):
        return results_of(of, EVALUATOR, ("ap", "auc", "recall", "f1")).intervals

    def pending(of):
        so_far, jobs = awaited(intervals)(of)
        return [key for key, interval in so_far.items() if interval.pending], jobs

    first = fresh()
    keys, jobs = pending(first)
    assert keys == ["f1", "ap"]
    assert pending(first) == (keys, jobs)
    outlook, shares = Outlook(), []
    while not advance(jobs, 0):
        outlook.update(jobs)
        shares.append(outlook.done)
    assert len(shares) > 60
    assert shares == sorted(shares)
    straight = intervals(fresh())
    assert awaited(intervals)(first)[0]["ap"] == straight["ap"]
    assert pending(first.with_settings(threshold="0.3"))[0] == ["f1"]
    assert intervals(first.with_settings(seed="1"))["ap"].bounds != straight["ap"].bounds


@pytest.mark.parametrize("steps", [0, 7, 30])
@pytest.mark.parametrize(
    "change",
    [{"threshold": "0.3"}, {"score": "b"}, {"seed": "5"}, {"weight": "w"}, {"group": "h"}],
    ids=str,
)
def test_a_change_while_many_groups_are_computed_gives_the_new_settings_results(change, steps):
    columns = mixed(150) | {"g": [n // 6 for n in range(150)], "h": [n % 22 for n in range(150)]}

    def fresh():
        return study(columns, label="y", score="a", group="g", resamples=4)

    def figures(of):
        groups = evaluated_groups(of, EVALUATOR, ("f1",), True)
        return groups and [
            (one.name, one.summary.result("f1").number, one.summary.intervals) for one in groups
        ]

    before = fresh()
    _, (old,) = awaited(figures)(before)
    for _ in range(steps):
        old.step()
    after = before.with_settings(**change)
    shown, jobs = awaited(figures)(after)
    while jobs:
        # Even a job that outlives its settings must not put its results in place of the new ones.
        old.step()
        for job in jobs:
            job.finish()
        shown, jobs = awaited(figures)(after)
    assert shown == figures(fresh().with_settings(**change))
    assert shown != figures(fresh())
