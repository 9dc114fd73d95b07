import pytest

LONG = """id,y,model,score,seconds
1,1,a,0.9,3
2,0,a,0.2,4
3,1,a,0.6,3
4,0,a,0.7,5
4,0.0,b,0.1,9
3,,b,0.8,9
1,1,b,0.3,8
"""
BY_MODEL = ("--model-column", "model")


def of_models(done, key):
    return {name: one["metrics"][key]["value"] for name, one in done.json["models"].items()}


def test_each_model_becomes_a_column(evaluate):
    done = evaluate("binary", LONG, *BY_MODEL)
    assert of_models(done, "auc") == {"a": 0.75, "b": 1}
    assert done.json["models"]["b"]["rows"] == {"used": 3, "left_out": 1}
    assert done.json["columns"]["model_column"] == "model"
    assert "were emptied: seconds" in done.notes


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--score", "b", "--score", "a"), {"b": 1, "a": 0.75}),
        (("--score", "4", "--label", "2", "--id", "1"), {"a": 0.75, "b": 1}),
        (("--lower-is-positive", "score"), {"a": 0.25, "b": 0}),
        (("--lower-is-positive", "b"), {"a": 0.75, "b": 0}),
    ],
)
def test_options_name_the_column_or_its_models(evaluate, options, expected):
    found = of_models(evaluate("binary", LONG, *BY_MODEL, *options), "auc")
    assert list(found.items()) == list(expected.items())


def test_one_model_may_be_all_there_is(evaluate):
    assert evaluate("binary", LONG.partition("4,0.0")[0], *BY_MODEL).values["auc"] == 0.75


@pytest.mark.parametrize(
    ("name", "key", "expected"),
    [("multiclass", "accuracy", [1, 1 / 3, 0]), ("regression", "mae", [0, 1, 4])],
)
def test_predictions_with_the_truth_in_a_second_file(evaluate, name, key, expected):
    models = {"a": (1, 2, 3), "b": (1, 3, 1), "c": (2, 6, 10)}
    rows = [
        f"{m},{at},{one}" for m, own in models.items() for at, one in zip("xyz", own, strict=True)
    ]
    table, truth = "\n".join(["model,id,out", *rows]), "id,actual\nz,3\ny,2\nx,1\n"
    found = of_models(evaluate(name, table, *BY_MODEL, truth=truth), key)
    assert list(found.values()) == pytest.approx(expected)


def test_ranks_go_by_query_and_item(evaluate):
    table = "query,doc,rel,model,rank\n" + "".join(
        f"{query},d{doc},{int(doc == 1)},{model},{rank}\n"
        for query in "pq"
        for model, ranks in {"a": (1, 2), "b": (2, 1)}.items()
        for doc, rank in enumerate(ranks, 1)
    )
    assert of_models(evaluate("ranking", table, *BY_MODEL), "mrr_at_k") == {"a": 1, "b": 0.5}


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (LONG + "2,1,b,0.5,1\n", 'line 9, column y: found "1", but line 3 has "0"'),
        (LONG + "1,1,b,0.5,1\n", 'line 9: "1 / b" is on line 8 already'),
        (LONG.replace("0.8", "O.8"), 'line 7, column b: found "O.8"'),
        (LONG + "2,0,b,0,5,1\n", "line 9"),
        (LONG.replace("id,", "case,"), "--id: case"),
        (LONG.replace("seconds", "prob"), "--score: score, prob"),
    ],
)
def test_faults_are_refused_by_their_line(evaluate, table, said):
    done = evaluate("binary", table, *BY_MODEL)
    assert (done.status, said in done.error) == (2, True), done.error
