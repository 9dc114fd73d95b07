import json

import numpy as np
import pandas as pd
import pytest

from metrics_core.api.errors import InputError
from metrics_core.api.ranking import ranking
from metrics_core.cli import main


def test_booleans_and_missing_grades():
    result = ranking([False, None, True], np.array([0.9, 0.8, 0.7]))
    assert (result.k, result.ndcg_at_k.value) == (3, 0.5)
    assert result.at(2).recall_at_k.steps == "0 / 1 = 0.0000"


def test_queries_and_ties():
    result = ranking([1, 0, 0, 0], [5, 5, 2, 1], query=pd.Series([7, 7, 8, 8]), k=1)
    assert result.per_query()["recall_at_k"] == {"7": 0.5, "8": None}
    assert result.tie_range["precision_at_k"] == (0, 0.5)
    assert result.query(7).dcg_at_k.value == 0.5
    with pytest.raises(KeyError):
        result.query(9)


def test_one_total_for_the_list():
    assert ranking([1, 0], iter([2, 1]), total_relevant=np.int64(4)).recall_at_k.value == 0.25


def test_a_total_that_is_too_small():
    with pytest.raises(InputError, match="found 1, but the list already holds 2 relevant"):
        ranking([1, 1], [2, 1], total_relevant=[1, 1])


def test_the_command_prints_what_python_returns(tmp_path, capsys):
    path = tmp_path / "lists.csv"
    path.write_text("query,label,score\na,2,1\na,0,1\nb,1,3\n")
    assert main(["ranking", str(path), "--k", "1", "--json", "--lang", "en"]) == 0
    expected = ranking([2, 0, 1], [1, 1, 3], query=["a", "a", "b"], k=1).to_dict()
    assert json.loads(capsys.readouterr().out) == expected
    assert expected["metrics"]["precision_at_k"]["value"] == 0.75
