"""Numbers, classes and labels, and the rows that are left out."""

from array import array
from math import isnan

import pytest
from reading_support import as_table, binary, multiclass, refusal, regression

from metrics_core.problems import Message
from metrics_core.reading import (
    Numbers,
    binary_labels,
    merge_classes,
    select_rows,
    table_from_columns,
)


def numbers(*cells: str, decimal: str | None = None) -> Numbers:
    table = as_table("label\tscore\n" + "".join(f"1\t{cell}\n" for cell in cells))
    return table.numbers(table.columns[1], decimal)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(".5", 0.5), ("1e-3", 0.001), ("−2", -2), ("０．５", 0.5), ("1 234.5", 1234.5)],
        *[("5.8%", 0.058), ("5.8 %", 0.058), ("5,8％", 0.058), ("1e1%", 0.1), ("[0.93]", 0.93)],
        *[("tensor(0.93, device='cuda:0')", 0.93), ("np.float32(0.25)", 0.25)],
    ],
)
def test_forms_of_a_number(cell: str, value: float) -> None:
    assert numbers(cell).values[0] == value


@pytest.mark.parametrize("cell", ["inf", "1e999", "1_0", "10²", "0x1", "1.2.3", "%", "[1, 2]", "-"])
def test_invalid_numbers(cell: str) -> None:
    column = numbers("0.5", cell)
    assert (list(column.invalid), list(column.missing)) == ([1], [])
    assert isnan(column.values[1])


@pytest.mark.parametrize("cell", ["", " ", "NA", "n/a", "NaN", "NULL", "#DIV/0!", "<NA>"])
def test_missing_numbers(cell: str) -> None:
    column = numbers("0.5", cell)
    assert (list(column.invalid), list(column.missing)) == ([], [1])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1,234"] * 20_000 + ["0,5"], [1.234] * 20_000 + [0.5]),
    ],
    ids=range(6),
)
def test_the_whole_column_settles_the_decimal_mark(cells: list[str], values: list[float]) -> None:
    assert list(numbers(*cells).values) == values


def test_two_readings_are_asked_about() -> None:
    assert refusal(numbers, "1,234", "12").setting == "decimal"
    assert refusal(numbers, *["1.234"] * 9, "1,5").setting == "decimal"
    assert refusal(regression, "1.234;1,5\n2.500;2,5").setting == "decimal"
    assert refusal(regression, "1,200 1,300\n2,500 2,400").setting == "decimal"
    assert numbers("1,234", decimal="point").values[0] == 1234
    assert numbers("1,234", decimal="comma").values[0] == 1.234


def test_a_cell_that_contradicts_its_column_is_invalid() -> None:
    assert list(numbers("0.9", "0,4", "0.3").invalid) == [1]


def test_requiring_leaves_the_original_alone() -> None:
    column = numbers("2", "-1", "x", "")
    weights = column.requiring(lambda value: value >= 0, Message("weight"))
    assert (list(weights.invalid), list(weights.missing)) == ([1, 2], [3])
    assert isnan(weights.values[1])
    assert column.values[1] == -1


def test_class_names() -> None:
    rows = multiclass("truth,predicted\n2.10,2.1\n4,4.0\nNone, no \nF,NA\n007,7")
    assert rows == [("2.10", "2.1"), ("4", "4"), ("None", "no"), ("007", "7")]


def test_classes_that_look_alike_get_a_note() -> None:
    table = as_table("truth,predicted\ncat,Cat\ncat,cat")
    first, _ = merge_classes(*map(table.classes, table.columns))
    assert first.notes == (Message("reading.look_alikes", first="Cat", second="cat"),)


def test_many_classes() -> None:
    names = ["a"] * 5000 + [f"q{number}" for number in range(1500)]
    table = table_from_columns({"query": names})
    (column,) = table.columns
    assert refusal(table.classes, column).message.key == "reading.too_many_classes"
    classes = table.classes(column, limit=None)
    assert [classes.names[code] for code in classes.codes] == list(table.texts(column)) == names
    assert table.texts(column)[-1] == "q1499"


