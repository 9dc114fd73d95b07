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
    ("more", "rows"), [({}, (2, 2)), ({"count": "n"}, (3, 10)), ({"weight": "w"}, (2, 2))]
)
def test_gaps_in_other_parts_are_no_loss_to_the_test_rows(more, rows):
    result = summary("regression", SPLIT, **COLUMNS, **more)
    assert result.rows == rows
    counted = {note.key: note.params.get("count") for note in result.notes}
    assert counted["reading.left_out_missing"] == 2
    assert counted["note.gaps_elsewhere"] == 2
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
