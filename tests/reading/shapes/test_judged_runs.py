import json
from math import log2

import pytest

from metrics_core.study.cache import Dataset, TruthFile
from tests.pages import regions_of

RUN = [("1", "a", 1, 9.5), ("1", "x", 2, 8.0), ("1", "b", 3, 7.5), ("2", "c", 1, 3.0)]
RUN += [("2", "d", 2, 2.5), ("9", "a", 1, 1.0)]
QRELS = [("1", "a", 1), ("1", "b", 2), ("1", "z", 3), ("1", "y", 1), ("2", "c", 0), ("2", "d", 1)]
QRELS += [("7", "a", 1)]
# Query 1 finds two of its four relevant items, and query 2 its only one.
EXPECTED = {
    "precision_at_k": (2 / 4 + 1 / 4) / 2,
    "recall_at_k": (2 / 4 + 1) / 2,
    "map_at_k": ((1 + 2 / 3) / 4 + 1 / 2) / 2,
    "mrr_at_k": (1 + 1 / 2) / 2,
    "hit_at_k": 1,
    "ndcg_at_k": ((1 + 2 / 2) / (3 + 2 / log2(3) + 1 / 2 + 1 / log2(5)) + 1 / log2(3)) / 2,
}


def written(head, form, rows):
    return head + "".join(form.format(*row) + "\n" for row in rows)


TREC_RUN = written("", "{} Q0 {} {} {} bm25", RUN)
TREC_QRELS = written("", "{} 0 {} {}", QRELS)


@pytest.mark.parametrize(
    "run",
    [
        TREC_RUN,
        written("", "{}\t{}\t{}", RUN),
        written("qid,docno,rank,score\n", "{},{},{},{}", RUN),
        written("topic,doc_id,rank\n", "{},{},{}", RUN),
    ],
)
@pytest.mark.parametrize(
    "qrels", [TREC_QRELS, written("query-id\tcorpus-id\tscore\n", "{}\t{}\t{}", QRELS)]
)
def test_totals_and_the_ideal_come_from_the_judgements(evaluate, run, qrels):
    if run.startswith("1\t") and qrels != TREC_QRELS:
        run = "qid\tpid\trank\n" + run
    done = evaluate("ranking", run, "--k", "4", truth=qrels)
    assert done.values == pytest.approx(EXPECTED), done.error
    assert done.json["relevant"] == {"in_top": 3, "ranked_too_low": 0, "never_retrieved": 2}
    assert "1 retrieved item has no judgement" in done.notes
    assert "left out, as in trec_eval: 9." in done.notes
    assert "1 judged query is not in the run: 7." in done.notes
    assert "no partner" not in done.notes


def test_a_least_grade_applies_to_unretrieved_items_too(evaluate):
    done = evaluate("ranking", TREC_RUN, "--relevant-from", "2", truth=TREC_QRELS)
    assert done.values["recall_at_k"] == 0.5


def test_bare_pairs_are_the_relevant_ones(evaluate):
    run = written("user,item,score\n", "{0},{1},{3}", RUN)
    done = evaluate("ranking", run, truth="user,item\n1,a\n1,z\n2,d\n")
    assert done.values["recall_at_k"] == 0.75


def test_two_runs_keep_their_own_items_when_compared(evaluate):
    other = "1 Q0 z 1 5 new\n1 Q0 w 2 4 new\n2 Q0 e 1 3 new\n"
    options = "--model-column", "6", "--intervals", "--resamples", "100", "--baselines"
    done = evaluate("ranking", TREC_RUN + other, *options, truth=TREC_QRELS)
    recalls = [one["metrics"]["recall_at_k"]["value"] for one in done.json["models"].values()]
    assert recalls == [0.75, 0.125]
    assert done.json["comparisons"][0]["metrics"]["recall_at_k"]["value"] == 0.625


def test_a_bad_grade_of_an_unretrieved_item_is_reported(evaluate):
    done = evaluate("ranking", TREC_RUN, truth=TREC_QRELS.replace("z 3", "z E"))
    assert 'In truth.csv: line 3, column relevance: found "E"' in done.error


def test_a_run_alone_asks_for_its_judgements(evaluate):
    assert "--truth-file" in evaluate("ranking", TREC_RUN).error
    assert "--truth-file" in evaluate("ranking", "query,doc,score\nq,a,0.5\nq,b,0.4\n").error


LISTS = [(["a", "x", "b"], ["a", "b", "z"]), (["c", "d"], ["d"]), ([], ["e"]), (["f"], [])]
OF_LISTS = {"precision_at_k": (2 / 3 + 1 / 3) / 4, "recall_at_k": (2 / 3 + 1) / 3, "mrr_at_k": 0.5}


