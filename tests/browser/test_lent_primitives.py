"""The worker's own sorting and reading of numbers give what Python's do."""

import random

import pytest
from playwright.sync_api import expect

from metrics_core import regression

AWKWARD = [
    "5e-324",
    "-0.0",
    "0",
    "+.5",
    "1.",
    "1E3",
    "0.1000000000000000055511",
    "9007199254740993",
]
NO_DECIMALS = ["", "-", ".", "1e", "e5", "1.2.3", "--1", "1e999", "0x10", "Infinity", "1_0"]


@pytest.mark.parametrize("others", [NO_DECIMALS[:8], NO_DECIMALS], ids=["plain", "with letters"])
def test_awkward_numerals_are_read_and_sorted_as_in_python(calculator, page, others):
    rng = random.Random(0)
    cells = [*AWKWARD, *others, *(repr(rng.gauss(0, 10)) for _ in range(500))]
    table = "\n".join(["truth,predicted", *(f"0,{cell}" for cell in cells)])
    calculator.open("en/regression/").open_file("errors.csv", table.encode(), "error")
    page.get_by_role("button", name="Leave these rows out").click()
    calculator.wait()
    native = regression([0] * len(cells), cells, skip_invalid=True)
    expect(page.locator("#columns-line")).to_contain_text(f"{native.rows} rows")
    assert native.rows == len(AWKWARD) + 500
    for key, result in native.metrics.items():
        assert calculator.value(key) == (None if result.reason else result.value), key
