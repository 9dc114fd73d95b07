from array import array

import pytest

from metrics_core.study import Dataset, Study, attempt, derived, settings
from metrics_core.study.cache import reused

A, B = settings.number("a", 1), settings.number("b", 10)


@pytest.fixture
def runs():
    return []


@pytest.fixture
def double(runs):
    @derived
    def double(study):
        runs.append("double")
        return 2 * study[A]

    return double


def test_only_what_read_a_changed_setting_runs_again(runs, double):
    @derived
    def total(study):
        runs.append("total")
        return double(study) + study[B]

    study = Study(Dataset(), {})
    assert [total(study), total(study), total(study.with_settings(b="20"))] == [12, 12, 22]
    assert runs == ["total", "double", "total"]
    assert total(study.with_settings(b="20", a="3")) == 26


def test_a_caught_refusal_still_counts_as_a_dependency(double):
    @derived
    def forgiving(study):
        return attempt(double, study)

    study = Study(Dataset(), {"a": "x"})
    assert forgiving(study) is None
    assert forgiving(study.with_settings(a="4")) == 8


def test_facets_are_kept_side_by_side_and_share_what_ignores_them(runs, double):
    study = Study(Dataset(), {})
    for _ in range(2):
        assert [double(s) for s in (study, study.facet(a="5"), study.facet(b="0"))] == [2, 10, 2]
    assert runs == ["double", "double"]


def test_a_result_built_on_a_facet_follows_the_other_settings():
    @derived
    def product(study):
        return study[A] * study[B]

    @derived
    def at_five(study):
        return product(study.facet(a="5"))

    study = Study(Dataset(), {})
    assert [at_five(study), at_five(study.with_settings(b="2"))] == [50, 10]


@pytest.mark.parametrize(
    ("first", "second", "is_kept"),
    [
        (array("d", [1, 2]), array("d", [1, 2]), True),
        (bytes([0, 1]), bytes([0, 1]), True),
        (array("d", [1, 2]), array("d", [2, 1]), False),
        (array("d", [0]), array("q", [0]), False),
        ([1, 2], [1.0, 2.0], False),
    ],
)
def test_a_result_is_reused_for_the_same_packed_column(first, second, is_kept):
    study = Study(Dataset(), {})
    earlier = reused(study, list, first)
    assert (reused(study.with_settings(a="2"), list, second) is earlier) == is_kept