def lists_table(head, write):
    rows = [f"q{at}\t{write(got)}\t{write(wanted)}" for at, (got, wanted) in enumerate(LISTS)]
    return "\n".join([head, *rows])


@pytest.mark.parametrize(
    "write",
    [json.dumps, repr, "|".join, "; ".join, ",".join, lambda ids: repr(ids).replace(",", "")],
)
def test_lists_of_ids(evaluate, write):
    table = lists_table("query\tgot\twanted", write)
    options = "--retrieved", "got", "--relevant", "wanted", "--separator", "tab"
    done = evaluate("ranking", table, *options)
    assert {key: done.values[key] for key in OF_LISTS} == pytest.approx(OF_LISTS)


def test_lists_are_known_by_their_names_or_asked_about(evaluate):
    table = lists_table("question\tretrieved_ids\tgold_ids", json.dumps)
    assert evaluate("ranking", table).values["mrr_at_k"] == 0.5
    assert "ranking calculator" in evaluate("binary", table).error
    plain = lists_table("query\tactual\tpredicted", json.dumps)
    assert "--retrieved: predicted, actual" in evaluate("ranking", plain).error


def test_lists_with_spaces_and_grades(evaluate):
    table = 'retrieved,relevant\nd1 d2 d3,"{""d2"": 2, ""d9"": 3}"\n'
    expected = 2 / log2(3) / (3 + 2 / log2(3))
    assert evaluate("ranking", table).values["ndcg_at_k"] == pytest.approx(expected)


def test_an_id_with_a_space_stays_whole(evaluate):
    table = "retrieved,relevant\nRome|New York,New York\nOslo|Rome,Oslo\n"
    assert evaluate("ranking", table).values["mrr_at_k"] == 0.75


def test_lists_of_two_models_with_their_truth_elsewhere(evaluate):
    table = "query,model,retrieved\nq,a,d1|d2\nq,b,d3|d4\nr,a,d1|d2\n"
    done = evaluate(
        "ranking", table, "--model-column", "model", truth="query,relevant\nq,d1|d2|d3|d9\n"
    )
    recalls = [one["metrics"]["recall_at_k"]["value"] for one in done.json["models"].values()]
    assert recalls == [0.5, 0.25]


@pytest.mark.parametrize(
    ("cell", "said"),
    [("d1|d2|d1", '"q / d1"'), ("[[1], [2]]", "a whole list"), ("[1, 2, ..., 9]", "a whole list")],
)
def test_a_faulty_list_is_refused(evaluate, cell, said):
    assert said in evaluate("ranking", f"query\tretrieved\trelevant\nq\t{cell}\td1\n").error


def test_an_item_twice_in_one_query(evaluate):
    table = "query,doc,rel,score\nq,d7,1,0.9\nq,d7,1,0.8\nr,d7,0,0.7\n"
    assert 'line 3: "q / d7" is on line 2' in evaluate("ranking", table, "--id", "doc").error
    assert "twice in one query" in evaluate("ranking", table).notes


def test_a_rank_runs_from_the_lowest(evaluate):
    table = "query,doc,relevance,rank\nq,a,1,1\nq,b,0,2\n"
    done = evaluate("ranking", table)
    assert (done.values["mrr_at_k"], "--higher-is-positive rank" in done.notes) == (1, True)
    assert evaluate("ranking", table, "--higher-is-positive", "rank").values["mrr_at_k"] == 0.5


def test_a_score_that_is_called_rank_runs_from_the_highest(evaluate):
    table = "relevance,rank\n1,0.61\n0,0.07\n"
    assert evaluate("ranking", table, "--score", "rank").values["mrr_at_k"] == 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("tab", ["metrics", "compare", "groups", "rows", "report"])
def test_every_tab_follows_the_judgements(language, tab):
    run = TREC_RUN + "1 Q0 z 1 5 new\n2 Q0 e 1 3 new\n"
    dataset = Dataset(run, truth_file=TruthFile(TREC_QRELS.encode(), "qrels"))
    regions = regions_of("ranking", dataset, language, tab=tab, model_column="run", group="query")
    assert "trec_eval" in regions["notes"]


def test_grades_are_never_taken_for_ids(evaluate):
    nested = json.dumps({"retrieved": [1, 2], "relevant": {"2": 1}})
    assert "nested object" in evaluate("ranking", nested).error
    flags = json.dumps({"retrieved": ["a", "b"], "relevant": [0, 1]}) + "\n"
    assert "Not one retrieved item is relevant" in evaluate("ranking", flags * 2).notes
