"""Gzip, guessed encodings, long cells, and first lines that may be mistyped rows."""

import gzip
import io
import tarfile

import pytest
from reading_support import as_table, binary, columns, note_keys, refusal

from metrics_core.problems import Message, Refusal
from metrics_core.reading import limits
from metrics_core.study import Dataset, Study, files

TEXT = b"label,score\n1,0.9\n0,0.2\n"
CHINESE = "预测值,真实值\n30.5,33\n59.2,57\n".encode("gbk")


def test_a_gzip_file_may_have_several_parts():
    assert binary(gzip.compress(TEXT) + gzip.compress(b"1,0.4\n")) == [(1, 0.9), (0, 0.2), (1, 0.4)]


def test_unpacking_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    # Its end is missing, which only reading that far would show.
    data = gzip.compress(TEXT * 200_000)[:-20]
    assert refusal(as_table, data).message.key == "reading.gzip_too_large"


def test_a_cut_gzip_file_gives_no_rows():
    assert refusal(as_table, gzip.compress(TEXT)[:-4]).message.key == "reading.damaged_gzip"


def test_a_tar_archive_is_named():
    with tarfile.open(fileobj=(saved := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("scores.csv"))
    assert refusal(as_table, saved.getvalue()).message.key == "reading.wrong_kind.archive"


def test_a_guessed_encoding_is_named():
    assert as_table(CHINESE).notes == (Message("reading.guessed_encoding", name="cp1252"),)
    assert note_keys(CHINESE, encoding="gbk") == note_keys(TEXT.decode().encode("utf-16")) == []
    question = Refusal(Message("reading.empty"), setting="label", choices=["a"])
    study = Study(Dataset(CHINESE), {})
    named = files.with_encoding(files.with_encoding(question, study), study)
    assert (named.details, named.choices) == (as_table(CHINESE).notes, ("a",))
    assert files.with_encoding(question, Study(Dataset(TEXT), {})) is question


@pytest.mark.parametrize("data", [CHINESE, gzip.compress(b"Title\n\n" + CHINESE)], ids=len)
def test_the_header_in_other_encodings(data):
    assert files.header_in_encodings(Study(Dataset(data), {}), ("utf-8", "gb18030", "cp1252")) == {
        "gb18030": "预测值,真实值",
        "cp1252": "Ô¤²âÖµ,ÕæÊµÖµ",
    }


@pytest.mark.parametrize("inside", ["Step 1: 2 + 3 = 5", "1\t0.5\t2", "| 1 | 0 |", "1;0;1"])
@pytest.mark.parametrize("lines", [4, 600])
def test_a_quoted_cell_has_no_vote_on_the_separator(inside, lines):
    cell = "\n".join([inside] * lines)
    table = as_table(f'label,score,output\n1,0.9,"{cell}"\n0,0.2,"{cell}"\n')
    assert columns(table) == {"label": ["1", "0"], "score": ["0.9", "0.2"], "output": [cell] * 2}


@pytest.mark.parametrize("piece", ["x", "two words ", "a line, of text\n"])
@pytest.mark.parametrize("times", [1, 3])
def test_the_limit_on_a_cell(piece, times):
    def table(length):
        cell = (piece * length)[:length]
        return as_table(f'label,score,output\n1,0.9,a\n0,0.2,"{cell}"\n1,0.4,b\n')

    message = refusal(table, limits.MAX_CELL_CHARACTERS * times + 1).message
    assert (message.key, message.params["line"]) == ("reading.long_cell", 3)
    assert table(limits.MAX_CELL_CHARACTERS).row_count == 3


@pytest.mark.parametrize("piece", ["x", "7", "some words "])
def test_a_line_with_no_separator(piece):
    assert refusal(as_table, piece * 2_000_000).message.key == "reading.long_cell"


ROWS = "0,0.33\n1,0.3\n1,0.63\n0,0.13\n"


@pytest.mark.parametrize("first", ["O,O.95", "l,O.5", "1:0.05", "1：0.05", "10.05", "l:O.5"])
def test_a_mistyped_first_line_is_never_dropped_in_silence(first):
    try:
        binary(f"{first}\n{ROWS}")
        messages = as_table(f"{first}\n{ROWS}").notes
    except Refusal as refused:
        messages = refused.details
    assert [message.params["line"] for message in messages] == [1]


@pytest.mark.parametrize("first", ["label,score", "y,l1", "l1,l2", "Run 2", "2026-06-01", "2026"])
def test_headers_and_titles_are_not_suspected(first):
    assert note_keys(f"{first}\n{ROWS}") == []
