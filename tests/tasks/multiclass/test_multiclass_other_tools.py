import pytest
from other_tools_support import discrepancies, table


def test_yardstick_leaves_an_undefined_class_out():
    text = table("label,predicted", ["aa", "aa", "bb", "ca"])
    theirs = discrepancies("multiclass", text)["macro"]
    assert theirs == {
        "macro_precision": [pytest.approx((2 / 3 + 1) / 2)],
        "macro_f1": [pytest.approx((0.8 + 1) / 2)],
        "weighted_precision": [pytest.approx((2 * 2 / 3 + 1) / 3)],
        "weighted_f1": [pytest.approx((2 * 0.8 + 1) / 3)],
    }
