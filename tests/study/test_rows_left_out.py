"""A row with a gap is left out, and counted, only where a result needs it."""

import pytest
from evidence_tables import note_keys, summary, values

from metrics_core.formula import Undefined
from metrics_core.problems import Refusal

SPLIT = (
    "y,p,part,n,w,g\n1,,train,5,1,a\n2,,train,5,1,b\n3,3,val,2,0,a\n"
    "6,7,test,2,1,a\n8,,test,3,1,a\n9,7,test,1,1,b\n4,4,,7,1,b\n"
)
COLUMNS = {"label": "y", "predicted": "p", "split": "part"}
APART = "y,a,b\n1,0.9,\n0,0.1,\n1,,0.2\n0,,0.3\n"


@pytest.mark.parametrize(
    ("more", "rows", "elsewhere"),
    [({}, (2, 2), 2), ({"count": "n"}, (3, 10), 10), ({"weight": "w"}, (2, 2), 2)],
)
def test_gaps_in_other_parts_are_no_loss_to_the_test_rows(more, rows, elsewhere):
    result = summary("regression", SPLIT, **COLUMNS, **more)
    assert result.rows == rows
    counted = {note.key: note.params.get("count") for note in result.notes}
    assert counted["reading.left_out_missing"] == rows[1]
    assert counted["note.gaps_elsewhere"] == elsewhere
    assert "note.zero_weight" not in counted


def test_a_group_counts_only_the_gaps_of_its_test_rows():
    groups = summary("regression", SPLIT, **COLUMNS, group="g").parts["groups"]
    assert [group.rows for group in groups.values()] == [(1, 1), (1, 1)]


def test_test_rows_that_all_weigh_nothing_are_refused():
    with pytest.raises(Refusal) as caught:
        summary("regression", "y,p,part,w\n1,2,train,1\n2,2,test,0\n", **COLUMNS, weight="w")
    assert caught.value.message.key == "problem.empty_part"


def test_models_that_share_no_row_keep_their_own_results():
    result = summary("binary", APART, label="y", score=["a", "b"], intervals=True, resamples=20)
    assert [values(model)["auc"] for model in result.parts["models"].values()] == [1, 0]
    (compared,) = result.comparisons
    assert compared.rows == (0, 4)
    assert isinstance(compared.differences["auc"].value, Undefined)
    assert compared.differences["auc"].verdict == "untested"
    assert note_keys(compared) == ["note.nothing_shared"]


@pytest.mark.parametrize(
    ("task", "lines", "settings"),
    [
        (
            "binary",
            "y,s,c,g 1,1,,a 1,0,4,a 0,0.3,2, 0,,2,b 1,x,1,b 0,0.6,-1,b 0,<0.1,2,b",
            {"score": "s", "cost_fn": "c", "cost_fp": "c", "group": "g"},
        ),
        ("regression", "y,p 0,1 2,3 4, 5,x", {"predicted": "p"}),
        ("multiclass", "y,p,p_a,p_b a,a,0,0.5 b,b,0.2,0.8 a,b,,0.5 b,,0.5,0.5", {"predicted": "p"}),
    ],
)
def test_notes_count_the_rows_that_a_line_stands_for(task, lines, settings):
    head, *body = lines.split()
    counted = "\n".join([f"{head},n", *(f"{line},{n}" for n, line in enumerate(body, 2))])
    repeated = "\n".join([head, *(line for n, line in enumerate(body, 2) for _ in range(n))])

    def counts(text, **more):
        notes = summary(task, text, label="y", skip_invalid=True, **settings, **more).notes
        return [(note.key, note.params["count"]) for note in notes if "count" in note.params]

    assert counts(counted, count="n") == counts(repeated)
    assert len(counts(repeated)) >= 3


def test_wrong_costs_are_listed_for_every_part_of_a_split():
    text = "y,s,c,part\n1,.9,-1,val\n0,.2,-1,val\n1,.8,-2,test\n0,.1,3,test\n"
    with pytest.raises(Refusal) as caught:
        summary("binary", text, label="y", score="s", split="part", cost_fn="c", cost_fp=1)
    assert [detail.params["line"] for detail in caught.value.details] == [2, 4]


@pytest.mark.parametrize("cost", ["$15", "15元", "￥15", "15 €", "15 USD"])
def test_a_cost_may_have_its_currency(cost):
    assert values(summary("binary", "y,s\n1,.9\n0,.6\n", cost_fn=1, cost_fp=cost))["cost"] == 15
