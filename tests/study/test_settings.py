import pytest

from metrics_core.problems import Refusal
from metrics_core.study import settings


@pytest.mark.parametrize(
    ("text", "value"), [(" 5.8% ", 0.058), ("−1", -1), ("０．５", 0.5), ("0,5", 0.5), ("", 1)]
)
def test_a_number_is_typed_as_in_a_table(text, value):
    assert settings.number("a", 1).read(text) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,000", 1000), ("12.0", 12), ("1e3", 1000), ("１２", 12), ("9" * 50, 10**50 - 1)],
)
def test_whole_numbers_are_exact(text, value):
    assert settings.whole_number("n", None).read(text) == value


@pytest.mark.parametrize(
    "text", ["-1", "1.5", "1,5", "1_0", "nan", "sNaN", "inf", "1e9999999", "x"]
)
def test_what_is_not_a_count_is_refused(text):
    with pytest.raises(Refusal) as refused:
        settings.whole_number("n", None).read(text)
    assert refused.value.setting == "n"
