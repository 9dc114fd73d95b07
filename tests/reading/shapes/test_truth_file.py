import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_core.reading.shapes.keys import standard
from metrics_core.reading.values.classes import class_name

SCORES = "id,score\na,0.9\nb,0.2\nc,0.6\nd,0.7\nextra,0.5\n"
TRUTH = "id,label\nd,0\nc,1\nother,1\nb,0\na,1\nlast,0\n"


def test_rows_are_joined_by_id_and_counted_on_both_sides(evaluate):
    done = evaluate("binary", SCORES, truth=TRUTH)
    assert (done.values["auc"], done.json["rows"]) == (0.75, {"used": 4, "left_out": 1})
    assert done.json["columns"] == {"label": "label", "score": ["score"], "id": "id"}
    assert "1 row has no partner in the truth file, and was left out: extra." in done.notes
    assert "2 rows of the truth file have no prediction" in done.notes


@pytest.mark.parametrize(
    ("name", "predictions", "key", "expected"),
    [
        ("binary", (0.9, 0.2, 0.1), "auc", 0.5),
        ("binary", (1, 0, 0), "recall", 0.5),
        ("multiclass", (1, 0, 0), "accuracy", 2 / 3),
        ("regression", (0.5, 0.25, 1), "mae", 0.25),
        ("ranking", (0.9, 0.2, 0.1), "map_at_k", 5 / 6),
    ],
)
@pytest.mark.parametrize("extra", ["", ",7"])
def test_both_files_may_call_their_column_target(evaluate, name, predictions, key, expected, extra):
    rows = "".join(f"{at},{one}{extra}\n" for at, one in enumerate(predictions, 1))
    truth = "Id,target,Usage,age\n3,1,Public,30\n2.0,0,Private,20\n1,1,Public,50\n"
    done = evaluate(name, f"id,target{extra and ',size'}\n{rows}", truth=truth)
    assert done.values[key] == pytest.approx(expected)
    assert done.json["columns"]["label"] == "target (truth)"


def test_a_row_without_a_partner_takes_no_rank(evaluate):
    assert evaluate("ranking", SCORES, "--k", "5", truth=TRUTH).json["rows"]["used"] == 4


def test_the_truth_file_may_hold_groups_and_name_its_ids_otherwise(evaluate):
    truth = "site,patient,ill\nx,a,1\nx,b,0\ny,c,1\ny,d,0\n"
    done = evaluate(
        "binary", SCORES, "--id", "id", "--label", "ill", "--group", "site", truth=truth
    )
    assert [one["metrics"]["auc"]["value"] for one in done.json["groups"].values()] == [1, 0]


def test_ratings_are_joined_by_user_and_item(evaluate):
    table = "user,item,prediction\nu,a,4\nu,b,2\nv,a,5\n"
    done = evaluate("regression", table, truth="user,item,rating\nv,a,3\nu,b,2\nu,a,5\nv,b,1\n")
    assert done.values["mae"] == 1
    assert "no prediction, and was left out: v / b" in done.notes


@pytest.mark.parametrize(
    ("table", "truth", "said"),
    [
        (SCORES + "a,0.1\n", TRUTH, 'line 7: "a" is on line 2 already'),
        (SCORES, TRUTH + "c,1\n", 'In truth.csv: line 8: "c" is on line 3 already'),
        ("id,score\n007,0.1\n008,0.2\n", "id,label\n7,1\n8,0\n", "holds 007, 008; column id"),
        (SCORES, TRUTH.replace("b,0", "b,O"), 'In truth.csv: line 5, column label: found "O"'),
        (SCORES, TRUTH.replace("b,0", "b,0,5"), "In truth.csv: line 5"),
        (SCORES, "id\na\nb\n", "needs a column that holds the truth"),
        (SCORES, "", "In truth.csv: There is no data"),
        ("file,site,score\na,x,0.1\n", "file,site,label\na,x,1\n", "--id: file, site"),
        (",score\n0,0.1\n1,0.2\n", ",label\n0,1\n1,0\n", "never by their order"),
        (SCORES, "id,ill,old\na,1,0\nb,0,0\n", "--label: ill, old"),
    ],
)
def test_what_cannot_be_joined_is_refused(evaluate, table, truth, said):
    done = evaluate("binary", table, truth=truth)
    assert (done.status, said in done.error) == (2, True), done.error


@given(
    st.lists(
        st.from_regex(r"[-+#]?[aeN_]{0,3}[-/]?[017]{0,3}([.,][0a]{1,2})?(e\+00)?", fullmatch=True)
    )
)
def test_ids_are_spelled_as_classes_are(texts):
    assert standard(texts) == list(map(class_name, texts))
