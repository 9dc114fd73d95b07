"""Recognises a file's format, and passes it to the right reader."""

import re

from metrics_core.problems import Message, Refusal
from metrics_core.reading.formats.decoding import decode, encoding_notes, encoding_refusal
from metrics_core.reading.formats.delimited import normalize_lines, read_text
from metrics_core.reading.formats.options import ReadOptions
from metrics_core.reading.formats.typed_lists import read_lists
from metrics_core.reading.limits import check_size
from metrics_core.reading.values.table import Table

_GZIP = b"\x1f\x8b"
_SIGNATURES = {
    "xlsx": (b"PK\x03\x04", b"PK\x05\x06"),
    "xls": (b"\xd0\xcf\x11\xe0",),
    "parquet": (b"PAR1\x15", b"PAR1\x16"),
    "pdf": (b"%PDF-",),
    "image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
    "archive": (_GZIP, b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd"),
    "data_file": (
        *(b"ARROW1\0", b"\x93NUMPY", b"\x89HDF", b"SQLite format 3\0", b"RDX3\n", b"X\n\0\0\0"),
        *(b"\x80\x04\x95", b"\x80\x05\x95", b"MATLAB 5.0 MAT", b"$FL2@", b"<stata_dta>"),
    ),
    "document": (b"{\\rtf",),
}
# These have other bytes amid or before their signatures.
_PATTERNS = {
    "image": re.compile(rb"RIFF.{4}WEBP|.{4}ftyp(heic|avif)|BM.{4}\0{4}", re.DOTALL),
    "archive": re.compile(rb"BZh\d1AY&SY|.{256}\0ustar", re.DOTALL),
}
# A record at the start, or two whole ones below a first line that is broken.
_JSON = re.compile(r'(?:\s|(?:```|//|#).*)*+(?:\[\s*)?\{\s*"|.*\n(?:\{"\w[^\t\n]*\}\n){2}')
_INSPECTED_CHARS = 4096


def read_table(
    data: bytes | str, options: ReadOptions | None = None, *, limited: bool = True
) -> Table:
    """The table in a file's bytes or in pasted text. `limited` applies the page's size limits."""
    options = options or ReadOptions()
    if limited:
        check_size(len(data))
    if isinstance(data, str):
        text, encoding = data, None
    elif kind := _binary_kind(data := unpacked(data)):
        return _read_binary(data, kind, options, limited)
    else:
        text, encoding = decode(data, options)
    _check_is_text(text, from_file=encoding is not None)
    text = normalize_lines(text)
    if _JSON.match(text, 0, _INSPECTED_CHARS):
        from metrics_core.reading.formats.json_text import read_json

        table = read_json(text, encoding, limited)
    else:
        lists = read_lists(text, options, encoding, limited)
        table = lists or read_text(text, options, encoding, limited)
    table.notes += tuple(encoding_notes(encoding, options))
    return table


def unpacked(data: bytes) -> bytes:
    """What a gzip file holds. Any other file is returned as it is."""
    if not data.startswith(_GZIP):
        return data
    from metrics_core.reading.formats.files.gzipped import gunzip

    return gunzip(data)


def _binary_kind(data: bytes) -> str | None:
    kinds = [kind for kind, starts in _SIGNATURES.items() if data.startswith(starts)]
    kinds += [kind for kind, pattern in _PATTERNS.items() if pattern.match(data)]
    return kinds[0] if kinds else None


def _read_binary(data: bytes, kind: str, options: ReadOptions, limited: bool) -> Table:
    if kind == "parquet":
        from metrics_core.reading.formats.files.parquet import read_parquet

        return read_parquet(data, limited)
    if kind == "xlsx":
        from metrics_core.reading.formats.files.xlsx import xlsx_sheets

        sheets = xlsx_sheets(data)
    elif kind == "xls":
        from metrics_core.reading.formats.files.xls import xls_sheets

        sheets = xls_sheets(data)
    else:
        raise Refusal(Message(f"reading.wrong_kind.{kind}"))
    from metrics_core.reading.formats.files.workbook import read_workbook

    return read_workbook(sheets, options, limited)


def _check_is_text(text: str, from_file: bool) -> None:
    start = text[:_INSPECTED_CHARS].lstrip("\ufeff \t\r\n").lower()
    controls = sum(map(start.count, "\0\1\2\3\4\5\6\7\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17"))
    if controls > 1 + len(start) // 50:
        message = Message("reading.not_text")
        raise encoding_refusal(message) if from_file else Refusal(message)
    if start.startswith(("<!doctype", "<html", "<?xml", "<table", "<svg")):
        raise Refusal(Message("reading.wrong_kind.markup"))
    if "".join(start[:40].split()).startswith(("{'", "[{'")):
        raise Refusal(Message("reading.wrong_kind.printed_records"))
