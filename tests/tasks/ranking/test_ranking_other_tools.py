from other_tools_support import TIED, discrepancies

WORKED = ("precision_at_k", "recall_at_k", "ndcg_at_k")


def worked(text, **settings):
    """The discrepancies of the metrics that are worked by hand here."""
    return {
        cause: {key: lines[key] for key in WORKED if key in lines}
        for cause, lines in discrepancies("ranking", text, **settings).items()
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
    assert worked(text) == {"nothing_relevant": theirs}
