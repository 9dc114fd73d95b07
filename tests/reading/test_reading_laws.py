"""Properties that hold for any input."""

import csv
import gzip
import io
import json
import os
import re
from math import isnan
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from reading_support import as_table, binary, multiclass, regression

from metrics_core import reading
from metrics_core.problems import Refusal
from metrics_core.reading.formats import delimited
from metrics_core.reading.values.cells import parse_number
from metrics_core.reading.values.column import Column
from metrics_core.reading.values.numbers import DECIMALS, read_numbers
from metrics_core.views.resources import read_messages

EXAMPLES = int(os.environ.get("READING_EXAMPLES", "150"))
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=EXAMPLES)


def catalogue(language: str) -> dict[str, str]:
    texts = read_messages(language)
    return {key.removesuffix(".other"): texts[key] for key in texts if not key.endswith(".one")}


ENGLISH = catalogue("en")


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"{(\w+)", text))


def test_every_message_of_the_reader_exists() -> None:
    paths = Path(reading.__file__).parent.rglob("*.py")
    source = "".join(path.read_text("utf-8") for path in paths)
    assert set(re.findall(r'"(reading\.[\w.]+)"', source)) <= ENGLISH.keys()


@seeded
@given(
    rows=st.lists(
        st.tuples(
            st.integers(0, 1),
            st.floats(allow_nan=False, allow_infinity=False),
            st.text('ab1 ,;|，\t\n"#', max_size=8),
        ),
        min_size=1,
        max_size=12,
    ),
    mark=st.sampled_from(",;\t|，"),
    words=st.sampled_from([("0", "1"), ("-1", "1.0"), ("No", "YES"), ("阴性", "阳性")]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.sampled_from(["", "Results of March\n\n", "# a comment\n"]),
    with_notes=st.booleans(),
)
def test_any_table_reads_back(
    rows: list[tuple[int, float, str]],
    mark: str,
    words: tuple[str, str],
    quoting: Any,
    line_end: str,
    encoding: str,
    above: str,
    with_notes: bool,
) -> None:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=mark, quoting=quoting, lineterminator=line_end)
    width = 3 if with_notes else 2
    writer.writerow(["label", "score", "note"][:width])
    writer.writerows([words[label], repr(score), note][:width] for label, score, note in rows)
    data = (above + text.getvalue()).encode(encoding)
    assert binary(data) == [row[:2] for row in rows]
    if with_notes:
        table = as_table(data)
        assert list(table.texts(table.columns[2])) == [row[2].strip() for row in rows]


def as_json_lines(columns):
    rows = zip(*columns.values(), strict=True)
    records = (dict(zip(columns, row, strict=True)) for row in rows)
    return "\n".join(json.dumps(record, ensure_ascii=False) for record in records).encode()


def as_json_array(columns):
    return json.dumps(list(map(json.loads, as_json_lines(columns).split(b"\n"))), indent=1).encode()


def as_parquet(columns):
    pyarrow, parquet = map(pytest.importorskip, ("pyarrow", "pyarrow.parquet"))
    parquet.write_table(pyarrow.table(columns), saved := io.BytesIO())
    return saved.getvalue()


def as_xls(columns):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for column, (name, cells) in enumerate(columns.items()):
        for row, cell in enumerate([name, *cells]):
            sheet.write(row, column, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def as_xlsx(columns):
    book = Workbook()
    for row in [list(columns), *zip(*columns.values(), strict=True)]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def as_lists(columns):
    return f"label = {columns['label']}\nscore = np.array({columns['score']})".encode()


@pytest.mark.parametrize(
    "write", [as_json_lines, as_json_array, as_parquet, as_xls, as_xlsx, as_lists]
)
@settings(seeded, max_examples=EXAMPLES // 6)
@given(
    rows=st.lists(
        st.tuples(
            st.integers(0, 1),
            # A workbook keeps 15 digits.
            st.floats(-1e300, 1e300).map(lambda score: float(f"{score:.15g}")),
            st.text('ab1 ,|，\n"\\[{甲', max_size=8),
        ),
        min_size=1,
        max_size=12,
    ),
    is_gzipped=st.booleans(),
)
def test_any_table_reads_back_from_every_format(write, rows, is_gzipped):
    labels, scores, notes = map(list, zip(*rows, strict=True))
    data = write({"label": labels, "score": scores, "note": notes})
    table = as_table(gzip.compress(data) if is_gzipped else data)
    assert binary(table) == [row[:2] for row in rows]
    if write is not as_lists:
        assert table.texts(table.columns[2]) == [note.strip() for note in notes]


@seeded
@given(
    st.lists(
        st.tuples(
            st.integers(0, 1),
            st.sampled_from([",", "，", "\t", " ", "   ", ", "]),
            st.integers(1, 99).map(lambda percent: percent / 100),
        ),
        min_size=1,
        max_size=8,
    )
)
def test_typed_lines_may_mix_separators(lines: list[tuple[int, str, float]]) -> None:
    text = "\n".join(f"{label}{mark}{score}" for label, mark, score in lines)
    assert binary(text) == [(label, score) for label, _, score in lines]


PIECES = [*',,,;\t |，"#\n\n\n\n10-%', "0.5", "label", "score", "NA", "cat", "...", "Total", "\r"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@seeded
@given(
    st.one_of(st.binary(max_size=40), TEXTS, TEXTS, st.text(max_size=20)),
    st.sampled_from([None, None, *reading.SEPARATORS]),
    st.sampled_from([None, None, None, -1, 0, 1, 2]),
)
def test_anything_gives_rows_or_a_message(
    data: bytes | str, separator: str | None, header: int | None
) -> None:
    for read in (binary, multiclass, regression):
        try:
            assert read(as_table(data, separator=separator, header=header))
        except Refusal as refusal:
            for message in (refusal.message, *refusal.details):
                assert placeholders(ENGLISH[message.key]) <= message.params.keys()


def contents(text: str, separator: str) -> object:
    try:
        table = as_table(text, separator=separator, header=1)
    except Refusal as refusal:
        return refusal.message
    return table.preview(1000), list(table.errors.rows), table.layout


CELLS = ["1", "0", "0.5", "a", "", " ", '"b"', '"c,d"', '"e\nf"', '"', "#", "#N/A", "5 %", '""']


@seeded
@given(
    st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=3), min_size=1, max_size=8),
    st.sampled_from(
        [("comma", ","), ("tab", "\t"), ("space", " "), ("mixed", ","), ("mixed", "\t")]
    ),
    st.sampled_from([1, 12, 1000]),
)
def test_quick_and_careful_splitting_agree(
    rows: list[list[str]], separator: tuple[str, str], chunk: int
) -> None:
    name, mark = separator
    text = "\n".join(mark.join(row) for row in [["x", "y"], *rows])
    with patch.object(delimited, "CHUNK_CHARACTERS", chunk):
        quick = contents(text, name)
    with patch.object(delimited, "_add_quickly", return_value=False):
        assert quick == contents(text, name)


NUMBER_PIECES = [*"015.,-+e% _−１[]", "234", "inf", "nan", "tensor(", ")", "\xa0"]


@seeded
@given(
    st.lists(
        st.lists(st.sampled_from(NUMBER_PIECES), max_size=5).map("".join), min_size=1, max_size=3
    ),
    st.sampled_from(DECIMALS),
)
def test_quick_and_careful_numbers_agree(cells: list[str], decimal: str) -> None:
    values = read_numbers(Column(0, "x", "x"), ["\n".join(cells)], decimal, native=False).values
    expected = [parse_number(cell, decimal) for cell in cells]
    assert [None if isnan(value) else value for value in values] == expected