def test_an_unknown_pair_needs_a_choice() -> None:
    text = "label,score\n2,0.8\n1,0.6\n2.0,0.5"
    asked = refusal(binary, text)
    assert (asked.setting, asked.choices) == ("positive", ("1", "2"))
    assert binary(text, "2") == [(1, 0.8), (0, 0.6), (1, 0.5)]
    assert refusal(binary, text, "3").message.key == "reading.unknown_positive"


def test_the_positive_class() -> None:
    assert binary("1,0.9\nno,0.2\n0,0.1", "0") == [(0, 0.9), (1, 0.2), (1, 0.1)]
    assert binary("Good,0.9\nPOOR,0.2\nPoor,0.1\nGood,0", "poor")[1:3] == [(1, 0.2), (1, 0.1)]
    assert binary("0,0.9\n0,0.2", "1") == [(0, 0.9), (0, 0.2)]
    assert refusal(binary, "0,0.9\n0,0.2", "ill").setting == "positive"


def test_many_classes_are_not_binary() -> None:
    table = as_table("label,score\n" + "".join(f"{n},0.5\n" for n in range(8)))
    assert refusal(binary_labels, table, table.columns[:1], None).setting == "label"


def test_invalid_cells_are_listed_and_then_counted() -> None:
    refused = refusal(binary, "label,score\n" + "1,0.5\n0,oops\n" * 25)
    assert refused.setting == "skip_invalid"
    assert [detail.params["line"] for detail in refused.details[:20]] == list(range(3, 43, 2))
    assert refused.details[20] == Message("reading.more_invalid", count=5)


@pytest.mark.parametrize("valid", [1, 100])
def test_rows_left_out(valid: int) -> None:
    column = "label,score\n1,\n0,oops\n" + "1,0.5\n" * valid
    table = as_table(column)
    rows = select_rows(table, [table.numbers(table.columns[1])], True)
    assert (rows.used, rows.left_out, list(rows.missing), list(rows.invalid)) == (
        valid,
        2,
        [0],
        [1],
    )
    assert [note.params["lines"] for note in rows.notes] == [("2",), ("3",)]
    every, kept = range(valid + 2), range(2, valid + 2)
    assert list(rows.rows) == rows.keep(list(every)) == list(kept)
    assert rows.keep(bytes(every)) == bytes(kept)
    assert rows.keep(array("d", every)) == array("d", kept)


def test_no_row_left() -> None:
    assert (
        refusal(binary, "label,score\n1,\n0,x", skip=True).message.key == "reading.no_usable_rows"
    )


def test_every_column_has_a_reference_of_its_own() -> None:
    table = as_table("a,a,,1,A,#2\n1,2,3,4,5,6", header=1)
    assert tuple(table.find(column.reference, "label") for column in table.columns) == table.columns
    assert refusal(table.find, "a", "label").message.key == "reading.repeated_name"
    assert refusal(table.find, "b", "score").setting == "score"
    assert as_table("Label,Score\n1,0.5").find(" SCORE ", "score").index == 1


def test_python_columns() -> None:
    np, pd = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    labels = pd.Series([True, False, pd.NA, True, False], dtype="boolean")
    scores = np.array([0.1 + 0.2, 1.234, 0.5, np.nan, 5e-324])
    expected = [(1, 0.1 + 0.2), (0, 1.234), (0, 5e-324)]
    assert binary(table_from_columns({"label": labels, "score": scores})) == expected
    assert binary(table_from_columns({"label": iter(labels), "score": list(scores)})) == expected
    assert refusal(table_from_columns, {"score": np.ones((2, 2))}).message.key == "reading.not_flat"


@pytest.mark.parametrize(
    ("scores", "key"),
    [
        ("01", "not_a_column"),
        (3, "not_a_column"),
        ([[1], [2]], "not_flat"),
        ([1], "unequal_lengths"),
    ],
)
def test_python_columns_of_the_wrong_shape(scores: object, key: str) -> None:
    refused = refusal(table_from_columns, {"label": [1, 0], "score": scores})
    assert refused.message.key == f"reading.{key}"
