from other_tools_support import TIED, discrepancies

WORKED = ("precision_at_k", "recall_at_k", "ndcg_at_k")


def worked(text, **settings):
    """The discrepancies of the metrics that are worked by hand here."""
    return {
        cause: {key: lines[key] for key in WORKED if key in lines}
        for cause, lines in discrepancies("ranking", text, **settings).items()
        if lines.keys() & WORKED
    }


def test_trec_eval_orders_a_tie_by_id_as_text_from_last_to_first():
    theirs = worked(TIED, k="2", id="doc")["ties"]
    assert theirs == {"precision_at_k": [1], "recall_at_k": [1], "ndcg_at_k": [1]}
    assert set(worked(TIED, k="4", id="doc")["ties"]) == {"ndcg_at_k"}
    assert worked(TIED, k="1", id="doc") == {}


def test_without_ids_the_tie_gives_a_range():
    assert worked(TIED, k="2")["ties"]["precision_at_k"] == [(0.5, 1)]


def test_trec_eval_keeps_a_query_with_nothing_relevant():
    text = "query,relevance,score\na,1,2\na,0,1\nb,0,2\nb,0,1"
    theirs = {"recall_at_k": [0.5], "ndcg_at_k": [0.5]}
    assert worked(text) == {"nothing_relevant": theirs, "ndcg_zero": {"ndcg_at_k": [0.5]}}


def test_some_tools_divide_ap_by_the_smaller_of_k_and_the_relevant_items():
    # In the top 2, a has precisions 1 and 1 of three relevant items, and b has 1/2 of one.
    text = "query,relevance,score\na,1,3\na,1,2\na,1,1\nb,0,2\nb,1,1\nc,0,1"
    theirs = {"map_at_k": [(2 / 2 + 0.5 / 1) / 2]}
    assert discrepancies("ranking", text, k="2")["map_divisor"] == theirs
    assert "map_divisor" not in discrepancies("ranking", text, k="3")
