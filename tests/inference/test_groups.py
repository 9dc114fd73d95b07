"""The results within each group of rows (rule 26)."""

import pytest
from evidence_tables import MODELS, QUICK, mixed, note_keys, only, study, summary, values

from metrics_core.inference.groups import evaluated_groups, group_notes
from metrics_core.problems import Refusal
from metrics_core.tasks.binary.evaluator import EVALUATOR


def grouped(groups, **settings):
    columns = {
        "y": [1, 0] * groups,
        "s": [0.7, 0.4] * groups,
        "g": [f"g{n // 2}" for n in range(2 * groups)],
    }
    return study(columns, label="y", score="s", group="g", **settings)


@pytest.mark.parametrize("task", MODELS)
def test_a_group_is_its_rows_evaluated_alone(task):
    columns = mixed(60)
    settings = MODELS[task] | ({} if task == "ranking" else {"count": "n"})
    columns["site"][1] = columns[settings["label"] if task != "ranking" else "a"][2] = None
    result = summary(task, columns, **settings, group="site", **QUICK)
    assert {"note.no_group", "note.exploratory", "note.several_groups"} <= set(note_keys(result))
    north = result.parts["groups"]["north"]
    wanted = summary(
        task, only(columns, [site == "north" for site in columns["site"]]), **settings, **QUICK
    )
    assert north.rows == wanted.rows
    assert values(north).items() <= values(wanted).items()
    assert north.intervals.keys() > set()
    assert all(one.bounds == wanted.intervals[key].bounds for key, one in north.intervals.items())
    for key, difference in north.comparisons[0].differences.items():
        assert difference.interval.bounds == wanted.comparisons[0].differences[key].interval.bounds


def test_groups_take_the_threshold_of_the_whole():
    text = "y,s,g\n1,9,a\n0,7,a\n1,3,b\n0,1,b\n0,2,b\n"
    result = summary("binary", text, label="y", score="s", group="g", choose="f1", planned=True)
    assert [group.facts for group in result.parts["groups"].values()] == [
        {"positives": 1, "threshold": 3}
    ] * 2
    assert "note.planned" in note_keys(result)


def test_groups_are_limited_and_come_one_by_one():
    most = grouped(1000)
    with most.dataset.deferring() as jobs:
        assert evaluated_groups(most, EVALUATOR, ("recall",), True) is None
    (job,) = jobs
    job.step()
    assert job.done == 1 / 1000
    assert group_notes(most, EVALUATOR)[-1].params["expected"] == 50
    with pytest.raises(Refusal) as refused:
        evaluated_groups(grouped(1001), EVALUATOR, None, True)
    assert refused.value.message.key == "problem.too_many_groups"


@pytest.mark.parametrize(
    ("groups", "level", "key", "chance"),
    [
        (2, 0.95, "note.several_groups", 10),
        (5, 0.95, "note.several_groups", 23),
        (3, 0.9, "note.several_groups", 27),
        (19, 0.95, "note.several_groups", 62),
        (20, 0.95, "note.very_many_groups", 64),
        (200, 0.95, "note.very_many_groups", 99),
    ],
)
def test_the_caution_gives_the_chance_that_some_interval_misses(groups, level, key, chance):
    caution = group_notes(grouped(groups, level=level), EVALUATOR)[-1]
    assert (caution.key, caution.params["chance"]) == (key, chance)
