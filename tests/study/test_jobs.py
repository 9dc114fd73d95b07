"""Jobs, and the cached results that await them."""

import pytest

from metrics_core.study import Dataset, Study, derived, settings
from metrics_core.study.cache import with_jobs_together
from metrics_core.study.jobs import Job, Outlook, advance

SIZE, PREFIX = settings.whole_number("size", 4), settings.text("prefix")


@pytest.fixture
def log():
    return []


@pytest.fixture
def counting(log):
    def steps(size):
        for number in range(1, size + 1):
            log.append(number)
            yield number / size
        return size

    return derived(lambda study: Job(steps(study[SIZE])))


@pytest.fixture
def sentence(log, counting):
    """Awaits the job through another cached result."""
    count = derived(lambda study: study.result_of(counting(study)))

    @derived
    def sentence(study):
        log.append("drawn")
        return f"{study[PREFIX] or ''}{count(study) or 'pending'}"

    return sentence


def deferred(function, study):
    with study.dataset.deferring() as jobs:
        return function(study), jobs


def test_a_job_runs_at_once_unless_it_is_deferred(sentence):
    assert sentence(Study(Dataset(), {})) == "4"
    text, (job,) = deferred(sentence, Study(Dataset(), {}))
    assert (text, job.done, job.finished, job.result) == ("pending", 0, False, None)


def test_a_result_that_awaited_a_job_is_drawn_again_when_the_job_finishes(sentence, log):
    study = Study(Dataset(), {})
    _, (job,) = deferred(sentence, study)
    job.step()
    assert deferred(sentence, study) == ("pending", [job])
    assert log.count("drawn") == 1
    job.finish()
    assert deferred(sentence, study) == deferred(sentence, study) == ("4", [])
    assert log.count("drawn") == 2


def test_a_pending_result_is_never_given_to_a_caller_that_does_not_defer(sentence):
    study = Study(Dataset(), {})
    assert deferred(sentence, study)[0] == "pending"
    assert sentence(study) == "4"


def test_cancelling_keeps_the_work_done(sentence, log):
    study = Study(Dataset(), {})
    _, jobs = deferred(sentence, study)
    assert [advance(jobs, 0), advance(jobs, 0), jobs[0].done] == [False, False, 0.5]
    assert sentence(study.with_settings(prefix="n=")) == "n=4"
    assert [step for step in log if step != "drawn"] == [1, 2, 3, 4]


def test_a_change_of_a_setting_that_a_job_read_starts_another(sentence):
    study = Study(Dataset(), {})
    _, (old,) = deferred(sentence, study)
    old.step()
    _, (new,) = deferred(sentence, study.with_settings(size="2"))
    assert (new.done, new.finish().result, old.finish().result) == (0, 2, 4)
    assert sentence(study.with_settings(size="2")) == "2"


@pytest.fixture
def paced(monkeypatch):
    """Makes jobs whose steps take these seconds on a clock of the test's own."""
    clock = [0.0]
    monkeypatch.setattr("metrics_core.study.jobs.perf_counter", lambda: clock[0])

    def steps(count, seconds, preparing):
        clock[0] += preparing
        yield None
        for number in range(1, count + 1):
            clock[0] += seconds
            yield number / count
        return count

    return lambda count, seconds, preparing=0: Job(steps(count, seconds, preparing))


def test_the_bar_goes_by_time_and_not_by_the_number_of_jobs(paced):
    slow, quick = paced(100, 10, preparing=50), paced(100, 0.1)
    outlook = Outlook()
    outlook.update([slow, quick])
    assert (outlook.done, outlook.seconds_left) == (0, None)
    while not quick.finished:
        advance([slow, quick], 0)
    assert slow.done == 0.02
    outlook.update([slow, quick])
    assert (outlook.done, outlook.seconds_left) == pytest.approx((80 / 1060, 980))


def test_jobs_that_appear_only_after_others_are_run_too(counting):
    def chained(study):
        first = study.result_of(counting(study))
        return first and study.result_of(counting(study.facet(size=str(first + 1))))

    assert with_jobs_together(chained, Study(Dataset(), {})) == 5
