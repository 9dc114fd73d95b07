import numpy as np
import pandas as pd
import pytest

from metrics_core.api.errors import InputError
from metrics_core.api.regression import regression


def test_python_and_the_command_agree(command):
    table = "order,n,预测值,真实值\nA,2,31,30\nB,1,24,25\nC,1,29,35\n"
    options = ["--id", "order", "--count", "n", "--tolerance", "2", "--scale", "10"]
    printed = command("regression", *options, "--measure", "min", "--json", table=table).json
    result = regression(
        np.array([30, 25, 35]),
        pd.Series([31.0, 24.0, 29.0]),
        id=["A", "B", "C"],
        count=(2, 1, 1),
        tolerance=2,
        scale=10,
        measure="min",
    )
    assert printed["metrics"] == result.to_dict()["metrics"]
    assert (result.mae.value, result.beyond_tolerance.value) == (2.25, 0.25)
    assert (printed["measure"], printed["rows"]["used"]) == ("min", 4)
    assert [error["id"] for error in printed["largest_errors"].values()] == ["C", "A", "B"]


def test_an_undefined_result_says_why():
    result = regression([0, 0, None], [1, 2, 3])
    assert "all truths are equal" in result.r2.reason
    assert "MAPE skips 2 rows whose truth is 0." in result.notes
    assert "真实值全是 0" in regression([0], [1], language="zh").mape.reason


def test_bad_input_is_an_input_error():
    with pytest.raises(InputError, match="line 2, column predicted"):
        regression([1, 2], [1, float("inf")])
    with pytest.raises(InputError, match="tolerance"):
        regression([1], [2], tolerance=-1)
